"""Which games a process looks after: those of the servers on its own shards."""

from msgspec import Struct
from sqlalchemy import ColumnElement, bindparam, true

from models.tables import games

_TIMESTAMP_UNIT = 2**22
"""Discord spreads servers over shards by the timestamp in the high bits of their ids."""


class Shards(Struct, frozen=True):
    count: int = 1
    ids: frozenset[int] = frozenset({0})
    without: frozenset[int] = frozenset()
    """Servers that are left out, though they are on these shards."""

    def of(self, guild_id: int) -> int:
        return guild_id // _TIMESTAMP_UNIT % self.count

    def games(self) -> ColumnElement[bool]:
        ours: ColumnElement[bool] = true()
        if len(self.ids) != self.count:
            ours = (games.c.guild_id // _TIMESTAMP_UNIT % self.count).in_(sorted(self.ids))
        if self.without:  # Written out, since there can be more than a query may have parameters.
            left_out = sorted(self.without)
            ours &= games.c.guild_id.not_in(
                bindparam(None, left_out, expanding=True, literal_execute=True)
            )
        return ours


ALL = Shards()
