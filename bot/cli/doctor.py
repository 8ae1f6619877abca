"""`margrave doctor`. It never contacts Discord, and changes no game."""

import asyncio
import base64
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import typer
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from bot.cli import BAD_INPUT
from bot.cli.run import NO_TOKEN
from bot.client import invitation, use_font
from bot.settings import Settings, SettingsError, env_file, load_settings
from maps.drawing import lettering
from models import backups
from models.database import Database, DatabaseError
from models.upgrade import is_current
from rulesets.kernel.text import count

LEAST_FREE_MB = 100
NO_BOT_TOKEN = (
    "DISCORD_TOKEN is not a bot's token, which has three parts joined by dots. Copy it from the "
    "application's Bot page: the client secret and the public key will not do."
)


def doctor() -> None:
    """Check the settings, database and font, and print the link that invites the bot."""
    settings = load_settings()
    file = env_file()
    print(f"ok       Settings: from {f'{file.resolve()} and ' if file else ''}the environment")
    checks = {"Token": _token, "Database": _database, "Font": _font}
    sound = {name: _report(name, check, settings) for name, check in checks.items()}
    if sound["Token"]:
        print(f"\nInvite the bot to a server: {invitation(_application_id(settings))}")
    if not all(sound.values()):
        raise typer.Exit(BAD_INPUT)


def _report(name: str, check: Callable[[Settings], str], settings: Settings) -> bool:
    try:
        print(f"ok       {name}: {check(settings)}")
    except (SettingsError, DatabaseError) as problem:
        print(f"PROBLEM  {name}: {problem}")
        return False
    return True


def _application_id(settings: Settings) -> int:
    """A token begins with its bot's id, which a bot shares with its application."""
    if settings.discord_token is None:
        raise SettingsError(NO_TOKEN)
    try:
        first, _, _ = settings.discord_token.get_secret_value().split(".")
        return int(base64.urlsafe_b64decode(first + "=="))
    except ValueError:
        raise SettingsError(NO_BOT_TOKEN) from None


def _token(settings: Settings) -> str:
    return f"for application {_application_id(settings)}; `margrave run` tries it on Discord"


def _database(settings: Settings) -> str:
    database = Database(settings.database_url)
    if database.file:
        _check_room(database.file)
        if not database.file.exists():
            return f"{database.name} will be made at the first start"
    return asyncio.run(_examine(database))


def _check_room(file: Path) -> None:
    folder = next(folder for folder in file.absolute().parents if folder.exists())
    if not folder.is_dir():
        raise DatabaseError(f"{folder} is not a folder.")
    for path in (folder, file):
        if path.exists() and not os.access(path, os.W_OK):
            raise DatabaseError(f"This user may not write to {path}.")
    if (free := shutil.disk_usage(folder).free // 2**20) < LEAST_FREE_MB:
        raise DatabaseError(f"The disk of {folder} has only {free} MB free.")


async def _examine(database: Database) -> str:
    try:
        async with database.read() as db:
            if database.file and await db.scalar(text("PRAGMA quick_check(1)")) != "ok":
                raise DatabaseError(f"{database.name} is damaged. Restore a backup to a new file.")
            may_create = text("SELECT has_schema_privilege(current_schema(), 'CREATE')")
            current = await is_current(db)
            if not (current or database.file or await db.scalar(may_create)):
                raise DatabaseError(f"This user may not create tables in {database.name}.")
        if not current:
            return f"{database.name} will be migrated at the next start"
        return f"{database.name}, with {count(await backups.games_in(database), 'game')}"
    except DBAPIError as error:
        raise DatabaseError(f"Cannot read {database.name}: {error.orig}") from None
    finally:
        await database.close()


def _font(settings: Settings) -> str:
    use_font(settings)
    try:
        for italic in (False, True):
            lettering.mask("Margrave", lettering.Face(lettering.SMALLEST, italic=italic), 0)
    except OSError as error:
        raise SettingsError(
            f"Noto Sans cannot be drawn ({error}). Install Margrave again."
        ) from None
    extra = settings.extra_font
    return f"Noto Sans and {extra}" if extra else "Noto Sans; set EXTRA_FONT for other scripts"


def register(app: typer.Typer) -> None:
    app.command()(doctor)
