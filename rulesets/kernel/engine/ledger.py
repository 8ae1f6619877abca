"""What the kernel remembers about a game, whatever its rules."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from msgspec import UNSET, Struct, UnsetType, field

from rulesets.kernel.context import Founding, Level, Result
from rulesets.kernel.wording import Words


class Timer(Struct, forbid_unknown_fields=True):
    began: datetime
    due: datetime
    full: bool = False
    """It follows an early close, and so is a whole period long at least."""
    acted: set[int] = field(default_factory=set)
    reminded: bool = False
    warned: datetime | None = None
    """From then on, those who were reminded can miss an early close."""
    lost: timedelta = timedelta()
    """To pauses and outages, and not given back yet."""
    hastened: bool = False
    excused: set[int] = field(default_factory=set)
    """Seats that have not had the whole wait, and so cannot be absent from it."""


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
    missed_early: dict[int, datetime] = field(default_factory=dict)
    """When each seat last missed an early close."""
    patience: int = 0
    """Deadlines to go, after a resume, before the game may pause itself again."""
    acted: dict[int, int] = field(default_factory=dict)
    """How many moves each seat has made this period."""
    news: dict[int, list[Words]] = field(default_factory=dict)
    """Private events that a seat was not there to see."""
    result: Result | None = None
    conceded: list[int] = field(default_factory=list)
    """In the order in which they did."""
    amended: dict[str, Any] = field(default_factory=dict)
    """The options that have been changed since the start, as they are now."""
    original: dict[str, Any] = field(default_factory=dict)
    """The same options, as they were at the start."""
    pending: dict[str, Any] = field(default_factory=dict)
    """House rules that change at the next dawn."""
    pending_from: int = 0
    """The day on which they were last chosen."""
    levels: dict[int, Level] = field(default_factory=dict)
    """Of the computers that are not `normal`."""
    latecomers: dict[int, Founding] | UnsetType = UNSET
    """What those who joined late asked for, if any did. A rewind founds their empires again."""

    def level(self, seat: int) -> Level:
        return self.levels.get(seat, "normal")

    def found(self, foundings: Mapping[int, Founding]) -> None:
        self.levels |= {seat: f.level for seat, f in foundings.items() if f.level != "normal"}

    def admit(self, seat: int, founding: Founding) -> None:
        self.seats = seat
        self.found({seat: founding})
        if founding != Founding(level=founding.level):
            self.latecomers = {**(self.latecomers or {}), seat: founding}
