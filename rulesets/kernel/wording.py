"""What happened, as a kind with its facts, and the catalogue that words it.

Rules only `say` phrases. Nothing that is hashed or compared holds their words, so a template can
be rewritten or translated without touching a stored game. The kind `planets.rolled` is worded by
`rolled` in `rulesets/planets/wording.toml`. `docs/adding-a-game.md` describes the templates.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2
import msgspec
from msgspec import Struct

from rulesets.kernel import text

SEAT_FACTS = frozenset(
    {"seat", "other", "attacker", "defender", "winner", "loser", "owner", "lord", "vassal"}
    | {"leader", "seats", "others", "lords"}
)
"""Facts with these names hold seats. 0 and None stand for nobody."""
AS_STORED = "kernel.as_stored"

catalogue: dict[str, dict[str, str]] = {}
"""The templates that have been loaded, by the first part of their kind and then by the rest."""


class Phrase(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`str` words it as marked text."""

    kind: str
    facts: dict[str, Any] = {}

    def __str__(self) -> str:
        try:
            return _word(self.kind, _prepared(self.facts))
        except Exception as error:  # An imported file can hold any facts at all.
            return unworded(self, error)

    @property
    def seats(self) -> set[int]:
        """Whom it is about."""
        if self.kind == AS_STORED:
            return {int(mark[1]) for mark in text.SEAT_MARK.finditer(str(self))}
        return {value for name, value in leaves(self.facts) if _is_seat(name, value)}

    def mentions(self, name: str) -> bool:
        if self.kind == AS_STORED:
            return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", str(self)))
        return any(value == name for _, value in leaves(self.facts))


Words = Phrase | str
"""Where a stored game may hold the sentence that an earlier release wrote, in place of a phrase."""


def say(kind: str, /, **facts: object) -> Phrase:
    """Facts are numbers, names, flags and phrases, or lists and dicts of them. Never sentences."""
    return Phrase(kind, msgspec.json.decode(msgspec.json.encode(facts)))


def lines(*parts: Phrase | None) -> Phrase:
    return say("kernel.lines", lines=list(filter(None, parts)))


def sentences(*parts: Phrase | None) -> Phrase:
    """Several on one line."""
    said = list(filter(None, parts))
    return said[0] if len(said) == 1 else say("kernel.sentences", sentences=said)


def fill(template: str, facts: Mapping[str, Any]) -> str:
    """A template that is in no catalogue, such as a clause's, as marked text."""
    return _compiled(template).render(facts)


def phrase_of(words: Words) -> Phrase:
    return say(AS_STORED, text=words) if isinstance(words, str) else words


def share(percent: int) -> str:
    return {10: "a tenth", 25: "a quarter", 50: "half"}.get(percent, f"{percent}%")


def leaves(value: object, name: str = "") -> Iterator[tuple[str, Any]]:
    """Every single fact, however deep, with the name that it stands under."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from leaves(inner, key)
    elif isinstance(value, list):
        for inner in value:
            yield from leaves(inner, name)
    else:
        yield name, value


def unworded(phrase: Phrase, error: Exception) -> str:
    """The bare facts, which are better than a history that cannot be opened."""
    return text.clean(f"{phrase.kind} {msgspec.json.encode(phrase.facts).decode()}")[:300]


def templates_of(folder: str) -> dict[str, str]:
    if folder not in catalogue:
        source = (files(f"rulesets.{folder}") / "wording.toml").read_text("utf-8")
        catalogue[folder] = dict(_flattened(tomllib.loads(source)))
    return catalogue[folder]


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


class _Seat(str):
    """An empire's mark. A template may also ask for its `player`, `aside` or `race`."""

    number: int
    player = property(lambda self: text.player(self.number))
    aside = property(lambda self: text.aside(self.number))
    race = property(lambda self: text.race(self.number))


def _is_seat(name: str, value: object) -> bool:
    return name in SEAT_FACTS and type(value) is int and value > 0


def _prepared(value: Any, name: str = "") -> Any:
    """Facts as templates get them: seats as marks, and phrases in words."""
    if isinstance(value, list):
        return [_prepared(inner, name) for inner in value]
    if isinstance(value, dict) and name and "kind" in value:
        return _word(value["kind"], _prepared(value.get("facts", {})))
    if isinstance(value, dict):
        return {key: _prepared(inner, key) for key, inner in value.items()}
    if _is_seat(name, value):
        seat = _Seat(text.empire(value))
        seat.number = value
        return seat
    return value


def _word(kind: str, facts: Mapping[str, Any]) -> str:
    folder, _, key = kind.partition(".")
    if not folder.isidentifier():
        raise KeyError(kind)
    return _compiled(templates_of(folder)[key]).render(facts)


@cache
def _compiled(template: str) -> jinja2.Template:
    marked = re.sub(r"\*\*(.+?)\*\*", lambda found: text.bold(found[1]), template)
    return _JINJA.from_string(re.sub("`(.+?)`", lambda found: text.code(found[1]), marked))


class _Missing(jinja2.Undefined):
    """False in a test, so that a later release can add a fact. An error if it is shown."""

    __str__ = jinja2.Undefined._fail_with_undefined_error


def _shown(value: object) -> object:
    return (
        text.listing(map(str, value)) if isinstance(value, list) else "" if value is None else value
    )


def _each(rows: Iterable[Mapping[str, Any]], kind: str) -> list[str]:
    return [_word(kind, row) for row in rows]


_JINJA = jinja2.Environment(
    variable_start_string="{", variable_end_string="}", undefined=_Missing, finalize=_shown
)
_JINJA.filters |= {
    "count": text.count,
    "counts": lambda rows: [text.count(*row) for row in rows if row[0]],
    "listing": text.listing,
    "share": share,
    "each": _each,
    "word": lambda key, table, **facts: _word(f"{table}.{key}", facts),
    "times": lambda number: {1: "once", 2: "twice"}.get(number, f"{number} times"),
    "thousands": "{:,}".format,
}
