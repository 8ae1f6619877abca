"""What earlier revisions did otherwise, which their games still need."""

from rulesets.kernel.options import Options


def measures_whole_map(options: Options) -> bool:
    """To rank capitals, a game that began under revision 1 takes no sample, whatever that costs."""
    return options.began_before(2)
