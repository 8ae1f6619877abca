"""Writes docs/commands.md from the commands themselves: `make docs`."""

import asyncio
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import typer
from discord import app_commands

from bot import cli
from bot.client import bot_with
from bot.settings import Settings
from rulesets.kernel.engine.discovery import discover

PAGE = Path(__file__).with_name("commands.md")
HEADING = """# Commands

`make docs` writes this page from the commands themselves. Options in [brackets] may be left out.
Every reply is private, and each game's panel (`/status`) does the same without typing.
"""


def _table(title: str, rows: Iterable[tuple[str, str, list[tuple[str, bool, str]]]]) -> str:
    """A row is a command, what it does, and its options: name, whether required, and help."""
    lines = [f"## {title}\n", "| Command | What it does | Options |", "|---|---|---|"]
    for command, does, options in rows:
        listed = (f"`{name if needed else f'[{name}]'}` {text}" for name, needed, text in options)
        cells = (f"`{command}`", does, "<br>".join(listed))
        lines.append(f"| {' | '.join(cell.replace('|', '&#124;') for cell in cells)} |")
    return "\n".join(lines) + "\n"


def _slash(commands: Iterable[Any]) -> Iterator[Any]:
    for command in sorted(commands, key=lambda command: command.name):
        if isinstance(command, app_commands.Group):
            yield from _slash(command.commands)
        else:
            options = [(p.display_name, p.required, p.description) for p in command.parameters]
            yield f"/{command.qualified_name}", command.description, options


def _terminal(command: Any, path: str) -> Iterator[Any]:
    if children := getattr(command, "commands", None):
        for name, child in sorted(children.items()):
            yield from _terminal(child, f"{path} {name}")
    else:
        options = [(_flag(p), p.required, p.help or "") for p in command.params]
        yield path, " ".join(command.help.split("\n\n")[0].split()), options


def _flag(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        return str(parameter.metavar or parameter.name).upper()
    return "/".join([*parameter.opts, *parameter.secondary_opts])


async def page() -> str:
    bot = bot_with(Settings.model_construct(database_url="sqlite:///never-opened.db"))
    try:
        await bot.add_cogs()
        groups = bot.command_sync.groups
        tables = [
            _table("In every server", _slash(bot.tree.get_commands())),
            *(
                _table(f"Where {game.title} is played", _slash([groups[game.id]]))
                for game in discover().values()
                if game.id in groups
            ),
            _table("In a terminal", _terminal(typer.main.get_command(cli.build()), "margrave")),
        ]
    finally:
        await bot.close()
    return "\n".join([HEADING, *tables])


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(page()), "utf-8")
