import asyncio
import os
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import delete, select

from bot.pictures.renderer import Renderer
from models import backups, outbox
from models.database import DatabaseError
from models.tables import boards, command_syncs, games, metadata
from models.upgrade import upgrade
from rulesets.kernel.forms import Done
from tests.support.postgres import on_both
from tests.support.table import Host


async def everything(database):
    """Every row, bar caches and the courier's note of its tries."""
    left_out = {"bake", "attempts", "first_tried_at"}
    async with database.read() as db:
        return {
            table.name: sorted(map(repr, await db.execute(select(*columns))))
            for table in metadata.sorted_tables
            if table is not command_syncs
            if (columns := [column for column in table.c if column.name not in left_out])
        }


async def put_back(file, database):
    async with backups.opened(file) as backup:
        await upgrade(database)
        await backups.restore(backup, database)


async def test_an_installation_moves_to_postgresql_and_back_and_plays_on(host, postgres, tmp_path):
    game_id, deleted = (
        await host.begin("planets", computers=1),
        await host.begin("hills", channel=2),
    )
    await host.run_until(await host.deadline(game_id))
    async with host.database.write() as db:
        await db.execute(delete(games).where(games.c.id == deleted))
    there = Host(postgres.new_database(), host.clock)
    again = Host(f"sqlite:///{tmp_path / 'again.db'}", host.clock)
    try:
        for source, target in ((host, there), (there, again)):
            await backups.back_up(source.database, tmp_path / "all?.db")
            await put_back(tmp_path / "all?.db", target.database)
            assert await everything(target.database) == await everything(host.database)
        for each in (host, there, again):
            host.clock.now, was = await each.deadline(game_id), host.clock.now
            await each.run_until(host.clock.now)
            host.clock.now = was
            assert await each.begin("hills", channel=3) == deleted + 1
        heads = {(await each.referee.games.get(game_id)).row.head for each in (host, there, again)}
        assert len(heads) == 1 and len(await there.entries(game_id, "fire")) == 2
    finally:
        await there.database.close()
        await again.database.close()


@on_both
async def test_a_backup_taken_amid_orders_is_of_one_moment(host, tmp_path):
    game_id, copy = await host.begin("hills"), tmp_path / "copy.db"
    backing_up, orders = asyncio.create_task(backups.back_up(host.database, copy)), 0
    while not backing_up.done() and orders < 2000:
        await host.act(game_id, 1, Done(), orders := orders + 1)
    await backing_up
    with closing(sqlite3.connect(copy)) as db:
        revision, head = db.execute("SELECT revision, head FROM games").fetchone()
        heads = [head for (head,) in db.execute("SELECT head FROM journal ORDER BY seq")]
    assert (len(heads), heads[-1]) == (revision, head)
    assert revision <= orders, "no order came while it was being taken"


@on_both
async def test_a_restore_that_fails_changes_nothing(host, tmp_path):
    await host.begin("hills")
    await backups.back_up(host.database, tmp_path / "copy.db")
    with closing(sqlite3.connect(tmp_path / "copy.db")) as db, db:
        db.execute("UPDATE snapshots SET game_id = 99")
    await host.begin("hills", channel=2)
    before = await everything(host.database)
    with pytest.raises(DatabaseError, match="damaged"):
        await put_back(tmp_path / "copy.db", host.database)
    assert await everything(host.database) == before


async def test_a_backup_is_one_private_file_without_bakes_whose_posts_are_looked_for_first(
    host, tmp_path, shared_bakes
):
    game_id = await host.begin("hills")
    await Renderer(host.database).map_of(await host.games.get(game_id))
    (folder := tmp_path / "backups").mkdir()
    await backups.back_up(host.database, folder / "copy.db")
    await put_back(folder / "copy.db", host.database)
    assert [file.name for file in folder.iterdir()] == ["copy.db"]
    if os.name == "posix":  # Windows has no modes: there a file is as private as its folder.
        assert (folder / "copy.db").stat().st_mode & 0o077 == 0
    async with host.database.read() as db:
        assert list(await db.scalars(select(boards.c.bake))) == [None]
        queue = await outbox.queue_of(db, game_id, 9)
    assert {(row.attempts, row.first_tried_at) for row in queue} == {(1, host.clock.now)}
