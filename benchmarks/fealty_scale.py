"""How Fealty's cost grows with its world: `python -m benchmarks.fealty_scale`.

Both worlds are crowded and at war, with 50 tiles and a full round of the computer's orders for each
player. Times are CPU time, the least of several runs. Exits 1 if a target is missed.
"""

import asyncio
import gc
import sys
from collections.abc import Callable
from copy import copy
from functools import partial
from tempfile import TemporaryDirectory
from time import process_time

from bot.pictures.renderer import Renderer
from maps import render
from maps.generators import endless
from models.upgrade import upgrade
from rulesets.fealty import RULESET
from rulesets.fealty.model.actions import AnnexTiles
from rulesets.kernel import text
from rulesets.kernel.engine.autoplay import Playout
from rulesets.kernel.engine.menus import Reader
from tests.support.games.crowds import install, ready
from tests.support.table import Host

LIMIT = 15
RUNS = 3
ROSTER = {seat: text.Empire(f"Empire {seat}", f"E{seat}", seat) for seat in range(1, 201)}


async def _whole_close(playout: Playout) -> tuple[float, float]:
    """A close as the scheduler makes it, in a SQLite file: until it is stored, and until drawn."""
    with TemporaryDirectory() as folder:
        host = Host(f"sqlite:///{folder}/scale.db")
        await upgrade(host.database)
        game_id, renderer = await host.begin("fealty"), Renderer(host.database)
        await renderer.map_of(await host.games.get(game_id))
        await install(host.referee, game_id, playout)
        host.clock.now = await host.deadline(game_id)
        gc.collect()
        began = process_time()
        await host.catch_up()
        stored = process_time()
        row = (await host.games.get(game_id)).row
        await renderer.map_of(dawn := await host.games.as_of(row, row.revision))
        drawn = process_time()
        await host.database.close()
    assert dawn.started().summary().day == playout.game.summary().day + 1
    return 1000 * (stored - began), 1000 * (drawn - began)


def _close(playout: Playout) -> Callable[[], object]:
    twin = copy(playout)
    twin.game = playout.game.copy()
    return twin.wait


def _tasks(playout: Playout) -> dict[str, Callable[[], Callable[[], object]]]:
    """Each prepares something to be timed."""
    game, bake = playout.game, render.bake(endless.generate(0))

    def panel() -> object:
        view = game.view(2)
        return RULESET.summary(view), RULESET.briefing(view), RULESET.prompts(view)

    def typed() -> object:
        return Reader(game, 2, ROSTER).read(AnnexTiles, {"tiles": "b1"})

    def picture(around: str | None) -> object:
        return render.draw(RULESET.scene(game.view(None)), bake, ROSTER, around)

    return {
        "close": partial(_close, playout),
        "store and load": lambda: game.copy,
        "panel": lambda: panel,
        "read a tile's name": lambda: typed,
        "map": lambda: partial(picture, None),
        "close-up": lambda: partial(picture, "B1"),
    }


def _milliseconds(prepare: Callable[[], Callable[[], object]]) -> float:
    work = prepare()
    gc.collect()
    began = process_time()
    work()
    return 1000 * (process_time() - began)


def _within_limit(name: str, runs: list[list[float]]) -> bool:
    small, large, far = (min(column) for column in zip(*runs, strict=True))
    print(f"{name:20}{small:12.1f}{large:8.1f}{large / small:8.1f}{far:16.1f}")
    return max(large, far) <= LIMIT * small


def main() -> bool:
    playouts = (ready(20), ready(200), ready(200, apart=1_000_000))
    worlds = [_tasks(playout) for playout in playouts]
    print(f"{'ms':20}{'20 players':>12}{'200':>8}{'ratio':>8}{'200, far apart':>16}")
    # The worlds take turns, so that a busy moment slows them all alike.
    wholes = [[asyncio.run(_whole_close(one)) for one in playouts] for _ in range(RUNS)]
    met = {
        name: _within_limit(name, [[times[part] for times in run] for run in wholes])
        for part, name in enumerate(("stored close", "with its map"))
    }
    for name in worlds[0]:
        runs = [[_milliseconds(tasks[name]) for tasks in worlds] for _ in range(RUNS)]
        met[name] = _within_limit(name, runs)
    return met["close"] and met["stored close"] and met["with its map"]


if __name__ == "__main__":
    sys.exit(not main())
