import asyncio
from datetime import timedelta

from bot.offline import demo


async def test_the_demos_clock_runs_between_the_bots_timers(server, monkeypatch):
    monkeypatch.setattr(demo, "TICK", 0.01)
    async with demo.in_real_time(server.env):
        await asyncio.sleep(0)
        before = server.env.now()
        await asyncio.sleep(0.1)
        assert timedelta(0) < server.env.now() - before < timedelta(minutes=1)
