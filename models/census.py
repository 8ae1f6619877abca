"""Counts for whoever watches the host."""

from datetime import datetime

from msgspec import Struct
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from models.shards import Shards
from models.tables import games, outbox


class Census(Struct, frozen=True):
    games_in_play: int
    games_due: int
    games_failing: int
    posts_waiting: int
    posts_held: int


async def take(db: AsyncConnection, shards: Shards, now: datetime) -> Census:
    count = func.count()
    of_games = select(count, count.filter(games.c.due_at <= now), count.filter(games.c.faults > 0))
    of_games = of_games.select_from(games).where(games.c.occupies.is_not(None), shards.games())
    held = outbox.c.send_at.is_(None)
    of_posts = select(count.filter(~held), count.filter(held)).select_from(outbox.join(games))
    return Census(
        *(await db.execute(of_games)).one(),
        *(await db.execute(of_posts.where(shards.games()))).one(),
    )
