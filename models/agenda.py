"""Finding the games that are due, and sharing them between processes."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from models.shards import Shards
from models.store import GameRow
from models.tables import games

_CLAIM = (
    select(games)
    .where(games.c.id == bindparam("game"), games.c.due_at <= bindparam("now"))
    .with_for_update(skip_locked=True)
)


async def due(db: AsyncConnection, shards: Shards, now: datetime, most: int) -> Sequence[int]:
    query = select(games.c.id).where(games.c.due_at <= now, shards.games())
    return (await db.scalars(query.order_by(games.c.due_at).limit(most))).all()


async def earliest(db: AsyncConnection, shards: Shards) -> datetime | None:
    query = select(games.c.due_at).where(games.c.due_at.is_not(None), shards.games())
    due_at: datetime | None = await db.scalar(query.order_by(games.c.due_at).limit(1))
    return due_at


async def mark_outage(
    db: AsyncConnection, shards: Shards, guild_id: int | None, since: datetime
) -> None:
    """Make the running games due, of these shards or of one server, to be given their time back."""
    query = update(games).where(games.c.due_at.is_not(None), shards.games())
    query = query.where(games.c.away_since.is_(None) | (games.c.away_since > since))
    if guild_id is not None:
        query = query.where(games.c.guild_id == guild_id)
    await db.execute(query.values(away_since=since, due_at=since))


async def mark_overdue(db: AsyncConnection, shards: Shards, before: datetime) -> None:
    """When nothing says how long an outage was, it goes back to a step that was not taken."""
    query = update(games).where(games.c.due_at < before, games.c.away_since.is_(None))
    await db.execute(query.where(shards.games()).values(away_since=games.c.due_at))


async def claim(db: AsyncConnection, game_id: int, now: datetime) -> GameRow | None:
    """Lock a game, unless somebody else has it or it is no longer due."""
    row = (await db.execute(_CLAIM, {"game": game_id, "now": now})).mappings().first()
    return GameRow(**row) if row else None
