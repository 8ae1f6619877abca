"""Splitting a post's text into the names and words that Planets knows."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from msgspec import Struct
from rapidfuzz.distance import OSA

from rulesets.kernel.board import COUNTRIES
from rulesets.kernel.names import Choice, fold
from rulesets.planets.model.galaxy import Galaxy

LONGEST_PHRASE = 8
NAMES = ("empire", "regions", "area")
_GUESSED = ("verb", "way", "structure", "guard", "devote", "escort", "join")
_PIECE = re.compile(r"\w+(?:['’]\w+)*|[-=]+>|[^\w\s'’\"“”*_`|#@~-]|(?<=\s)-(?=\s)")
_SIGNS = {"+": "and", "&": "and", "->": "then", "=>": "then", "→": "then", ">": "then", "/": "or"}
Meaning = tuple[str, Any]


class Word(Struct, frozen=True):
    kind: str
    value: Any
    written: str
    guessed: bool = False
    """It is a near miss, or the name of more than one thing."""


@cache
def _vocabulary() -> dict[tuple[str, ...], Meaning]:
    source = (files(__package__) / "vocabulary.toml").read_text("utf-8")
    return {
        tuple(map(fold, phrase.split())): (key, None) if kind == "plain" else (kind, key)
        for kind, entries in tomllib.loads(source).items()
        for key, phrases in entries.items()
        for phrase in phrases.split(", ")
    }


class Lexicon:
    """The vocabulary, with the names of one game."""

    def __init__(self, galaxy: Galaxy, empires: Sequence[Choice]) -> None:
        self._names: dict[str, list[Meaning]] = {}
        self._tags = {
            e.aliases[0]: e.value for e in empires if e.aliases and e.value != galaxy.viewer
        }
        self._near: dict[str, dict[str, Meaning]] = {}
        """What a slip might be meant for, by first letter, which people seldom get wrong."""
        self._parts: dict[str, Meaning] = {}
        for name, meaning in _names(galaxy, empires):
            if meaning not in (known := self._names.setdefault(fold(name), [])):
                known.append(meaning)
            self._near.setdefault(fold(name)[:1], {}).setdefault(fold(name), meaning)
            if meaning[0] == "empire":
                self._parts |= {fold(part): meaning for part in name.split() if len(part) > 3}
        for phrase, meaning in _vocabulary().items():
            if meaning[0] in _GUESSED:
                self._near.setdefault(phrase[0][0], {}).setdefault("".join(phrase), meaning)

    def split(self, sentence: str) -> list[Word]:
        pieces, words, at = _PIECE.findall(sentence), list[Word](), 0
        while at < len(pieces):
            ahead = pieces[at : at + LONGEST_PHRASE]
            length, word = self._next(ahead, words[-1] if words else None)
            verb = next((each for each in reversed(words) if each.kind != "filler"), word)
            if word.kind == "word" and verb.kind == "verb" and verb.value in ("take", "attack"):
                word = self._people(word)
            words.append(word)
            at += length
        return words

    def _people(self, word: Word) -> Word:
        """Read "the British" as Britain, if no other name begins so."""
        typed = fold(word.written)
        alike = {
            meaning
            for name, meaning in self._near.get(typed[:1], {}).items()
            if name[:4] == typed[:4] and meaning[0] in NAMES
        }
        if len(alike) != 1 or not typed.endswith(("ish", "ese", "an", "ans", "ic")):
            return word
        return Word(*alike.pop(), word.written, guessed=True)

    def _next(self, pieces: list[str], last: Word | None) -> tuple[int, Word]:
        if not pieces[0][0].isalnum():
            return 1, Word("join", _SIGNS.get(pieces[0], "pause"), pieces[0])
        if pieces[0].isdecimal() and fold(pieces[0]) not in self._names:
            return 1, Word("filler", None, pieces[0], guessed=True)
        run = next((n for n, piece in enumerate(pieces) if not piece[0].isalnum()), len(pieces))
        folded = tuple(map(fold, pieces[:run]))
        exact = next(
            filter(None, (self._exact(pieces[:n], folded[:n], last) for n in range(run, 0, -1))),
            None,
        )
        # A slip in a long name outranks a short word that is spelt right: "eastern eruope".
        for length in range(min(run, 3), exact[0] if exact else 0, -1):
            if meaning := self._guess(folded[:length]):
                return length, Word(*meaning, " ".join(pieces[:length]), guessed=True)
        return exact or (1, Word("word", None, pieces[0]))

    def _exact(
        self, pieces: list[str], folded: tuple[str, ...], last: Word | None
    ) -> tuple[int, Word] | None:
        written, ours = " ".join(pieces), _vocabulary().get(folded)
        owner = re.sub("['’][sS]$", "", written)
        named = self._names.get("".join(folded)) or self._names.get(fold(owner), [])
        if not named and written in self._tags:
            named = [("empire", self._tags[written])]
        aimed = last is not None and last.value in ("attack", "donate")
        # Our own words outrank any name, so that no empire's name can change an order.
        if ours and not (named and aimed and ours[0] in ("filler", "maybe", "word")):
            return len(pieces), Word(*ours, written)
        if not named or (len(folded) > 1 and _holds_an_order(folded)):
            return None
        wanted = "empire" if aimed else "regions" if last else "me"
        meaning = next((each for each in named if each[0] == wanted), named[0])
        return len(pieces), Word(*meaning, written, guessed=bool(ours) or len(named) > 1)

    def _guess(self, folded: tuple[str, ...]) -> Meaning | None:
        typed = re.sub(r"(.)\1{2,}", r"\1", "".join(folded))  # "Rolllll"
        if len(typed) < 3 or (len(folded) > 1 and all((w,) in _vocabulary() for w in folded)):
            return None
        if len(folded) > 1 and (_holds_an_order(folded) or any(len(word) < 3 for word in folded)):
            return None
        near, most = self._near.get(typed[0], {}), 1 if len(typed) < 8 else 2
        slips = {name: OSA.distance(typed, name, score_cutoff=most) for name in near}
        fits = [name for name in near if slips[name] <= most and max(len(name), len(typed)) > 3]
        if len(folded) > 1:
            fits = [n for n in fits if not typed.startswith(n) and near[n][0] != "verb"]
        if typed in self._parts:
            return self._parts[typed]
        if fits:
            return near[min(fits, key=slips.__getitem__)]
        starts = {near[n] for n in near if n.startswith(typed) and near[n][0] in NAMES}
        return starts.pop() if len(starts) == 1 and len(typed) > 3 else None


def _holds_an_order(name: tuple[str, ...]) -> bool:
    """Like an empire called Attack Borea, or Not Today."""
    return _vocabulary().get(name[:1], ("",))[0] in ("verb", "no")


def _names(galaxy: Galaxy, empires: Sequence[Choice]) -> Iterator[tuple[str, Meaning]]:
    countries: dict[str, list[str]] = {}
    for places in galaxy.planets.values():
        for place in map(galaxy.board.places.__getitem__, places):
            yield place.name, ("regions", (place.id,))
            for name in filter(None, place.traits.get(COUNTRIES, "").split(",")):
                if name != place.name:
                    countries.setdefault(name, []).append(place.id)
    yield from ((name, ("regions", tuple(places))) for name, places in countries.items())
    yield from ((name, ("area", name)) for name in galaxy.areas)
    for choice in empires:
        meaning = ("me", None) if choice.value == galaxy.viewer else ("empire", choice.value)
        yield from ((name, meaning) for name in (choice.label, *choice.aliases[1:]))
