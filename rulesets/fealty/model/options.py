"""What a game master may choose."""

from typing import Annotated

from rulesets.kernel.board import BoardPlan
from rulesets.kernel.forms import Ask
from rulesets.kernel.options import Length, Options

PLAYERS = range(2, 201)


class FealtyOptions(Options):
    day_name = "Round"

    length: Length = 30
    spawn: Annotated[
        int,
        Ask("The fewest hexes from a newcomer to a town; the most is two more", low=3, high=12),
    ] = 4
    cooldown: Annotated[
        int, Ask("Rounds from one change of colour to the next", low=1, high=20)
    ] = 3


def plan(options: FealtyOptions, seats: int) -> BoardPlan:
    return BoardPlan("endless")
