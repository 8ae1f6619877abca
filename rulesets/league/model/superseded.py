"""What earlier revisions did otherwise, which their games still need."""

from rulesets.kernel.options import Options


def last_pick_gets_nothing(options: Options) -> bool:
    return options.began_before(2)
