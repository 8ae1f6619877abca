"""What an order and a close cost, and whether that grows: `python -m benchmarks.storing`."""

import asyncio
import os
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from sqlalchemy import Column, Integer, MetaData, Table, insert, update

from bot.pictures.renderer import Renderer
from bot.scheduling import scheduler
from models import outbox
from models.shards import ALL
from models.tables import games
from rulesets.kernel.refusal import Refusal
from rulesets.planets.model.actions import Defend, Expand
from tests.support.rig import Rig, Venue, rigged

SEATS = range(1, 7)
SAMPLED = 100
BARE = Table("bare", MetaData(), Column("id", Integer, primary_key=True), Column("n", Integer))
ADD_ROW = insert(BARE)


@dataclass
class Installation:
    name: str
    rig: Rig
    venues: list[Venue]
    renderer: Renderer
    wall: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    cpu: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    @contextmanager
    def timing(self, what: str) -> Iterator[None]:
        wall, cpu = time.perf_counter(), time.process_time()
        yield
        self.wall[what].append(time.perf_counter() - wall)
        self.cpu[what].append(time.process_time() - cpu)


@asynccontextmanager
async def installation(size: int, day: int) -> AsyncIterator[Installation]:
    """Six players fill their home planets and then defend, so that the game never ends."""
    with TemporaryDirectory() as folder:
        async with rigged(f"sqlite:///{folder}/storing.db", Path(folder)) as rig:
            first = await rig.game("planets", len(SEATS), length=1000)
            for past in range(1, day):
                for seat in SEATS:
                    with suppress(Refusal):
                        await rig.host.act(first.id, seat, Expand(), f"{past}:{seat}")
                    await rig.host.act(first.id, seat, Defend(), f"{past}:{seat}")
                await rig.force(first)
            venues = await rig.copies(first, size)
            await rig.retire(first)
            async with rig.database.write() as db:
                await db.run_sync(BARE.create)
            yield Installation(f"{size} games, day {day}", rig, venues, Renderer(rig.database))


async def order(site: Installation, venue: Venue, seat: int) -> None:
    with site.timing("bare"):
        async with site.rig.database.write() as db:
            await db.execute(ADD_ROW, {"n": seat})
    with site.timing("order"):
        await site.rig.host.act(venue.id, seat, Defend(), f"now:{seat}")


async def close(site: Installation, venue: Venue) -> None:
    host = site.rig.host
    with site.timing("close"):
        with site.timing("stored close"):
            await host.scheduler.run_due()
        async with host.database.read() as db:
            await outbox.next_sends(db, ALL, 64)
        row = (await host.games.get(venue.id)).row
        await site.renderer.map_of(await host.games.as_of(row, row.revision))


async def main() -> None:
    scheduler.BATCH = 1
    async with AsyncExitStack() as stack:
        sizes = ((100, 30), (100, 300), (1000, 30))
        sites = [await stack.enter_async_context(installation(*size)) for size in sizes]
        for number in range(SAMPLED):
            for seat in SEATS:
                for site in sites:
                    await order(site, site.venues[number], seat)
        for site in sites:
            await site.rig.pass_deadline(site.venues[0])
            # The others stay due, but later, so that the games whose players have rolled go first.
            async with site.rig.database.write() as db:
                others = update(games).where(games.c.id > site.venues[SAMPLED - 1].id)
                await db.execute(others, {"due_at": site.rig.clock()})
        for number in range(SAMPLED):
            for site in sites:
                await close(site, site.venues[number])
        report(sites)


def report(sites: list[Installation]) -> None:
    kinds = ("bare", "order", "stored close", "close")
    for clock in ("cpu", "wall"):
        print(f"{f'median ms, {clock}':<22}", *(f"{kind:>15}" for kind in kinds), "  order / bare")
        base = {kind: median(getattr(sites[0], clock)[kind]) for kind in kinds}
        for site in sites:
            took = {kind: median(getattr(site, clock)[kind]) for kind in kinds}
            cells = (f"{took[k] * 1000:>8.2f} ({took[k] / base[k]:.2f})" for k in kinds)
            print(f"{site.name:<22}", *cells, f"{took['order'] / took['bare']:>14.2f}")
    print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    asyncio.run(main())
