"""The house rules of the games that are fought with miniatures, by dice or on a table."""

from typing import Annotated, Literal

from rulesets.kernel.board import BoardPlan
from rulesets.kernel.options import Options, Topic
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code

LARGEST_CONTINENT = 150
TABLE = Topic("On a table")
CLASH = Topic("With dice")


class BattleOptions(Options):
    battles: Annotated[
        Literal["auto", "table"],
        TABLE("Whether dice fight the battles, or you do on a real table", common=True),
    ] = "auto"
    unplayed: Annotated[
        Literal["auto", "defender"], TABLE("Who settles a table battle that nobody plays")
    ] = "auto"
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

    @property
    def at_table(self) -> bool:
        return self.battles == "table"


def continent(territories_each: int, seats: int) -> BoardPlan:
    if territories_each * seats > LARGEST_CONTINENT:
        raise Refusal(
            f"A map holds {LARGEST_CONTINENT} territories at most, so with {seats} players "
            f"{code('territories_each')} can be {LARGEST_CONTINENT // seats} at most."
        )
    return BoardPlan("continent", {"territories": territories_each * seats})
