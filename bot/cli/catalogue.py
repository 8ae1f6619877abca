"""`margrave catalogue check`."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from rulesets.kernel.files.questions import Dialogue
from rulesets.kernel.files.sheets import LARGEST_FILE
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import count
from rulesets.league.model.catalogue import read_catalogue
from rulesets.league.model.figures import Figure
from rulesets.league.model.options import LeagueOptions


def check(
    file: Annotated[Path, typer.Argument(help="A CSV or .xlsx file of 1 MB at most.")],
    json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Show a list of League figures as Margrave understands it."""
    try:
        with file.open("rb") as opened:
            data = opened.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {file}: {error.strerror}.") from None
    figures = read_catalogue(data, file.name, dialogue := Dialogue())
    for note in dialogue.notes:
        typer.echo(note, err=True)
    if json:
        typer.echo(msgspec.json.encode({"figures": figures}))
    else:
        Console().print(_table(figures))


def _table(figures: tuple[Figure, ...]) -> Table:
    headings = ("Name", "Cost", "EP", "Rarity", "Factions", "Keywords", "Home")
    table = Table(*headings, caption=count(len(figures), "figure"))
    rates = LeagueOptions().rates
    for figure in figures:
        words = map(", ".join, (figure.factions, figure.keywords))
        cells = (
            figure.name,
            figure.cost,
            rates.card(figure).price(),
            figure.rarity,
            *words,
            figure.home or "",
        )
        table.add_row(*(Text(str(cell)) for cell in cells))
    return table


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="A club's own figures for League.", no_args_is_help=True)
    group.command()(check)
    app.add_typer(group, name="catalogue")
