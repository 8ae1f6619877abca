"""What a viewer is told and offered. All of it is made from a view, so none of it can leak."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

from rulesets.kernel.forms import Form, tag_of
from rulesets.kernel.scene import Scene
from rulesets.kernel.wording import Phrase, Words, say


class Prompt(Struct, frozen=True):
    """Something that can be done now: one button on the panel.

    The panel asks for the fields in `ask` one by one, as menus of the ruleset's `choices`. Fields
    without choices are typed into a dialog, and so must come last. A menu of several picks does
    not keep their order. Whatever the menus can produce, the rules must accept.
    """

    caption: Words
    """A phrase, if an event offers it as a button."""
    form: type[Form]
    fixed: dict[str, Any] = {}
    ask: tuple[str, ...] = ()
    kind: Literal["main", "other", "undo", "standing"] = "main"
    """`main` is the business of the day, `undo` takes an order back, `standing` sets a default."""
    about: str = ""
    """Tells this prompt from a later one that looks the same, such as a renewed offer."""
    rare: bool = False
    """Seldom wanted: it goes in the panel's menu, so that the day's buttons stand out."""

    asked_since: int = 0
    """How many of the last fields in `ask` a later release added. Old buttons know it without."""

    @property
    def label(self) -> str:
        return str(self.caption)

    @property
    def key(self) -> str:
        asked = self.ask[: len(self.ask) - self.asked_since]
        return fingerprint([tag_of(self.form), self.fixed, asked, self.about])


def rare(label: str, form: type[Form], *ask: str) -> Prompt:
    """A prompt for the panel's menu, which is no part of the day's business."""
    return Prompt(label, form, ask=ask, kind="other", rare=True)


class Briefing(Struct, frozen=True):
    """A seat's own page, as lines of marked text."""

    position: list[str]
    orders: list[str] = []
    standing: list[str] = []


class Standing(Struct, frozen=True):
    seat: int
    rank: int
    score: int
    """The empire's size, in whatever the game counts."""
    detail: str
    out: bool = False


class Summary(Struct, frozen=True):
    """Where the game stands."""

    day: int
    """The day in progress, or the last one once the game is over. Rounds count as days."""
    heading: Phrase
    standings: list[Standing]
    """Best first."""
    counts: tuple[str, str] = ("territory", "territories")
    """What a score is a number of."""
    headlines: tuple[str, ...] = ()
    """Kinds of event that a dispatch would lead with, the weightiest first."""
    near_wins: tuple[str, ...] = ()
    """Wins that are one turn away, as far as the public can tell, in marked text."""
    weigh: Callable[[Phrase], int] = lambda _: 0
    """Chooses among several headlines of one kind. Of equals, the first leads."""

    @property
    def title(self) -> str:
        return str(self.heading)


class Answer(Struct, frozen=True):
    """The reply to a query."""

    text: str
    scene: Scene | None = None
    sheet: Sequence[Sequence[str | int]] = ()
    """Rows to download as a spreadsheet."""


def day_title(day: int, length: int | None, noun: str = "Day", *, battles: bool = False) -> Phrase:
    return say("kernel.day", unit=noun.lower(), day=day, length=length, battles=battles)


def ranked(
    rows: Iterable[tuple[int, tuple[int, ...], str]], out: Iterable[int] = ()
) -> list[Standing]:
    """Standings from `(seat, (score, tie-breaks...), detail)`. Equals share a rank."""
    gone = set(out)
    ordered = sorted(rows, key=lambda row: (row[1], -row[0]), reverse=True)
    ranks: dict[tuple[int, ...], int] = {}
    return [
        Standing(seat, ranks.setdefault(merit, place), merit[0], detail, seat in gone)
        for place, (seat, merit, detail) in enumerate(ordered, start=1)
    ]


def leaders(standings: Iterable[Standing]) -> tuple[int, ...]:
    return tuple(sorted(row.seat for row in standings if row.rank == 1))


def fingerprint(value: object) -> str:
    """A short name for a value, to fit in a button."""
    encoded = msgspec.json.encode(value, order="deterministic")
    return hashlib.blake2s(encoded, digest_size=5).hexdigest()
