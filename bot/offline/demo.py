"""The real bot on simcord's offline Discord, with a game already under way."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from simcord.preview import Preview

from bot.client import bot_with
from bot.settings import Settings
from rulesets.kernel.ruleset import AnyRuleset

COMPUTERS = 3
TOPIC = "Press Open my panel to play."
SETTLE_TIMEOUT = 120


@asynccontextmanager
async def stage(ruleset: AnyRuleset, options: Mapping[str, str]) -> AsyncIterator[Preview]:
    """The host's own settings are not read, so the demo can never touch a real game."""
    with TemporaryDirectory() as scratch:
        database = f"sqlite:///{Path(scratch) / 'demo.db'}"
        bot = bot_with(Settings.model_construct(database_url=database))
        try:
            async with simcord.run(bot, settle_timeout=SETTLE_TIMEOUT) as env:
                await env.advance_time(max(0, (datetime.now(UTC) - env.now()).total_seconds()))
                env.backend.edit_bot_profile("Margrave")
                guild = env.create_guild("Margrave demo")
                channel = guild.create_text_channel(ruleset.id, topic=TOPIC)
                you = guild.add_member(env.create_user("Player"))
                await you.slash(channel, "game create", ruleset=ruleset.id)
                for name, value in options.items():
                    await you.slash(channel, "game options", option=name, value=value)
                await you.slash(channel, "join", name="Your Empire")
                await you.slash(channel, "game computer", count=COMPUTERS)
                await you.slash(channel, "game start")
                async with env.preview(channel, viewers=[you], layout="channel") as preview:
                    yield preview
        finally:
            await bot.close()
