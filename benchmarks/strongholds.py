"""The balance of Strongholds, from simulated games: `python -m benchmarks.strongholds [GAMES]`."""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from statistics import mean, median

from maps import boards
from rulesets.kernel.autoplay import Playout
from rulesets.kernel.board import Board
from rulesets.strongholds import RULESET, building
from rulesets.strongholds.actions import Build, Move, WholeDay
from rulesets.strongholds.catalogue import GARRISON, WORKS
from rulesets.strongholds.homes import HOME_GAP, hinterlands
from rulesets.strongholds.state import Mini
from rulesets.strongholds.world import World, garrison_of, steps_from

BOARDS = 20
Orders = list[Move | Build]
Strategy = Callable[[World, int], Orders]


@cache
def board(seats: int, seed: int) -> Board:
    return boards.build(RULESET.plan(RULESET.options(), seats), seed).board


def start(seats: int, seed: int) -> Playout:
    return Playout(RULESET, board(seats, seed % BOARDS), seats, seed)


@dataclass
class Record:
    """What one game between computers came to."""

    shares: dict[int, float] = field(default_factory=dict)
    conquests: list[int] = field(default_factory=list)
    first_battle: int | None = None
    built: set[str] = field(default_factory=set)
    survivors: int = 0
    homes_apart: bool = True
    by_room: list[int] = field(default_factory=list)
    """The seats, from the home with most land nearest to it to the one with least."""


def shares(playout: Playout) -> dict[int, float]:
    assert playout.game.ledger.result
    winners = playout.game.ledger.result.winners
    return dict.fromkeys(winners, 1 / len(winners))


def watch(seats: int, seed: int) -> Record:
    playout, record = start(seats, seed), Record()
    state, borders = playout.game.state, playout.game.view(None).borders
    before = dict(state.control)
    for outcome in playout.run():
        if outcome.dawned:
            record.conquests.append(sum(before.get(p, s) != s for p, s in state.control.items()))
            before = dict(state.control)
            if state.battlefields:
                record.first_battle = record.first_battle or len(record.conquests)
            record.built |= {w.item for realm in state.realms.values() for w in realm.projects}
    record.shares = shares(playout)
    record.survivors = sum(not realm.out for realm in state.realms.values())
    steps = {home: steps_from([home], borders) for home in state.homes}
    gaps = (steps[one].get(other, HOME_GAP) for one, other in combinations(state.homes, 2))
    room = hinterlands(state.homes, steps)
    record.homes_apart = min(gaps) >= HOME_GAP
    record.by_room = sorted(state.realms, key=lambda seat: -room[state.realms[seat].home])
    return record


def spare(minis: list[Mini]) -> list[Mini]:
    keeper = garrison_of(minis)
    return [mini for mini in minis if mini is not keeper]


def march(origin: str, minis: list[Mini], to: str) -> list[Move]:
    return [Move(origin, tuple(f"#{mini.id}" for mini in minis), to)] if minis else []


def recruits(world: World, seat: int, funds: int) -> list[Build]:
    number = min(100, funds // GARRISON)
    sites = building.sites(world, seat, "mini")[:1] if number else []
    return [Build("mini", site, count=number) for (site,) in sites]


def only_expand(world: World, seat: int) -> Orders:
    """Spread evenly over free land, and never attack."""
    free = [place for place in world.borders if place not in world.state.control]
    open_land = {p: near for p, near in world.borders.items() if p in free or world.holds(seat, p)}
    steps, orders = steps_from(free, open_land), Orders()
    for place, minis in world.forces(seat).items():
        ways = [
            to
            for to in world.borders[place]
            if to in open_land and steps.get(to, 99) < steps.get(place, 0)
        ]
        for index, to in enumerate(ways):
            orders += march(place, spare(minis)[index :: len(ways)], to)
    return [*orders, *recruits(world, seat, world.realm(seat).bank)]


def turtle(world: World, seat: int) -> Orders:
    """Take free land, then dig in along the border and send every recruit to it."""
    orders: Orders = [order for order in only_expand(world, seat) if isinstance(order, Move)]
    moved, funds = (
        {order.origin for order in orders if isinstance(order, Move)},
        world.realm(seat).bank,
    )
    steps = steps_from([p for p, s in world.state.control.items() if s != seat], world.borders)
    for place, minis in world.forces(seat).items():
        if place not in moved and steps.get(place, 0) > 1:
            ways = [to for to in world.borders[place] if steps[to] < steps[place]]
            for index, to in enumerate(ways):
                orders += march(place, spare(minis)[index :: len(ways)], to)
    for (site,) in building.sites(world, seat, "earthworks"):
        if steps.get(site) == 1 and funds >= WORKS["earthworks"].cost:
            orders.append(Build("earthworks", site))
            funds -= WORKS["earthworks"].cost
    return [*orders, *recruits(world, seat, funds)]


def rush(world: World, seat: int) -> Orders:
    """March everything at the enemy's stronghold, and then at whatever is nearest."""
    foreign = [place for place in world.borders if not world.holds(seat, place)]
    keeps = [place for place in foreign if world.has(place, "stronghold")]
    steps, orders = steps_from(keeps or foreign, world.borders), Orders()
    for place, minis in world.forces(seat).items():
        if steps.get(place):
            orders += march(place, spare(minis), min(world.borders[place], key=steps.__getitem__))
    return [*orders, *recruits(world, seat, world.realm(seat).bank)]


def duel(strategy: Strategy | None, seed: int) -> float:
    """A challenger's share of one win against the computer. No strategy means random play."""
    playout, seat = start(2, seed), 1 + seed // BOARDS % 2
    while not playout.game.ledger.result:
        if strategy and seat in playout.game.awaited():
            playout.act(seat, WholeDay(tuple(strategy(playout.game.view(seat), seat))))
        else:
            playout.step(random_seats=[seat])
    return shares(playout).get(seat, 0)


CHALLENGERS = {"random": None, "only expand": only_expand, "turtle": turtle, "rush": rush}


def main(games: int) -> None:
    records = [watch(5, seed) for seed in range(games)]
    wins: Counter[int] = Counter()
    for record in records:
        wins.update(record.shares)
    met = [record.first_battle or len(record.conquests) for record in records]
    early = mean(day <= len(r.conquests) / 3 for day, r in zip(met, records, strict=True))
    late = [sum(r.conquests[len(r.conquests) * 2 // 3 :]) for r in records]
    print(f"{games} games between five computers")
    print("  wins by seat:", *(f"{wins[seat] / games:.0%}" for seat in range(1, 6)))
    by_room = (mean(r.shares.get(r.by_room[rank], 0) for r in records) for rank in range(5))
    print("  wins by home, roomiest first:", *(f"{share:.0%}" for share in by_room))
    print(f"  homes {HOME_GAP} steps apart: {mean(r.homes_apart for r in records):.0%}")
    print(f"  first battle: median day {median(met):.0f}, within the first third {early:.0%}")
    print(f"  land is conquered in the last third: {mean(n > 0 for n in late):.0%}")
    print(f"  ...territories: median {median(late):.0f}")
    print(f"  sides left at the end: mean {mean(r.survivors for r in records):.1f}")
    begun = (f"{item} {mean(item in r.built for r in records):.0%}" for item in list(WORKS)[1:])
    print("  games in which work begins on:", ", ".join(begun))
    print(f"{games} duels with the computer, won by")
    for name, strategy in CHALLENGERS.items():
        print(f"  {name}: {mean(duel(strategy, seed) for seed in range(games)):.0%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
