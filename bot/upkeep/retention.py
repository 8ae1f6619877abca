"""Erasing a server's data, some time after the bot was removed from it."""

import logging
from datetime import timedelta

import discord

from bot.clock import Clock
from models import servers
from models.database import Database
from models.shards import Shards

log = logging.getLogger(__name__)


class Retention:
    def __init__(self, client: discord.Client, database: Database, clock: Clock, days: int) -> None:
        self._client, self._database, self._clock = client, database, clock
        self.days = days

    async def removed(self, guild_id: int) -> None:
        async with self._database.write() as db:
            await servers.note_removal(db, guild_id, self._clock())

    async def readmitted(self, guild_id: int) -> None:
        async with self._database.write() as db:
            await servers.drop_removal(db, guild_id)

    async def run(self, connected: Shards) -> None:
        """No event tells of what happened while the bot was away, so that counts from now."""
        async with self._database.read() as db:
            known, removals = await servers.known(db), await servers.removal_times(db)
        for guild_id in (each for each in known if connected.of(each) in connected.ids):
            removed_at = removals.get(guild_id)
            if self._client.get_guild(guild_id):  # One that is only unavailable is still listed.
                if removed_at:
                    await self.readmitted(guild_id)
            elif not removed_at:
                await self.removed(guild_id)
            elif (self._clock() - removed_at) // timedelta(days=1) >= self.days:
                async with self._database.write() as db:
                    await servers.erase(db, guild_id)
                await self._database.scrub()
                log.info("Erased a server that removed the bot on %s", removed_at.date())
