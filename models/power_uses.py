"""What game masters have done to a running game, kept until its players have been told."""

from collections.abc import Callable

from sqlalchemy import bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from models.tables import power_uses

_USE = power_uses.c
_UNREPORTED = (
    select(_USE.line).where(_USE.game_id == bindparam("game"), ~_USE.reported).order_by(_USE.number)
)


async def add(
    db: AsyncConnection, game_id: int, channel_id: int, line: str, reported: bool
) -> None:
    last = await db.scalar(select(func.max(_USE.number)).where(_USE.game_id == game_id))
    use = {"number": (last or 0) + 1, "channel_id": channel_id, "reported": reported, "line": line}
    await db.execute(insert(power_uses), use | {"game_id": game_id})


async def unreported(db: AsyncConnection, game_id: int) -> list[str]:
    """Those that no dispatch has listed yet."""
    return list(await db.scalars(_UNREPORTED, {"game": game_id}))


async def mark_reported(db: AsyncConnection, game_id: int) -> None:
    await db.execute(update(power_uses).where(_USE.game_id == game_id), {"reported": True})


async def missed_by(db: AsyncConnection, game_id: int, channel_id: int) -> list[str]:
    """Those since the game left a channel. The next dispatch lists them, even if another has."""
    there = (_USE.game_id == game_id) & (_USE.channel_id == channel_id)
    left_at = select(func.max(_USE.number)).where(there)
    since = (_USE.game_id == game_id) & (_USE.number > (await db.scalar(left_at) or 2**31 - 1))
    await db.execute(update(power_uses).where(since), {"reported": False})
    return list(await db.scalars(select(_USE.line).where(since).order_by(_USE.number)))


async def reword(db: AsyncConnection, game_id: int, change: Callable[[str], str]) -> None:
    its_own = _USE.game_id == game_id
    for number, line in (await db.execute(select(_USE.number, _USE.line).where(its_own))).all():
        if (changed := change(line)) != line:
            this = its_own & (_USE.number == number)
            await db.execute(update(power_uses).where(this), {"line": changed})


async def clear(db: AsyncConnection, game_id: int) -> None:
    await db.execute(delete(power_uses).where(_USE.game_id == game_id))
