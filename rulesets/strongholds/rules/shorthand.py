"""Naming many minis in few words: `all but one`, `half`, `3x100 1x500`, `all 200s`, or names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulesets.kernel.names import DETAIL_SEPARATOR, Choice, fold, search
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, code, count, listing
from rulesets.strongholds.model.state import Mini
from rulesets.strongholds.model.world import garrison_of, shares_of
from rulesets.strongholds.rules import phrases

_RESERVED = {
    "all",
    "but",
    "except",
    "one",
    "half",
    "and",
    "none",
    "everyone",
    "everybody",
    "everything",
}
_HANDFULS = (1, 2, 5, 10)
_LONGEST_NAME = 15
_TIER = re.compile(r"(?:(all|[0-9]{1,4})x)?([0-9]{2,6})s?")


class _Term(NamedTuple):
    """A word of shorthand that is not a name."""

    word: str
    value: int = 0
    number: int | None = None


def pick(typed: Sequence[str], pool: Sequence[Mini], where: str, garrison: int) -> list[Mini]:
    """The minis that are meant. `where` reads on from "minis", as in `at Varmark`."""
    named: dict[str, Mini] = {}
    terms: list[_Term] = []
    spared: list[str] | None = None
    labels = {fold(mini.label): mini for mini in pool}
    for item in typed:
        words = _words(item)
        if spared is not None:
            spared.append(item)
        elif len(words) > 1 and (mini := labels.get(fold(item))):
            named[mini.id] = mini
        elif words == ["all", "but", "one"]:
            terms.append(_Term("all but one"))
        elif words[:2] == ["all", "but"]:
            spared = [" ".join(words[2:])]
        else:
            for part in _parts(words, pool, where):
                if isinstance(part, Mini):
                    named[part.id] = part
                else:
                    terms.append(part)
    chosen = named.keys() | _counted(terms, [m for m in pool if m.id not in named], where)
    for term in terms:
        if term.value:
            _counted([_Term("tier", term.value, 1)], pool, where)  # Refuses a value nobody has.
        chosen |= {mini.id for mini in _swept(term, pool, garrison)}
    if spared is not None:
        chosen |= _all_but(spared, pool, where, garrison)
    return [mini for mini in pool if mini.id in chosen]


def guessed(typed: Sequence[str], pool: Sequence[Mini], garrison: int) -> list[Mini]:
    """Those whom `pick` takes only because they stand before others of their value."""
    backwards = {mini.id for mini in pick(typed, pool[::-1], "here", garrison)}
    chosen = pick(typed, pool, "here", garrison)
    doubtful = {mini.value for mini in chosen if mini.id not in backwards}
    return [mini for mini in chosen if mini.value in doubtful]


def is_shorthand(name: str) -> bool:
    """Whether it could not be told from an order. Half Orc can, since a name is tried first."""
    words = _words(name)
    plain = all(fold(word) in _RESERVED or _TIER.fullmatch(word) for word in words)
    return plain or fold(name) in _RESERVED or words[:2] == ["all", "but"]


def means_all(typed: Sequence[str]) -> bool:
    return any(words == ["all"] or words[:2] == ["all", "but"] for words in map(_words, typed))


def menu(pool: Sequence[Mini], sweeps: Sequence[str], garrison: int) -> list[Choice]:
    """Picks of which any mixture can be met. Veterans go by name, however many there are."""
    found = [
        Choice(word, word.capitalize(), str(phrases.strength(swept)))
        for word in sweeps
        if (swept := _swept(_Term(word), pool, garrison))
        and (word == "all" or len(swept) < len(pool))
    ]
    named = sorted((mini for mini in pool if mini.name), key=lambda mini: -mini.value)
    singles = [Choice(m.name, m.name, f"{m.kind}, {m.value} points") for m in named]
    return found + _handfuls(pool) + singles


def _handfuls(pool: Sequence[Mini]) -> list[Choice]:
    found, nameless = [], Counter(mini.value for mini in pool if not mini.name)
    for value, in_all in sorted(Counter(mini.value for mini in pool).items(), reverse=True):
        there = nameless[value]
        sizes = [n for i, n in enumerate(_HANDFULS) if sum(_HANDFULS[: i + 1]) <= there]
        found += [Choice(f"{n}x{value}", f"{n} × {value}", f"of {there}") for n in sizes]
        if in_all > 1:
            found.append(Choice(f"all {value}s", f"All {value}s", count(in_all, "mini")))
    return found


def _words(item: str) -> list[str]:
    text = clean(item.split(DETAIL_SEPARATOR)[0]).lower()
    text = re.sub(r"(?<=[0-9]) ?[x×*] ?(?=[0-9])", "x", text)
    text = re.sub(r"\bevery(?:one|body|thing)\b", "all", text)
    text = re.sub(r"(?<![\w#])([1-4]?[0-9]) (?=[0-9]{3}s\b)", r"\1x", text)
    text = re.sub(r"^all (?:but|except)\b", "all but", text)
    text = re.sub(r"^all but 1$", "all but one", text)
    text = re.sub(r"\ball (?:the )?x?(?=[0-9]+s?\b)", "allx", text)
    return text.replace("+", " ").split()


def _parts(words: list[str], pool: Sequence[Mini], where: str) -> Iterator[Mini | _Term]:
    ids = {f"#{mini.id}".lower(): mini for mini in pool}
    while words:
        word, used = words[0], 1
        if word in ids:
            yield ids[word]
        elif called := _called(words, pool, shortest=2):
            mini, used = called
            yield mini
        elif word in ("all", "half"):
            yield _Term(word)
        elif tier := _TIER.fullmatch(word):
            yield _Term("tier", int(tier[2]), None if tier[1] == "all" else int(tier[1] or 1))
        elif word not in ("and", "none"):
            if not (called := _called(words, pool, shortest=1)):
                raise _unknown(words, pool, where)
            yield called[0]
        words = words[used:]


def _called(words: list[str], pool: Sequence[Mini], shortest: int) -> tuple[Mini, int] | None:
    """The mini with the longest name that these words begin with, and that name's length."""
    if len(words) < shortest:
        return None
    labels = {fold(" ".join(_words(mini.label))): mini for mini in pool}
    labels |= {fold(mini.label): mini for mini in pool}
    for length in range(min(len(words), _LONGEST_NAME), shortest - 1, -1):
        if mini := labels.get(fold(" ".join(words[:length]))):
            return mini, length
    return None


def _unknown(words: list[str], pool: Sequence[Mini], where: str) -> Refusal:
    problem = f"No mini {where} is called “{' '.join(words)[:40]}”."
    if near := search(words[0], [Choice(mini.id, mini.label) for mini in pool])[:3]:
        return Refusal(f"{problem} Did you mean {listing((c.label for c in near), 'or')}?")
    return Refusal(
        f"{problem} Write {code('all but one')}, {code('3x100 1x500')} or names. "
        f"To choose from: {phrases.tally(pool)}."
    )


def _counted(terms: list[_Term], pool: Sequence[Mini], where: str) -> set[str]:
    wanted: Counter[int] = Counter()
    for term in terms:
        if term.word == "tier":
            wanted[term.value] += term.number or 0
    chosen: set[str] = set()
    for value, number in wanted.items():
        tier = sorted((m for m in pool if m.value == value), key=lambda m: bool(m.name))
        if len(tier) < number:
            raise Refusal(
                f"That takes {count(number, 'mini')} of {value} points {where}. "
                f"To choose from: {phrases.tally(pool) or 'none'}."
            )
        chosen |= {mini.id for mini in tier[:number]}
    return chosen


def _all_but(typed: list[str], pool: Sequence[Mini], where: str, garrison: int) -> set[str]:
    if not (spared := pick(typed, pool, where, garrison)):
        raise Refusal(f"Say all but whom, as in {code('all but one')} or {code('all but 2x100')}.")
    return {mini.id for mini in pool} - {mini.id for mini in spared}


def _swept(term: _Term, pool: Sequence[Mini], garrison: int) -> list[Mini]:
    match term.word:
        case "all":
            return list(pool)
        case "all but one":
            cheapest = min(pool, key=lambda mini: mini.value, default=None)
            keeper = garrison_of(pool, garrison) or cheapest
            return [mini for mini in pool if mini is not keeper]
        case "half":
            return shares_of(pool, 2)[0]
    return [] if term.number is not None else [m for m in pool if m.value == term.value]
