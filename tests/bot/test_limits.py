import asyncio
from contextlib import ExitStack
from datetime import timedelta

import pytest

from bot.command_limiter import CommandLimiter
from bot.manage import lobby
from bot.offline.simulation import SetClock
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.refusal import Refusal
from tests.support.postgres import on_both
from tests.support.table import MASTER


@pytest.fixture
def tight(database_url, monkeypatch):
    monkeypatch.setenv("COMMANDS_PER_MINUTE", "3")
    monkeypatch.setenv("GAMES_PER_SERVER", "1")


async def test_a_user_who_is_too_fast_is_told_the_limit_and_nobody_else_is_slowed(tight, server):
    await server.begin("planets", [server.ann, server.bob])
    panel = await server.panel(server.ann)
    await server.do(server.ann, "orders")
    assert "3 commands a minute" in await server.refused(server.ann, "roll expand")
    await panel.press(panel.labels[0])
    assert "Too fast" in panel.result.followups[0].content
    await server.do(server.bob, "roll expand")
    await server.wait(60)
    await server.do(server.ann, "roll expand")


async def test_a_full_server_is_told_the_limit_and_an_ended_game_makes_room(tight, server):
    await server.create("planets", [])
    first, server.channel = server.channel, server.guild.create_text_channel("peace")
    assert "1 game going at once" in await server.refused(
        server.ann, "game create", ruleset="planets"
    )
    await server.gm.slash(first, "gm end")
    await server.do(server.ann, "game create", ruleset="planets")


@on_both
async def test_a_server_gets_no_more_than_its_games_however_many_ask_at_once(host):
    hills = discover()["hills"]
    async with host.another(games_per_server=3) as full:
        tries = (lobby.create(full.referee, hills, 1, channel, MASTER, {}) for channel in range(8))
        results = await asyncio.gather(*tries, return_exceptions=True)
        assert sum(isinstance(result, Refusal) for result in results) == 5
        await lobby.create(full.referee, hills, 2, 99, MASTER, {})


@pytest.mark.parametrize("set_back", [0, 5])
def test_an_allowance_comes_back_evenly_even_if_the_clock_is_set_back(set_back):
    clock = SetClock()
    door = CommandLimiter(6, clock)
    for _ in range(6):
        door.admit(1)
    clock.now -= timedelta(hours=set_back)
    for _ in range(3):
        with pytest.raises(Refusal, match="in 10 seconds"):
            door.admit(1)
        clock.now += timedelta(seconds=10)
        door.admit(1)


async def test_a_bot_with_500_commands_in_hand_takes_no_more_until_it_has_answered_some():
    door = CommandLimiter(1, SetClock())
    with ExitStack() as in_hand:
        for user in range(500):
            in_hand.enter_context(door.serving())
            door.admit(user)
        with door.serving(), pytest.raises(Refusal, match="very busy, so nothing was done"):
            door.admit(500)
    with door.serving():
        door.admit(500)
