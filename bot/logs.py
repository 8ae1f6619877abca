"""The log. It must hold neither a credential nor a secret order, and errors quote their data."""

import logging
import traceback
from collections.abc import Collection, Iterator

import aiohttp
import discord

from bot.settings import Settings
from models.database import DatabaseError, read_url

HIDDEN = "[hidden]"
_QUOTES_NO_GAME = (DatabaseError, OSError, aiohttp.ClientConnectionError, discord.RateLimited)


def rejected_fields(error: discord.HTTPException) -> list[str]:
    """Paths such as `embeds.0.title`. Discord's words about them can quote the value."""
    return list(_paths(getattr(error, "_errors", None), ()))


def _paths(errors: object, path: tuple[str, ...]) -> Iterator[str]:
    for name, inner in errors.items() if isinstance(errors, dict) else ():
        if name == "_errors":
            yield ".".join(path) or "the body"
        else:
            yield from _paths(inner, (*path, name))


def describe(error: BaseException) -> str:
    """An error's kind, with its own words only where those cannot be about a game."""
    kind = type(error).__name__
    if isinstance(error, discord.GatewayNotFound) and error.__cause__:
        return describe(error.__cause__)
    if isinstance(error, discord.HTTPException):
        fields = "".join(f", in {path}" for path in rejected_fields(error))
        return f"{kind}: status {error.status}, code {error.code}{fields}"
    return f"{kind}: {error}" if isinstance(error, _QUOTES_NO_GAME) else kind


class Discreet(logging.Formatter):
    """Says where an error arose, line by line, but not with what values."""

    def __init__(self, credentials: Collection[str]) -> None:
        super().__init__()
        self._credentials = credentials

    def format(self, record: logging.LogRecord) -> str:
        errors = list(_chain(record.exc_info[1] if record.exc_info else None))
        values = record.args if isinstance(record.args, tuple) else ()
        message = str(record.msg)
        if values:
            message %= tuple(describe(v) if isinstance(v, BaseException) else v for v in values)
        if errors and record.name == "asyncio":  # Its later lines quote the task and its error.
            message = message.partition("\n")[0].partition("(")[0]
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name}: {message}\n"]
        for error in reversed(errors):
            lines += [*traceback.format_tb(error.__traceback__), describe(error), "\n"]
        text = "".join(lines).rstrip()
        for credential in self._credentials:
            text = text.replace(credential, HIDDEN)
        return text


def start(settings: Settings) -> None:
    token = settings.discord_token and settings.discord_token.get_secret_value()
    password = read_url(settings.database_url).password
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet([secret for secret in (token, password) if secret]))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.getLogger("alembic").setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # Margrave has no voice.


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__
