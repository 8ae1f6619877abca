"""`margrave backup` and `margrave restore`."""

import asyncio
import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.referee.referee import unpredictable
from bot.settings import load_settings
from bot.upkeep.restoring import reseed
from models import backups
from models.database import Database, DatabaseError
from models.upgrade import upgrade
from rulesets.kernel.text import count


def backup(
    place: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE",
            help="A new file, or a folder in which to make a dated one. End a new folder with /.",
        ),
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Write over the file.")] = False,
) -> None:
    """Copy every game to one file. The bot can go on running."""
    settings = load_settings()
    database = Database(settings.database_url)
    file = Path(place or settings.backup_folder or ".").expanduser()
    if not place or place.endswith(("/", os.sep)) or file.is_dir():
        backups.make_folder(file)
        file = _dated(file, "margrave")
    if database.file and file.resolve() == database.file.resolve():
        raise DatabaseError(f"{file} is the database itself. Name another file.")
    if file.exists() and not replace:
        raise DatabaseError(f"{file} already exists. Name another file, or add --replace.")
    asyncio.run(_back_up(database, file))
    print(f"Backed up {database.name} to {file}")


def restore(
    file: Annotated[Path, typer.Argument(help="A backup, or a SQLite database of Margrave's.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the games that the database holds.")
    ] = False,
) -> None:
    """Put a backup into the database that DATABASE_URL names. The bot can go on running."""
    asyncio.run(_restore(Database(load_settings().database_url), file, replace))


async def _back_up(database: Database, file: Path) -> None:
    try:
        await backups.back_up(database, file)
    finally:
        await database.close()


async def _restore(database: Database, file: Path, replace: bool) -> None:
    try:
        async with backups.opened(file) as source:
            await upgrade(database)
            if not await backups.is_empty(database):
                held = await backups.games_in(database)
                holding = f"{database.name} is in use and holds {count(held, 'game')}"
                if not replace:
                    raise DatabaseError(f"{holding}. To replace all of that, add --replace.")
                kept = _dated((database.file or file).parent, "before-restore")
                await backups.back_up(database, kept)
                print(f"{holding}, now saved in {kept}")
            await reseed(source, lambda: datetime.now(UTC), unpredictable)
            await backups.restore(source, database)
            print(f"Restored {count(await backups.games_in(source), 'game')} to {database.name}")
            print("Every running game has new dice, and its channel will be told.")
    finally:
        await database.close()


def _dated(folder: Path, stem: str) -> Path:
    name = f"{stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    while (file := folder / f"{name}.db").exists():
        name += "+"
    return file


def register(app: typer.Typer) -> None:
    app.command()(backup)
    app.command()(restore)
