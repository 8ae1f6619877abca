"""Seeded games in memory, for any ruleset."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from bot.offline.simulation import Simulation
from maps import boards
from rulesets.kernel.board import Board
from rulesets.kernel.context import Level
from rulesets.kernel.engine.autoplay import Playout
from rulesets.kernel.engine.game import Game
from rulesets.kernel.forms import Action
from rulesets.kernel.ruleset import AnyRuleset

BOARDS = 40
"""Generating a board can cost more than a game on it, so the seeds share this many."""
SERIES = 1000
"""Each run of this many seeds has boards of its own, so that one can check another's tuning."""

Strategy = Callable[[Any, int], Action | None]
"""A seat's next action, given its view. None leaves this one move to the computer."""


@cache
def _board(ruleset: AnyRuleset, seats: int, seed: int, options: tuple[Any, ...]) -> Board:
    return boards.build(ruleset.plan(ruleset.options.settle(dict(options)), seats), seed).board


def start(
    ruleset: AnyRuleset,
    seats: int,
    seed: int,
    levels: Mapping[int, Level] | None = None,
    **options: Any,
) -> Playout:
    board = _board(ruleset, seats, seed - seed % SERIES + seed % BOARDS, tuple(options.items()))
    settled = Simulation(ruleset, seats, options).options
    return Playout(ruleset, board, seats, seed, settled, levels=levels)


def share(game: Game, seat: int) -> float:
    """Joint winners split one win."""
    assert game.ledger.result
    winners = game.ledger.result.winners
    return 1 / len(winners) if seat in winners else 0


def duel(
    ruleset: AnyRuleset,
    strategy: Strategy | Level | None,
    seed: int,
    against: Level = "normal",
    **options: Any,
) -> float:
    """A challenger's share of one win against the computer. No strategy means random play."""
    # Each board is played from both sides.
    seat = 1 + (seed + seed // BOARDS) % 2
    levels = {3 - seat: against, seat: strategy if isinstance(strategy, str) else "normal"}
    playout = start(ruleset, 2, seed, levels, **options)
    game = playout.game
    while not game.ledger.result:
        mine = game.awaited()[:1] == [seat]
        if callable(strategy) and mine and (action := strategy(game.view(seat), seat)):
            playout.act(seat, action)
        else:
            playout.step(random_seats=[] if strategy else [seat])
    return share(game, seat)
