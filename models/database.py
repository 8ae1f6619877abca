"""Connections and transactions."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}
_PRAGMAS = ("busy_timeout=30000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON")


class DatabaseError(Exception):
    """The database cannot be used, for a reason that its host can mend."""


def read_url(typed: str) -> URL:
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
        return url
    if url.database in (None, "", ":memory:"):
        raise DatabaseError(f"DATABASE_URL names no file, so games would be lost. {example}")
    return url.set(database=str(Path(str(url.database)).expanduser()))


class Database:
    """On SQLite's defaults, concurrent updates are lost without an error. Hence one writer that
    takes the lock as it begins, and a second engine so that reads never queue behind it."""

    def __init__(self, url: str) -> None:
        self.url = read_url(url)
        self.file = Path(str(self.url.database)) if "sqlite" in self.url.drivername else None
        self._turn: AbstractAsyncContextManager[None] = nullcontext()
        if self.file:
            self._writer = _sqlite_engine(self.url, "BEGIN IMMEDIATE", connections=1)
            self._reader = _sqlite_engine(self.url, "BEGIN", connections=4)
            self._turn = asyncio.Lock()
        else:
            self._writer = self._reader = _server_engine(self.url)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """A transaction, committed on leaving. Never await Discord inside one."""
        async with self._turn, self._writer.begin() as connection:
            yield connection

    def read(self) -> AsyncConnection:
        return self._reader.connect()

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()


def _server_engine(url: URL) -> AsyncEngine:
    try:
        return create_async_engine(url, pool_pre_ping=True, hide_parameters=True)
    except ModuleNotFoundError:
        raise DatabaseError("PostgreSQL needs Margrave's `postgres` extra installed.") from None


def _sqlite_engine(url: URL, begin: str, connections: int) -> AsyncEngine:
    # Parameters hold secret orders and seeds, which must not reach a log through an error.
    engine = create_async_engine(url, pool_size=connections, max_overflow=0, hide_parameters=True)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # Or the driver would begin transactions its own way.
        cursor = connection.cursor()
        for pragma in _PRAGMAS:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(engine.sync_engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine
