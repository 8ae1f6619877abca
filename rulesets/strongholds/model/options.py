"""What a game master may choose, and the board that follows from it."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from rulesets.kernel.board import BoardPlan
from rulesets.kernel.forms import Ask
from rulesets.kernel.options import Length, Options
from rulesets.shared.table_battles import Unplayed

PLAYERS = range(2, 9)
TERRITORIES_EACH = {2: 8, 3: 8, 4: 8, 5: 9, 6: 9, 7: 10, 8: 10}
"""More sides need more room each, if their homes are to be four steps apart."""
TABLE_LENGTH = 24


class StrongholdsOptions(Options):
    length: Length = 30
    battles: Annotated[
        Literal["auto", "table"], Ask("Whether the dice fight, or you do on a real table")
    ] = "auto"
    unplayed: Unplayed = "auto"
    auto_ratio: Annotated[
        int | None, Ask("Odds from which the dice fight a table battle", low=2, high=100)
    ] = 5
    fog: Annotated[
        Literal["forces", "full"], Ask("Full fog also hides who holds land beyond your borders")
    ] = "forces"
    recruit: Annotated[
        Literal["stronghold", "anywhere"], Ask("Where minis and siege weapons can be built")
    ] = "stronghold"
    homes: Annotated[
        Literal["dealt", "chosen"], Ask("Whether players spend a day choosing among the homes")
    ] = "dealt"

    @classmethod
    def implied(cls, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return {"length": TABLE_LENGTH} if chosen.get("battles") == "table" else {}


def plan(options: StrongholdsOptions, seats: int) -> BoardPlan:
    return BoardPlan("continent", {"territories": TERRITORIES_EACH[seats] * seats})
