"""Keeping the database small."""

from datetime import datetime, timedelta

from models import records
from models.database import Database
from models.documents import snapshots

LONGEST_IMPORT = timedelta(hours=12)


async def tidy(database: Database, now: datetime) -> None:
    """Finish erasing what a stop left of an import or a deletion, and thin out snapshots."""
    async with database.read() as db:
        abandoned = await records.hidden(db, made_before=now - LONGEST_IMPORT)
    for game_id in abandoned:
        await records.sweep(database, game_id)
    if abandoned:
        await database.scrub()
    async with database.read() as db:
        crowded = await snapshots.crowded(db)
    for game_id in crowded:
        await snapshots.thin_out(database, game_id)
