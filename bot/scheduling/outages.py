"""Whether players have been able to give orders. A deadline that they could not meet is moved."""

from datetime import UTC, datetime, timedelta

from bot.clock import Clock
from models.shards import Shards

STALLED = timedelta(minutes=20)
"""A deadline this overdue means that the bot was not running, whatever it believes."""
BLIP = timedelta(minutes=2)
"""Discord asks bots to reconnect now and then. That is no outage."""
_EVER = datetime.min.replace(tzinfo=UTC)


class Outages:
    def __init__(self, shards: Shards, clock: Clock) -> None:
        self.shards = shards
        self._clock = clock
        self._back_since = dict.fromkeys(shards.ids, clock())
        self._away_since: dict[int, datetime] = {}
        self._unstored_since: datetime | None = None
        self._server_away_since: dict[int, datetime] = {}
        self._server_back_since: dict[int, datetime] = {}

    def expect_connections(self) -> None:
        """No shard is there until it has connected."""
        self._away_since = dict.fromkeys(self.shards.ids, _EVER)

    def connected(self, shard: int) -> None:
        now = self._clock()
        if now - self._away_since.pop(shard, now) > BLIP:
            self._back_since[shard] = now

    def disconnected(self, shard: int) -> None:
        self._away_since.setdefault(shard, self._clock())

    def server_lost(self, guild_id: int) -> None:
        """Discord can lose one server while the rest of its shard works."""
        self._server_away_since.setdefault(guild_id, self._clock())

    def server_found(self, guild_id: int) -> None:
        now = self._clock()
        if now - self._server_away_since.pop(guild_id, now) > BLIP:
            self._server_back_since[guild_id] = now

    def database_lost(self) -> None:
        self._unstored_since = self._unstored_since or self._clock()

    def database_found(self) -> None:
        if self._long_unstored():
            self._back_since = dict.fromkeys(self.shards.ids, self._clock())
        self._unstored_since = None

    def reachable(self) -> Shards:
        connected = self.shards.ids.difference(self._away_since)
        return Shards(self.shards.count, connected, frozenset(self._server_away_since))

    def present_since(self, guild_id: int) -> datetime:
        now, shard = self._clock(), self.shards.of(guild_id)
        back = max(self._back_since[shard], self._server_back_since.get(guild_id, _EVER))
        return now if self._long_unstored() else max(back, now - STALLED)

    def _long_unstored(self) -> bool:
        return self._unstored_since is not None and self._clock() - self._unstored_since > BLIP
