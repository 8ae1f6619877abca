import asyncio
from datetime import timedelta

from bot import alarm
from bot.offline.simulation import SetClock


async def test_a_long_sleep_is_broken_in_case_the_clock_was_set(monkeypatch):
    monkeypatch.setattr(alarm, "LONGEST_SLEEP", timedelta(milliseconds=1))
    clock, runs = SetClock(), asyncio.Queue()

    async def work():
        runs.put_nowait(clock())
        return clock() + timedelta(days=7)

    sleeper = alarm.Alarm(clock)
    sleeper.start(work)
    began = await runs.get()
    clock.now += timedelta(days=8)
    assert await asyncio.wait_for(runs.get(), 60) == began + timedelta(days=8)
    await sleeper.stop()
