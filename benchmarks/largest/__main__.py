"""Each game at its largest, beside a small one: `python -m benchmarks.largest` (Linux only).

Exits 1 if a bound is missed.
"""

import argparse
import asyncio
import os
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.largest import rounds, steps
from benchmarks.largest.recording import CACHE, DAYS, EARLY_DAY, Size

PARTS = ("help", "rounds", "costs", "neighbour")
MARGRAVE = "from bot.cli import main; main()"
missed: list[str] = []


def hold(what: str, figure: float, bound: float, detail: str = "") -> None:
    print(f"{'held  ' if figure <= bound else 'MISSED'} {what:<44}{figure:7.2f} ({bound}) {detail}")
    sys.stdout.flush()
    missed.extend([what] * (not figure <= bound))


def ratio(what: str, seconds: float, against: float, bound: float) -> None:
    hold(what, seconds / against, bound, f"{1000 * seconds:,.0f} ms / {1000 * against:,.0f} ms")


def cpu_of(*command: str) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, "-c", *command], check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def starting() -> None:
    ours, theirs = (MARGRAVE, "--help"), "import discord, sqlalchemy"
    times = [(cpu_of(*ours), cpu_of(theirs)) for _ in range(5)]
    ratio("--help / importing discord and SQLAlchemy", *np.median(times, axis=0), 0.5)


async def late_and_early(size: Size, folder: Path) -> None:
    last = DAYS[size.game]
    ratio(f"order on day {last} / day {EARLY_DAY}", *await rounds.orders(size, folder), 1.5)
    for day in (EARLY_DAY, last) if size.game == "fealty" else ():
        times = await rounds.computers(size, folder, early=day == EARLY_DAY)
        ratio(f"computers' round {day} / their rules alone", *times, 1.5)


async def costs(size: Size) -> None:
    found = []
    for each in (size, size._replace(tenth=True)):
        with TemporaryDirectory() as folder:
            found.append(await steps.measure(each, Path(folder), None))
    large, tenth = found
    for step, seconds in large.cpu.items():
        ratio(f"{step} / at a tenth", seconds, tenth.cpu[step], 15)
    hold("memory / at a tenth", large.megabytes / tenth.megabytes, 15)
    hold("peak memory, MB", large.megabytes, 600)
    exported = sum(map(len, large.files.values())) / 1e6
    stored = size.file(".db").stat().st_size / 1e6
    hold("exit status of margrave verify", verified(large.files), 0)
    print(f"       stored in {stored:.0f} MB, exported in {len(large.files)}: {exported:.1f} MB")


def verified(files: dict[str, bytes]) -> int:
    with TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        command = [sys.executable, "-c", MARGRAVE, "verify", *Path(folder).iterdir()]
        return subprocess.run(command, stdout=subprocess.DEVNULL).returncode


async def neighbour(size: Size, folder: Path, seconds: float) -> None:
    figures = await steps.measure(size, folder, seconds)
    for kind in steps.RATES:
        waits = {step: own for (of, step), own in figures.waits.items() if of == kind}
        del waits["warming up"]
        idle = waits.pop(steps.IDLE)
        for step, own in waits.items():
            ratio(f"small {kind} beside {step} / idle, p99 of {len(own)}", rare(own), rare(idle), 5)
    hold("peak memory with both, MB", figures.megabytes, 600)


def rare(waits: list[float]) -> float:
    return float(np.percentile(waits, 99))


async def main(games: list[str], parts: list[str], seconds: float) -> None:
    if "help" in parts:
        starting()
    for size in map(Size, games):
        print(f"\n{size.ruleset.title}, {size.seats} seats, day {DAYS[size.game]}")
        with TemporaryDirectory() as one, TemporaryDirectory() as other:
            if "rounds" in parts and DAYS[size.game] > EARLY_DAY:
                await late_and_early(size, Path(one))
            if "costs" in parts:
                await costs(size)
            if "neighbour" in parts:
                await neighbour(size, Path(other), seconds)
    print(f"\nLoad average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    epilog = f"The recorded games are in {CACHE}. Delete them after a change of rules."
    parser = argparse.ArgumentParser(description=__doc__, epilog=epilog)
    parser.add_argument("--games", nargs="+", choices=DAYS, default=list(DAYS))
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--seconds", type=float, default=6, help="beside each step, at least")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.games, arguments.parts, arguments.seconds))
    sys.exit(bool(missed))
