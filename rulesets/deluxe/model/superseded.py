"""What earlier revisions did otherwise, which their moves still need in order to replay."""

from rulesets.kernel.options import Options


def as_revision_1(options: Options) -> bool:
    """Revision 1 differed in these ways, each of which is now corrected:

    - A maximum for a capital was also bid for the turn order.
    - Quick attacks counted a jet as a plain fighter.
    - A carrier could not meet a fighter in a sea that was yet to be won.
    - Troops left aboard could not follow a landing ashore.
    - Aircraft attacked alone when the landing that they were sent with never came.
    - A ship stayed charged to the factory that had most room when it was placed.
    - Everybody saw the orders that could still be taken back.
    """
    return options.played_before(2)
