"""Finding games by their channel, or by who plays in them."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Text, cast, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from models.tables import games, seats


class Played(NamedTuple):
    id: int
    name: str | None
    ruleset: str
    created_at: datetime


async def played_in(db: AsyncConnection, guild_id: int, channel_id: int) -> list[Played]:
    """Those of a channel that were started, oldest first."""
    query = select(*(games.c[name] for name in Played._fields)).where(
        games.c.guild_id == guild_id, games.c.channel_id == channel_id, games.c.revision > 0
    )
    return [Played(*row) for row in await db.execute(query.order_by(games.c.id))]


async def in_play_with(db: AsyncConnection, user_id: int, most: int) -> list[int]:
    """In any server, soonest due first. It may hold one that the user has only asked to join."""
    among_members = cast(seats.c.members, Text).contains(f": {user_id},")
    seated = select(seats.c.game_id).where(or_(seats.c.user_id == user_id, among_members))
    query = select(games.c.id).where(games.c.occupies.is_not(None), games.c.id.in_(seated))
    return list(await db.scalars(query.order_by(games.c.due_at.nulls_last()).limit(most)))
