"""Real processes, a real database and the stub of Discord, with games to watch."""

import asyncio
import re
import signal
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from itertools import count

from sqlalchemy import delete, insert, select

from bot.campaign import Person
from bot.manage import lobby, seating
from bot.manage.empires import Wishes
from models import outbox, records, store, tables
from models.tables import games, metadata
from rulesets.kernel import forms
from rulesets.kernel.engine.controls import Force
from rulesets.kernel.engine.discovery import discover
from tests.support.process import LONGEST_WAIT, Process, SharedClock, until
from tests.support.shortcuts import migrated
from tests.support.stub import TOKEN, Stub
from tests.support.table import MASTER, Host


@dataclass(frozen=True)
class Venue:
    """A game, in a server of its own. Servers take turns between two shards."""

    id: int
    guild: int
    channel: int


class Rig:
    def __init__(self, url, folder):
        self.url, self.folder, self.clock = url, folder, SharedClock()
        self.stub, self.host = Stub(self.clock), Host(url, self.clock)
        self.database = self.host.database
        self.processes, self._numbers = [], count(1)

    def place(self):
        """A channel in a new server."""
        number = next(self._numbers)
        guild, channel = number << 22, 10**6 + number
        self.stub.guilds[guild].append(channel)
        return guild, channel

    async def game(self, ruleset="hills", people=2, computers=0, **options):
        """Users 1, 2 and so on play it, unless `people` lists others."""
        referee, rules, (guild, channel) = self.host.referee, discover()[ruleset], self.place()
        made = await lobby.create(referee, rules, guild, channel, MASTER, options, computers)
        for number in range(1, people + 1) if isinstance(people, int) else people:
            await seating.join(referee, made.id, Person(number, f"P{number}"), Wishes(), "")
        await lobby.start(referee, made.id, MASTER, "start")
        return Venue(made.id, guild, channel)

    async def copies(self, venue, number):
        """Games like this one, row for row, but with nothing waiting to be posted."""
        owned = [t for t in metadata.sorted_tables if "game_id" in t.c and t.name != "outbox"]
        made = []
        async with self.database.write() as db:
            row = (await db.execute(select(games).where(games.c.id == venue.id))).mappings().one()
            for _ in range(number):
                guild, channel = self.place()
                values = dict(row) | {"guild_id": guild, "channel_id": channel, "occupies": channel}
                del values["id"]
                made.append(Venue(await store.add_game(db, **values), guild, channel))
            for table in owned:
                found = await db.execute(select(table).where(table.c.game_id == venue.id))
                rows = [dict(row) for row in found.mappings()]
                if copied := [row | {"game_id": copy.id} for copy in made for row in rows]:
                    await db.execute(insert(table), copied)
        return made

    async def force(self, venue):
        """Close a day without any process."""
        key = (await self.host.game(venue.id)).next_deadline().key
        await self.host.act(venue.id, forms.MASTER, Force(key), key)

    async def retire(self, venue):
        """Keep a game that is only there to be copied from ever closing or posting."""
        async with self.database.write() as db:
            await store.change_game(db, await store.game(db, venue.id), due_at=None)
            await db.execute(delete(tables.outbox).where(tables.outbox.c.game_id == venue.id))

    def launch(self, settings=None, **options):
        settings = {"DISCORD_TOKEN": TOKEN, "DATABASE_URL": self.url, "BACKUPS_KEPT": "0"} | (
            settings or {}
        )
        log_file = self.folder / f"process-{len(self.processes)}.log"
        log_file.touch()
        process = Process(self.stub.address, self.clock, settings, log_file, **options).start()
        self.processes.append(process)
        return process

    async def run(self, settings=None, **options):
        """A process that has connected, or has ended without."""
        before, process = set(self.stub.sockets), self.launch(settings, **options)
        await until(lambda: process.entered["connect"].value or process.status is not None)
        await until(lambda: set(self.stub.sockets) - before or process.status is not None)
        return process

    async def send(self, venue, user, name, **options):
        return await self.stub.slash(venue.guild, venue.channel, user, name, **options)

    async def press(self, venue, user, address):
        return await self.stub.press(venue.guild, venue.channel, user, address)

    async def say(self, venue, user, name, **options):
        command = await self.send(venue, user, name, **options)
        return await asyncio.wait_for(command.reply, LONGEST_WAIT)

    async def pass_deadline(self, venue):
        self.clock.jump_to(await self.host.deadline(venue.id) + timedelta(seconds=1))

    async def due_at(self, venue):
        async with self.database.read() as db:
            return await db.scalar(select(games.c.due_at).where(games.c.id == venue.id))

    async def unsent(self, venue):
        async with self.database.read() as db:
            return await outbox.queue_of(db, venue.id, 1000)

    async def drained(self, *venues):
        async def empty():
            return not [venue for venue in venues if await self.unsent(venue)]

        await until(empty)

    async def paused(self, venue):
        return bool((await self.host.game(venue.id)).ledger.paused_at)

    def days_posted(self, venue):
        """The day of each dispatch in its channel, in order."""
        heading = r"## .* · (?:Day|Turn|Week|Round) (\d+)"
        found = (re.match(heading, text) for text in self.stub.texts(venue.channel))
        return [int(title[1]) for title in found if title]

    async def sees_days(self, venue, last):
        await until(lambda: last in self.days_posted(venue))
        await self.drained(venue)
        assert self.days_posted(venue) == list(range(1, last + 1))

    async def days_closed(self, venue):
        """From the journal, which must end where the game's row does."""
        async with self.database.read() as db:
            row = await store.game(db, venue.id)
            stored = await records.entries(db, venue.id)
        assert (stored[-1].head, len(stored)) == (row.head, row.revision)
        closes = await self.host.entries(venue.id, "fire")
        return [int(entry.action["key"].removeprefix("close:")) for entry in closes]


@asynccontextmanager
async def rigged(url, folder):
    rig = Rig(url, folder)
    await migrated(rig.database)
    await rig.stub.start()
    try:
        yield rig
    finally:
        for process in rig.processes:
            await process.end(signal.SIGKILL)
        await rig.stub.stop()
        await rig.database.close()
