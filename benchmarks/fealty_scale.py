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

from msgspec.structs import replace

from bot.gallery import Gallery
from bot.referee import Referee
from maps import render
from maps.generators import endless
from models import store
from models.upgrade import upgrade
from rulesets.fealty import RULESET, chain, hexes, land
from rulesets.fealty.actions import AnnexTiles
from rulesets.fealty.alignments import PRIMARIES
from rulesets.fealty.state import Empire, State, Vault
from rulesets.kernel import text
from rulesets.kernel.autoplay import EPOCH, Playout, choose
from rulesets.kernel.board import Board
from rulesets.kernel.context import Context
from rulesets.kernel.dice import Dice
from rulesets.kernel.forms import Done
from rulesets.kernel.menus import Reader
from tests.support.table import Host

COLUMNS, ROWS = 5, 10
REALM = 10
LIMIT = 15
RUNS = 3
ROSTER = {seat: text.Empire(f"Empire {seat}", f"E{seat}", seat) for seat in range(1, 201)}


def crowded(players: int, apart: int = 0) -> State:
    """Holdings side by side, in chains of ten. Half of them may lie `apart` hexes away."""
    state, abreast = State(), round((2 * players) ** 0.5)
    table = Playout(RULESET, Board({}), 2, 0).game.table
    ctx = Context(table, EPOCH, Dice(b"", "", "", {}), b"scale")
    state.world.day = 15
    for seat in range(1, players + 1):
        down, across = divmod(seat - 1, abreast)
        left = across * COLUMNS + apart * (2 * down * abreast >= players)
        state.world.empires[seat] = Empire(1, colour=PRIMARIES[(across + down) % 3], factories=2)
        state.vaults[seat] = Vault(gold=1000, armies=150)
        for number in range(COLUMNS * ROWS):
            tile = hexes.name(left + number % COLUMNS, down * ROWS + number // COLUMNS)
            land.transfer(state, tile, seat, ctx)
            state.world.tiles[tile].town = number == 22
    for colour in PRIMARIES:
        seats = [seat for seat, one in state.world.empires.items() if one.colour == colour]
        for number, seat in enumerate(seats):
            if rank := number % REALM:
                chain.bind(state.world, seat, seats[number - rank + (rank - 1) // 2])
    return state


def ready(players: int, apart: int = 0) -> Playout:
    """A game in which every player has given a round's orders."""
    playout = Playout(RULESET, Board({}), players, 1)
    playout.game.state = crowded(players, apart)
    playout.act(1, Done())
    while awaited := playout.game.awaited():
        playout.act(awaited[0], choose(playout.game, awaited[0]))
    return playout


async def install(referee: Referee, game_id: int, playout: Playout) -> None:
    """Put a world in the place of a new game's, with a person and a long name on every seat."""
    async with referee.sit(game_id) as sitting:
        game, seats = sitting.campaign.started(), sitting.campaign.seats
        game.state, game.ledger.seats = playout.game.state, playout.game.ledger.seats
        game.ledger.timers = {f"close:{game.state.world.day}": game.ledger.timers["close:1"]}
        others = [
            replace(seats[0], user_id=10**18 + n, name=f"{'_W' * 14} {n}", tag=f"{n:03}")
            for n in range(len(seats) + 1, game.ledger.seats + 1)
        ]
        await sitting.reseat([*seats, *others])
        await store.change_game(sitting.db, sitting.campaign.row, document=game.dump().decode())


async def _whole_close(playout: Playout) -> tuple[float, float]:
    """A close as the scheduler makes it, in a SQLite file: until it is stored, and until drawn."""
    with TemporaryDirectory() as folder:
        host = Host(f"sqlite:///{folder}/scale.db")
        await upgrade(host.database)
        game_id, gallery = await host.begin("fealty"), Gallery(host.database)
        await gallery.map_of(await host.referee.get(game_id))
        await install(host.referee, game_id, playout)
        host.clock.now = await host.deadline(game_id)
        gc.collect()
        began = process_time()
        await host.catch_up()
        stored = process_time()
        row = (await host.referee.get(game_id)).row
        await gallery.map_of(dawn := await host.referee.dawn_of(row, row.revision))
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
