"""Stored boards, found by the digest of their content."""

import asyncio
import zlib

from sqlalchemy import bindparam, delete, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from models.database import upsert
from models.tables import boards, games, journal
from rulesets.kernel.journal.journal import digest as digest_of

_QUICKLY_UNPACKED = 100_000
_ATLAS = select(boards.c.atlas).where(boards.c.digest == bindparam("board"))
_BAKE = select(boards.c.bake).where(boards.c.digest == bindparam("board"))


async def keep(db: AsyncConnection, atlas: bytes) -> str:
    digest = digest_of(atlas)
    if not await db.scalar(select(boards.c.digest).where(boards.c.digest == digest)):
        query = upsert(db, boards).on_conflict_do_nothing()
        packed = await asyncio.to_thread(zlib.compress, atlas, 3)
        await db.execute(query, {"digest": digest, "atlas": packed})
    return digest


async def drop_unused(db: AsyncConnection, digest: str) -> None:
    unused = [~exists().where(table.c.board == digest) for table in (games, journal)]
    await db.execute(delete(boards).where(boards.c.digest == digest, *unused))


async def atlas(db: AsyncConnection, digest: str) -> bytes:
    packed = (await db.execute(_ATLAS, {"board": digest})).scalar_one()
    large = len(packed) > _QUICKLY_UNPACKED
    return await asyncio.to_thread(zlib.decompress, packed) if large else zlib.decompress(packed)


async def bake(db: AsyncConnection, digest: str) -> bytes | None:
    found: bytes | None = await db.scalar(_BAKE, {"board": digest})
    return found


async def surplus_bakes(db: AsyncConnection, room: int, replaced: str) -> list[str]:
    """Those to drop, so that the rest, less the one to be replaced, take at most so many bytes.

    They are picked at random. Games close in the same order every day, so the one that was used
    longest ago is the next to be needed.
    """
    size, baked = func.length(boards.c.bake), boards.c.bake.is_not(None)
    baked_others = baked & (boards.c.digest != replaced)
    excess, surplus = (await db.scalar(select(func.sum(size)).where(baked_others)) or 0) - room, []
    if excess > 0:
        query = select(boards.c.digest, size).where(baked_others).order_by(func.random())
        for digest, weight in await db.execute(query):
            if excess <= 0:
                break
            surplus.append(digest)
            excess -= weight
    return surplus


async def keep_bake(db: AsyncConnection, digest: str, data: bytes | None) -> None:
    await db.execute(update(boards).where(boards.c.digest == digest), {"bake": data})


async def drop_idle_bake(db: AsyncConnection, digest: str) -> None:
    """A bake outweighs the rest of a game, so it is kept only for those in play."""
    in_play = exists().where(games.c.board == digest, games.c.occupies.is_not(None))
    await db.execute(update(boards).where(boards.c.digest == digest, ~in_play), {"bake": None})
