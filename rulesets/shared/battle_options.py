"""The house rules of the games that are fought with miniatures, by dice or on a table."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from rulesets.kernel.board import BoardPlan
from rulesets.kernel.calendar import weekdays_of
from rulesets.kernel.options import LastDayToJoin, Options, Topic
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, code
from rulesets.shared import superseded

LARGEST_CONTINENT = 150
USUAL_SIZES = "100 to 2000 by 100"
SMALLEST_BATTLE, LARGEST_BATTLE = 100, 5000
"""The first is that of the standard game, by which free lists are scaled."""
_UNIT = 10
TABLE = Topic("On a table")
CLASH = Topic("With dice")


class BattleOptions(Options):
    battles: Annotated[
        Literal["auto", "table"],
        TABLE("Whether dice fight the battles, or you do on a real table", common=True),
    ] = "auto"
    unplayed: Annotated[
        Literal["auto", "defender", "carry"],
        TABLE("A battle that nobody plays goes to the dice, the defender or the next day"),
    ] = "auto"
    lists: Annotated[
        Literal["figures", "free"],
        TABLE("Whether armies are this game's figures, or points of any wargame", fixed=True),
    ] = "figures"
    sizes: Annotated[
        str,
        TABLE(
            "The sizes of battles with free lists, such as 500 to 2000 by 250",
            fixed=True,
            examples=(USUAL_SIZES, "500 to 2000 by 250", "1000 to 3000 by 500"),
        ),
    ] = USUAL_SIZES
    orders_hours: Annotated[int, TABLE("Hours before club night at which orders close", 1, 144)] = (
        48
    )
    results_hours: Annotated[int, TABLE("Hours after club night for late results", 0, 48)] = 12
    last_day_to_join: LastDayToJoin = None
    list_hours: Annotated[int, TABLE("Hours to lock a list", 1, 336)] = 24
    battle_days: Annotated[int, TABLE("Days to play a table battle", 1, 60)] = 7
    follow_on_days: Annotated[int, TABLE("Days for a battle that follows from another", 1, 60)] = 3
    extra_hours: Annotated[int, TABLE("Hours that both sides can add to a battle", 1, 720)] = 48
    answer_hours: Annotated[int, TABLE("Hours to confirm or dispute a report", 1, 336)] = 48
    ruling_hours: Annotated[int, TABLE("Hours to rule or vote on a dispute", 1, 336)] = 48
    reminder_hours: Annotated[
        int, TABLE("Hours of warning before a report or an answer is due", 1, 168)
    ] = 24

    clash_rounds: Annotated[int, CLASH("The most rounds in a battle", 1, 20)] = 8
    clash_die: Annotated[int, CLASH("The sides of each round's die", 2, 100)] = 12
    fortune_die: Annotated[int, CLASH("The sides of the die of fortune", 2, 100)] = 6
    damage_divisor: Annotated[int, CLASH("What damage is divided by", 1000, 100_000)] = 8000
    role_bonus: Annotated[int, CLASH("The power that a figure gains by its role", 0, 200)] = 20
    siege_hits_on: Annotated[int, CLASH("The d6 on which a siege weapon hits", 1, 6)] = 4
    siege_damage: Annotated[
        int, CLASH("The points that a siege weapon knocks off a fort", 1, 100)
    ] = 20

    def __post_init__(self) -> None:
        super().__post_init__()
        read_sizes(self.sizes)

    @classmethod
    def implied(cls, chosen: Mapping[str, Any]) -> dict[str, Any]:
        """Sizes of one's own mean free lists, and those mean a table."""
        own_sizes = chosen.get("sizes", USUAL_SIZES) != USUAL_SIZES
        free = chosen.get("lists", own_sizes and "free") == "free"
        return {"lists": "free", "battles": "table"} if free else {}

    @property
    def at_table(self) -> bool:
        return self.battles == "table"

    @property
    def free_lists(self) -> bool:
        return self.lists == "free"

    @property
    def free_sizes(self) -> range:
        return read_sizes(self.sizes)

    @property
    def club_night(self) -> bool:
        return self.at_table and bool(weekdays_of(self.close_at))

    def admits(self, day: int) -> bool:
        """Whether a newcomer may join."""
        if self.last_day_to_join is None:
            return superseded.takes_newcomers(self)
        return day <= self.last_day_to_join


def read_sizes(typed: str) -> range:
    """From `500 to 2,000 by 250`, `500-2000/250` or `1000`."""
    plain = re.sub(r"(?<=\b\d)[,.](?=\d{3}\b)", "", typed)
    numbers = [int(number[:6]) for number in re.findall("[0-9]+", plain)]
    least, most, step = (numbers * 3)[:3] if len(numbers) in (1, 3) else (0, 0, 0)
    if not step:
        raise Refusal(f"“{clean(typed)[:40]}” gives no sizes. Write it like 500 to 2000 by 250.")
    if not _UNIT <= least <= most <= LARGEST_BATTLE or least % _UNIT or step % _UNIT:
        raise Refusal(f"Sizes go in tens, from the smallest up to {LARGEST_BATTLE} at most.")
    if (most - least) % step:
        raise Refusal(f"Steps of {step} from {least} never arrive at {most}.")
    return range(least, most + 1, step)


def continent(territories_each: int, seats: int) -> BoardPlan:
    if territories_each * seats > LARGEST_CONTINENT:
        raise Refusal(
            f"A map holds {LARGEST_CONTINENT} territories at most, so with {seats} players "
            f"{code('territories_each')} can be {LARGEST_CONTINENT // seats} at most."
        )
    return BoardPlan("continent", {"territories": territories_each * seats})
