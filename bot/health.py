"""`/health` and Prometheus's `/metrics`, served only if HEALTH_PORT is set."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass

import msgspec
from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, PROCESS_COLLECTOR, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bot.client import Margrave
from bot.settings import SettingsError
from models import census
from models.census import Census
from models.database import Unavailable

GAUGES = {
    "discord_up": "1 while every shard of this process is connected",
    "database_up": "1 while the database can be read and written",
    "games_in_play": "Games that are not over",
    "games_due": "Games whose next step is due and not yet taken",
    "games_failing": "Games whose last step raised an error",
    "posts_waiting": "Posts that Discord does not have yet",
    "posts_held": "Posts kept for a channel that refuses the bot",
}


@dataclass
class Reading(Collector):
    bot: Margrave
    counts: Census | None

    @classmethod
    async def of(cls, bot: Margrave) -> "Reading":
        try:
            async with bot.database.read() as db:
                return cls(bot, await census.take(db, bot.own_shards, bot.clock()))
        except Unavailable:
            return cls(bot, None)

    def checks(self) -> dict[str, bool]:
        return {
            "discord": self.bot.scheduler.outages.reachable().ids == self.bot.own_shards.ids,
            "database": self.counts is not None and self.bot.database.writable,
        }

    def collect(self) -> Iterable[Metric]:
        values = {f"{name}_up": int(up) for name, up in self.checks().items()}
        values |= msgspec.structs.asdict(self.counts) if self.counts else {}
        for name, value in values.items():
            yield GaugeMetricFamily(f"margrave_{name}", GAUGES[name], value)
        limiter = self.bot.limiter
        yield CounterMetricFamily("margrave_commands", "Commands and presses", limiter.admitted)
        yield CounterMetricFamily(
            "margrave_commands_limited", "Refused by a limit", limiter.refused
        )
        yield from PROCESS_COLLECTOR.collect()


@asynccontextmanager
async def serving(bot: Margrave, host: str, port: int) -> AsyncIterator[None]:
    async def health(request: web.Request) -> web.Response:
        checks = (await Reading.of(bot)).checks()
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    async def metrics(request: web.Request) -> web.Response:
        body = generate_latest(await Reading.of(bot))
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            cause = f"HEALTH_PORT: cannot listen on {host}:{port} ({error.strerror})."
            raise SettingsError(cause) from None
        yield
    finally:
        await runner.cleanup()
