"""The kernel's own actions, which work the same in every game."""

from datetime import datetime
from typing import Any

from rulesets.kernel.adjustments import Adjust
from rulesets.kernel.context import Founding
from rulesets.kernel.forms import Action
from rulesets.kernel.positions import Position
from rulesets.kernel.wording import Words


class Start(Action):
    """The first entry of every journal."""

    by = "master"
    ruleset: str
    options: dict[str, Any]
    seats: int
    computers: tuple[int, ...]
    foundings: tuple[Founding, ...] = ()
    """One for each seat, or none."""
    position: Position | None = None
    """For a campaign that was under way before it came here."""


class Fire(Action):
    """A deadline falls due."""

    by = "clock"
    key: str


class Remind(Action):
    by = "clock"
    key: str
    early: bool = False
    """A game master asked for it, ahead of the usual one."""


class Postpone(Action):
    """The bot is back from an outage."""

    by = "clock"
    since: datetime | None = None


class Admit(Action):
    """A late joiner gets the next seat."""

    by = "clock"
    computer: bool = False
    founding: Founding = Founding()


class Hand(Action):
    """A seat passes to the computer or to a person."""

    by = "clock"
    seat: int
    computer: bool
    returning: bool = False
    """The person has held it before, and so is no substitute."""


class Resign(Action):
    """The player of a seat concedes."""

    by = "clock"
    seat: int


class Halt(Action):
    """The bot cannot go on with this game, and pauses it."""

    by = "clock"
    reason: Words


class Force(Action):
    """Fire a deadline before its time."""

    by = "master"
    key: str
    present: tuple[int, ...] = ()
    """The seats of whoever agreed to it."""


class Pause(Action):
    by = "master"


class Resume(Action):
    by = "master"


class Extend(Action):
    by = "master"
    minutes: int


class Hasten(Action):
    """Move a deadline earlier."""

    by = "master"
    key: str
    minutes: int


class Amend(Action):
    """Change options in a running game."""

    by = "master"
    options: dict[str, Any]


class End(Action):
    """End the game now, by its standings."""

    by = "master"


class Peek(Action):
    """A game master looks at one seat's secrets, or at everybody's."""

    by = "master"
    seat: int | None = None


class Unseal(Action):
    """A game master exports every secret so far, the open dice period's seed included."""

    by = "master"


class Imported(Action):
    """The game goes on from an export, with a seed that was never in the file."""

    by = "master"


class Restored(Action):
    """The game goes on from a backup, whose seeds may have been published since."""

    by = "clock"


class Request(Action):
    """A game master who plays asks for consent to a power that needs it."""

    by = "master"
    action: dict[str, Any]


class Rewind(Action):
    by = "master"
    to: int
    """The revision of a dawn."""


CONTROLS: tuple[type[Action], ...] = (
    *(Start, Fire, Remind, Postpone, Admit, Hand, Halt, Force, Pause, Resume, Extend, End),
    *(Adjust, Peek, Unseal, Imported, Restored, Request, Rewind, Hasten, Amend, Resign),
)
BY_CONSENT: tuple[type[Action], ...] = (Hasten, Amend)
"""What a game master who plays must `Request`, besides a game's own powers."""
