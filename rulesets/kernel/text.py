"""Marked text: the plain words that rules speak in.

Rules never see an empire's name and never write Markdown. They leave marks, which the edge fills
in after escaping everything else. So names can change or be erased without touching the journal,
and no user's text can become markup.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from msgspec import Struct

from rulesets.kernel.periods import in_periods

SEAT_MARK = re.compile(r"⟦(\d+)(?:\.(player|aside|race))?⟧")
BOLD = "⟪⟫"
CODE = "⦃⦄"
_MARKS = "⟦⟧" + BOLD + CODE
_EMOJI_JOINER = "\u200d"


class Empire(Struct, frozen=True):
    """How a seat appears to people. None of it enters the rules or the journal."""

    name: str
    tag: str
    colour: int
    player: str = "the computer"
    race: str = "Human"

    @property
    def aside(self) -> str:
        return "" if self.player == self.name else f" ({self.player})"


Roster = Mapping[int, Empire]


class GameRoster(dict[int, Empire]):
    """A roster that also knows what its game calls a day."""

    def __init__(self, empires: Roster, period: str) -> None:
        super().__init__(empires)
        self.period = period


def as_called(text: str, roster: Roster | None) -> str:
    """Marked text with days called as the game calls them."""
    return in_periods(text, roster.period) if isinstance(roster, GameRoster) else text


def empire(seat: int) -> str:
    return f"⟦{seat}⟧"


def player(seat: int) -> str:
    return f"⟦{seat}.player⟧"


def aside(seat: int) -> str:
    """To follow an empire's name: its player in brackets, unless it is named after them."""
    return f"⟦{seat}.aside⟧"


def race(seat: int) -> str:
    return f"⟦{seat}.race⟧"


def bold(text: object) -> str:
    return f"{BOLD[0]}{text}{BOLD[1]}"


def code(text: str) -> str:
    """Something to type, such as a command. Never put a user's words in it."""
    return f"{CODE[0]}{text}{CODE[1]}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listing(items: Iterable[str], last: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short with `and 3 more` past `most`."""
    names = list(items)
    if len(names) > most:
        names = [*names[:most], f"{len(names) - most} more"]
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {last} {names[-1]}"


def is_marked(text: str) -> bool:
    return not text.isascii() and any(mark in text for mark in _MARKS)


def plain(text: str, roster: Roster) -> str:
    """Marked text as it reads without any styling."""
    text = as_called(text, roster)
    named = SEAT_MARK.sub(lambda mark: getattr(roster[int(mark[1])], mark[2] or "name"), text)
    return named.translate(dict.fromkeys(map(ord, BOLD + CODE)))


def clean(typed: str) -> str:
    """A user's words on one line, without marks or invisible characters."""
    kept = (
        char
        for char in " ".join(typed.split())
        if char == _EMOJI_JOINER
        or (char not in _MARKS and unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    )
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
