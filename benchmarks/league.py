"""The balance of League, from simulated games: `python -m benchmarks.league [GAMES]`."""

import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from statistics import mean, median

from maps import boards
from rulesets.kernel.autoplay import Playout
from rulesets.kernel.board import Board
from rulesets.kernel.forms import Action, Done
from rulesets.kernel.refusal import Refusal
from rulesets.league import RULESET, attacks, forecast, points, reach
from rulesets.league.actions import Attack
from rulesets.league.world import World

BOARDS = 40
Strategy = Callable[[World, int], list[Attack]]
"""The attacks that it would like to make, best first."""


@cache
def board(seats: int, seed: int) -> Board:
    return boards.build(RULESET.plan(RULESET.options(), seats), seed).board


def start(seats: int, seed: int) -> Playout:
    return Playout(RULESET, board(seats, seed % BOARDS), seats, seed)


def shares(playout: Playout) -> dict[int, float]:
    assert playout.game.ledger.result
    winners = playout.game.ledger.result.winners
    return dict.fromkeys(winners, 1 / len(winners))


@dataclass
class Record:
    """What one game between computers came to."""

    by_seat: dict[int, float]
    by_pick: dict[int, float]
    conquests: list[int]
    """For each day, the territories that one empire took from another."""
    largest: int
    vassals: int
    by_victory: bool


def watch(seats: int, seed: int) -> Record:
    playout, conquests = start(seats, seed), []
    state = playout.game.state
    for outcome in playout.run():
        if outcome.dawned:
            conquests.append(sum(bool(each.taker and each.loser) for each in state.captures))
    won = shares(playout)
    return Record(
        won,
        {state.draft_order.index(seat) + 1: share for seat, share in won.items()},
        conquests[1:],
        max(Counter(state.owners.values()).values()),
        sum(realm.lord is not None for realm in state.realms.values()),
        playout.game.ledger.result.ended_by == "victory",
    )


def only_expand(world: World, seat: int) -> list[Attack]:
    """Take free land, with as few armies as will do."""
    camps = forecast.forecast(world, seat).purse.camps
    free = [place for place in reach.targets(world, seat) if world.owner(place) is None]
    free.sort(key=lambda place: not any(world.covers(camp.place, place) for camp in camps))
    return [Attack(place) for place in free]


def turtle(world: World, seat: int) -> list[Attack]:
    """One army for free land, and all the rest kept for defence."""
    camps = forecast.forecast(world, seat).purse.camps
    wanted = only_expand(world, seat)
    return [a for a in wanted if not camps or world.covers(camps[0].place, a.target)]


def rush(world: World, seat: int) -> list[Attack]:
    """Make straight for the enemy's capital, with everything."""
    (rival,) = set(world.state.realms) - {seat}
    steps, size = world.board.steps_from([world.capital(rival)]), points.pool(world, seat) // 100
    return [
        Attack(place, army=f"elite {100 * size}") if world.owner(place) else Attack(place)
        for place in sorted(reach.targets(world, seat), key=steps.__getitem__)
    ]


def follow(strategy: Strategy, world: World, seat: int) -> Action:
    """The first new attack that would go ahead. The computer drafts for every strategy."""
    if world.state.phase == "orders":
        planned = forecast.forecast(world, seat).marches
        for attack in strategy(world, seat):
            with suppress(Refusal):
                sorties = attacks.ranked_with(world, seat, attack)
                if len(forecast.forecast(world, seat, sorties).marches) > len(planned):
                    return attack
    return Done()


def duel(strategy: Strategy | None, seed: int) -> float:
    """A challenger's share of one win against the computer. No strategy means random play."""
    playout, seat = start(2, seed), 1 + seed % 2
    while not playout.game.ledger.result:
        if strategy and seat in playout.game.awaited():
            playout.act(seat, follow(strategy, playout.game.view(seat), seat))
        else:
            playout.step(random_seats=[seat])
    return shares(playout).get(seat, 0)


def _spread(wins: list[dict[int, float]]) -> str:
    return " ".join(f"{mean(each.get(n, 0) for each in wins):.0%}" for n in range(1, 6))


def five_players(games: int) -> None:
    records = [watch(5, seed) for seed in range(games)]
    thirds = [
        (r.conquests[: len(r.conquests) // 3], r.conquests[len(r.conquests) * 2 // 3 :])
        for r in records
    ]
    print(f"{games} games between five computers")
    print("  wins by seat:", _spread([record.by_seat for record in records]))
    print("  wins by draft position:", _spread([record.by_pick for record in records]))
    print(f"  land is conquered in the first third: {mean(any(early) for early, _ in thirds):.0%}")
    print(f"  ...in the last third: {mean(any(late) for _, late in thirds):.0%}")
    print(f"  ...territories: median {median(sum(late) for _, late in thirds):.0f}")
    print(f"  ended with one free empire: {mean(r.by_victory for r in records):.0%}")
    print(f"  days: median {median(len(r.conquests) for r in records):.0f}")
    print(f"  vassals at the end: mean {mean(r.vassals for r in records):.1f}")
    print(f"  the largest empire: median {median(r.largest for r in records):.0f} of 60")


def duels(games: int) -> None:
    print(f"{games} duels with the computer, won by")
    challengers = {"random": None, "only expand": only_expand, "turtle": turtle, "rush": rush}
    for name, strategy in challengers.items():
        print(f"  {name}: {mean(duel(strategy, seed) for seed in range(games)):.0%}")


if __name__ == "__main__":
    for measure in (five_players, duels):
        measure(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
