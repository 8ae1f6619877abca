"""Telling Discord about slash commands, only when they have changed."""

import asyncio
import logging
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import timedelta

import aiohttp
import discord
import msgspec
from discord import app_commands

from models import store, syncs
from models.database import Database
from models.shards import Shards
from rulesets.kernel.journal.journal import digest

log = logging.getLogger(__name__)


class CommandSync:
    def __init__(
        self, tree: app_commands.CommandTree[discord.Client], database: Database, shards: Shards
    ) -> None:
        self._shards = shards
        self._tree = tree
        self._database = database
        self._turn = asyncio.Lock()
        self._stopping = False
        self._restore: str | None = None
        self.groups: dict[str, app_commands.Group] = {}
        """Each game's own commands, which only the servers that play it see."""

    async def prepare(self) -> None:
        """Before any interaction arrives: the commands of everywhere, and each server's tree."""
        self._stopping = False
        # Discord is asked rather than trusted to remember: the database may have been moved here.
        if not await self._tree.fetch_commands():
            async with self._database.write() as db:
                await syncs.forget(db)
        await self._sync(None)
        async with self._database.read() as db:
            self._restore = await syncs.last(db, syncs.RESTORED)
            for guild_id, rulesets in (await store.rulesets_in_play(db, None)).items():
                if self._shards.of(guild_id) in self._shards.ids:
                    self._set_commands(discord.Object(guild_id), rulesets)

    async def notice_restore(self, guild_ids: Iterable[int]) -> None:
        """A restore changes which servers play what, and leaves a mark that it has happened."""
        async with self._database.read() as db:
            mark = await syncs.last(db, syncs.RESTORED)
        if mark != self._restore:
            await self.refresh_all(guild_ids)
            self._restore = mark

    async def refresh_all(self, guild_ids: Iterable[int]) -> None:
        for guild_id in guild_ids:
            await self.refresh(guild_id)

    async def stop(self, within: timedelta) -> None:
        """Let the server in hand finish. The rest are seen to at the next start."""
        self._stopping = True
        with suppress(TimeoutError):
            async with asyncio.timeout(within.total_seconds()), self._turn:
                pass

    async def refresh(self, guild_id: int) -> None:
        """Give a server the commands of the games in play there, and no others."""
        guild = discord.Object(guild_id)
        async with self._turn:
            if self._stopping:
                return
            async with self._database.read() as db:
                rulesets = (await store.rulesets_in_play(db, guild_id)).get(guild_id, set())
            self._set_commands(guild, rulesets)
            try:
                await self._sync(guild)
            except (
                discord.HTTPException,
                discord.RateLimited,
                aiohttp.ClientError,
                OSError,
            ) as error:
                log.warning("Server %s did not take its commands: %s", guild_id, error)

    def _set_commands(self, guild: discord.Object, rulesets: Collection[str]) -> None:
        self._tree.clear_commands(guild=guild)
        for ruleset in sorted(self.groups.keys() & rulesets):
            self._tree.add_command(self.groups[ruleset], guild=guild)

    async def _sync(self, guild: discord.Object | None) -> None:
        scope = guild.id if guild else syncs.EVERYWHERE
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
