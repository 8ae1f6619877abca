"""Finding what a player means by a name."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from rapidfuzz import fuzz

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, listing

DETAIL_SEPARATOR = " · "
_NEAR = 60
# Letters with a stroke or a ligature, which Unicode does not decompose.
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


class Choice(Struct, frozen=True):
    """One value for one field. `label` and `detail` are marked text."""

    value: str | int | bool
    label: str
    detail: str = ""
    aliases: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    """Where it lies on the map, for a value that is not itself a place: a planet, or a border."""


def fold(name: str) -> str:
    """A name without its case, accents, spaces or punctuation."""
    # The thousands of plain names on an endless board would only churn the cache.
    return name.lower() if name.isascii() and name.isalnum() else _fold(name)


@lru_cache(maxsize=8192)
def _fold(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS)
    return "".join(char for char in letters if char.isalnum()) or letters.strip()


def lookup(typed: str, choices: Sequence[Choice]) -> Choice | None:
    """The one choice with this name. A near miss is never taken: some orders are final."""
    # Discord's phone apps sometimes send a suggestion's whole line instead of its value.
    for text in (typed, typed.split(DETAIL_SEPARATOR)[0]):
        if text.isdecimal() and (called := [c for c in choices if text in c.aliases]):
            return called[0] if len(called) == 1 else None
        for found in _called(text, choices):
            if len(found) == 1:
                return found[0]
    return None


def _called(text: str, choices: Sequence[Choice]) -> Iterator[list[Choice]]:
    """Ever more loosely. There can be tens of thousands, so no list is made before it is needed."""
    wanted = fold(text)
    yield [c for c in choices if c.label == text]
    yield [c for c in choices if str(c.value) == text]
    yield [c for c in choices if fold(c.label) == wanted]
    yield [c for c in choices if c.aliases and wanted in map(fold, c.aliases)]


def completed(typed: str, choices: Sequence[Choice]) -> Choice | None:
    """The one choice whose name begins so. Part of a number is not the start of it."""
    start = fold(typed)
    begun = [c for c in choices if start and fold(c.label).startswith(start)]
    if len(begun) != 1 or (start[-1] + fold(begun[0].label)[len(start) :][:1]).isdecimal():
        return None
    return begun[0]


Usable = Callable[[], Sequence[Choice]]
"""The choices that would work now. Only a refusal needs them, and they may be dear to find."""


def find(
    typed: str,
    choices: Sequence[Choice],
    noun: str,
    usable: Usable = tuple,
    guessed: list[Choice] | None = None,
) -> Choice:
    """Like `lookup`, but refuses with suggestions.

    A caller that can ask first passes `guessed`. A name that was cut short is then taken, and
    added to it.
    """
    if found := lookup(typed, choices):
        return found
    if guessed is not None and (found := completed(typed, choices)):
        guessed.append(found)
        return found
    problem, guess = unknown(typed, choices, noun)
    if guess:
        raise Refusal(f"{problem} {guess}")
    if options := usable() or choices:
        raise Refusal(f"{problem} Choose from {listing((c.label for c in options), 'or')}.")
    raise Refusal(f"{problem} There are none to choose from now.")


def unknown(typed: str, choices: Sequence[Choice], noun: str) -> tuple[str, str]:
    """That there is no such name, and any guess at what was meant."""
    near = listing((choice.label for choice in search(typed, choices)[:3]), "or")
    return f"There is no {noun} called “{clean(typed)[:60]}”.", near and f"Did you mean {near}?"


def search(typed: str, choices: Sequence[Choice]) -> list[Choice]:
    """The choices that resemble what was typed, best first; all of them for no text."""
    wanted = fold(typed)
    if not wanted:
        return list(choices)
    scored = [
        (max(_likeness(wanted, fold(name)) for name in (choice.label, *choice.aliases)), choice)
        for choice in choices
    ]
    return [choice for score, choice in sorted(scored, key=lambda s: -s[0]) if score >= _NEAR]


def _likeness(wanted: str, name: str) -> float:
    if name.startswith(wanted):
        return 400 if name == wanted else 300
    return 200 if wanted in name else fuzz.ratio(wanted, name)
