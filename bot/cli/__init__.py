"""The `margrave` command. Each module here has a `register` that adds its own subcommands."""

import importlib
import io
import pkgutil
import sys
from importlib.metadata import version
from typing import Annotated, NoReturn

import typer

from bot.settings import SettingsError
from models.database import DatabaseError
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import plain

BAD_INPUT = 2


def _print_version(asked: bool) -> None:
    if asked:
        print(f"margrave {version('margrave')}")
        raise typer.Exit


def _options(
    _: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None: ...


def build() -> typer.Typer:
    app = typer.Typer(
        help="Margrave game-masters territory campaigns on Discord.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,  # They print local variables, such as the token.
    )
    app.callback()(_options)
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        importlib.import_module(module.name).register(app)
    return app


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console has every letter of a name.
    try:
        build()(prog_name="margrave")
    except (Refusal, SettingsError, DatabaseError) as error:
        _fail(plain(str(error), {}))


def _fail(cause: str) -> NoReturn:
    print(f"margrave: {cause}", file=sys.stderr)
    sys.exit(BAD_INPUT)
