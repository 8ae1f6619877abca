"""The real bot on simcord's offline Discord, with a game already under way."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord
from simcord.preview import Preview

from bot.client import bot_with
from bot.manage import house_rules
from bot.manage.house_rules import Values
from bot.settings import Settings
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import AnyRuleset

NAME = "Margrave"
PLAYERS = 4
TOPIC = "Press Open my panel to play."
SETTLE_TIMEOUT = 120
TICK = 1


@asynccontextmanager
async def stage(ruleset: AnyRuleset, options: Values) -> AsyncIterator[Preview]:
    """The host's own settings are not read, so the demo can never touch a real game."""
    computers = players_for(ruleset, options) - 1
    with TemporaryDirectory() as scratch:
        database = f"sqlite:///{Path(scratch) / 'demo.db'}"
        bot = bot_with(Settings.model_construct(database_url=database))
        try:
            async with simcord.run(bot, settle_timeout=_patience(options)) as env:
                await env.advance_time(_lag(env))
                env.backend.edit_bot_profile(NAME)
                guild = env.create_guild("Margrave demo")
                channel = guild.create_text_channel(ruleset.id, topic=TOPIC)
                you = guild.add_member(env.create_user("Player"))
                rules = ("demo.toml", house_rules.write_file(ruleset, options))
                await you.slash(channel, "game create", ruleset=ruleset.id, file=rules)
                await you.slash(channel, "join", name="Your Empire")
                await you.slash(channel, "game computer", count=computers)
                await you.slash(channel, "game start")
                _clear_set_up(env, channel.history(viewer=you))
                _let_mention(you, env.backend.bot_user.id)
                _reset_menus(env)
                async with (
                    env.preview(channel, viewers=[you], layout="channel") as preview,
                    in_real_time(env),
                ):
                    yield preview
        finally:
            await bot.close()


@asynccontextmanager
async def in_real_time(env: simcord.Env) -> AsyncIterator[None]:
    """simcord's clock stands still until a timer fires, and could then leap over a short turn."""

    async def tick() -> None:
        while True:
            env.backend.advance_clock(_lag(env))
            await asyncio.sleep(TICK)

    ticking = asyncio.create_task(tick())
    try:
        yield
    finally:
        ticking.cancel()


def _lag(env: simcord.Env) -> float:
    return max(0, (datetime.now(UTC) - env.now()).total_seconds())


def _patience(options: Values) -> float:
    """simcord sits through any timer shorter than this, so a short turn's must be longer."""
    minutes = options.get("period")
    return min(SETTLE_TIMEOUT, minutes * 60 / 3) if minutes else SETTLE_TIMEOUT


def _let_mention(you: simcord.MemberActor, bot_id: int) -> None:
    """Discord's client turns a typed name into a mention, and simcord's page does not."""
    send = you.send

    async def mentioning(channel: simcord.ChannelHandle, content: str = "", **more: Any) -> Any:
        return await send(channel, re.sub(rf"(?i)@{NAME}\b", f"<@{bot_id}>", content), **more)

    you.send = mentioning  # type: ignore[method-assign]


def _reset_menus(env: simcord.Env) -> None:
    """An edit clears a menu in Discord. simcord's page keeps the pick under the component's id,
    and ignores the same pick when it is made again, so each edit gives the menus new ids.
    """
    edit, ids = env.backend.edit_message, count(1)

    def renumbering(channel_id: int, message_id: int, fields: dict[str, Any]) -> Any:
        message = edit(channel_id, message_id, fields)
        for row in message.components:
            for part in row["components"]:
                if "options" in part:
                    part["id"] = next(ids)
        return message

    env.backend.edit_message = renumbering  # type: ignore[method-assign]


def _clear_set_up(env: simcord.Env, messages: list[discord.Message]) -> None:
    """So that the page opens on the first map."""
    first = next(m for m in messages if m.attachments and not m.flags.ephemeral)
    for message in messages:
        if message.id < first.id or message.flags.ephemeral:
            env.backend.delete_message(message.channel.id, message.id)


def players_for(ruleset: AnyRuleset, values: Values) -> int:
    """As near to the usual number as these house rules allow."""
    options = ruleset.options.settle(values)
    *nearer, last = sorted(ruleset.players, key=lambda players: abs(players - PLAYERS))
    for players in nearer:
        with suppress(Refusal):
            ruleset.plan(options, players * ruleset.seats_each(options))
            return players
    ruleset.plan(options, last * ruleset.seats_each(options))
    return last
