"""When each shard was last known to be working, so that an outage can be measured after a crash."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from models.database import upsert
from models.tables import heartbeats


async def last(db: AsyncConnection) -> dict[int, datetime]:
    return {row.shard: row.seen_at for row in await db.execute(select(heartbeats))}


async def record(db: AsyncConnection, shards: Iterable[int], now: datetime) -> None:
    if rows := [{"shard": shard, "seen_at": now} for shard in sorted(shards)]:
        query = upsert(db, heartbeats).values(rows)
        await db.execute(
            query.on_conflict_do_update(index_elements=["shard"], set_={"seen_at": now})
        )
