"""The `margrave` command. Each module here has a `register` that adds its own subcommands."""

import importlib
import io
import pkgutil
import sys
from typing import Annotated, NoReturn

import typer

BAD_INPUT = 2
COMMANDS = {
    "backup": {
        "backup": "Copy every game to one file. The bot can go on running.",
        "restore": "Put a backup into the database that DATABASE_URL names. The bot can go on "
        "running.",
    },
    "demo": {
        "demo": "Play against computers on an offline Discord in your browser. Needs no token."
    },
    "doctor": {
        "doctor": "Check the settings, database and font, and print the link that invites the bot."
    },
    "forget": {
        "forget": "Do what /forget does, in every server, for somebody who has asked you to."
    },
    "odds": {"odds": "Work out a Deluxe battle on land or at sea, fought to the end."},
    "rules": {"rules": "Print a game's rules and options, as they stand under your house rules."},
    "run": {"run": "Run the live bot."},
    "simulate": {"simulate": "Play games between computer players."},
    "verify": {
        "verify": "Replay an exported campaign, and check every roll, order and result in it."
    },
    "catalogue": {"catalogue": "A club's own figures for League."},
    "map": {"map": "Your own maps."},
}
"""By module, so that `--help` can list them without the seconds that importing them all takes."""


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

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


def build(words: list[str] | None = None) -> typer.Typer:
    """Given a command line, the commands that it does not name are only listed."""
    app = typer.Typer(
        help="Margrave game-masters territory campaigns on Discord.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,  # They print local variables, such as the token.
    )
    app.callback()(_options)
    asked = next((word for word in words or () if not word.startswith("-")), None)
    for module in pkgutil.iter_modules(__path__):
        commands = COMMANDS.get(module.name, {})
        if words is None or not commands or asked in commands:
            importlib.import_module(f"{__name__}.{module.name}").register(app)
        else:
            for name, summary in commands.items():
                app.command(name, help=summary)(lambda: None)
    return app


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console has every letter of a name.
    try:
        build(sys.argv[1:])(prog_name="margrave")
    except Exception as error:
        _fail(error)


def _fail(error: Exception) -> NoReturn:
    from bot.settings import SettingsError
    from models.database import DatabaseError
    from rulesets.kernel.refusal import Refusal
    from rulesets.kernel.text import plain

    if not isinstance(error, Refusal | SettingsError | DatabaseError):
        raise error
    print(f"margrave: {plain(str(error), {})}", file=sys.stderr)
    sys.exit(BAD_INPUT)
