"""`margrave run`."""

import asyncio
import signal
from contextlib import suppress

import discord
import typer

from bot.client import Margrave, bot_with
from bot.settings import SettingsError, load_settings

NO_TOKEN = """DISCORD_TOKEN is not set. To get one:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token and copy it. No privileged intent is needed.
  3. Put DISCORD_TOKEN=<the token> in a file named .env in this folder.
  4. Run this again. It prints the link that invites the bot to your server.
To look around without a token, use: margrave demo"""
WRONG_TOKEN = (
    "Discord did not accept DISCORD_TOKEN. Copy a new one from your application's Bot page at "
    "https://discord.com/developers/applications."
)


def run() -> None:
    """Run the live bot."""
    settings = load_settings()
    if settings.discord_token is None:
        raise SettingsError(NO_TOKEN)
    discord.utils.setup_logging()
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(serve(bot_with(settings), settings.discord_token.get_secret_value()))


async def serve(bot: Margrave, token: str) -> None:
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows has no such handlers.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    async with bot:
        try:
            await bot.login(token)
        except discord.LoginFailure:
            raise SettingsError(WRONG_TOKEN) from None
        except OSError as error:
            raise SettingsError(f"Discord cannot be reached: {error}") from None
        print(f"Invite the bot to a server: {bot.invitation()}", flush=True)
        await bot.connect()


def register(app: typer.Typer) -> None:
    app.command()(run)
