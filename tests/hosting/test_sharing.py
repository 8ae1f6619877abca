"""Several processes on one PostgreSQL."""

import asyncio
import signal
import time

from sqlalchemy import func, select

from models import store
from models.tables import outbox
from rulesets.kernel.forms import Done
from tests.support.postgres import on_postgres
from tests.support.process import until

pytestmark = on_postgres


async def test_four_processes_racing_over_due_games_close_and_post_each_once(rig, full, capsys):
    rig.clock.stop()
    first = await rig.game()
    for seat in (1, 2):
        await rig.host.act(first.id, seat, Done(), seat)
    venues = await rig.copies(first, 2000 if full else 30)
    processes = [await rig.run(polling=0.25) for _ in range(4)]
    await rig.sees_days(first, 1)
    for process in processes:
        process.stalled.value = True
    await rig.pass_deadline(first)
    await until(lambda: all(process.inside["close"].value for process in processes))
    began = time.perf_counter()
    for process in processes:
        process.stalled.value = False

    async def all_sent():
        async with rig.database.read() as db:
            unsent = await db.scalar(select(func.count()).select_from(outbox))
        return not unsent

    await until(lambda: all(rig.stub.messages[venue.channel] for venue in venues), 3600)
    await until(all_sent)
    took = time.perf_counter() - began
    assert await asyncio.gather(*(process.end() for process in processes)) == [0] * 4
    for venue in venues:
        assert await rig.days_closed(venue) == [1]
        assert (rig.days_posted(venue), rig.stub.requests[venue.channel]) == ([2], 1)
    shares = [int(process.entered["close"].value) for process in processes]
    assert sum(shares) == len(venues) + 1
    assert not any("ERROR" in process.log for process in processes)
    if full:
        with capsys.disabled():
            print(f"\n{len(venues) + 1} games closed in {took:.0f} s, shared as {shares}")


async def test_each_shard_has_its_own_games_and_one_that_dies_holds_only_those(rig):
    odd, even = await rig.game(), await rig.game()
    shard = [await rig.run({"SHARD_COUNT": "2", "SHARD_IDS": str(number)}) for number in (0, 1)]
    for venue in (odd, even):
        assert "is done" in await rig.say(venue, 1, "done")
        await rig.sees_days(venue, 1)
    await shard[1].end(signal.SIGKILL)
    await rig.pass_deadline(even)
    await rig.sees_days(even, 2)
    assert await rig.days_closed(odd) == []

    await rig.run({"SHARD_COUNT": "2", "SHARD_IDS": "1"})
    await until(lambda: any("was away" in text for text in rig.stub.texts(odd.channel)))
    await rig.pass_deadline(odd)
    await rig.sees_days(odd, 2)


async def test_a_game_that_another_process_has_locked_is_passed_over_until_it_is_free(rig):
    locked, free = await rig.game(), await rig.game()
    await rig.run()
    await rig.drained(locked, free)
    async with rig.database.write() as db:
        await store.game(db, locked.id, lock=True)
        await rig.pass_deadline(free)
        await rig.sees_days(free, 2)
        assert await rig.days_closed(locked) == []
    await rig.sees_days(locked, 2)


async def test_processes_that_start_together_migrate_a_new_database_once(rig, postgres):
    settings = {"DATABASE_URL": postgres.new_database()}
    processes = [rig.launch(settings) for _ in range(3)]
    await until(lambda: len(rig.stub.sockets) == 3 or any(p.status for p in processes))
    assert await asyncio.gather(*(process.end() for process in processes)) == [0] * 3
