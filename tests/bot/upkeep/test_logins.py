import pytest

from bot.upkeep.logins import pause

DAY = 86_400


@pytest.mark.parametrize("shards", [1, 4, 16])
def test_a_bot_that_crashes_every_five_seconds_keeps_clear_of_the_days_limit(shards):
    remaining, now = 1000, 0
    while (now := now + 5 + pause(1000, remaining, DAY - now, shards)) < DAY:
        remaining -= shards
    assert 100 <= remaining < 150


def test_an_ordinary_restart_does_not_wait():
    assert pause(1000, 600, DAY, 4) == 0
