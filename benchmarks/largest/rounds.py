"""The referee alone, in CPU time: a round of computers, and an order early and late in a game."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import process_time

import numpy as np

from benchmarks.largest.recording import Size, copy_of
from bot import slow_lane
from bot.referee.referee import Order
from models import store
from models.upgrade import upgrade
from rulesets.fealty.model import hexes
from rulesets.kernel.engine import autoplay, moves
from rulesets.kernel.engine.controls import Fire
from rulesets.kernel.engine.game import Game
from rulesets.kernel.forms import CLOCK
from tests.support.table import Host

GAME = 1
ROUNDS = 5
REPEATS = 3
ORDERS = 20


@contextmanager
def timed(times: list[float]) -> Iterator[None]:
    gc.collect()
    began = process_time()
    yield
    times.append(process_time() - began)


async def opened(size: Size, folder: Path, *, early: bool) -> Host:
    host = Host(await copy_of(size, folder, early=early))
    await upgrade(host.database)
    host.clock.now = (await host.games.get(GAME)).row.due_at
    slow_lane.calm_collector()  # As `margrave run` does.
    return host


def _rules_alone(game: Game, host: Host) -> None:
    """With the dice and triggers that the stored round will have, so that it is the same round."""
    ledger = game.ledger
    period, seed = ledger.period, autoplay.derived_seed(host.seed, f"period {ledger.period}")
    while ledger.period == period:
        seat = next(iter(game.awaited()), CLOCK)
        action = autoplay.choose(game, seat) if seat else Fire(game.deadlines()[0].key)
        trigger = f"{'computer' if seat else 'clock'}:{ledger.moves}"
        moves.play(game, moves.Move(seat, action, host.clock.now, trigger), seed)


async def computers(size: Size, folder: Path, *, early: bool) -> tuple[float, float]:
    """Every computer's orders and the close: stored by the scheduler, and by the rules alone.

    A core's speed drifts with its neighbour's load, so each round counts at its quickest.
    """
    times = [await _rounds(size, folder, early) for _ in range(REPEATS)]
    stored, alone = np.min(times, axis=0).mean(axis=1)
    return stored, alone


async def _rounds(size: Size, folder: Path, early: bool) -> tuple[list[float], list[float]]:
    host, stored, alone = await opened(size, folder, early=early), [], []
    game = await host.game(GAME)
    hexes._rim.cache_clear()
    for _ in range(ROUNDS):
        with timed(alone):
            _rules_alone(game, host)
    gc.freeze()
    hexes._rim.cache_clear()  # Or the same borders would be known already.
    for _ in range(ROUNDS):
        with timed(stored):
            await host.catch_up()
            host.clock.now = await host.scheduler.run_due()
            await host.scheduler.run_due()
    assert (await host.game(GAME)).state == game.state
    await host.database.close()
    return stored, alone


async def orders(size: Size, folder: Path) -> tuple[float, float]:
    """The same orders in the same world: after the whole journal, and after its first days."""
    late, early = [await opened(size, folder, early=early) for early in (False, True)]
    world = await late.games.get(GAME)
    async with early.referee.transaction(GAME) as transaction:
        await store.change_game(transaction.db, transaction.campaign.row, packed=world.row.packed)
        await store.add_period(transaction.db, GAME, world.game.ledger.period, bytes(32))
    times = {late: [], early: []}
    for number in range(ORDERS):
        for host, own in times.items():
            game = await host.game(GAME)
            seat = game.awaited()[0]
            order = Order(seat, autoplay.choose(game, seat))
            with timed(own):
                await host.referee.act(GAME, f"order {number}", lambda _, order=order: order)
    for host in times:
        await host.database.close()
    return median(times[late]), median(times[early])
