"""Posts that are stored with the move that caused them, and removed once Discord has them."""

import secrets
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct
from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from models.tables import games, outbox


class OutboxRow(Struct):
    id: int
    game_id: int
    nonce: str
    body: str
    attempts: int
    first_tried_at: datetime | None
    send_at: datetime | None


async def add(db: AsyncConnection, game_id: int, bodies: Sequence[str], now: datetime) -> None:
    common = {"game_id": game_id, "attempts": 0, "send_at": now}
    rows = [common | {"body": body, "nonce": secrets.token_hex(12)} for body in bodies]
    await db.execute(insert(outbox), rows)


async def next_sends(db: AsyncConnection) -> dict[int, datetime]:
    """When each game's first post may go, soonest first. The others wait behind it."""
    firsts = select(func.min(outbox.c.id)).group_by(outbox.c.game_id)
    query = select(outbox.c.game_id, outbox.c.send_at).where(
        outbox.c.id.in_(firsts), outbox.c.send_at.is_not(None)
    )
    return dict((await db.execute(query.order_by(outbox.c.send_at))).all())


async def queue_of(db: AsyncConnection, game_id: int, most: int) -> list[OutboxRow]:
    query = select(outbox).where(outbox.c.game_id == game_id).order_by(outbox.c.id).limit(most)
    return [OutboxRow(**row) for row in (await db.execute(query)).mappings()]


async def change(db: AsyncConnection, post_id: int, **values: Any) -> None:
    await db.execute(update(outbox).where(outbox.c.id == post_id), values)


async def release(db: AsyncConnection, game_id: int, now: datetime) -> None:
    """Try again the posts that a channel refused."""
    held = (outbox.c.game_id == game_id) & outbox.c.send_at.is_(None)
    await db.execute(update(outbox).where(held), {"send_at": now})


async def remove(db: AsyncConnection, post_ids: Sequence[int]) -> None:
    await db.execute(delete(outbox).where(outbox.c.id.in_(post_ids)))


async def sent(db: AsyncConnection, row: OutboxRow, message_id: int) -> None:
    await db.execute(update(games).where(games.c.id == row.game_id), {"last_post_id": message_id})
    await remove(db, [row.id])
