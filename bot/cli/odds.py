"""`margrave odds`."""

from typing import Annotated

import msgspec
import typer

from rulesets.deluxe.model.options import DeluxeOptions
from rulesets.deluxe.rules.odds import chances
from rulesets.deluxe.rules.shorthand import read_numbers
from rulesets.deluxe.ui.forecast import in_words, typed_matchup
from rulesets.kernel.text import plain


def odds(
    attacker: Annotated[str, typer.Option(help='Such as "2 infantry, 1 armour".')],
    defender: Annotated[str, typer.Option(help='Such as "1 infantry, 1 aa".')],
    json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Work out a Deluxe battle on land or at sea, fought to the end."""
    matchup = typed_matchup(DeluxeOptions(), read_numbers(attacker), read_numbers(defender))
    if json:
        figures = msgspec.structs.asdict(chances(matchup))
        typer.echo(msgspec.json.encode({name: round(n, 12) for name, n in figures.items()}))
    else:
        typer.echo(plain("\n".join(in_words(matchup)), {}))


def register(app: typer.Typer) -> None:
    app.command()(odds)
