"""Each server's imported maps: those that it keeps, and one draft for each member."""

from datetime import datetime
from typing import Any

from msgspec import Struct
from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from models.tables import own_maps


class MapRow(Struct):
    id: int
    guild_id: int
    owner_id: int | None
    editor_id: int | None
    name: str
    kept: bool
    summary: str
    revision: int
    changed_at: datetime


async def of(db: AsyncConnection, guild_id: int, user_id: int) -> list[MapRow]:
    """Those that one member can see, the last changed first."""
    query = select(*(own_maps.c[name] for name in MapRow.__struct_fields__)).where(
        own_maps.c.guild_id == guild_id, own_maps.c.kept | (own_maps.c.owner_id == user_id)
    )
    order = (own_maps.c.changed_at.desc(), own_maps.c.id.desc())
    return [MapRow(*row) for row in await db.execute(query.order_by(*order))]


async def document(db: AsyncConnection, row: MapRow, *, previous: bool = False) -> bytes | None:
    """Compressed. None if the map has changed since `row` was read."""
    column = own_maps.c.previous if previous else own_maps.c.document
    unchanged = (own_maps.c.id == row.id) & (own_maps.c.revision == row.revision)
    found: bytes | None = await db.scalar(select(column).where(unchanged))
    return found


async def add(db: AsyncConnection, **values: Any) -> MapRow:
    values |= {"revision": 0, "kept": False}
    added = await db.execute(insert(own_maps).returning(own_maps.c.id), values)
    values["id"] = added.scalar_one()
    return MapRow(*(values[name] for name in MapRow.__struct_fields__))


async def change(db: AsyncConnection, row: MapRow, **values: Any) -> bool:
    """Update a map, and `row` with it, unless it has changed since `row` was read."""
    unchanged = (own_maps.c.id == row.id) & (own_maps.c.revision == row.revision)
    values["revision"] = row.revision + 1
    if "document" in values:
        values["previous"] = own_maps.c.document
    if (await db.execute(update(own_maps).where(unchanged).values(values))).rowcount != 1:
        return False
    for name in values.keys() & set(MapRow.__struct_fields__):
        setattr(row, name, values[name])
    return True


async def remove(db: AsyncConnection, row: MapRow) -> None:
    await db.execute(delete(own_maps).where(own_maps.c.id == row.id))


async def forget(db: AsyncConnection, guild_id: int, user_id: int) -> None:
    """Drop a member's draft. The maps that they kept stay, and are nobody's."""
    here = own_maps.c.guild_id == guild_id
    await db.execute(delete(own_maps).where(here, own_maps.c.owner_id == user_id, ~own_maps.c.kept))
    for column in (own_maps.c.owner_id, own_maps.c.editor_id):
        await db.execute(update(own_maps).where(here, column == user_id).values({column: None}))
