import asyncio
import threading

import pytest
from sqlalchemy import text

from models.database import Database

COUNT = "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up) SELECT n FROM up"


@pytest.fixture
async def database(database_url):
    opened = Database(database_url)
    async with opened.write() as db:
        await db.execute(text("CREATE TABLE numbers (n)"))
    yield opened
    await opened.close()


@pytest.mark.parametrize("size", [0, 1, 63, 64, 65, 200])
async def test_every_row_comes_once_and_is_counted(database, size):
    numbers = list(range(1, size + 1))
    async with database.write() as db:
        added = await db.execute(text(f"INSERT INTO numbers {COUNT} LIMIT {size}"))
        assert added.rowcount == size
        assert list(await db.scalars(text("SELECT n FROM numbers"))) == numbers
        async with db.stream_scalars(text("SELECT n FROM numbers")) as rows:
            assert [n async for batch in rows.partitions(50) for n in batch] == numbers
        gone = await db.execute(text("DELETE FROM numbers RETURNING n"))
        assert (gone.rowcount, sorted(gone.scalars())) == (size, numbers)


async def test_a_stream_reads_only_as_far_as_it_is_asked(database):
    async with database.read() as db, db.stream_scalars(text(COUNT)) as endless:
        assert (await endless.fetchmany(100))[-1] == 100


async def test_a_write_that_is_cancelled_in_a_statement_leaves_no_lock_and_no_row(database):
    inside, cancelled = threading.Event(), threading.Event()

    def slowly():
        inside.set()
        return cancelled.wait()

    async def write():
        async with database.write() as db:
            driver = (await db.get_raw_connection()).driver_connection
            await driver.create_function("slowly", 0, slowly)
            await db.execute(text(f"INSERT INTO numbers {COUNT} LIMIT 200 RETURNING slowly()"))

    writing = asyncio.create_task(write())
    await asyncio.to_thread(inside.wait)
    writing.cancel()
    cancelled.set()
    with pytest.raises(asyncio.CancelledError):
        await writing
    async with database.write() as db:
        assert await db.scalar(text("SELECT count(*) FROM numbers")) == 0
