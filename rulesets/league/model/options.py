"""What a game master may choose, and the board that follows from it."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from rulesets.kernel.board import BoardPlan
from rulesets.kernel.calendar import DAY
from rulesets.kernel.forms import Ask
from rulesets.kernel.options import Length, Options
from rulesets.kernel.sheets import MEGABYTES
from rulesets.league.model.catalogue import read_catalogue
from rulesets.league.model.figures import Figure
from rulesets.shared.table_battles import Unplayed

PLAYERS = range(2, 13)
TERRITORIES_EACH = 12
_AT_A_TABLE = {"period": 7 * DAY, "length": 8, "neutral": "free", "grace": 0}
_UPLOAD = Ask(
    "Your club's own figures, as a CSV or .xlsx file",
    "file",
    read_file=read_catalogue,
    megabytes=MEGABYTES,
)


class LeagueOptions(Options):
    length: Length = 21
    battles: Annotated[
        Literal["auto", "table"], Ask("Whether dice fight the battles, or you do on a real table")
    ] = "auto"
    unplayed: Unplayed = "auto"
    neutral: Annotated[
        Literal["levy", "free"], Ask("What a lone attacker meets in land that nobody contests")
    ] = "levy"
    unlock: Annotated[
        Literal["pair", "keyword"], Ask("Whether a figure needs its faction as well as a keyword")
    ] = "pair"
    capital_gap: Annotated[int, Ask("The fewest steps between capitals", low=1, high=2)] = 1
    grace: Annotated[int, Ask("Days before capitals can be attacked", high=1000)] = 3
    max_figure_pct: Annotated[
        int, Ask("The most of a warband that one figure may be, in percent", low=10, high=100)
    ] = 75
    catalogue: Annotated[tuple[Figure, ...] | None, _UPLOAD] = None

    @classmethod
    def implied(cls, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return dict(_AT_A_TABLE) if chosen.get("battles") == "table" else {}

    @property
    def at_table(self) -> bool:
        return self.battles == "table"


def plan(options: LeagueOptions, seats: int) -> BoardPlan:
    return BoardPlan("continent", {"territories": TERRITORIES_EACH * seats})
