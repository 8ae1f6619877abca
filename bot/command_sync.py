"""Telling Discord about slash commands, only when they have changed, and until it has them."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import datetime, timedelta

import aiohttp
import discord
import msgspec
from discord import app_commands

from bot.alarm import Alarm, back_off
from bot.clock import Clock
from models import store, syncs
from models.database import Database, Unavailable
from models.shards import Shards
from models.syncs import EVERYWHERE
from rulesets.kernel.journal.journal import digest

log = logging.getLogger(__name__)

SERVERS_AT_ONCE = 4
FIRST_RETRY = timedelta(seconds=30)
LONGEST_RETRY = timedelta(hours=1)
_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, Unavailable)


class CommandSync:
    """A scope is a server's id, or `EVERYWHERE`."""

    def __init__(
        self,
        tree: app_commands.CommandTree[discord.Client],
        database: Database,
        shards: Shards,
        clock: Clock,
    ) -> None:
        self._shards = shards
        self._tree = tree
        self._database = database
        self._clock = clock
        self._alarm = Alarm(clock)
        self._turns = defaultdict[int, asyncio.Lock](asyncio.Lock)
        self._failures: dict[int, int] = {}
        self._retry_at: dict[int, datetime] = {}
        self._stopping = False
        self._restore: str | None = None
        self.groups: dict[str, app_commands.Group] = {}
        """Each game's own commands, which only the servers that play it see."""

    async def prepare(self) -> None:
        """Before any interaction arrives: the commands of everywhere, and each server's tree."""
        self._stopping = False
        self._alarm.start(self._retry)
        await self.refresh(EVERYWHERE)
        async with self._database.read() as db:
            self._restore = await syncs.last(db, syncs.RESTORED)
            for guild_id, rulesets in (await store.rulesets_in_play(db, None)).items():
                if self._shards.of(guild_id) in self._shards.ids:
                    self._set_commands(discord.Object(guild_id), rulesets)

    def wake(self) -> None:
        self._alarm.ring()

    async def notice_restore(self, guild_ids: Iterable[int]) -> None:
        """A restore changes which servers play what, and leaves a mark that it has happened."""
        async with self._database.read() as db:
            mark = await syncs.last(db, syncs.RESTORED)
        if mark != self._restore:
            await self.refresh_all(guild_ids)
            self._restore = mark

    async def refresh_all(self, scopes: Iterable[int]) -> None:
        waiting = iter(scopes)

        async def work() -> None:
            for scope in waiting:
                await self.refresh(scope)

        await asyncio.gather(*(work() for _ in range(SERVERS_AT_ONCE)))

    async def stop(self, within: timedelta) -> None:
        """Let the servers in hand finish. The rest are seen to at the next start."""
        self._stopping = True
        with suppress(TimeoutError):
            async with asyncio.timeout(within.total_seconds()):
                await self._alarm.stop()
                for turn in list(self._turns.values()):
                    async with turn:
                        pass

    def drop(self, guild_id: int) -> None:
        """Stop trying."""
        self._failures.pop(guild_id, None)
        self._retry_at.pop(guild_id, None)

    async def refresh(self, scope: int) -> None:
        """Give a server the commands of the games in play there, and no others."""
        async with self._turns[scope]:
            if self._stopping:
                return
            try:
                await (self._sync_server(scope) if scope != EVERYWHERE else self._sync_everywhere())
            except _FAILURES as error:
                self._retry_later(scope, error)
            else:
                self.drop(scope)

    def _retry_later(self, scope: int, error: Exception) -> None:
        failures = self._failures[scope] = self._failures.get(scope, 0) + 1
        wait = back_off(failures - 1, FIRST_RETRY, LONGEST_RETRY)
        if isinstance(error, discord.RateLimited):
            wait = timedelta(seconds=error.retry_after)
        rejected = isinstance(error, discord.HTTPException) and error.status == 400
        log.log(
            logging.ERROR if rejected else logging.WARNING,
            "Discord %s the commands of %s (%s). Those it had still stand. Trying again in %s",
            "rejected" if rejected else "did not take",
            "every server" if scope == EVERYWHERE else f"server {scope}",
            error,
            wait,
        )
        self._retry_at[scope] = self._clock() + wait
        self._alarm.ring()

    async def _retry(self) -> datetime | None:
        now = self._clock()
        await self.refresh_all([scope for scope, at in self._retry_at.items() if at <= now])
        return min(self._retry_at.values(), default=None)

    async def _sync_everywhere(self) -> None:
        # Discord is asked rather than trusted to remember: the database may have been moved here.
        if not await self._tree.fetch_commands():
            async with self._database.write() as db:
                await syncs.forget(db)
            await self._sync(None)
            await self.refresh_all([guild.id for guild in self._tree.client.guilds])
        await self._sync(None)

    async def _sync_server(self, guild_id: int) -> None:
        guild = discord.Object(guild_id)
        async with self._database.read() as db:
            rulesets = (await store.rulesets_in_play(db, guild_id)).get(guild_id, set())
        self._set_commands(guild, rulesets)
        server = self._tree.client.get_guild(guild_id)
        if not (server and server.unavailable):  # It is refreshed when it comes back.
            await self._sync(guild)

    def _set_commands(self, guild: discord.Object, rulesets: Collection[str]) -> None:
        self._tree.clear_commands(guild=guild)
        for ruleset in sorted(self.groups.keys() & rulesets):
            self._tree.add_command(self.groups[ruleset], guild=guild)

    async def _sync(self, guild: discord.Object | None) -> None:
        scope = guild.id if guild else EVERYWHERE
        payload = [command.to_dict(self._tree) for command in self._tree.get_commands(guild=guild)]
        client = self._tree.client
        # Discord drops a server's commands when the bot is removed, so each stay there is new.
        server = client.get_guild(scope)
        joined = server.me.joined_at if server and server.me else None
        wanted = digest(msgspec.json.encode([client.application_id, joined, payload]))
        async with self._database.read() as db:
            known = await syncs.last(db, scope)
        if known != wanted and (payload or known):
            await self._tree.sync(guild=guild)
            async with self._database.write() as db:
                await syncs.record(db, scope, wanted)
