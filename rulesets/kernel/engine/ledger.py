"""What the kernel remembers about a game, whatever its rules."""

from datetime import datetime

from msgspec import Struct, field

from rulesets.kernel.context import Result
from rulesets.kernel.wording import Words


class Timer(Struct, forbid_unknown_fields=True):
    began: datetime
    due: datetime
    acted: set[int] = field(default_factory=set)
    reminded: bool = False


class Ledger(Struct, forbid_unknown_fields=True):
    seats: int
    computers: set[int]
    close_at: str
    began_under: int = 1
    """The revision of the rules when the game started."""
    moves: int = 0
    period: int = 0
    """The dice period. Period 0 is the setting up."""
    counters: dict[str, int] = field(default_factory=dict)
    triggers: str = ""
    """A running digest of what triggered this period's moves, from which a close rolls."""
    timers: dict[str, Timer] = field(default_factory=dict)
    paused_at: datetime | None = None
    absences: dict[int, int] = field(default_factory=dict)
    patience: int = 0
    """Deadlines to go, after a resume, before the game may pause itself again."""
    acted: dict[int, int] = field(default_factory=dict)
    """How many moves each seat has made this period."""
    news: dict[int, list[Words]] = field(default_factory=dict)
    """Private events that a seat was not there to see."""
    result: Result | None = None
