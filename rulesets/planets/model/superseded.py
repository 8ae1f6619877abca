"""What earlier revisions did otherwise, which their games still need."""

from rulesets.kernel.options import Options

LAST_DAY_TO_JOIN = 5


def last_day_to_join(options: Options) -> int | None:
    """Unless the option names one."""
    return LAST_DAY_TO_JOIN if options.began_before(2) else None


def newcomers_start_bare(options: Options) -> bool:
    """With a capital and nothing else, however far on the game is."""
    return options.began_before(2)


def absentees_settle(options: Options) -> bool:
    """A defence rolled for a missed day spilled into free land, like any other."""
    return options.began_before(2)


def compass_stops_at_the_edge(options: Options) -> bool:
    """On a map that wraps, the land just over its west edge counted as far to the east."""
    return options.began_before(2)


def adjusting_leaves_works(options: Options) -> bool:
    """The former owner of a region that was given or freed kept its beacon and its orbit."""
    return options.played_before(2)
