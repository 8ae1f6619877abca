"""Seeded games in memory, for any ruleset: crowds of computers, and duels with one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from bot.simulation import Simulation
from maps import boards
from rulesets.kernel.autoplay import Playout
from rulesets.kernel.board import Board
from rulesets.kernel.forms import Action
from rulesets.kernel.game import Game
from rulesets.kernel.ruleset import AnyRuleset

BOARDS = 40
"""Generating a board can cost more than a game on it, so the seeds share this many."""
Strategy = Callable[[Any, int], Action | None]
"""A seat's next action, given its view. None leaves this one move to the computer."""


@dataclass(frozen=True, kw_only=True)
class Study:
    """What `benchmarks/strategies/GAME.py` offers as `STUDY`."""

    ruleset: AnyRuleset
    strategies: Mapping[str, Strategy]
    """Under the names `rush`, `turtle` and `expand`."""
    owners: Callable[[Game], Mapping[Any, int]]
    """The seat that holds each claimed place."""
    met: Callable[[Game], bool]
    """Whether any two rivals touch, or have fought."""
    orders: Callable[[Game], Mapping[str, Sequence[int]]] = lambda game: {}
    """The seats by `draft` position or `turn` order, where a finished game had such a thing."""


@dataclass
class Record:
    """What one game between computers came to."""

    wins: dict[str, list[float]]
    """Each position's share of the win: by `seat`, and by the study's other orders."""
    days: int
    met_on: int | None
    conquests: dict[int, int]
    """For each day, the places that passed from one empire to another."""
    by_victory: bool

    @property
    def met_early(self) -> bool:
        return self.met_on is not None and self.met_on <= self.days / 3

    @property
    def late_conquests(self) -> int:
        return sum(n for day, n in self.conquests.items() if day > self.days * 2 / 3)


@cache
def _board(ruleset: AnyRuleset, seats: int, seed: int, options: tuple[Any, ...]) -> Board:
    return boards.build(ruleset.plan(ruleset.options.settle(dict(options)), seats), seed).board


def start(ruleset: AnyRuleset, seats: int, seed: int, **options: Any) -> Playout:
    board = _board(ruleset, seats, seed % BOARDS, tuple(options.items()))
    return Playout(ruleset, board, seats, seed, Simulation(ruleset, seats, options).options)


def share(game: Game, seat: int) -> float:
    """Joint winners split one win."""
    assert game.ledger.result
    winners = game.ledger.result.winners
    return 1 / len(winners) if seat in winners else 0


def watch(study: Study, seats: int, seed: int, **options: Any) -> Record:
    playout = start(study.ruleset, seats, seed, **options)
    game = playout.game
    day, before = game.summary().day, dict(study.owners(game))
    met_on, conquests = None, dict[int, int]()
    for outcome in playout.run():
        if outcome.dawned or game.ledger.result:
            after = dict(study.owners(game))
            taken = sum(before.get(place, seat) != seat for place, seat in after.items())
            conquests[day] = conquests.get(day, 0) + taken
            if met_on is None and (taken or study.met(game)):
                met_on = day
            day, before = game.summary().day, after
    assert game.ledger.result
    orders = {"seat": range(1, seats + 1), **study.orders(game)}
    wins = {name: [share(game, seat) for seat in order] for name, order in orders.items()}
    return Record(wins, max(conquests), met_on, conquests, game.ledger.result.ended_by == "victory")


def duel(ruleset: AnyRuleset, strategy: Strategy | None, seed: int, **options: Any) -> float:
    """A challenger's share of one win against the computer. No strategy means random play."""
    # Each board is played from both sides.
    playout, seat = start(ruleset, 2, seed, **options), 1 + (seed + seed // BOARDS) % 2
    game = playout.game
    while not game.ledger.result:
        mine = strategy and game.awaited()[:1] == [seat]
        if strategy and mine and (action := strategy(game.view(seat), seat)):
            playout.act(seat, action)
        else:
            playout.step(random_seats=[] if strategy else [seat])
    return share(game, seat)
