"""Sets of house rules: a game's presets, and the TOML files that hold a group's own."""

import re
import tomllib
from collections.abc import Mapping
from datetime import time
from typing import Any

import msgspec

from rulesets.kernel import names
from rulesets.kernel.engine import reading
from rulesets.kernel.files.decoding import text_of
from rulesets.kernel.forms import Field
from rulesets.kernel.names import Choice, fold
from rulesets.kernel.options import AS_WRITTEN, TIMETABLE, Options
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.text import bold, clean, code, listing

Values = dict[str, Any]
"""Options by name, as they are stored."""

LARGEST_FILE = 2**16
STANDARD = "standard"
PRESET = "preset"
_QUOTES = "\"'“”‘’"


def presets(ruleset: AnyRuleset) -> dict[str, Values]:
    """A game that has no option for its source's way is as written already."""
    shipped = {name: dict(values) for name, values in ruleset.options.presets.items()}
    return {STANDARD: {}, **shipped, AS_WRITTEN: shipped.get(AS_WRITTEN, {})}


def preset_named(ruleset: AnyRuleset, typed: str) -> Values:
    known = presets(ruleset)
    return known[str(names.find(typed, [Choice(name, name) for name in known], PRESET).value)]


def read_options(ruleset: AnyRuleset, typed: Mapping[str, str]) -> dict[str, Any]:
    fields = [(ruleset.options.named(name), text) for name, text in typed.items()]
    for field, _ in fields:
        if field.ask.of == "file":
            upload = code(f"/{ruleset.id} {field.name}")
            raise Refusal(f"The option {field.name} is a file. Upload it with {upload}.")
    return {field.name: msgspec.to_builtins(reading.read(field, text)) for field, text in fields}


def read_typed(ruleset: AnyRuleset, typed: Mapping[str, str]) -> Values:
    """Options by any spelling of their names, over those of a `preset` if there is one."""
    chosen = next((text for name, text in typed.items() if fold(name) == PRESET), STANDARD)
    own = {name: text for name, text in typed.items() if fold(name) != PRESET}
    return preset_named(ruleset, chosen) | read_options(ruleset, own)


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"A file of house rules can be {LARGEST_FILE // 1024} KB at most.")


def read_file(ruleset: AnyRuleset, data: bytes) -> Values:
    """Line by line, so that a value may go without the quotes that TOML would want."""
    check_size(len(data))
    text = text_of(data)
    if text is None or "\0" in text:
        raise Refusal(f"That is not a text file of lines such as {code('length = 20')}.")
    if not text.strip():
        raise Refusal(f"That file is empty. It needs lines such as {code('length = 20')}.")
    base: Values = {}
    values: Values = {}
    for number, line in enumerate(text.splitlines(), start=1):
        try:
            if (pair := _pair(line.strip())) is None:
                continue
            name, typed = pair
            if fold(name) == "game":
                _check_game(ruleset, typed)
            elif fold(name) == PRESET:
                base |= preset_named(ruleset, typed)
            else:
                _add(values, read_options(ruleset, {name: typed}))
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal}") from None
    return base | values


def write_file(ruleset: AnyRuleset, values: Mapping[str, Any]) -> bytes:
    lines = [f"# House rules for {ruleset.title}.", f'game = "{ruleset.id}"']
    for topic, fields in ruleset.options.topics().items():
        own = [_line(field, values[field.name]) for field in fields if field.name in values]
        lines += ["", f"# {topic}", *own] * bool(own)
    return "\n".join([*lines, ""]).encode()


def set_of(options: Options) -> Values:
    """The fewest values that give these options again. An uploaded file is no part of a set."""
    every, fields = options.every_value(), options.fields()
    values = {name: every[name] for name in options.differences() if fields[name].ask.of != "file"}
    overruled = (name for name, value in options.implied(values).items() if value != every[name])
    return values | {name: every[name] for name in overruled}


def changes_to(options: Options, values: Mapping[str, Any]) -> Values:
    """What makes a game's house rules exactly those of a set. The timetable stays if unnamed."""
    now, wanted = options.every_value(), options.settle(values).every_value()
    named = {**options.implied(values), **values}
    return {
        name: wanted[name]
        for name, field in options.fields().items()
        if wanted[name] != now[name] and (name in named or is_house_rule(field))
        if field.ask.of != "file"
    }


def is_house_rule(field: Field) -> bool:
    return field.ask.topic != TIMETABLE.title


def spell(field: Field, value: Any) -> str:
    return reading.spell(field, value).replace("_", " " if field.words else "_")


def difference_lines(options: Options, most: int) -> list[str]:
    """How a game's house rules differ from the standard, for a player."""
    fields, standard = options.fields(), options.settle({})
    lines = [
        f"• {_title(options, field)}: {bold(spell(field, value))} "
        f"(usually {spell(field, getattr(standard, name))})"
        for name, value in options.differences().items()
        if is_house_rule(field := fields[name])
    ]
    return _first(lines, most)


def coming_lines(options: Options, pending: Values, most: int) -> list[str]:
    """The house rules that wait for the next dawn."""
    fields, coming = options.fields(), options.with_values(pending)
    lines = [
        f"• {_title(options, field)}: {bold(spell(field, getattr(coming, name)))} "
        f"(now {spell(field, getattr(options, name))})"
        for name, field in fields.items()
        if name in pending
    ]
    return _first(lines, most)


def _title(options: Options, field: Field) -> str:
    return options.called(field.ask.help.split(";")[0])


def _first(lines: list[str], most: int) -> list[str]:
    rest = f"…and {len(lines) - most} more, which {code('/game options')} lists."
    return lines if len(lines) <= most + 1 else [*lines[:most], rest]


def in_brief(ruleset: AnyRuleset, values: Mapping[str, Any]) -> str:
    fields = ruleset.options.fields()
    parts = (f"{name} {spell(fields[name], value)}" for name, value in values.items())
    return listing(parts, most=6) or "The usual house rules"


def _pair(line: str) -> tuple[str, str] | None:
    """None for a comment, an empty line, a table's heading or a chat's code fence."""
    if not line or line.startswith(("#", "```")) or re.fullmatch(r"\[[^=]*\]\s*(#.*)?", line):
        return None
    try:
        ((name, value),) = tomllib.loads(line, parse_float=_unrounded).items()
    except (ValueError, RecursionError):
        found = re.fullmatch(r"([^=:]+)[=:](.*)", line.partition("#")[0])
        if not found or not found[2].strip():
            raise Refusal(
                f"“{clean(line)[:40]}” is not {code('name = value')}. A comment begins with #."
            ) from None
        return found[1].strip(), found[2].strip().strip(_QUOTES)
    if isinstance(value, time):
        return name, f"{value:%H:%M}"
    return name, str(value)


def _unrounded(number: str) -> str:
    """7.0 is 7. But 1.000 may be a thousand, so it is left to be refused."""
    return re.sub(r"\.00?$", "", number)


def _check_game(ruleset: AnyRuleset, typed: str) -> None:
    if fold(typed) not in (fold(ruleset.id), fold(ruleset.title)):
        raise Refusal(f"These house rules are for “{clean(typed)[:40]}”, not {ruleset.title}.")


def _add(values: Values, more: Values) -> None:
    for name, value in more.items():
        if values.setdefault(name, value) != value:
            raise Refusal(f"{code(name)} is given twice, with different values.")


def _line(field: Field, value: Any) -> str:
    bare = isinstance(value, int) and field.ask.of != "period"
    written = msgspec.json.encode(value if bare else reading.spell(field, value)).decode()
    return f"{field.name} = {written}  # {field.ask.help}"
