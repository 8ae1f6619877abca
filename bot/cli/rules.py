"""`margrave rules`, and the flags by which any command takes house rules."""

import textwrap
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from bot.manage import house_rules
from bot.manage.house_rules import Values
from bot.messages import terms
from rulesets.kernel.clauses import COMMON
from rulesets.kernel.engine import reading
from rulesets.kernel.engine.discovery import ruleset_named
from rulesets.kernel.forms import Field
from rulesets.kernel.names import fold
from rulesets.kernel.options import Options
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import AnyRuleset, Clause
from rulesets.kernel.text import listing, plain

GameOptions = Annotated[
    list[str] | None, typer.Option(metavar="NAME=VALUE", help="A game option. Repeatable.")
]
RuleSets = Annotated[
    list[str] | None,
    typer.Option(
        "--rules", metavar="FILE", help="A TOML file of house rules, or a preset. Repeatable."
    ),
]


def rules(
    ruleset: Annotated[str, typer.Argument(metavar="GAME", help="Which game, such as planets.")],
    option: GameOptions = None,
    sets: RuleSets = None,
    json: Annotated[bool, typer.Option("--json", help="Print them as JSON.")] = False,
) -> None:
    """Print a game's rules and options, as they stand under your house rules."""
    game = ruleset_named(ruleset)
    options = game.options.settle(chosen(game, sets, option))
    clauses = [clause.under(options) for clause in (*game.clauses, *COMMON)]
    if not json:
        print(plain("\n".join(_prose(game, options, clauses)), {}))
        return
    document = {
        "game": game.id,
        "options": [_facts(field, options) for field in options.fields().values()],
        "presets": list(game.options.presets),
        "clauses": [{"id": c.id, "title": c.title, "text": plain(c.text, {})} for c in clauses],
    }
    print(msgspec.json.encode(document).decode())


def chosen(ruleset: AnyRuleset, sets: list[str] | None, options: list[str] | None) -> Values:
    """Each set goes over those before it, and single options over them all."""
    values: Values = {}
    for name in sets or ():
        values |= _read_set(ruleset, name)
    return values | house_rules.read_typed(ruleset, dict(map(_pair, options or ())))


def _pair(option: str) -> tuple[str, str]:
    name, equals, value = option.partition("=")
    if not equals:
        raise Refusal(f"--option takes KEY=VALUE, not “{option}”.")
    return name, value


def _read_set(ruleset: AnyRuleset, name: str) -> Values:
    presets = house_rules.presets(ruleset)
    try:
        with Path(name).open("rb") as file:
            return house_rules.read_file(ruleset, file.read(house_rules.LARGEST_FILE + 1))
    except OSError as error:
        if fold(name) in map(fold, presets):
            return house_rules.preset_named(ruleset, name)
        raise Refusal(
            f"Cannot read {name}: {error.strerror}. The presets are {listing(presets)}."
        ) from None
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from None


def _facts(field: Field, options: Options) -> dict[str, Any]:
    """Every value is given as `--option` takes it, so a period is in words."""

    def shown(of: Options) -> Any:
        value = getattr(of, field.name)
        return reading.spell(field, value) if field.ask.of == "period" else value

    facts = {
        "name": field.name,
        "description": field.ask.help,
        "topic": field.ask.topic,
        "default": shown(options.settle({})),
        "value": shown(options),
        "allowed": _allowed(field),
        "fixed": field.ask.fixed,
    }
    if field.item is int and field.ask.of != "period":
        facts |= {"minimum": field.ask.low, "maximum": field.ask.high}
    return facts | ({"choices": field.words} if field.words else {})


def _allowed(field: Field) -> str:
    few = () if field.ask.examples else (choice.label for choice in reading.fixed_choices(field))
    return reading.bounds(field) or listing(few, "or")


def _prose(game: AnyRuleset, options: Options, clauses: list[Clause]) -> list[str]:
    differences = house_rules.difference_lines(options, len(options.fields()))
    lines = [game.title, terms.timetable(options)]
    lines += ["", "House rules", *differences] * bool(differences)
    lines += ["", "Rules", *(_wrapped(f"{c.id} {c.title}. {c.text}") for c in clauses)]
    for topic, fields in options.topics().items():
        lines += ["", f"Options: {topic}"]
        for field in fields:
            value, allowed = reading.spell(field, getattr(options, field.name)), _allowed(field)
            bounds = f" ({allowed})" * bool(allowed)
            lines.append(_wrapped(f"{field.name} = {value}. {field.ask.help}{bounds}."))
    return lines


def _wrapped(text: str) -> str:
    return textwrap.fill(plain(text, {}), 100, subsequent_indent="    ", break_on_hyphens=False)


def register(app: typer.Typer) -> None:
    app.command()(rules)
