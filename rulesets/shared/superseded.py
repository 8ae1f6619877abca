"""What earlier revisions did otherwise in League and Strongholds, which their games still need."""

from rulesets.kernel.options import Options


def keeps_results(options: Options) -> bool:
    """Revision 1 kept nothing of a table battle but who won: no draw, score, points or record."""
    return not options.played_before(2)


def takes_newcomers(options: Options) -> bool:
    """A game that began under revision 1 takes none, unless `last_day_to_join` is set."""
    return not options.began_before(2)
