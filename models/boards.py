"""Stored boards, found by the digest of their content."""

import zlib

from sqlalchemy import delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from models.database import upsert
from models.tables import boards, games, journal
from rulesets.kernel.journal.journal import digest as digest_of


async def keep(db: AsyncConnection, atlas: bytes) -> str:
    digest = digest_of(atlas)
    if not await db.scalar(select(boards.c.digest).where(boards.c.digest == digest)):
        query = upsert(db, boards).on_conflict_do_nothing()
        await db.execute(query, {"digest": digest, "atlas": zlib.compress(atlas)})
    return digest


async def drop_unused(db: AsyncConnection, digest: str) -> None:
    unused = [~exists().where(table.c.board == digest) for table in (games, journal)]
    await db.execute(delete(boards).where(boards.c.digest == digest, *unused))


async def atlas(db: AsyncConnection, digest: str) -> bytes:
    found = await db.execute(select(boards.c.atlas).where(boards.c.digest == digest))
    return zlib.decompress(found.scalar_one())


async def bake(db: AsyncConnection, digest: str) -> bytes | None:
    found: bytes | None = await db.scalar(select(boards.c.bake).where(boards.c.digest == digest))
    return found


async def keep_bake(db: AsyncConnection, digest: str, data: bytes) -> None:
    await db.execute(update(boards).where(boards.c.digest == digest), {"bake": data})


async def drop_idle_bake(db: AsyncConnection, digest: str) -> None:
    """A bake outweighs the rest of a game, so it is kept only for those in play."""
    in_play = exists().where(games.c.board == digest, games.c.occupies.is_not(None))
    await db.execute(update(boards).where(boards.c.digest == digest, ~in_play), {"bake": None})
