"""Giving a new seat its name, tag and colour."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from math import dist
from unicodedata import category

from msgspec import Struct
from msgspec.structs import replace
from PIL import ImageColor

from bot.campaign import COMPUTERS, Person
from maps.drawing.palette import COLOURS
from models.store import SeatRow
from rulesets.kernel.context import Level
from rulesets.kernel.names import DETAIL_SEPARATOR, Choice, fold, lookup, unknown
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, clean, listing

LONGEST_NAME = 32
_MENTION = re.compile(r"@\s*(?:everyone|here)|<[@#][!&]?\d+>", re.IGNORECASE)
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
"""Hangul fillers and the empty Braille cell, which Unicode counts as letters and a symbol."""
_COMPUTERS = (
    "Iron Accord",
    "Silent Court",
    "Jackal Combine",
    "Proud Dominion",
    "Elder League",
    "Vesper Throne",
    "Null Assembly",
    "Thorn Republic",
    "Glass Regency",
    "Hollow Crown",
    "Drift Syndicate",
    "First Mandate",
)
"""None names a colour, since a computer wears whichever is free."""
_COMPUTER_RACE = "Machine"
SHADES = {"gold": "yellow", "cyan": "sky", "lightblue": "sky", "darkblue": "navy", "teal": "green"}
SHADES |= {"crimson": "red", "darkred": "maroon", "lightgreen": "lime", "darkgreen": "green"}
"""Other names for the map's colours."""


class Wishes(Struct, frozen=True):
    """What a player asked for with `/join`."""

    name: str | None = None
    colour: str | None = None
    race: str | None = None
    start: str | None = None


def free_colours(others: Sequence[SeatRow]) -> list[Choice]:
    """Those least worn: unworn ones, until a large game runs out."""
    worn = Counter(seat.colour for seat in others)
    least = min(worn[index] for index in range(len(COLOURS)))
    return [Choice(i, colour.name) for i, colour in enumerate(COLOURS) if worn[i] == least]


def seat_for(
    person: Person, wishes: Wishes, others: Sequence[SeatRow], old: SeatRow | None = None
) -> SeatRow:
    """A person's seat; with `old`, the same seat with their new wishes."""
    if wishes.name is not None:
        name = _wished_name(wishes.name, others)
    else:
        name = old.name if old else _free_name(_MENTION.sub("", person.name), others)
    if wishes.colour is not None:
        colour = _wished_colour(wishes.colour, others)
    else:
        colour = old.colour if old else int(free_colours(others)[0].value)
    race = checked_words(wishes.race, "A race") if wishes.race else old.race if old else "Human"
    seat = SeatRow(0, person.id, clean(person.name), name, _tag(name, others), colour, race)
    seat.start = wishes.start or (old.start if old else "")
    return replace(seat, reminders=old.reminders, members=old.members) if old else seat


def computer_seat(others: Sequence[SeatRow], level: Level = "normal") -> SeatRow:
    made = sum(seat.is_computer for seat in others)
    name = _free_name(_COMPUTERS[made % len(_COMPUTERS)], others)
    colour = int(free_colours(others)[0].value)
    return SeatRow(0, None, COMPUTERS[level], name, _tag(name, others), colour, _COMPUTER_RACE)


def twin_of(seat: SeatRow, others: Sequence[SeatRow]) -> SeatRow:
    """A further seat for the same player."""
    name, colour = _free_name(seat.name, others), int(free_colours(others)[0].value)
    return replace(seat, number=0, name=name, tag=_tag(name, others), colour=colour)


def checked_words(typed: str, what: str) -> str:
    words = clean(typed).replace(DETAIL_SEPARATOR, " ")
    if _MENTION.search(words):
        raise Refusal(f"{what} cannot contain a mention such as @everyone. Choose another.")
    if not _visible(words):
        raise Refusal(f"{what} needs at least one visible character.")
    if len(words) > LONGEST_NAME:
        raise Refusal(f"{what} can be {LONGEST_NAME} characters long at most, not {len(words)}.")
    return words


def _visible(words: str) -> bool:
    # Marks, which include variation selectors, show nothing without a character to sit on.
    return any(category(char)[0] not in "CMZ" and char not in _BLANKS for char in words)


def _taken(others: Sequence[SeatRow]) -> set[str]:
    return {fold(seat.name) for seat in others}


def _wished_name(typed: str, others: Sequence[SeatRow]) -> str:
    name = checked_words(typed, "An empire's name")
    if fold(name) in _taken(others):
        raise Refusal(f"The name “{name}” is already taken in this game. Choose another.")
    return name


def _free_name(wanted: str, others: Sequence[SeatRow]) -> str:
    stem = clean(wanted)[:LONGEST_NAME].strip()
    stem = stem if _visible(stem) else "Empire"
    names = (stem if n == 1 else f"{stem[: LONGEST_NAME - 4]} {n}" for n in count(1))
    taken = _taken(others)
    return next(name for name in names if fold(name) not in taken)


def _wished_colour(typed: str, others: Sequence[SeatRow]) -> int:
    every = [Choice(index, colour.name) for index, colour in enumerate(COLOURS)]
    wished, free = lookup(SHADES.get(fold(typed), typed), every), free_colours(others)
    still = f"Still free: {listing((c.label for c in free), 'and', len(free))}."
    if wished is None and fold(typed) in ImageColor.colormap:
        shade = ImageColor.getrgb(fold(typed))[:3]
        near = min(free, key=lambda choice: dist(COLOURS[int(choice.value)].rgb, shade)).label
        raise Refusal(f"The map has no {typed.lower()}. The nearest is {bold(near)}. {still}")
    if wished is None:
        raise Refusal(f"{unknown(typed, every, 'colour')[0]} {still}")
    if wished not in free:
        raise Refusal(f"{wished.label.capitalize()} is taken. {still}")
    return int(wished.value)


def _tag(name: str, others: Sequence[SeatRow]) -> str:
    taken = {seat.tag for seat in others}
    return next(tag for tag in _tags(name) if tag not in taken)


def _tags(name: str) -> Iterator[str]:
    """In plain letters and digits, which any font has and anybody can type."""
    words = [word for part in name.split() if (word := re.sub("[^a-z0-9]", "", fold(part)).upper())]
    letters = "".join(words) or "P"
    if len(words) > 1:
        yield letters[0] + words[1][0]
    yield from (letters[0] + letter for letter in letters[1:])
    yield from (f"{letters[0]}{number}" for number in count(1))
