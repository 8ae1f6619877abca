"""Which games a process looks after: those of the servers on its own shards."""

from msgspec import Struct
from sqlalchemy import ColumnElement, true

from models.tables import games

_TIMESTAMP_UNIT = 2**22
"""Discord spreads servers over shards by the timestamp in the high bits of their ids."""


class Shards(Struct, frozen=True):
    count: int = 1
    ids: frozenset[int] = frozenset({0})

    def of(self, guild_id: int) -> int:
        return guild_id // _TIMESTAMP_UNIT % self.count

    def games(self) -> ColumnElement[bool]:
        if len(self.ids) == self.count:
            return true()
        return (games.c.guild_id // _TIMESTAMP_UNIT % self.count).in_(sorted(self.ids))


ALL = Shards()
