"""When players could not give orders. The games that lost time are marked, to have it made up."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from msgspec import Struct
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from models import agenda, heartbeats
from models.database import Database, Unavailable
from models.shards import Shards

STALLED = timedelta(minutes=20)
"""A deadline this overdue means that the bot was not running, whatever it believes."""
BLIP = timedelta(minutes=2)
"""Discord asks bots to reconnect now and then. That is no outage."""
HEARTBEAT = timedelta(seconds=30)
_EVER = datetime.min.replace(tzinfo=UTC)


class Gap(Struct, frozen=True):
    """A time in which this process did not serve a shard, or one server."""

    since: datetime
    until: datetime
    shard: int
    guild_id: int | None = None


class Outages:
    def __init__(self, database: Database, shards: Shards, clock: Clock) -> None:
        self.shards = shards
        self._database = database
        self._clock = clock
        self._away_since: dict[int, datetime] = {}
        self._server_away_since: dict[int, datetime] = {}
        self._unstored_since: datetime | None = None
        self._gaps: list[Gap] = []
        self._last_beat = _EVER
        self.stood_still(since=_EVER)

    def expect_connections(self) -> None:
        """No shard is there until it has connected."""
        self._away_since, self._gaps = dict.fromkeys(self.shards.ids, _EVER), []

    def connected(self, shard: int) -> None:
        if since := self._away_since.pop(shard, None):
            self._note(since, shard)

    def disconnected(self, shard: int) -> None:
        self._away_since.setdefault(shard, self._clock())

    def server_lost(self, guild_id: int) -> None:
        """Discord can lose one server while the rest of its shard works."""
        self._server_away_since.setdefault(guild_id, self._clock())

    def server_found(self, guild_id: int) -> None:
        if since := self._server_away_since.pop(guild_id, None):
            self._note(since, self.shards.of(guild_id), guild_id)

    def stood_still(self, since: datetime) -> None:
        """The whole process did, as when its host is suspended."""
        for shard in self.shards.ids:
            self._note(since, shard)

    def database_lost(self) -> None:
        self._unstored_since = self._unstored_since or self._clock()

    def database_found(self) -> None:
        self._unstored_since = None

    def reachable(self) -> Shards:
        connected = self.shards.ids.difference(self._away_since)
        return Shards(self.shards.count, connected, frozenset(self._server_away_since))

    async def store(self, stopping_at: datetime | None = None) -> None:
        """Mark the games of each gap, and only then say that their shards are working again."""
        now, noted, unstored = stopping_at or self._clock(), len(self._gaps), self._unstored_since
        gaps, working = self._gaps[:noted], self.reachable().ids
        if long_unstored := unstored and now - unstored > BLIP:
            gaps += [Gap(unstored, now, shard) for shard in self.shards.ids]
        if not gaps and not stopping_at and abs(now - self._last_beat) < HEARTBEAT:
            return
        async with self._database.write() as db:
            beats = await heartbeats.last(db) if gaps else {}
            for gap in gaps:
                await self._mark(db, gap, beats)
            await heartbeats.record(db, working, now)
        del self._gaps[:noted]
        self._last_beat = now
        if long_unstored:
            self.database_found()

    async def sign_off(self, now: datetime) -> None:
        """So that a restart is measured from this very moment."""
        if self._last_beat != _EVER:
            with suppress(Unavailable):
                await self.store(now)
            self._last_beat = _EVER

    def _note(self, since: datetime, shard: int, guild_id: int | None = None) -> None:
        if (now := self._clock()) - since > BLIP:
            self._gaps.append(Gap(since, now, shard, guild_id))

    async def _mark(self, db: AsyncConnection, gap: Gap, beats: dict[int, datetime]) -> None:
        since, shard = gap.since, Shards(self.shards.count, frozenset({gap.shard}))
        if gap.guild_id is None:  # Another process may have served the shard meanwhile.
            since = max(since, beats.get(gap.shard, _EVER))
        if since == _EVER:
            await agenda.mark_overdue(db, shard, gap.until - BLIP)
        elif gap.until - since > BLIP:
            await agenda.mark_outage(db, shard, gap.guild_id, since)
