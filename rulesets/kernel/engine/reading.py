"""From what a person typed to a field's value, and the bounds that every value must keep."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from rulesets.kernel import calendar
from rulesets.kernel.forms import Field
from rulesets.kernel.names import Choice, Usable, find, lookup
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, code, listing

_SWITCH = (
    Choice(True, "on", aliases=("yes", "true", "1")),
    Choice(False, "off", aliases=("no", "false", "0")),
)
_READERS: dict[str, Callable[[str], Any]] = {
    "period": calendar.read_period,
    "time": calendar.read_time,
    "zone": calendar.read_zone,
}
_NOUNS = {"place": "place", "seat": "empire"}


def label_of(field: Field) -> str:
    return field.name.replace("_", " ")


def fixed_choices(field: Field) -> list[Choice]:
    """The values that a field's type alone allows, where they are few."""
    if field.item is bool:
        return list(_SWITCH)
    return [Choice(word, word.replace("_", " ")) for word in field.words or field.ask.examples]


def read(
    field: Field,
    typed: str,
    known: Sequence[Choice] = (),
    usable: Usable = tuple,
    guessed: list[Choice] | None = None,
) -> Any:
    """A field's value. `known` holds the names of a place, seat or choice field: see `find`."""
    value: Any
    if field.many:
        parts = _parts(typed, known)
        value = tuple(
            _read_item(field, part.strip(), known, usable, guessed)
            for part in parts
            if part.strip()
        )
    elif field.nullable and clean(typed).lower() in ("", "none") and not lookup(typed, known):
        value = None
    else:
        value = _read_item(field, typed.strip(), known, usable, guessed)
    check(field, value)
    return value


def spell(field: Field, value: Any) -> str:
    """A value as `read` would take it back."""
    if value is None:
        return "none"
    if field.ask.of == "file":
        return "uploaded" if value else "none"
    if field.ask.of == "period":
        return calendar.spell_period(value)
    if isinstance(value, bool):
        return "on" if value else "off"
    return ", ".join(map(str, value)) if field.many else str(value)


def bounds(field: Field) -> str:
    """`0 to 30`, for a number."""
    if field.item is not int or field.ask.of not in ("value", "period"):
        return ""
    return f"{spell(field, field.ask.low)} to {spell(field, field.ask.high)}"


def check(field: Field, value: Any) -> None:
    """Refuse a value outside the field's declared bounds."""
    if value is None or field.ask.of == "file":
        return
    if field.many and len(value) > field.ask.most:
        raise Refusal(f"Name at most {field.ask.most} for {label_of(field)}, not {len(value)}.")
    for item in value if field.many else (value,):
        _check_item(field, item)


def _parts(typed: str, known: Sequence[Choice]) -> list[str]:
    """Spaces will do for commas where every word is a name by itself, as in `M50 M51`."""
    if lookup(typed, known):
        return [typed]
    if not re.search("[,;]", typed) and all(lookup(word, known) for word in typed.split()):
        return typed.split()
    return re.split(r"[,;\n]", typed)


def _subject(field: Field) -> str:
    """An option is named as it is typed."""
    return code(field.name) if field.ask.topic != "Other" else label_of(field).capitalize()


def _check_item(field: Field, item: Any) -> None:
    ask, label = field.ask, _subject(field)
    if field.words and item not in field.words:
        raise Refusal(f"{label} must be {listing(field.words, 'or')}.")
    if field.item is int and not ask.low <= item <= ask.high:
        show = calendar.spell_period if ask.of == "period" else str
        raise Refusal(
            f"{label} must be from {show(ask.low)} to {show(ask.high)}, not {show(item)}."
        )
    if field.item is str and len(item) > ask.longest:
        raise Refusal(f"{label} can be {ask.longest} characters long at most, not {len(item)}.")


def _read_item(
    field: Field, typed: str, known: Sequence[Choice], usable: Usable, guessed: list[Choice] | None
) -> Any:
    kind = field.ask.of
    if kind in _READERS:
        try:
            return _READERS[kind](typed)
        except Refusal as refusal:
            span = f" ({bounds(field)})" if bounds(field) else ""
            raise Refusal(f"{_subject(field)}{span}: {refusal}") from None
    if kind != "value":
        return find(typed, known, _NOUNS.get(kind, label_of(field)), usable, guessed).value
    if not field.ask.examples and (choices := fixed_choices(field)):
        if found := lookup(typed, choices):
            return found.value
        allowed = listing((choice.label for choice in choices), "or")
        raise Refusal(f"{code(field.name)} must be {allowed}, not “{clean(typed)[:40]}”.")
    if field.item is not int:
        return clean(typed)
    if not re.fullmatch(r"[+-]?\d{1,12}", typed):
        span = f" from {bounds(field)}" if field.ask.topic != "Other" else ""
        raise Refusal(f"{_subject(field)} must be a whole number{span}, not “{clean(typed)[:40]}”.")
    return int(typed)
