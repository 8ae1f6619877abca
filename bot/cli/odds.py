"""`margrave odds`."""

from typing import Annotated

import msgspec
import typer

from bot.cli.rules import GameOptions, RuleSets, chosen
from rulesets.deluxe import RULESET
from rulesets.deluxe.model.options import DeluxeOptions
from rulesets.deluxe.rules.odds import chances
from rulesets.deluxe.rules.shorthand import read_numbers
from rulesets.deluxe.ui.forecast import in_words, typed_matchup
from rulesets.kernel.text import plain


def odds(
    attacker: Annotated[str, typer.Option(help='Such as "2 infantry, 1 armour".')],
    defender: Annotated[str, typer.Option(help='Such as "1 infantry, 1 aa".')],
    option: GameOptions = None,
    sets: RuleSets = None,
    json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Work out a Deluxe battle on land or at sea, fought to the end."""
    options = DeluxeOptions.settle(chosen(RULESET, sets, option))
    matchup = typed_matchup(options, read_numbers(attacker), read_numbers(defender))
    if json:
        figures = msgspec.structs.asdict(chances(matchup))
        typer.echo(msgspec.json.encode({name: round(n, 12) for name, n in figures.items()}))
    else:
        typer.echo(plain("\n".join(in_words(matchup)), {}))


def register(app: typer.Typer) -> None:
    app.command()(odds)
