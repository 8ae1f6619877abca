"""The bot itself. `create_bot` is the one name that Margrave offers to other programs."""

import asyncio
import importlib
import logging
import pkgutil
import time
from datetime import timedelta
from types import ModuleType
from typing import Any

import discord
from discord.ext import commands

from bot.command_limiter import CommandLimiter
from bot.command_sync import CommandSync
from bot.delivery.access import Sight
from bot.delivery.lost_channels import Cause
from bot.parts import Parts
from bot.pictures.map_workers import MapWorkers
from bot.referee.referee import unpredictable
from bot.referee.transaction import Entropy
from bot.settings import Settings, SettingsError, load_settings
from bot.upkeep import logins
from bot.upkeep.daily_backups import DailyBackups
from bot.upkeep.retention import Retention
from bot.upkeep.tidying import tidy
from maps import render
from models.database import Database, DatabaseError
from models.shards import Shards
from models.upgrade import upgrade

__all__ = ["create_bot"]

log = logging.getLogger(__name__)

Interaction = discord.Interaction["Margrave"]
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
)
POLL_INTERVAL = timedelta(seconds=5)
"""How soon a change made by another process, or by a restore, is noticed."""
CHORE_INTERVAL = timedelta(hours=1)
"""How often to see whether a backup or an erasure is due."""
STOP_TIMEOUT = timedelta(seconds=4)
"""How long a stop waits for each kind of work in hand."""
LONGEST_RATE_LIMIT = 30
"""Seconds. A longer wait is stored with its post rather than slept through."""


class Tree(discord.app_commands.CommandTree["Margrave"]):
    async def on_error(
        self, interaction: Interaction, error: discord.app_commands.AppCommandError, /
    ) -> None:
        await super().on_error(interaction, error)
        if not interaction.response.is_done():
            self.client.dispatch("unanswered", interaction)


class Margrave(commands.Bot):
    def __init__(self, settings: Settings, entropy: Entropy, **options: Any) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=discord.app_commands.AppCommandContext(guild=True),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            max_ratelimit_timeout=LONGEST_RATE_LIMIT,
            **options,
        )
        self.database, self.clock = Database(settings.database_url), discord.utils.utcnow
        count = settings.shard_count or 1
        self.own_shards = Shards(count, frozenset(settings.shard_ids or range(count)))
        parts = Parts(
            self.database,
            self.clock,
            entropy,
            self.own_shards,
            settings.games_per_server,
            settings.map_cache_mb,
        )
        self.games, self.referee, self.scheduler = parts.games, parts.referee, parts.scheduler
        self.renderer, self.timelapses = parts.renderer, parts.timelapses
        self.courier = parts.courier_for(self)
        self.limiter = CommandLimiter(settings.commands_per_minute, self.clock)
        self.workers = MapWorkers()
        self.command_sync = CommandSync(self.tree, self.database, self.own_shards, self.clock)
        self.sight = Sight()
        self.daily_backups = DailyBackups(self.database, settings, self.clock)
        self.retention = Retention(self, self.database, self.clock, settings.erase_after_days)
        self.scheduler.prepare()

    async def setup_hook(self) -> None:
        await upgrade(self.database)
        await self.add_cogs()
        await self.command_sync.prepare()
        self.limiter.closed = False
        self.scheduler.prepare()
        self.courier.start()

    async def add_cogs(self) -> None:
        if not self.cogs:
            for extension in _extensions():
                await extension.setup(self)

    async def connect(self, *, reconnect: bool = True) -> None:
        background = [asyncio.create_task(self._poll()), asyncio.create_task(self._do_chores())]
        try:
            await (
                logins.patiently(self._connect) if reconnect else super().connect(reconnect=False)
            )
        finally:
            for task in background:
                task.cancel()
            await asyncio.wait(background)

    async def _connect(self) -> None:
        await logins.wait_for_allowance(self, len(self.own_shards.ids))
        try:
            await super().connect()
        except AttributeError as error:
            # When its first connection fails, discord.py tries to resume one that never was.
            if self.ws is None and error.name == "sequence":
                raise ConnectionError("the gateway did not let the bot in") from None
            raise

    async def _do_chores(self) -> None:
        await self.wait_until_ready()  # Before that, every server would seem to have left.
        while True:
            due = self.clock() + CHORE_INTERVAL
            for chore in (self._erase_old_servers, self._tidy, self.daily_backups.run):
                try:
                    await chore()
                except Exception as error:
                    trace = not isinstance(error, DatabaseError)
                    log.error("Upkeep failed, and is tried again hourly: %s", error, exc_info=trace)
            while timedelta(0) < due - self.clock() <= CHORE_INTERVAL:  # noqa: ASYNC110
                await asyncio.sleep(POLL_INTERVAL.total_seconds())

    async def _erase_old_servers(self) -> None:
        await self.retention.run(self.scheduler.outages.reachable())

    async def _tidy(self) -> None:
        await tidy(self.database, self.clock())

    async def _poll(self) -> None:
        while True:
            before = time.time()
            await asyncio.sleep(POLL_INTERVAL.total_seconds())
            # A timer sleeps through a suspended host, and the wall clock does not.
            slept = timedelta(seconds=time.time() - before)
            self.scheduler.outages.stood_still(since=self.clock() - slept)
            self.scheduler.wake()
            self.courier.wake()
            self.command_sync.wake()
            try:
                await self.command_sync.notice_restore([guild.id for guild in self.guilds])
            except Exception as error:
                log.warning("Could not look for a restore: %s", error)

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        # discord.py sends "ready" from a timer, which a stop soon after connecting leaves running.
        if not (event_name == "ready" and self.limiter.closed):
            super().dispatch(event_name, *args, **kwargs)

    async def on_connect(self) -> None:
        self._begin_session(0)

    def _begin_session(self, shard: int) -> None:
        """A session begins with every server unavailable, and some may stay so."""
        outages = self.scheduler.outages
        unavailable = {guild.id for guild in self.guilds if guild.unavailable}
        for guild_id in outages.reachable().without - unavailable:
            outages.server_found(guild_id)
        for guild_id in unavailable:
            outages.server_lost(guild_id)
        self.scheduler.start(shard)

    async def on_ready(self) -> None:
        await self.courier.lost_channels.try_again()
        await self.command_sync.refresh_all([guild.id for guild in self.guilds])

    async def on_resumed(self) -> None:
        self.scheduler.start()

    async def on_disconnect(self) -> None:
        self.scheduler.hold()

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.scheduler.outages.server_lost(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._server_found(guild)
        if self.is_ready():  # Otherwise `on_ready` is still to come.
            await self.command_sync.refresh(guild.id)

    def _server_found(self, guild: discord.Guild) -> None:
        self.scheduler.outages.server_found(guild.id)
        self.scheduler.wake()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._server_found(guild)
        await self.retention.readmitted(guild.id)
        await self.command_sync.refresh(guild.id)
        await self.courier.lost_channels.readmitted(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.command_sync.drop(guild.id)
        await self.retention.removed(guild.id)
        await self.courier.lost_channels.lost(guild.id, Cause.REMOVED)
        self._server_found(guild)  # Its games are paused, so they need no other holding.

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.courier.lost_channels.lost(channel.guild.id, Cause.DELETED, channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self.courier.lost_channels.lost(thread.guild_id, Cause.DELETED, thread.thread_id)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def finish_work(self) -> None:
        """Answer the commands and send the posts that are in hand, and take on no more."""
        await self.limiter.close(STOP_TIMEOUT)
        await self.scheduler.stop()
        await self.courier.stop(STOP_TIMEOUT)
        await self.command_sync.stop(STOP_TIMEOUT)

    async def close(self) -> None:
        await self.finish_work()
        self.workers.close()
        await super().close()
        await self.database.close()


class ShardedMargrave(Margrave, commands.AutoShardedBot):
    """The same bot over several gateway connections. One that drops holds only its own games."""

    async def on_connect(self) -> None:
        """Followed by the same event with its shard, as the next two are."""

    async def on_resumed(self) -> None: ...

    async def on_disconnect(self) -> None: ...

    async def on_shard_connect(self, shard: int) -> None:
        self._begin_session(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self.scheduler.start(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self.scheduler.hold(shard)


def invitation(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def create_bot() -> Margrave:
    """The real bot, not yet connected, configured from the environment or `.env`.

    It needs no token until it connects. `await bot.close()` releases everything.
    """
    return bot_with(load_settings())


def bot_with(settings: Settings, entropy: Entropy = unpredictable) -> Margrave:
    use_font(settings)
    if settings.shard_count:
        return ShardedMargrave(
            settings, entropy, shard_count=settings.shard_count, shard_ids=settings.shard_ids
        )
    return Margrave(settings, entropy)


def use_font(settings: Settings) -> None:
    if settings.extra_font:
        try:
            render.use_extra_font(settings.extra_font)
        except ValueError as error:
            raise SettingsError(f"EXTRA_FONT: {error}") from None


def _extensions() -> list[ModuleType]:
    """The modules of `cogs` that have a `setup`. Found by name, since imports run the other way."""
    package = importlib.import_module("cogs")
    found = pkgutil.walk_packages(package.__path__, "cogs.")
    names = (module.name for module in found if not module.ispkg)
    return [module for module in map(importlib.import_module, names) if hasattr(module, "setup")]
