"""Reading a game's history, undoing part of it, and erasing it."""

from collections.abc import AsyncIterator, Collection, Sequence
from datetime import datetime
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Text, delete, exists, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from models import boards, store
from models.database import Database
from models.tables import games, journal, outbox, seats, snapshots, threads, undoings
from rulesets.kernel.refusal import Refusal

RUN = 250
"""How many entries are read or written at once, where there may be any number."""
HIDDEN: dict[str, Any] = {"guild_id": 0, "channel_id": 0, "revision": 0}
HIDDEN |= dict.fromkeys(("occupies", "master_id", "due_at", "board", "packed"))
"""A game that is still being imported, or is being erased. Nobody can reach it."""


class EntryRow(Struct):
    body: str
    head: str
    undone: bool


_UNDONE = exists().where(
    undoings.c.game_id == journal.c.game_id,
    journal.c.seq.between(undoings.c.first, undoings.c.last),
)
_ENTRIES = select(journal.c.body, journal.c.head, _UNDONE)
_ADD_ENTRIES = insert(journal)


async def entries(
    db: AsyncConnection,
    game_id: int,
    first: int = 1,
    last: int | None = None,
    *,
    day: int | None = None,
    containing: Collection[str] = (),
    most: int | None = None,
    backwards: bool = False,
) -> list[EntryRow]:
    """Any of `containing` will do. It only narrows the search: some databases ignore its case."""
    wanted: list[ColumnElement[Any]] = [journal.c.game_id == game_id, journal.c.seq >= first]
    if last is not None:
        wanted.append(journal.c.seq <= last)
    if day is not None:
        wanted.append(journal.c.day == day)
    if containing:
        wanted.append(or_(*(journal.c.body.contains(word, autoescape=True) for word in containing)))
    query = _ENTRIES.where(*wanted)
    query = query.order_by(journal.c.seq.desc() if backwards else journal.c.seq).limit(most)
    return [EntryRow(*row) for row in await db.execute(query)]


async def runs(
    database: Database, game_id: int, first: int = 1, *, last: int
) -> AsyncIterator[list[EntryRow]]:
    """A stretch of the journal, which can be far larger than memory, a few entries at a time."""
    for start in range(first, last + 1, RUN):
        async with database.read() as db:
            rows = await entries(db, game_id, start, min(last, start + RUN - 1))
        if not rows:
            raise Refusal("That game no longer exists.")
        yield rows


async def add_entries(db: AsyncConnection, game_id: int, rows: Sequence[dict[str, Any]]) -> None:
    await db.execute(_ADD_ENTRIES, [row | {"game_id": game_id} for row in rows])


async def dawns(db: AsyncConnection, game_id: int) -> dict[int, int]:
    """The revision of each dawn that no rewind has undone, and the day in which it was reached."""
    query = select(snapshots.c.revision, snapshots.c.day).where(
        snapshots.c.game_id == game_id, ~snapshots.c.undone
    )
    return dict((await db.execute(query.order_by(snapshots.c.revision))).all())


async def undo_after(db: AsyncConnection, game_id: int, dawn: int, last: int) -> None:
    """Mark what a rewind undoes. The dawn itself gives way to the snapshot of the rewind."""
    await note_undone(db, game_id, range(dawn + 1, last + 1))
    later = (snapshots.c.game_id == game_id) & (snapshots.c.revision >= dawn)
    await db.execute(update(snapshots).where(later), {"undone": True})


async def note_undone(db: AsyncConnection, game_id: int, seqs: range) -> None:
    if seqs:
        await db.execute(insert(undoings), {"game_id": game_id, "first": seqs[0], "last": seqs[-1]})


async def set_reminders(db: AsyncConnection, game_id: int, user_id: int, how: str) -> None:
    theirs = (seats.c.game_id == game_id) & (seats.c.user_id == user_id)
    await db.execute(update(seats).where(theirs), {"reminders": how})
    for seat in await store.seats_of(db, game_id):
        if any(each["user"] == user_id for each in seat.members):
            changed = [{**m, "reminders": how} if m["user"] == user_id else m for m in seat.members]
            there = (seats.c.game_id == game_id) & (seats.c.number == seat.number)
            await db.execute(update(seats).where(there), {"members": changed})


async def drop_threads(db: AsyncConnection, game_id: int, channels: Collection[int]) -> None:
    there = (threads.c.game_id == game_id) & threads.c.channel_id.in_(channels)
    await db.execute(delete(threads).where(there))


async def games_with(
    db: AsyncConnection, guild_id: int, user_id: int, empires: Collection[str], *, over: bool
) -> list[int]:
    """Those of a server with a person as player or game master, or with an empire so named."""
    member = seats.c.members.cast(Text).contains(str(user_id))
    theirs = (seats.c.user_id == user_id) | member | seats.c.name.in_(empires)
    seated = exists().where(seats.c.game_id == games.c.id, theirs)
    query = select(
        games.c.id, seated, games.c.master_id, games.c.deputies, games.c.former_players
    ).where(games.c.guild_id == guild_id, games.c.occupies.is_(None) == over)
    return [
        game_id
        for game_id, plays, master_id, deputies, former in await db.execute(query)
        if plays or user_id in (master_id, *deputies, *(tenure["user"] for tenure in former))
    ]


async def delete_game(db: AsyncConnection, game_id: int) -> None:
    """A game, all its rows, and those of its boards that no other game uses."""
    used = select(journal.c.board).where(journal.c.game_id == game_id, journal.c.board.is_not(None))
    digests = list(await db.scalars(used.union(select(games.c.board).where(games.c.id == game_id))))
    await db.execute(delete(games).where(games.c.id == game_id))
    for digest in filter(None, digests):
        await boards.drop_unused(db, digest)


async def hide(db: AsyncConnection, game_id: int) -> None:
    """Put a game out of everybody's reach at once. `sweep` then erases it."""
    for table in (seats, threads, outbox):
        await db.execute(delete(table).where(table.c.game_id == game_id))
    await db.execute(
        update(games).where(games.c.id == game_id).values(HIDDEN | {"board": games.c.board})
    )


async def hidden(db: AsyncConnection, made_before: datetime) -> list[int]:
    there = (games.c.guild_id == HIDDEN["guild_id"]) & (games.c.created_at < made_before)
    return list(await db.scalars(select(games.c.id).where(there)))


async def sweep(database: Database, game_id: int) -> None:
    """Erase a hidden game in short transactions, between which others can write."""
    plain = (journal.c.game_id == game_id) & journal.c.board.is_(None)
    for key, wanted, most in (
        (journal.c.seq, plain, RUN),
        (snapshots.c.revision, snapshots.c.game_id == game_id, 4),
    ):
        some = key.in_(select(key).where(wanted).limit(most).correlate(None))
        erased = most
        while erased == most:
            async with database.write() as db:
                erased = (await db.execute(delete(key.table).where(wanted, some))).rowcount
    async with database.write() as db:
        await delete_game(db, game_id)


async def boards_of(db: AsyncConnection, game_id: int, revision: int) -> list[str]:
    """The digest of every board that a game has had."""
    query = select(journal.c.board).where(
        journal.c.game_id == game_id, journal.c.seq <= revision, journal.c.board.is_not(None)
    )
    return list(await db.scalars(query.order_by(journal.c.seq)))
