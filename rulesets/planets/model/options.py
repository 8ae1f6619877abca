"""What a game master may choose, and the board that follows from it."""

from typing import Annotated, Literal

from rulesets.kernel.board import BoardPlan
from rulesets.kernel.forms import Ask
from rulesets.kernel.options import Length, Options

PLAYERS = range(2, 21)
REGIONS_EACH = 10
LAST_DAY_TO_JOIN = 5


class PlanetsOptions(Options):
    length: Length = 40
    pali: Annotated[int, Ask("How many last digits make a palindrome", low=3, high=5)] = 4
    orders: Annotated[
        Literal["open", "secret"], Ask("Whether a roll shows its order before the close")
    ] = "open"
    absent: Annotated[
        Literal["defend", "none"], Ask("What is rolled for a player who misses a day")
    ] = "defend"
    spill: Annotated[bool, Ask("Spend what is left of a roll on free regions")] = True
    players_per_planet: Annotated[int, Ask("How many share a home planet", low=1, high=3)] = 1


def plan(options: PlanetsOptions, seats: int) -> BoardPlan:
    """The neutral planet comes first, so that a late joiner's is always a new one."""
    homes = -(-seats // options.players_per_planet)
    regions = REGIONS_EACH * options.players_per_planet
    return BoardPlan("planets", {"planets": 1 + homes, "regions": regions})
