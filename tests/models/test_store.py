import asyncio
from datetime import timedelta

import pytest
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from models import agenda, boards, outbox, records, store, syncs
from models.database import Database, Unavailable
from models.shards import ALL, Shards
from models.tables import games
from tests.support.postgres import on_both, on_postgres


@on_both
async def test_a_game_that_has_moved_on_cannot_be_written_over(host):
    stale = (await host.games.get(await host.begin("hills"))).row
    stale.revision -= 1
    with pytest.raises(store.ConflictError):
        async with host.database.write() as db:
            await store.change_game(db, stale, faults=9)


@on_both
async def test_the_journal_itself_refuses_a_second_close_of_one_day(host):
    game_id = await host.begin("hills")
    entry = {"day": 1, "closes": "0:close:1", "body": "{}", "head": ""}
    async with host.database.write() as db:
        await records.add_entries(db, game_id, [entry | {"seq": 2, "trigger": "first"}])
    with pytest.raises(IntegrityError):
        async with host.database.write() as db:
            await records.add_entries(db, game_id, [entry | {"seq": 3, "trigger": "second"}])


@on_both
async def test_a_shard_is_worked_out_as_discord_does_for_the_largest_ids(host):
    guild = 2**63 - 2**22 - 1
    game_id, later = await host.begin("hills"), host.clock.now + timedelta(days=9)
    async with host.database.write() as db:
        await store.change_game(db, await store.game(db, game_id), guild_id=guild)
        for shard in range(7):
            own, shards = shard == (guild >> 22) % 7, Shards(7, frozenset({shard}))
            assert bool(await agenda.due(db, shards, later, 9)) is own
            assert bool(await agenda.earliest(db, shards)) is own
            assert bool(await outbox.next_sends(db, shards, 9)) is own
            assert (shards.of(guild) == shard) is own


@on_both
async def test_two_processes_can_keep_the_same_board_and_record_the_same_sync(host):
    async def keep(database):
        async with database.write() as db:
            await boards.keep(db, b"a board")
            await asyncio.sleep(0.05)
        async with database.write() as db:
            await syncs.record(db, 5, "digest")
            await asyncio.sleep(0.05)

    async with host.another() as other:
        await asyncio.gather(keep(host.database), keep(other.database))
    async with host.database.read() as db:
        assert await syncs.last(db, 5) == "digest"


@on_postgres
async def test_a_claimed_post_keeps_those_behind_it_from_other_processes(host):
    game_id = await host.begin("hills")
    async with host.database.write() as first, host.database.write() as second:
        assert len((await outbox.claim(first, [game_id], host.clock.now, 9))[game_id]) > 1
        assert await outbox.claim(second, [game_id], host.clock.now, 9) == {}
        assert list(await outbox.next_sends(second, ALL, 9)) == [game_id]


async def test_a_full_file_is_an_outage_that_passes(host):
    await host.begin("hills")
    with pytest.raises(Unavailable, match="disk is full"):
        async with host.database.write() as db:
            await db.exec_driver_sql("PRAGMA max_page_count = 1")
            await outbox.add(db, 1, ["x" * 10**6], host.clock.now)
    assert not host.database.writable
    async with host.database.write() as db:
        await db.exec_driver_sql("PRAGMA max_page_count = 1000000")
        await outbox.add(db, 1, ["x" * 10**6], host.clock.now)
    assert host.database.writable


async def test_a_server_that_is_not_there_is_named_without_its_password(tmp_path):
    database = Database(f"postgres://ann:hush@/war?host={tmp_path}")
    with pytest.raises(Unavailable, match=r"Cannot use postgresql://ann:\*\*\*@/war") as outage:
        async with database.read() as db:
            await db.execute(select(games))
    assert "hush" not in str(outage.value)


async def test_the_couriers_look_costs_no_more_with_thirty_times_the_posts(host):
    first, steps, costs = await host.games.get(await host.begin("hills")), [], []
    row = {name: getattr(first.row, name) for name in ("campaign", "ruleset", "options", "head")}
    row |= {"guild_id": 1, "channel_id": 1, "hidden_seed": b"", "rules": 1}
    for more in (10, 290):
        async with host.database.write() as db:
            for _ in range(more):
                game_id = await store.add_game(db, created_at=host.clock.now, **row)
                await outbox.add(db, game_id, ["{}"] * 3, host.clock.now)
            driver = (await db.get_raw_connection()).driver_connection
            await driver.set_progress_handler(lambda: steps.append(1), 10)
            assert list(await outbox.next_sends(db, ALL, 5)) == [1, 2, 3, 4, 5]
            await driver.set_progress_handler(None, 0)
        costs.append(len(steps) - sum(costs))
    assert 0 < costs[1] <= 1.5 * costs[0]
