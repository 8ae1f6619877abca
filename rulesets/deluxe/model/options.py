"""What a game master can choose, and the board that follows from it."""

from typing import Annotated, Literal

from rulesets.kernel.board import BoardPlan
from rulesets.kernel.calendar import DAY
from rulesets.kernel.forms import Ask
from rulesets.kernel.options import Options
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code


class DeluxeOptions(Options):
    in_turns = True
    day_name = "Round"

    period: Annotated[int, Ask("How long a turn lasts", "period", low=10, high=14 * DAY)] = DAY
    length: Annotated[
        int | None, Ask("Rounds until the game ends by standings", low=1, high=1000)
    ] = None
    map: Annotated[Literal["world", "small"], Ask("The world, or a small map for short games")] = (
        "world"
    )
    auction: Annotated[
        Literal["proxy", "open"], Ask("Bid by secret maximum (quick), or openly in turn")
    ] = "proxy"
    capital_gap: Annotated[
        int, Ask("The fewest steps overland between two capitals", low=1, high=3)
    ] = 1
    two_armies: Annotated[bool, Ask("Two players lead two armies each")] = False
    tech: Annotated[bool, Ask("Allow research")] = True


def seats_each(options: DeluxeOptions) -> int:
    return 2 if options.two_armies else 1


def armies_of(seat: int, options: DeluxeOptions) -> tuple[int, ...]:
    """The seats of the player who holds this one."""
    first = seat - (seat - 1) % seats_each(options)
    return tuple(range(first, first + seats_each(options)))


def check_seats(options: DeluxeOptions, seats: int) -> None:
    if options.two_armies and seats != 4:
        raise Refusal(
            f"Two armies each is for exactly two players. Turn {code('two_armies')} off for more."
        )


def plan(options: DeluxeOptions, seats: int) -> BoardPlan:
    check_seats(options, seats)
    return BoardPlan("earth", {"map": options.map})
