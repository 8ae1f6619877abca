"""The sets of house rules that servers keep."""

from typing import Any

from msgspec import Struct
from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from models.tables import rule_sets


class SetRow(Struct, frozen=True):
    id: int
    guild_id: int
    ruleset: str
    name: str
    owner_id: int | None
    options: dict[str, Any]


async def of(db: AsyncConnection, guild_id: int, ruleset: str) -> list[SetRow]:
    here = (rule_sets.c.guild_id == guild_id) & (rule_sets.c.ruleset == ruleset)
    rows = await db.execute(select(rule_sets).where(here).order_by(rule_sets.c.name))
    return [SetRow(**row) for row in rows.mappings()]


async def add(db: AsyncConnection, **columns: Any) -> None:
    await db.execute(insert(rule_sets).values(columns))


async def drop(db: AsyncConnection, set_id: int) -> None:
    await db.execute(delete(rule_sets).where(rule_sets.c.id == set_id))


async def forget(db: AsyncConnection, guild_id: int, user_id: int) -> None:
    """The sets that a member kept stay, and are nobody's."""
    theirs = (rule_sets.c.guild_id == guild_id) & (rule_sets.c.owner_id == user_id)
    await db.execute(update(rule_sets).where(theirs).values(owner_id=None))
