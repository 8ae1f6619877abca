"""What a seeded game between computers comes to, in any ruleset."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import mean
from typing import Any

from rulesets.kernel.engine.game import Game
from rulesets.kernel.prompts import leaders
from rulesets.kernel.ruleset import AnyRuleset
from tests.support.trials import Strategy, share, start

DEALS = ("offered", "agreed", "allied", "ended", "opened", "league.gift")
"""Parts of the kinds of event that are diplomacy."""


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
    leader_won: float
    """The share of the win that went to whoever led after half of the days that were played."""
    deals: Counter[str]
    """How often each of `DEALS` was done."""

    @property
    def met_early(self) -> bool:
        return self.met_on is not None and self.met_on <= self.days / 3

    @property
    def late_conquests(self) -> int:
        return sum(n for day, n in self.conquests.items() if day > self.days * 2 / 3)


def watch(study: Study, seats: int, seed: int, **options: Any) -> Record:
    playout = start(study.ruleset, seats, seed, **options)
    game = playout.game
    day, before = game.summary().day, dict(study.owners(game))
    met_on, conquests = None, dict[int, int]()
    led, deals = dict[int, tuple[int, ...]](), Counter[str]()
    for outcome in playout.run():
        deals.update(e.kind for e in outcome.events if any(part in e.kind for part in DEALS))
        if outcome.dawned or game.ledger.result:
            after = dict(study.owners(game))
            taken = sum(before.get(place, seat) != seat for place, seat in after.items())
            conquests[day] = conquests.get(day, 0) + taken
            if met_on is None and (taken or study.met(game)):
                met_on = day
            summary = game.summary()
            led[day] = leaders(summary.standings)
            day, before = summary.day, after
    assert game.ledger.result
    orders = {"seat": range(1, seats + 1), **study.orders(game)}
    wins = {name: [share(game, seat) for seat in order] for name, order in orders.items()}
    days, by_victory = max(conquests), game.ledger.result.ended_by == "victory"
    half_time = min(day for day in led if day >= days // 2)
    leader_won = mean(share(game, seat) for seat in led[half_time])
    return Record(wins, days, met_on, conquests, by_victory, leader_won, deals)
