"""Connections and transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Table, event, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from models.drivers import postgres, sqlite_cursor

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
_PRAGMAS = (
    "busy_timeout=30000",
    "journal_mode=WAL",
    "synchronous=FULL",
    "secure_delete=ON",
)
_SQLITE_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
}
_SERVER_OUTAGES = ("08", "25", "40", "53", "57", "58")
"""SQLSTATE classes: connection, read-only, deadlock, disk or memory, shutdown, input and output."""
OLDEST_SQLITE = (3, 35)
"""The first with RETURNING."""
_IDLE_LIMIT = "SET LOCAL idle_in_transaction_session_timeout = '5min'"
"""A process that freezes, or whose host vanishes, must not keep a game locked. It is set in each
transaction, since PgBouncer refuses it at start-up and would pass a session's on to others."""


class DatabaseError(Exception):
    """The database cannot be used, for a reason that its host can mend."""


class Unavailable(DatabaseError):
    """The database is down, busy or full. That is no game's fault, and may pass by itself."""


def read_url(typed: str | URL) -> URL:
    """A database URL with the asynchronous driver filled in."""
    example = "Write it like sqlite:///margrave.db or postgresql://user:password@host/name."
    try:
        url = make_url(typed)
    except (ArgumentError, ValueError):
        raise DatabaseError(f"DATABASE_URL is not a URL. {example}") from None
    if url.get_backend_name() not in _DRIVERS:
        raise DatabaseError(f"DATABASE_URL names “{url.get_backend_name()}”. {example}")
    url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    if url.get_backend_name() != "sqlite":
        if "@" in (url.host or ""):  # The rest of the password would be printed as the host.
            raise DatabaseError("DATABASE_URL has an @ in its password. Write that as %40.")
        return url
    if url.database in (None, "", ":memory:"):
        raise DatabaseError(f"DATABASE_URL names no file, so games would be lost. {example}")
    return url.set(database=str(Path(str(url.database)).expanduser()))


class _Turn:
    """A lock that its holder can give up for a while, and be cancelled before having it back."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._holder: object = None

    async def __aenter__(self) -> None:
        await self._lock.acquire()
        self._holder = asyncio.current_task()

    async def __aexit__(self, *_: object) -> None:
        if self._holder is asyncio.current_task():
            self._holder = None
            self._lock.release()


class Database:
    """On SQLite's defaults, concurrent updates are lost without an error. Hence one writer that
    takes the lock as it begins, and a second engine so that reads never queue behind it."""

    def __init__(self, url: str | URL, *, foreign_keys: bool = True) -> None:
        self.url = read_url(url)
        self.file = Path(str(self.url.database)) if "sqlite" in self.url.drivername else None
        self.name = str(self.file or self.url.set(drivername="postgresql", query={}))
        """Where it is, without the password."""
        self.writable = True
        """False from a write that met an outage until one succeeds."""
        self._turn: AbstractAsyncContextManager[None] = nullcontext()
        if self.file:
            # A transaction that has stepped aside keeps its connection, so writers have no limit.
            self._writer = _sqlite_engine(self.url, "BEGIN IMMEDIATE", foreign_keys, spare=-1)
            self._reader = _sqlite_engine(self.url, "BEGIN", foreign_keys, spare=0)
            self._turn = _Turn()
        else:
            self._writer = _server_engine(self.url, "READ COMMITTED", connections=6)
            self._reader = _server_engine(self.url, "REPEATABLE READ", connections=4)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """A transaction, committed on leaving. Never await Discord inside one."""
        try:
            async with self._turn, self._connect(self._writer) as connection:
                if self.file:
                    connection.info["changes"] = _changes(connection)
                else:
                    await connection.exec_driver_sql(_IDLE_LIMIT)
                yield connection
                await connection.commit()
        except Unavailable:
            self.writable = False
            raise
        self.writable = True

    def can_step_aside(self, db: AsyncConnection) -> bool:
        """SQLite's one writer can make way for others, as long as it has written nothing."""
        return bool(self.file) and _changes(db) == db.info["changes"]

    @asynccontextmanager
    async def aside(self, db: AsyncConnection) -> AsyncIterator[None]:
        """Others write meanwhile, so what was read before may no longer hold afterwards."""
        await db.rollback()
        await self._turn.__aexit__(None, None, None)
        try:
            yield
        finally:
            await self._turn.__aenter__()

    def read(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """All that is read inside is from one moment."""
        return self._connect(self._reader)

    async def scrub(self) -> None:
        """Empty SQLite's log, which would keep for a while what has just been erased."""
        if self.file:
            async with self._turn, self._connect(self._writer) as connection:
                # Through the driver, because a checkpoint cannot run inside a transaction.
                driver: Any = (await connection.get_raw_connection()).driver_connection
                await driver.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()

    @asynccontextmanager
    async def _connect(self, engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
        connected = False
        try:
            async with engine.connect() as connection:
                connected = True
                yield connection
        except Exception as error:
            if connected and not _is_outage(error):
                raise
            cause = error.orig if isinstance(error, DBAPIError) else error
            said = str(cause).partition("\n")[0] or type(cause).__name__
            raise Unavailable(f"Cannot use {self.name}: {said}") from error


async def take_turns(db: AsyncConnection, key: int) -> None:
    """Wait out any other transaction that gave this key, where there is no row to lock."""
    if db.dialect.name == "postgresql":
        await db.execute(select(func.pg_advisory_xact_lock(key)))


def upsert(db: AsyncConnection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that can be told what to do where another process got there first."""
    return postgresql.insert(table) if db.dialect.name == "postgresql" else sqlite.insert(table)


def _changes(db: AsyncConnection) -> int:
    """How many rows a SQLite connection has ever changed."""
    connection: Any = db.sync_connection
    return int(connection.connection.driver_connection.total_changes)


def _is_outage(error: Exception) -> bool:
    if not isinstance(error, DBAPIError):
        return isinstance(error, ConnectionError)
    return (
        error.connection_invalidated
        or getattr(error.orig, "sqlite_errorcode", 0) & 0xFF in _SQLITE_OUTAGES
        or str(getattr(error.orig, "sqlstate", "")).startswith(_SERVER_OUTAGES)
    )


def _server_engine(url: URL, isolation: str, connections: int) -> AsyncEngine:
    try:
        return postgres.engine(url, isolation, connections)
    except ValueError as error:
        raise DatabaseError(f"DATABASE_URL: {error}.") from None
    except ModuleNotFoundError:
        raise DatabaseError("PostgreSQL needs Margrave's `postgres` extra installed.") from None


def _sqlite_engine(url: URL, begin: str, foreign_keys: bool, spare: int) -> AsyncEngine:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise DatabaseError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Margrave needs 3.35 or later. "
            "Use one that brings its own: uv run --managed-python margrave doctor"
        )
    # Parameters hold secret orders and seeds, which must not reach a log through an error.
    engine = create_async_engine(
        url, pool_size=4, max_overflow=spare, pool_use_lifo=True, hide_parameters=True
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # Or the driver would begin transactions its own way.
        driver = connection.driver_connection
        driver.cursor, driver.opening = partial(sqlite_cursor.Cursor, driver), ""
        cursor = connection.cursor()
        for pragma in (*_PRAGMAS, f"foreign_keys={foreign_keys:d}"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(engine.sync_engine, "begin")
    def start(connection: Any) -> None:
        connection.connection.driver_connection.opening = begin

    return engine
