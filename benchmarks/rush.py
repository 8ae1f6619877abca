"""A thousand games fall due at once in a real `margrave run`: `python -m benchmarks.rush`."""

import argparse
import asyncio
import os
import random
import re
import time
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sqlalchemy import func, insert, select, text, update

from bot.pictures.renderer import Renderer
from models.documents.packing import pack
from models.tables import boards, games
from rulesets.kernel.engine import autoplay
from tests.support.process import Process, until
from tests.support.rig import Rig, Venue, rigged

ORIGINALS, DAY, PLAYERS = 5, 15, 6
COMMANDS = {"status": 45, "roll defend": 35, "orders": 18, "map": 2}
FAILURES = ("went wrong", "may not have been saved", "nothing was done")
LONGEST_SECONDS = 3600


async def original(rig: Rig, seed: int) -> Venue:
    """A game in its middle, in which everybody has rolled today, and whose board is baked."""
    host = rig.host
    host.seed = seed
    venue = await rig.game("planets", PLAYERS)
    for day in range(1, DAY + 1):
        while awaited := (game := await host.game(venue.id)).awaited():
            await host.act(
                venue.id, awaited[0], autoplay.choose(game, awaited[0]), game.ledger.moves
            )
        if day < DAY:
            await rig.force(venue)
    await Renderer(rig.database).map_of(await host.games.get(venue.id))
    await rig.retire(venue)
    return venue


async def crowd(rig: Rig, originals: list[Venue], size: int, hours: int) -> list[Venue]:
    """Copies, each with its board stored under a name of its own so that no cache can help."""
    venues = []
    for venue in originals:
        async with rig.database.read() as db:
            query = select(boards).join(games).where(games.c.id == venue.id)
            board = dict((await db.execute(query)).mappings().one())
        for number, copy in enumerate(await rig.copies(venue, size // len(originals))):
            digest = f"{venue.id}-{number}"
            async with rig.host.referee.transaction(copy.id) as transaction:
                db, game = transaction.db, transaction.campaign.started()
                if not await db.scalar(select(boards.c.digest).where(boards.c.digest == digest)):
                    await db.execute(insert(boards), board | {"digest": digest})
                (timer,) = game.ledger.timers.values()
                timer.due = rig.clock() + timedelta(hours=hours)
                values = {"board": digest, "due_at": timer.due, "packed": pack(game.dump())}
                await db.execute(update(games).where(games.c.id == copy.id), values)
            venues.append(copy)
    return venues


def cpu_seconds(process: Process) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process: Process) -> float:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


async def rush(rig: Rig, venues: list[Venue]) -> float:
    """Let the last deadline pass, and wait until every dispatch has come, with its picture."""
    await rig.pass_deadline(venues[-1])
    began = time.perf_counter()
    await until(
        lambda: all(DAY + 1 in rig.days_posted(v) for v in reversed(venues)), LONGEST_SECONDS
    )
    took = time.perf_counter() - began
    for venue in venues:
        assert rig.days_posted(venue) == [DAY + 1]
        assert sum(message["files"] for message in rig.stub.messages[venue.channel]) == 1
    return took


async def quiet_rush(rig: Rig, process: Process, venues: list[Venue]) -> None:
    """All the CPU that the bot uses, against that of encoding the very same pictures."""
    cpu, encoding = cpu_seconds(process), process.encoding.value
    took = await rush(rig, venues)
    cpu, encoding = cpu_seconds(process) - cpu, process.encoding.value - encoding
    close, floor = (1000 * seconds / len(venues) for seconds in (cpu, encoding))
    print(f"{len(venues)} games closed and posted in {took:.0f} s, on {cpu / took:.2f} cores")
    print(f"  a whole close {close:.0f} ms of CPU; encoding alone {floor:.0f} ms")
    print(f"  ratio {close / floor:.2f} (at most 2.5)", flush=True)


async def busy_rush(rig: Rig, process: Process, venues: list[Venue], rate: float) -> None:
    """Commands arrive on a timetable, whether or not earlier ones have been answered."""
    rng, rushing, sent = random.Random(1), asyncio.create_task(rush(rig, venues)), []
    cpu, next_at = cpu_seconds(process), time.perf_counter()
    while not rushing.done():
        (name,) = rng.choices(list(COMMANDS), list(COMMANDS.values()))
        sent.append(await rig.send(rng.choice(venues), rng.randint(1, PLAYERS), name))
        sent[-1].sent = next_at
        next_at += rng.expovariate(rate)
        await asyncio.sleep(max(0, next_at - time.perf_counter()))
    cores = (cpu_seconds(process) - cpu) / rushing.result()
    replies = await asyncio.wait_for(asyncio.gather(*(c.reply for c in sent)), LONGEST_SECONDS)
    assert not [reply for reply in replies if any(words in reply for words in FAILURES)]
    print(f"{len(venues)} more in {rushing.result():.0f} s, on {cores:.2f} cores")
    print(f"  amid {len(sent)} commands, {rate:g} a second")
    for what in ("acknowledged", "answered"):
        waits = [getattr(command, what) - command.sent for command in sent]
        median, rare, worst = np.percentile(waits, [50, 99.9, 100], method="higher")
        print(
            f"  {what}: median {median:.3f} s, 99.9th percentile {rare:.2f} s, worst {worst:.2f} s"
        )


async def sizes(rig: Rig, venues: list[Venue]) -> None:
    async with rig.database.read() as db:
        bakes = list(await db.scalars(select(func.length(boards.c.bake))))
        size = await db.scalar(text("SELECT * FROM pragma_page_count"))
        size *= await db.scalar(text("SELECT * FROM pragma_page_size"))
    daily = (size - sum(bakes)) / len(venues) / DAY
    print(f"A game stores a bake of {np.mean(bakes) / 1e3:.0f} kB, and {daily / 1e3:.0f} kB a day")
    print(f"A dispatch is {rig.stub.uploaded / len(venues) / 1e3:.0f} kB")


async def main(size: int, rate: float) -> None:
    with TemporaryDirectory() as folder:
        async with rigged(f"sqlite:///{folder}/rush.db", Path(folder)) as rig:
            originals = [await original(rig, seed) for seed in range(ORIGINALS)]
            quiet, busy = [await crowd(rig, originals, size, hours) for hours in (1, 3)]
            # Six users stand for all the players, so their limit is lifted.
            process = await rig.run({"COMMANDS_PER_MINUTE": "100000"}, polling=None)
            await until(lambda: process.entered["ready"].value, LONGEST_SECONDS)
            await quiet_rush(rig, process, quiet)
            await busy_rush(rig, process, busy, rate)
            print(f"Peak memory {peak_megabytes(process):.0f} MB (under 600)")
            print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
            assert await process.end() == 0 and "ERROR" not in process.log
            await sizes(rig, quiet + busy)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--rate", type=float, default=15, help="commands a second")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.games, arguments.rate))
