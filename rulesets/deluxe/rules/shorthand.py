"""Units as players type them: `2 inf 1 tank`, `2i 1a`, `all`."""

import re
from functools import lru_cache
from typing import cast

from rulesets.deluxe.model.units import UNITS, Kind
from rulesets.kernel.names import DETAIL_SEPARATOR, Choice, search
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, code, listing
from rulesets.shared import counts
from rulesets.shared.counts import ALL

MAX_COUNT = 999

_NICKNAMES: dict[Kind, str] = {
    "infantry": "i inf man men infantrymen soldier",
    "armour": "a arm armor tank",
    "fighter": "f fig ftr jet plane",
    "bomber": "b bmb bmr bom",
    "aa": "aaa aagun gun flak antiaircraft",
    "factory": "ic fac factories complex",
    "transport": "tr trn tra tran trans tt",
    "submarine": "s ss sub",
    "carrier": "c cv ac car",
    "battleship": "bb bs bat",
}
_KNOWN = [Choice(kind, kind, aliases=tuple(words.split())) for kind, words in _NICKNAMES.items()]
_PHRASES = {
    r"\b(aa|anti[- ]?aircraft) guns?": "aa",
    r"anti[- ]aircraft": "aa",
    r"industrial complex(es)?": "factory",
    r"aircraft carrier": "carrier",
    r"(?<!\d)(?<!\d )\ban? (?=[a-z]{2})": "1 ",
    r"(?<=\d) ?[x×] ?(?=[a-z])|(?<![a-z])[x×](?= ?\d)|\band\b": " ",
}
_EXAMPLE = f"Write units like {code('2 inf 1 tank')} or {code('2i 1a')}."


def kind_named(word: str) -> Kind:
    return cast(Kind, _unit(word).value)


def _unit(word: str) -> Choice:
    if found := counts.named(word, _KNOWN):
        return found
    choices = [
        Choice(kind, unit.name, aliases=tuple(n for n in _NICKNAMES[kind].split() if len(n) > 3))
        for kind, unit in UNITS.items()
    ]
    near = listing((choice.label for choice in search(word, choices)[:2]), "or")
    advice = f"Did you mean {near}?" if near else _EXAMPLE
    raise Refusal(f"There is no unit called “{word[:30]}”. {advice}")


def words_of(typed: str) -> list[str]:
    # Discord's phone apps sometimes send a suggestion's whole line instead of its value.
    text = clean(typed).split(DETAIL_SEPARATOR)[0].lower()
    for phrase, short in _PHRASES.items():
        text = re.sub(phrase, short, text)
    return re.findall(r"-?[0-9]+(?:\.[0-9]+)?|[^\W0-9]+", text)


def read_units(typed: str) -> dict[Kind, int]:
    """How many of each kind, where `ALL` may stand for a number."""
    return dict(_read(typed))


def read_numbers(typed: str) -> dict[Kind, int]:
    """Like `read_units`, where there is nothing for `all` to mean."""
    units = read_units(typed)
    if ALL in units.values():
        raise Refusal(f"Say how many. {_EXAMPLE}")
    return units


@lru_cache(maxsize=1024)
def _read(typed: str) -> dict[Kind, int]:
    words = words_of(typed)
    if words in (["all"], ["everything"]):
        return {kind: ALL for kind in UNITS if kind != "aa"}
    meant = [_unit(word) if word.isalpha() and word != "all" else word for word in words]
    units: dict[Kind, int] = {}
    for unit, number in counts.read(meant, MAX_COUNT, _EXAMPLE):
        kind = cast(Kind, unit.value)
        units[kind] = min(ALL, units.get(kind, 0) + number)
    if not any(units.values()):
        raise Refusal(f"Say which units, and how many. {_EXAMPLE}")
    return {kind: number for kind, number in units.items() if number}
