"""What slash commands Discord was last sent, since it allows few changes a day."""

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from models.tables import command_syncs

EVERYWHERE = 0


async def last(db: AsyncConnection, guild_id: int) -> str | None:
    query = select(command_syncs.c.digest).where(command_syncs.c.guild_id == guild_id)
    digest: str | None = await db.scalar(query)
    return digest


async def record(db: AsyncConnection, guild_id: int, digest: str) -> None:
    await forget(db, guild_id)
    await db.execute(insert(command_syncs), {"guild_id": guild_id, "digest": digest})


async def forget(db: AsyncConnection, guild_id: int | None = None) -> None:
    query = delete(command_syncs)
    if guild_id is not None:
        query = query.where(command_syncs.c.guild_id == guild_id)
    await db.execute(query)
