import asyncio
import threading
from contextlib import suppress
from datetime import timedelta

import pytest
from sqlalchemy import event

from bot import campaign
from bot.history.export import export
from bot.manage import powers
from bot.referee import transaction
from models import agenda
from models.shards import ALL
from rulesets.kernel.engine import autoplay, moves
from rulesets.kernel.engine.controls import Force, Pause
from rulesets.kernel.forms import MASTER, Done
from tests.support import table
from tests.support.games import hills
from tests.support.postgres import on_both
from tests.support.records import verified

PATIENCE = 60


@pytest.fixture
async def closing(host, monkeypatch):
    """A large game that is stuck in its close until it is let go, and a small game."""
    large, small = await host.begin("hills", people=5), await host.begin("hills", channel=2)
    monkeypatch.setattr(campaign.Campaign, "large", property(lambda self: self.id == large))
    inside, let_go, close = threading.Event(), threading.Event(), hills.close

    def stuck(state, ctx):
        inside.set()
        assert let_go.wait(PATIENCE)
        close(state, ctx)

    monkeypatch.setattr(hills, "close", stuck)
    task = asyncio.create_task(host.act(large, MASTER, Force("close:1"), "close"))
    await asyncio.to_thread(inside.wait, PATIENCE)
    yield large, small, task, let_go
    let_go.set()
    await asyncio.wait([task])


@on_both
async def test_a_large_close_holds_up_its_own_game_and_no_other(host, closing):
    large, small, task, let_go = closing
    own = asyncio.create_task(host.act(large, 1, Done(), "own"))
    await asyncio.wait_for(host.act(small, 1, Done(), "other"), PATIENCE)
    assert not own.done() and not task.done()
    let_go.set()
    assert (await task).entry.seq == 2
    assert ((await own).entry.seq, (await own).entry.day) == (3, 2)


async def test_a_small_game_starts_and_its_computer_moves_during_a_large_close(host, closing):
    _, _, task, _ = closing
    began = host.begin("hills", people=1, computers=1, channel=3)
    small = await asyncio.wait_for(began, PATIENCE / 2)
    await asyncio.wait_for(host.scheduler.run_due(), PATIENCE / 2)
    assert (await host.entries(small))[-1].trigger.startswith("computer:") and not task.done()


async def test_a_full_export_of_a_large_game_holds_up_no_other(host, monkeypatch):
    large, small = await host.begin("hills", people=5), await host.begin("hills", channel=2)
    monkeypatch.setattr(campaign.Campaign, "large", property(lambda self: self.id == large))
    inside, let_go, play = threading.Event(), threading.Event(), moves.play

    def stuck(game, move, seed):
        if move.trigger == "export":
            inside.set()
            assert let_go.wait(PATIENCE)
        return play(game, move, seed)

    monkeypatch.setattr(moves, "play", stuck)
    task = asyncio.create_task(powers.unseal(host.referee, large, table.MASTER, "export"))
    assert await asyncio.to_thread(inside.wait, PATIENCE)
    try:
        await asyncio.wait_for(host.act(small, 1, Done(), "other"), PATIENCE / 4)
    finally:
        let_go.set()
        await task
    assert (await host.games.get(large)).row.computer_seed


async def test_an_outage_that_is_noted_during_a_large_close_is_still_made_up_for(host, closing):
    large, _, task, let_go = closing
    since = host.clock.now - timedelta(hours=1)
    async with host.database.write() as db:
        await agenda.mark_outage(db, ALL, None, since)
    let_go.set()
    await task
    assert (await host.games.get(large)).row.due_at == since


async def test_a_large_close_that_is_cancelled_takes_nobody_elses_lock(host, closing):
    large, small, task, let_go = closing
    async with host.referee.transaction(small):
        for _ in range(2):  # In its work, and then as it waits to have the lock back.
            task.cancel()
            await asyncio.sleep(0.01)
        with suppress(asyncio.CancelledError):
            await task
        second = asyncio.create_task(host.act(small, 1, Done(), "second"))
    let_go.set()
    await second
    assert (await host.act(large, 1, Done(), "after")).entry.seq == 2


@pytest.mark.parametrize("game", ["fealty", "deluxe"])
async def test_computers_play_the_same_game_together_as_one_move_at_a_time(host, monkeypatch, game):
    commits, heads = [], []
    event.listen(host.database._writer.sync_engine, "commit", commits.append)
    for channel, seconds in enumerate((PATIENCE, 0), 1):
        monkeypatch.setattr(transaction, "THINKING_SECONDS", seconds)
        monkeypatch.setattr(campaign, "LARGE_DOCUMENT", 10**9 * channel - 10**9)
        host.clock.now = autoplay.EPOCH
        game_id = await host.begin(game, people=0, computers=4, channel=channel)
        commits.clear()
        while (await host.game(game_id)).day() < 2:
            host.clock.now = max(host.clock.now, (await host.games.get(game_id)).row.due_at)
            await host.scheduler.run_due()
        played = await powers.unseal(host.referee, game_id, table.MASTER, "export")
        assert not verified(await export(host.database, played)).replay.skipped
        heads.append((played.row.head, len(commits)))
        await powers.use(host.referee, game_id, table.MASTER, Pause(), "pause")
    (together, few), (apart, many) = heads
    assert together == apart and few < many


async def test_a_large_games_dispatch_tells_the_same_gains_as_a_small_ones(host, monkeypatch):
    told = []
    for channel, largest_small in enumerate((10**9, 0), 1):
        monkeypatch.setattr(campaign, "LARGE_DOCUMENT", largest_small)
        host.clock.now = autoplay.EPOCH
        game_id = await host.begin("fealty", people=0, computers=2, channel=channel)
        while (await host.game(game_id)).day() < 3:
            host.clock.now = max(host.clock.now, (await host.games.get(game_id)).row.due_at)
            await host.scheduler.run_due()
        told.append([post.embed["fields"] for post in await host.posts(game_id) if post.picture])
        await powers.use(host.referee, game_id, table.MASTER, Pause(), "pause")
    assert told[0] == told[1] and "▲" in str(told[0][-1])
