"""What slash commands Discord was last sent, since it allows few changes a day."""

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from models.database import upsert
from models.tables import command_syncs

EVERYWHERE = 0
RESTORED = -1
"""Not a server: its digest changes with each restore, which running processes watch for."""


async def last(db: AsyncConnection, guild_id: int) -> str | None:
    query = select(command_syncs.c.digest).where(command_syncs.c.guild_id == guild_id)
    digest: str | None = await db.scalar(query)
    return digest


async def record(db: AsyncConnection, guild_id: int, digest: str) -> None:
    query = upsert(db, command_syncs).values(guild_id=guild_id, digest=digest)
    await db.execute(
        query.on_conflict_do_update(index_elements=["guild_id"], set_={"digest": digest})
    )


async def forget(db: AsyncConnection) -> None:
    await db.execute(delete(command_syncs).where(command_syncs.c.guild_id != RESTORED))
