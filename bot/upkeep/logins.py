"""Getting through to Discord at start-up, however long that takes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import timedelta
from itertools import count

import aiohttp
import discord

from bot.alarm import back_off

log = logging.getLogger(__name__)

WRONG_TOKEN = (
    "Discord did not accept DISCORD_TOKEN. Copy a new one from your application's Bot page at "
    "https://discord.com/developers/applications."
)
FIRST_WAIT = timedelta(seconds=5)
LONGEST_WAIT = timedelta(minutes=5)
LOGINS_SPARED = 100
"""Discord resets the token of a bot that uses up its day's logins, usually 1,000."""


def may_pass(error: BaseException) -> bool:
    """Whether the same request could succeed later."""
    if isinstance(error, discord.GatewayNotFound) and error.__cause__:
        return may_pass(error.__cause__)
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, OSError | aiohttp.ClientError | discord.RateLimited)


async def patiently(attempt: Callable[[], Awaitable[None]]) -> None:
    for failures in count():
        try:
            return await attempt()
        except Exception as error:
            if not may_pass(error):
                raise
            wait = back_off(failures, FIRST_WAIT, LONGEST_WAIT).total_seconds()
            wait = max(wait, _asked_to_wait(error))
            log.warning("Discord cannot be reached (%s). Trying again in %.0f s", error, wait)
        await asyncio.sleep(wait)
    return None


def _asked_to_wait(error: Exception) -> float:
    if isinstance(error, discord.HTTPException):  # Cloudflare's own 429 has only the header.
        asked = error.response.headers.get("Retry-After", "")
        return float(asked) if asked.isdecimal() else 0
    return error.retry_after if isinstance(error, discord.RateLimited) else 0


async def log_in(client: discord.Client, token: str) -> None:
    try:
        await client.login(token)
    except Exception:
        await client.http.close()  # Each try opens a session, and closing one ends its connector.
        client.http.connector = discord.utils.MISSING
        raise


async def wait_for_allowance(client: discord.Client, shards: int) -> None:
    """Discord keeps the count, so this holds whatever restarts the bot, and however often."""
    _, _, limit = await client.http.get_bot_gateway()
    if wait := pause(limit["total"], limit["remaining"], limit["reset_after"] / 1000, shards):
        log.warning("Only %s of today's logins are left. Waiting %.0f s", limit["remaining"], wait)
        await asyncio.sleep(wait)


def pause(total: int, remaining: int, reset_after: float, shards: int) -> float:
    """Once half of the day's logins are gone, the rest are spread over what is left of the day."""
    if remaining - shards >= total / 2:
        return 0
    return reset_after / (1 + max(0, remaining - LOGINS_SPARED) // shards)
