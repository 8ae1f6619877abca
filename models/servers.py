"""Whole servers: which have data here, which have removed the bot, and erasing one."""

from datetime import datetime

from sqlalchemy import delete, select, union
from sqlalchemy.ext.asyncio import AsyncConnection

from models import records
from models.database import upsert
from models.tables import games, metadata, own_maps, removals, rule_sets

_BY_SERVER = [table for table in reversed(metadata.sorted_tables) if "guild_id" in table.c]


async def known(db: AsyncConnection) -> list[int]:
    each = (select(table.c.guild_id).where(table.c.guild_id > 0) for table in _BY_SERVER)
    return list(await db.scalars(union(*each)))


async def knowing(db: AsyncConnection, user_id: int) -> list[int]:
    """Those with a game, a map or a set of rules that has this person's id."""
    mapped = (own_maps.c.owner_id == user_id) | (own_maps.c.editor_id == user_id)
    found = set(await db.scalars(select(own_maps.c.guild_id).where(mapped)))
    theirs = select(rule_sets.c.guild_id).where(rule_sets.c.owner_id == user_id)
    found.update(await db.scalars(theirs))
    for guild_id in await known(db):
        for over in (False, True):
            if await records.games_with(db, guild_id, user_id, (), over=over):
                found.add(guild_id)
    return sorted(found)


async def removal_times(db: AsyncConnection) -> dict[int, datetime]:
    return dict((await db.execute(select(removals.c.guild_id, removals.c.noticed_at))).all())


async def note_removal(db: AsyncConnection, guild_id: int, now: datetime) -> None:
    query = upsert(db, removals).values(guild_id=guild_id, noticed_at=now)
    await db.execute(
        query.on_conflict_do_update(index_elements=["guild_id"], set_={"noticed_at": now})
    )


async def drop_removal(db: AsyncConnection, guild_id: int) -> None:
    await db.execute(delete(removals).where(removals.c.guild_id == guild_id))


async def erase(db: AsyncConnection, guild_id: int) -> None:
    for game_id in list(await db.scalars(select(games.c.id).where(games.c.guild_id == guild_id))):
        await records.delete_game(db, game_id)
    for table in _BY_SERVER:
        await db.execute(delete(table).where(table.c.guild_id == guild_id))
