"""Splitting a post into the names and words that Planets knows."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct, field

from rulesets.kernel.names import Choice, fold, search
from rulesets.kernel.text import clean, listing
from rulesets.planets.model.galaxy import Galaxy

Meaning = tuple[str, Any]
LONGEST_NAME = 8
LONGEST_POST = 60
_VOCABULARY: dict[Meaning, str] = {
    ("roll", True): "roll, rolls, rolling, rollin",
    ("verb", "expand"): "expand, expanding, expansion, fill, filling, settle, spread, claim, grow",
    ("verb", "attack"): "attack, attacking, take, taking, capture, conquer",
    ("verb", "defend"): "defend, defending, defence, defense",
    ("verb", "build"): "build, building, construct, constructing",
    ("verb", "invade"): "invade, invading, invasion, land on, land at, land a, fleet",
    ("verb", "donate"): "donate, donating, give, giving",
    ("structure", "teleporter"): "teleporter",
    ("structure", "beacon"): "beacon, home beacon",
    ("structure", "orbit"): "orbit, orbital, orbital defence, orbital defense, orbital defences, "
    "orbital defenses, high alert",
    ("devote", True): "devote, devoted, devoting, all out, all in, to offence, to offense",
    ("escort", True): "escort, escorted, escorts, warships",
    **{
        ("direction", way): f"{way}, {way}ward, {way}wards"
        for way in ("north", "east", "south", "west")
    },
    ("doubt", None): "not, no, don't, do not, never, won't, can't, cannot, shouldn't, without, "
    "if, unless, or, maybe, might, should, would, could, instead, stop, cancel, tomorrow, later",
    ("filler", None): "a, an, the, my, this, to, at, on, in, into, for, of, from, with, and, then, "
    "toward, towards, against, above, i, i'm, please, pls, now, today, send, launch, planet, "
    "region, regions, land, capital, home, first",
}
_WORDS = {
    tuple(map(fold, phrase.split())): meaning
    for meaning, phrases in _VOCABULARY.items()
    for phrase in phrases.split(", ")
}


class Phrases(Struct):
    """What a post says, in order and without repeats."""

    meanings: list[Meaning] = field(default_factory=list)
    words: dict[str, str] = field(default_factory=dict)
    """How each kind of meaning was first written."""
    hint: str = ""
    """Names close to the first word that meant nothing."""

    def all(self, kind: str) -> list[Any]:
        return [value for found, value in self.meanings if found == kind]

    def one(self, kind: str) -> Any:
        return next(iter(self.all(kind)), None)

    def kinds(self) -> set[str]:
        return {kind for kind, _ in self.meanings} - {"filler"}


def split(galaxy: Galaxy, post: str, empires: Sequence[Choice]) -> Phrases:
    known = _names(galaxy, empires)
    names: dict[str, set[Meaning]] = {}
    for kind, choice in known:
        names.setdefault(fold(choice.label), set()).add((kind, choice.value))
    aliases: dict[str, set[Meaning]] = {}
    for choice in empires:
        for alias in choice.aliases:
            aliases.setdefault(fold(alias), set()).add(("empire", choice.value))
    words, said = re.findall(r"\w+(?:['’]\w+)*", clean(post)), Phrases()
    if len(words) > LONGEST_POST:
        return Phrases([("rambling", True)])
    while words:
        length, (kind, value) = _longest(words, names, aliases)
        written, words = " ".join(words[:length]), words[length:]
        if kind == "unknown" and not said.all(kind):
            near = search(written, [choice for _, choice in known])[:3] if said.all("verb") else []
            said.hint = f"Did you mean {listing((c.label for c in near), 'or')}?" if near else ""
        meaning = (kind, written if value is None else value)
        said.words.setdefault(kind, written)
        if meaning not in said.meanings:
            said.meanings.append(meaning)
    return said


def _names(galaxy: Galaxy, empires: Sequence[Choice]) -> list[tuple[str, Choice]]:
    regions = [place for places in galaxy.planets.values() for place in places]
    return [
        *(("empire", choice) for choice in empires),
        *(("planet", Choice(planet, planet)) for planet in galaxy.planets if planet),
        *(("region", Choice(place, galaxy.board.name(place))) for place in regions),
    ]


def _longest(
    words: list[str], names: dict[str, set[Meaning]], aliases: dict[str, set[Meaning]]
) -> tuple[int, Meaning]:
    """The longest phrase that starts here. Our own words outrank any name."""
    for length in range(min(len(words), LONGEST_NAME), 0, -1):
        folded = tuple(map(fold, words[:length]))
        if folded in _WORDS:
            return length, _WORDS[folded]
        if _could_hijack(folded):
            continue
        name = "".join(folded)
        if found := names.get(name) or aliases.get(name):
            return length, min(found) if len(found) == 1 else ("ambiguous", None)
    return 1, ("unknown", None)


def _could_hijack(name: tuple[str, ...]) -> bool:
    """Whether a name holds an order's own words, like an empire called Attack Borea."""
    kinds = [_WORDS.get((word,), ("name",))[0] for word in name]
    return "name" not in kinds or kinds[0] in ("verb", "doubt")
