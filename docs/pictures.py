"""Draws the README's pictures from simulated games: `python -m docs.pictures`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.offline.simulation import Simulation
from rulesets.kernel.engine.discovery import ruleset_named

FOLDER = Path(__file__).with_name("pictures")
SHOWN = {
    "planets": (5, 1, 18),
    "deluxe": (5, 1, 7),
    "league": (5, 1, 9),
    "strongholds": (5, 1, 14),
    "fealty": (12, 1, 16),
}
"""Each game's players, seed and day."""


def draw(game: str, players: int, seed: int, day: int) -> None:
    simulation = Simulation(ruleset_named(game), players, {"length": day + 2})
    with TemporaryDirectory() as scratch:
        asyncio.run(simulation.record(seed, Path(scratch)))
        (FOLDER / f"{game}.png").write_bytes((Path(scratch) / f"day-{day:03}.png").read_bytes())


if __name__ == "__main__":
    for name, moment in SHOWN.items():
        draw(name, *moment)
