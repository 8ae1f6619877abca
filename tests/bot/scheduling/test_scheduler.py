import asyncio
from datetime import datetime, timedelta

import pytest

from rulesets.kernel.engine.controls import Resume
from rulesets.kernel.forms import MASTER, Done
from tests.support.games import hills
from tests.support.postgres import on_both

pytestmark = on_both

DAY, HOUR = timedelta(days=1), timedelta(hours=1)


async def closes(host, game_id):
    return [entry.at for entry in await host.entries(game_id, "fire")]


async def attend(host, game_id, days):
    """Somebody turns up each day, so that the game does not pause itself."""
    for _ in range(days):
        await host.act(game_id, 1, Done(), host.clock.now)
        await host.run_until(await host.deadline(game_id))


async def test_a_day_closes_once_though_two_processes_find_it_due(host):
    game_id = await host.begin("hills")
    async with host.another() as other:
        host.clock.now += DAY
        await asyncio.gather(host.catch_up(), other.catch_up(), host.catch_up())
    assert len(await closes(host, game_id)) == 1
    assert sum(post.picture is not None for post in await host.posts(game_id)) == 2


async def test_a_day_closes_once_across_a_restart_just_before_and_just_after(host):
    game_id = await host.begin("hills")
    due = await host.deadline(game_id)
    await host.run_until(due - timedelta(seconds=1))
    await host.scheduler.stop()
    async with host.another() as restarted:
        await restarted.run_until(due)
    async with host.another() as restarted:
        await restarted.run_until(due + HOUR)
    assert await closes(host, game_id) == [due]


@pytest.mark.parametrize(
    ("start", "close_at", "expected"),
    [
        ("2030-03-29T20:00Z", "20:00", ["03-30 20:00", "03-31 19:00", "04-01 19:00"]),
        ("2030-10-25T19:00Z", "20:00", ["10-26 19:00", "10-27 20:00", "10-28 20:00"]),
        # In London 01:30 never comes on 31 March 2030, and comes twice on 27 October.
        ("2030-03-29T01:30Z", "01:30", ["03-30 01:30", "03-31 01:30", "04-01 00:30"]),
        ("2030-10-25T00:30Z", "01:30", ["10-26 00:30", "10-27 00:30", "10-28 01:30"]),
    ],
)
async def test_each_day_closes_once_when_the_clocks_change(host, start, close_at, expected):
    host.clock.now = datetime.fromisoformat(start)
    game_id = await host.begin("hills", close_at=close_at, zone="Europe/London")
    await attend(host, game_id, days=3)
    assert [f"{at:%m-%d %H:%M}" for at in await closes(host, game_id)] == expected


async def test_a_host_clock_that_is_set_back_does_not_close_a_day_again(host):
    game_id = await host.begin("hills")
    await attend(host, game_id, days=1)
    host.clock.now -= 2 * HOUR
    await host.run_until(host.clock.now + 6 * HOUR)
    assert len(await closes(host, game_id)) == 1


@pytest.mark.parametrize("restarted", [True, False])
async def test_after_three_days_away_one_day_closes_at_its_usual_hour(host, restarted):
    game_id = await host.begin("hills")
    back = host.clock.now = host.clock.now + 3 * DAY + 2 * HOUR
    async with host.another() as fresh:
        await (fresh if restarted else host).run_until(back + DAY)
    assert await closes(host, game_id) == [back + 22 * HOUR]
    assert any("was away" in post.content for post in await host.posts(game_id))


@pytest.mark.parametrize("cause", ["crash", "gateway", "server"])
@pytest.mark.parametrize(("minutes", "moved"), [(71, 0 * DAY), (73, DAY)])
async def test_an_outage_moves_a_deadline_if_it_took_a_twentieth_of_the_day(
    host, cause, minutes, moved
):
    game_id = await host.begin("hills")
    due, outages = await host.deadline(game_id), host.scheduler.outages
    host.clock.now += HOUR
    await host.catch_up()
    if cause == "gateway":
        outages.disconnected(0)
    elif cause == "server":
        outages.server_lost(1)
    host.clock.now += timedelta(minutes=minutes)
    if cause == "crash":
        async with host.another() as restarted:
            await restarted.catch_up()
    else:
        outages.connected(0)
        outages.server_found(1)
        await host.catch_up()
    assert len(await host.entries(game_id, "postpone")) == 1
    assert await host.deadline(game_id) == due + moved


async def test_computers_move_as_soon_as_a_day_begins(host):
    game_id = await host.begin("hills", people=1, computers=2)
    await host.catch_up()
    assert (await host.game(game_id)).awaited() == [3]


async def test_a_close_that_raises_is_retried_then_paused_while_other_games_go_on(
    host, monkeypatch
):
    broken, sound = await host.begin("hills"), await host.begin("planets", channel=2)
    tries, close = [], hills.close

    def explode(state, ctx):
        tries.append(ctx.now)
        raise ZeroDivisionError

    monkeypatch.setattr(hills, "close", explode)
    await host.run_until(host.clock.now + DAY + HOUR)
    assert [int((at - tries[0]).total_seconds()) for at in tries] == [0, 30, 150, 450]
    assert len(await closes(host, sound)) == 1
    *_, notice, call = await host.posts(broken)
    assert "paused" in notice.content and "/gm resume" in notice.content
    assert call.pings == (1000,)

    monkeypatch.setattr(hills, "close", close)
    await host.act(broken, MASTER, Resume(), "resume")
    await host.run_until(await host.deadline(broken))
    assert len(await closes(host, broken)) == 1


async def test_a_server_that_returns_in_the_middle_of_a_look_gets_its_time_back(host, monkeypatch):
    game_id = await host.begin("hills")
    guild_id, outages = (await host.games.get(game_id)).row.guild_id, host.scheduler.outages
    deadline = await host.deadline(game_id)
    await host.run_until(deadline - timedelta(minutes=10))
    outages.server_lost(guild_id)
    host.clock.now = deadline + timedelta(minutes=1)
    store = outages.store

    async def store_as_it_returns():
        await store()
        outages.server_found(guild_id)

    monkeypatch.setattr(outages, "store", store_as_it_returns)
    for _ in range(2):
        await host.scheduler.run_due()
    assert await closes(host, game_id) == []
    assert await host.deadline(game_id) >= host.clock.now + timedelta(minutes=10)
