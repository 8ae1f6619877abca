"""A cursor for SQLAlchemy that takes one trip to aiosqlite's thread where its own takes four.

That saves a fifth of an order's cost. It leans on the insides of both libraries, so pyproject.toml
holds them to the releases that its tests have passed on.
"""

import sqlite3
from typing import Any

import aiosqlite

_AT_ONCE = 64
"""Rows beyond these wait until they are asked for, so that a whole table can be streamed."""


class Cursor:
    """It opens, executes, fetches and closes together, unless there are many rows.

    The first statement of a transaction takes along the `opening` that was left on its connection.
    """

    description: Any = None
    rowcount = -1
    lastrowid: int | None = None

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection: Any = connection
        self._rows: list[Any] = []
        self._cursor: sqlite3.Cursor | None = None
        self._finished = True

    async def __aenter__(self) -> "Cursor":
        return self

    async def execute(self, sql: str, parameters: Any = ()) -> None:
        self._finished = False  # Here, so that a cancelled caller still closes it.
        await self._connection._execute(self._run, sqlite3.Cursor.execute, sql, parameters)

    async def executemany(self, sql: str, parameters: Any) -> None:
        self._finished = False
        await self._connection._execute(self._run, sqlite3.Cursor.executemany, sql, parameters)

    async def fetchone(self) -> Any:
        return next(iter(await self.fetchmany(1)), None)

    async def fetchmany(self, size: int | None = None) -> list[Any]:
        size = size or 1
        if len(self._rows) < size and not self._finished:
            await self._connection._execute(self._fetch, size - len(self._rows))
        rows, self._rows = self._rows[:size], self._rows[size:]
        return rows

    async def fetchall(self) -> list[Any]:
        return await self.fetchmany(2**31 - 1)

    async def close(self) -> None:
        if not self._finished:
            await self._connection._execute(self._close)

    def _run(self, how: Any, sql: str, parameters: Any) -> None:
        self._cursor, self._rows = self._connection._conn.cursor(), []
        if opening := self._connection.opening:
            self._cursor.execute(opening)
            self._connection.opening = ""
        self.description = how(self._cursor, sql, parameters).description
        self._fetch(_AT_ONCE)

    def _fetch(self, size: int) -> None:
        assert self._cursor
        self._rows += (rows := self._cursor.fetchmany(size))
        self.rowcount, self.lastrowid = self._cursor.rowcount, self._cursor.lastrowid
        if len(rows) < size:
            self._close()

    def _close(self) -> None:
        if self._cursor:
            self._cursor.close()
        self._finished = True
