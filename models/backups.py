"""Backups. Each is a SQLite database of Margrave's own, so an old one can simply be migrated."""

import asyncio
import secrets
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Table, delete, exists, func, insert, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection

from models import syncs
from models.database import Database, DatabaseError
from models.tables import boards, command_syncs, games, metadata, outbox, removals
from models.upgrade import copy_file, is_current, upgrade

ROWS_AT_ONCE = 500
_CARRIED = [table for table in metadata.sorted_tables if table not in (command_syncs, removals)]
"""What Discord was last sent, and who removed the bot, is true of the target's application."""


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except FileExistsError:
        raise DatabaseError(f"{folder} is a file, not a folder. Rename it first.") from None
    except OSError as error:
        raise DatabaseError(f"Cannot make the folder {folder}: {error.strerror}.") from None


async def back_up(database: Database, file: Path) -> None:
    """Everything as of one moment. Nobody waits for it, and `file` appears whole or not at all."""
    if database.file and not database.file.is_file():
        raise DatabaseError(f"There is nothing to back up: {database.name} does not exist.")
    try:
        with TemporaryDirectory(dir=file.parent, prefix=".margrave-") as scratch:
            draft = Path(scratch) / file.name
            await _write_copy(database, draft)
            with closing(sqlite3.connect(draft)) as copy:
                copy.execute("PRAGMA journal_mode=DELETE")  # One file, fit for read-only media.
            draft.chmod(0o600)
            draft.replace(file)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise DatabaseError(f"Cannot write {file}: {cause}.") from error


@asynccontextmanager
async def opened(file: Path) -> AsyncIterator[Database]:
    """A checked copy of a backup at the current schema. The file itself is never changed."""
    with TemporaryDirectory() as scratch:
        draft = Path(scratch) / "backup.db"
        await asyncio.to_thread(_copy_if_sound, file, draft)
        async with _sqlite(draft) as backup:
            async with backup.read() as db:
                if await is_current(db) is None:
                    raise DatabaseError(f"{file} is not a backup of Margrave.")
            await upgrade(backup)
            yield backup


async def restore(backup: Database, database: Database) -> None:
    """Replace everything in one transaction, so a running bot sees the old games or the new."""
    async with backup.read() as source, database.write() as target:
        if target.dialect.name == "postgresql":
            names = dict.fromkeys(f'"{table.name}"' for table in (games, *_CARRIED))
            await target.execute(text(f"LOCK TABLE {', '.join(names)} IN EXCLUSIVE MODE"))
        for table in reversed(_CARRIED):
            await target.execute(delete(table))
        await _copy_rows(source, target)
        # These may have gone out since the backup, so the courier must look for them first.
        untried = outbox.c.first_tried_at.is_(None) & outbox.c.send_at.is_not(None)
        tried = {"attempts": 1, "first_tried_at": outbox.c.send_at}
        await target.execute(update(outbox).where(untried).values(tried))
        await syncs.record(target, syncs.RESTORED, secrets.token_hex(16))


async def games_in(database: Database) -> int:
    async with database.read() as db:
        return await db.scalar(select(func.count()).select_from(games)) or 0


async def is_empty(database: Database) -> bool:
    async with database.read() as db:
        return not any([await db.scalar(select(exists(table.select()))) for table in _CARRIED])


@asynccontextmanager
async def _sqlite(file: Path) -> AsyncIterator[Database]:
    database = Database(URL.create("sqlite", database=str(file)))
    try:
        yield database
    finally:
        await database.close()


async def _write_copy(database: Database, file: Path) -> None:
    async with database.read() as source:
        current = await is_current(source)
        if current:
            async with _sqlite(file) as copy:
                await upgrade(copy)
                async with copy.write() as target:
                    await _copy_rows(source, target)
        elif current is None:
            raise DatabaseError(f"There is nothing to back up: {database.name} is not in use.")
        elif database.file:
            await asyncio.to_thread(copy_file, database.file, file)
        else:
            raise DatabaseError(
                f"{database.name} was written by an older Margrave. Back it up with that version, "
                "or with pg_dump."
            )


def _copy_if_sound(file: Path, copy: Path) -> None:
    if not file.is_file():
        raise DatabaseError(f"There is no file {file}.")
    try:
        copy_file(file, copy)
        with closing(sqlite3.connect(copy)) as db:
            whole = db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
            sound = whole and not db.execute("PRAGMA foreign_key_check").fetchone()
    except sqlite3.Error as error:
        raise DatabaseError(f"{file} cannot be read as a backup: {error}.") from None
    if not sound:
        raise DatabaseError(f"{file} is damaged.")


async def _copy_rows(source: AsyncConnection, target: AsyncConnection) -> None:
    for table in _CARRIED:
        # Bakes are a cache, and would be most of the file.
        columns = [column for column in table.columns if column is not boards.c.bake]
        async with source.stream(select(*columns)) as rows:
            async for batch in rows.mappings().partitions(ROWS_AT_ONCE):
                await target.execute(insert(table), [dict(row) for row in batch])
        if table.autoincrement_column is not None:
            await _count_on(target, table, await _last_id(source, table))


async def _last_id(db: AsyncConnection, table: Table) -> int:
    """The highest id ever given out. Ids are in buttons, so none may be given out twice."""
    assert table.autoincrement_column is not None
    if db.dialect.name == "postgresql":
        query = text("SELECT pg_sequence_last_value(pg_get_serial_sequence(:table, :column))")
    else:
        query = text("SELECT seq FROM sqlite_sequence WHERE name = :table")
    counted = await db.scalar(query, _names(table))
    return max(counted or 0, await db.scalar(select(func.max(table.autoincrement_column))) or 0)


async def _count_on(db: AsyncConnection, table: Table, least: int) -> None:
    if not (last := max(least, await _last_id(db, table))):
        return
    if db.dialect.name == "postgresql":
        statements = ["SELECT setval(pg_get_serial_sequence(:table, :column), :last)"]
    else:
        statements = [
            "DELETE FROM sqlite_sequence WHERE name = :table",
            "INSERT INTO sqlite_sequence VALUES (:table, :last)",
        ]
    for statement in statements:
        await db.execute(text(statement), _names(table) | {"last": last})


def _names(table: Table) -> dict[str, object]:
    assert table.autoincrement_column is not None
    return {"table": table.name, "column": table.autoincrement_column.name}
