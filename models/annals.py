"""Searching a game's past."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from models.tables import journal


async def entries_after(db: AsyncConnection, game_id: int, seq: int, word: str) -> Sequence[str]:
    """The bodies of the later entries that contain a word."""
    query = select(journal.c.body).where(
        journal.c.game_id == game_id, journal.c.seq > seq, journal.c.body.contains(word)
    )
    return (await db.scalars(query)).all()
