"""The spreadsheet that a game is to start from. It names people, so it goes at the start."""

from sqlalchemy import delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from models.tables import starting_sheets


async def of(db: AsyncConnection, game_id: int) -> str | None:
    query = select(starting_sheets.c.document).where(starting_sheets.c.game_id == game_id)
    document: str | None = await db.scalar(query)
    return document


async def keep(db: AsyncConnection, game_id: int, document: str) -> None:
    await drop(db, game_id)
    await db.execute(insert(starting_sheets), {"game_id": game_id, "document": document})


async def drop(db: AsyncConnection, game_id: int) -> None:
    await db.execute(delete(starting_sheets).where(starting_sheets.c.game_id == game_id))
