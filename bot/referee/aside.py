"""Long work inside a game's transaction, which must not keep other games from writing."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot import slow_lane
from models import store
from models.database import Database
from models.store import GameRow

T = TypeVar("T")


class Aside:
    def __init__(self, database: Database, db: AsyncConnection, row: GameRow) -> None:
        self._database, self._db, self._row = database, db, row

    async def run(self, work: Callable[[], T], *, large: bool = True) -> T:
        """Do it before anything is written, or SQLite's one write lock is held throughout."""
        in_lane = partial(slow_lane.run if large else slow_lane.overtake, work)
        if not self._database.file:
            return await in_lane()
        if not self._database.can_step_aside(self._db):
            return await asyncio.to_thread(work)  # Others would wait for the lane's queue too.
        async with self._database.aside(self._db):
            done = await in_lane()
        await store.catch_up(self._db, self._row)
        return done
