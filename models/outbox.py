"""Posts that are stored with the move that caused them, and removed once Discord has them."""

import secrets
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

from msgspec import Struct
from sqlalchemy import Select, bindparam, delete, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from models.shards import Shards
from models.tables import games, outbox


class OutboxRow(Struct):
    id: int
    game_id: int
    nonce: str
    body: str
    attempts: int
    first_tried_at: datetime | None
    send_at: datetime | None


# By nonce too: a restore may have given the id to another post while this one was out.
_THIS = (outbox.c.id == bindparam("post")) & (outbox.c.nonce == bindparam("its_nonce"))
_ADD, _CHANGE, _REMOVE = insert(outbox), update(outbox).where(_THIS), delete(outbox).where(_THIS)
_CHANGE_GAME = update(games).where(games.c.id == bindparam("game"))
_QUEUE = (
    select(outbox)
    .where(outbox.c.game_id == bindparam("game"))
    .order_by(outbox.c.id)
    .limit(bindparam("most"))
)
_OTHER = outbox.alias()
_ITS_GAME = _OTHER.c.game_id == outbox.c.game_id
_CLAIM_FIRSTS = (
    select(outbox, exists().where(_ITS_GAME, _OTHER.c.id > outbox.c.id))
    .where(
        outbox.c.id.in_(
            select(func.min(_OTHER.c.id))
            .where(_OTHER.c.game_id.in_(bindparam("games", expanding=True)))
            .group_by(_OTHER.c.game_id)
        ),
        outbox.c.send_at <= bindparam("now"),
    )
    .with_for_update(skip_locked=True)
)


def new_nonce() -> str:
    return secrets.token_hex(12)


async def add(db: AsyncConnection, game_id: int, bodies: Sequence[str], now: datetime) -> None:
    common = {"game_id": game_id, "attempts": 0, "send_at": now}
    rows = [common | {"body": body, "nonce": new_nonce()} for body in bodies]
    await db.execute(_ADD, rows)


async def next_sends(db: AsyncConnection, shards: Shards, most: int) -> dict[int, datetime]:
    """When each game's first post may go, soonest first. The others wait behind it."""
    return dict((await db.execute(_next_sends(shards), {"most": most})).all())


@lru_cache(maxsize=4)
def _next_sends(shards: Shards) -> Select[int, datetime]:
    """It walks the index of `send_at`, and stops once it has enough."""
    waits = exists().where(_ITS_GAME, _OTHER.c.id < outbox.c.id)
    ours = exists().where(games.c.id == outbox.c.game_id, shards.games())
    return (
        select(outbox.c.game_id, outbox.c.send_at)
        .where(outbox.c.send_at.is_not(None), ~waits, ours)
        .order_by(outbox.c.send_at)
        .limit(bindparam("most"))
    )


async def queue_of(db: AsyncConnection, game_id: int, most: int) -> list[OutboxRow]:
    found = await db.execute(_QUEUE, {"game": game_id, "most": most})
    return [OutboxRow(**row) for row in found.mappings()]


async def claim(
    db: AsyncConnection, game_ids: Sequence[int], now: datetime, most: int
) -> dict[int, list[OutboxRow]]:
    """Each game's queue with its first post locked, if that may go and nobody else has it."""
    queues = {}
    for *columns, is_followed in await db.execute(_CLAIM_FIRSTS, {"games": game_ids, "now": now}):
        first = OutboxRow(**dict(zip(outbox.c.keys(), columns, strict=True)))
        queue = await queue_of(db, first.game_id, most) if is_followed else [first]
        if queue and queue[0].id == first.id:
            queues[first.game_id] = queue
    return queues


async def note_tries(db: AsyncConnection, rows: Sequence[OutboxRow]) -> None:
    changed = ("body", "attempts", "first_tried_at", "send_at")
    if values := [{name: getattr(row, name) for name in changed} | _key(row) for row in rows]:
        await db.execute(_CHANGE, values)


async def change(db: AsyncConnection, row: OutboxRow, **values: Any) -> None:
    await db.execute(_CHANGE, values | _key(row))


async def hold(db: AsyncConnection, game_id: int) -> None:
    await db.execute(update(outbox).where(outbox.c.game_id == game_id), {"send_at": None})


async def is_held(db: AsyncConnection, game_id: int) -> bool:
    return any(row.send_at is None for row in await queue_of(db, game_id, 1))


async def held(db: AsyncConnection) -> dict[int, int]:
    """The channel of each game whose posts are held."""
    query = select(games.c.id, games.c.channel_id).join(outbox).where(outbox.c.send_at.is_(None))
    return dict((await db.execute(query.distinct())).all())


async def release(db: AsyncConnection, game_id: int, now: datetime) -> None:
    """Try again the posts that a channel refused."""
    kept = (outbox.c.game_id == game_id) & outbox.c.send_at.is_(None)
    await db.execute(update(outbox).where(kept), {"send_at": now})


async def remove(db: AsyncConnection, *rows: OutboxRow) -> None:
    await db.execute(_REMOVE, [_key(row) for row in rows])


async def sent(db: AsyncConnection, posts: Sequence[tuple[OutboxRow, int]]) -> None:
    """Each with the id of its message."""
    await db.execute(_CHANGE_GAME, [{"game": row.game_id, "last_post_id": at} for row, at in posts])
    await remove(db, *(row for row, _ in posts))


def _key(row: OutboxRow) -> dict[str, Any]:
    return {"post": row.id, "its_nonce": row.nonce}
