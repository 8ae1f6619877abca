"""A game as it stood at each of its dawns.

The latest are stored whole. Of older ones only a few are, and the rest as their changes from the
whole one before. Nothing is replayed to get one back, so it is exact under any later rules.
"""

import asyncio
from typing import Any

from msgspec import Struct
from sqlalchemy import Select, bindparam, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from models.database import Database
from models.documents import packing
from models.tables import snapshots

RECENT = 8
"""So many stay whole."""
STRIDE = 16
"""Of the older ones, one in so many does."""


class SnapshotRow(Struct):
    revision: int
    day: int
    board: str
    packed: bytes

    @property
    def document(self) -> bytes:
        return packing.unpack(self.packed)


_ITS, _OWN = snapshots.c, snapshots.c.game_id == bindparam("game")
_ADD = insert(snapshots)
_ANY = select(_ITS.revision, _ITS.day, _ITS.board, _ITS.packed, _ITS.base).where(_OWN)
_AT = _ANY.where(_ITS.revision == bindparam("at"))
_BEFORE = _ANY.where(_ITS.revision < bindparam("at")).order_by(_ITS.revision.desc()).limit(1)


async def add(db: AsyncConnection, game_id: int, row: SnapshotRow) -> None:
    values = {"revision": row.revision, "day": row.day, "board": row.board, "packed": row.packed}
    await db.execute(_ADD, values | {"game_id": game_id})


async def at(db: AsyncConnection, game_id: int, revision: int) -> SnapshotRow:
    return await _whole(db, _AT, game_id, revision)


async def before(db: AsyncConnection, game_id: int, revision: int) -> SnapshotRow:
    """The latest before a revision, whether or not a rewind has undone it since."""
    return await _whole(db, _BEFORE, game_id, revision)


async def latest(db: AsyncConnection, game_id: int) -> SnapshotRow | None:
    """It is never one that was undone, or thinned out."""
    found = (await db.execute(_BEFORE, {"game": game_id, "at": 2**31 - 1})).first()
    return SnapshotRow(*found[:-1]) if found else None


async def _whole(db: AsyncConnection, query: Select[Any], game: int, revision: int) -> SnapshotRow:
    found = (await db.execute(query, {"game": game, "at": revision})).one()
    row = SnapshotRow(found.revision, found.day, found.board, found.packed)
    if found.base not in (None, row.revision):
        earlier = await at(db, game, found.base)
        row.packed = await asyncio.to_thread(lambda: packing.unpack(row.packed, earlier.document))
    return row


async def crowded(db: AsyncConnection) -> list[int]:
    """The games that have enough to thin out."""
    query = select(_ITS.game_id).where(_ITS.base.is_(None)).group_by(_ITS.game_id)
    return list(await db.scalars(query.having(func.count() >= RECENT + STRIDE)))


async def thin_out(database: Database, game_id: int) -> None:
    """A stride at a time, so that stopping at any moment leaves every snapshot readable."""
    untouched = select(_ITS.revision).where(_OWN, _ITS.base.is_(None)).order_by(_ITS.revision)
    while True:
        async with database.read() as db:
            found = list(await db.scalars(untouched.limit(RECENT + STRIDE), {"game": game_id}))
            if len(found) < RECENT + STRIDE:
                return
            rows = [await at(db, game_id, revision) for revision in found[:STRIDE]]
        thinned = await asyncio.to_thread(_as_changes, rows)
        async with database.write() as db:
            # Against a restore meanwhile, which may have put another dawn under the same number.
            if await at(db, game_id, rows[0].revision) != rows[0]:
                return
            for row, packed in zip(rows, thinned, strict=True):
                same = (_ITS.revision == row.revision) & (_ITS.packed == row.packed)
                change = update(snapshots).where(_ITS.game_id == game_id, same)
                await db.execute(change.values(base=rows[0].revision, packed=packed))


def _as_changes(rows: list[SnapshotRow]) -> list[bytes]:
    base = rows[0].document
    return [packing.pack(base), *(packing.pack_changes(row.document, base) for row in rows[1:])]
