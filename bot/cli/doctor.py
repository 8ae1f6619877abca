"""`margrave doctor`. It changes no game, and contacts Discord only with `--live`."""

import asyncio
import base64
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import discord
import typer
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from bot.cli import BAD_INPUT
from bot.cli.run import NO_TOKEN
from bot.client import invitation, use_font
from bot.settings import Settings, SettingsError, env_file, load_settings
from bot.upkeep.daily_backups import DailyBackups
from bot.upkeep.live_check import LiveCheck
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


def doctor(
    live: Annotated[
        bool, typer.Option("--live", help="Also log in to Discord, and try the --channel.")
    ] = False,
    channel: Annotated[
        str | None,
        typer.Option(help="The id or link of a channel in which to post and delete a test."),
    ] = None,
) -> None:
    """Check the settings, database and font, and print the link that invites the bot."""
    if channel is not None and not live:
        raise SettingsError("--channel posts in Discord, so it needs --live too.")
    channel_id = None if channel is None else _channel_id(channel)
    settings = load_settings()
    file = env_file()
    print(f"ok       Settings: from {f'{file.resolve()} and ' if file else ''}the environment")
    checks = {"Token": _token, "Database": _database, "Backups": _backups, "Font": _font}
    sound = {name: _report(name, check, settings) for name, check in checks.items()}
    if live and settings.discord_token and sound["Token"]:
        sound |= _try_discord(settings.discord_token.get_secret_value(), channel_id)
    if sound["Token"]:
        print(f"\nInvite the bot to a server: {invitation(_application_id(settings))}")
    if not all(sound.values()):
        raise typer.Exit(BAD_INPUT)


def _channel_id(typed: str) -> int:
    found = re.fullmatch(r"(?:<#|https://\S+/channels/\d+/)?(\d+)(?:>|/\d*)?", typed.strip())
    if not found or not int(found[1]):
        raise SettingsError(
            "--channel takes a channel's id or link. In Discord, right-click or hold the channel "
            "and choose Copy Link."
        )
    return int(found[1])


def _try_discord(token: str, channel_id: int | None) -> dict[str, bool]:
    sound = {}

    def report(well: bool, name: str, text: str) -> None:
        sound[name] = well
        _print(well, name, text)

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    asyncio.run(LiveCheck(report).run(token, channel_id))
    if channel_id is None:
        print("         Add --channel with a channel's link to try posting there too.")
    return sound


def _print(well: bool, name: str, text: str) -> None:
    print(f"{'ok' if well else 'PROBLEM':9}{name}: {text}", flush=True)


def _report(name: str, check: Callable[[Settings], str], settings: Settings) -> bool:
    try:
        _print(True, name, check(settings))
    except (SettingsError, DatabaseError) as problem:
        _print(False, name, str(problem))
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
    return f"for application {_application_id(settings)}; `margrave doctor --live` tries it"


def _database(settings: Settings) -> str:
    database = Database(settings.database_url)
    if database.file:
        _check_room(database.file)
        if not database.file.exists():
            return f"{database.name} will be made at the first start"
    return asyncio.run(_examine(database))


def _backups(settings: Settings) -> str:
    daily = DailyBackups(Database(settings.database_url), settings, discord.utils.utcnow)
    if not daily.kept:
        return "none are made; set BACKUPS_KEPT for daily ones"
    _check_room(daily.folder / "next.db")
    return f"daily in {daily.folder}, keeping {daily.kept}"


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
