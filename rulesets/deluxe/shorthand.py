"""Units as players type them: `2 inf 1 tank`, `2i 1a`, `all`."""

import re
from functools import lru_cache

from rulesets.deluxe.units import UNITS, Kind
from rulesets.kernel.names import DETAIL_SEPARATOR, Choice, search
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, code, listing

ALL = 10**6
"""Stands for a number: as many as there are."""
MOST = 999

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
_KINDS = {word: kind for kind, words in _NICKNAMES.items() for word in (kind, *words.split())}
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
    if kind := _KINDS.get(word) or _KINDS.get(word.removesuffix("s")):
        return kind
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
    if words and words[0].isalpha() and not words[-1].isalpha():
        words.reverse()  # inf 2, tank 1
    units: dict[Kind, int] = {}
    number = None
    for word in words:
        if word.isalpha() and word != "all":
            kind = kind_named(word)
            units[kind] = min(ALL, units.get(kind, 0) + (1 if number is None else number))
            number = None
        elif number is None:
            number = _number(word)
        else:
            raise Refusal(f"Two numbers follow each other. {_EXAMPLE}")
    if number is not None or not any(units.values()):
        raise Refusal(f"Say which units, and how many. {_EXAMPLE}")
    return {kind: number for kind, number in units.items() if number}


def _number(word: str) -> int:
    if word == "all":
        return ALL
    if not (word.isascii() and word.isdigit() and int(word) <= MOST):
        raise Refusal(f"Count units in whole numbers up to {MOST}, not “{word[:12]}”.")
    return int(word)
