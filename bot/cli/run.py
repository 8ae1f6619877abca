"""`margrave run`."""

import asyncio
import logging
import signal
import sys
from contextlib import AsyncExitStack, suppress

import discord
import typer

from bot import health, logs, slow_lane
from bot.client import Margrave, bot_with, invitation
from bot.settings import Settings, SettingsError, load_settings
from bot.upkeep import logins
from bot.upkeep.logins import WRONG_TOKEN
from models.database import DatabaseError

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop  # It saves a tenth of what a close costs.

log = logging.getLogger(__name__)

NO_TOKEN = """DISCORD_TOKEN is not set. To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token and copy it. No privileged intent is needed.
  3. Put DISCORD_TOKEN=<the token> in a file named .env in this folder.
  4. Run this again. It prints the link that invites the bot to your server.
To look around without a token, use: margrave demo"""
GATEWAY_REFUSALS = {
    4004: WRONG_TOKEN,
    4010: "Discord did not accept SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Set or raise SHARD_COUNT.",
}


def run() -> None:
    """Run the live bot."""
    settings = load_settings()
    if settings.discord_token is None:
        raise SettingsError(NO_TOKEN)
    token = settings.discord_token.get_secret_value()
    logs.start(settings)
    try:
        with suppress(KeyboardInterrupt):
            run_loop(_serve(bot_with(settings), settings, token))
    except (SettingsError, DatabaseError):
        raise
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        log.error("Discord refused to let the bot start (%s). Try: margrave doctor --live", error)
        raise typer.Exit(1) from None
    except Exception:
        log.exception("Margrave cannot go on")  # Python's own report would quote the error.
        raise typer.Exit(1) from None
    log.info("Stopped")


async def _serve(bot: Margrave, settings: Settings, token: str) -> None:
    """Until a signal. The bot closes while still connected, to answer what it has in hand."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has no such handlers.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(bot)
        if port := settings.health_port:
            await stack.enter_async_context(health.serving(bot, settings.health_host, port))
        running = asyncio.create_task(_connect(bot, token))
        stopped = asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopped], return_when=asyncio.FIRST_COMPLETED)
        await bot.finish_work()
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running


async def _connect(bot: Margrave, token: str) -> None:
    try:
        await logins.patiently(lambda: logins.log_in(bot, token))
        slow_lane.calm_collector()
        print(f"Invite the bot to a server: {invitation(bot.application_id or 0)}", flush=True)
        await bot.connect()
    except discord.LoginFailure:
        raise SettingsError(WRONG_TOKEN) from None
    except discord.ConnectionClosed as closed:
        if closed.code in GATEWAY_REFUSALS:
            raise SettingsError(GATEWAY_REFUSALS[closed.code]) from None
        raise


def register(app: typer.Typer) -> None:
    app.command()(run)
