"""What earlier revisions did otherwise, which their moves still need in order to replay."""

from rulesets.kernel.options import Options


def as_revision_1(options: Options) -> bool:
    """Revision 1 kept no note of a promised levy, and kept the orders of former lords."""
    return options.played_before(2)
