"""The kernel's own actions, which work the same in every game."""

from typing import Any

from rulesets.kernel.adjustments import Adjust
from rulesets.kernel.forms import Action
from rulesets.kernel.wording import Words


class Start(Action):
    """The first entry of every journal."""

    by = "master"
    ruleset: str
    options: dict[str, Any]
    seats: int
    computers: tuple[int, ...]


class Fire(Action):
    """A deadline falls due."""

    by = "clock"
    key: str


class Remind(Action):
    by = "clock"
    key: str


class Postpone(Action):
    """Deadlines passed while the bot was away."""

    by = "clock"


class Admit(Action):
    """A late joiner gets the next seat."""

    by = "clock"
    computer: bool = False


class Hand(Action):
    """A seat passes to the computer or to a person."""

    by = "clock"
    seat: int
    computer: bool


class Halt(Action):
    """The bot cannot go on with this game, and pauses it."""

    by = "clock"
    reason: Words


class Force(Action):
    """Fire a deadline before its time."""

    by = "master"
    key: str


class Pause(Action):
    by = "master"


class Resume(Action):
    by = "master"


class Extend(Action):
    by = "master"
    minutes: int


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
    """A game master who plays asks for consent to one of the game's own powers."""

    by = "master"
    action: dict[str, Any]


class Rewind(Action):
    by = "master"
    to: int
    """The revision of a dawn."""


CONTROLS: tuple[type[Action], ...] = (
    *(Start, Fire, Remind, Postpone, Admit, Hand, Halt, Force, Pause, Resume, Extend, End),
    *(Adjust, Peek, Unseal, Imported, Restored, Request, Rewind),
)
