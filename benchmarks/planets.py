"""The balance of Planets, from simulated games: `python -m benchmarks.planets [GAMES]`."""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from statistics import mean, median

from maps import boards
from rulesets.kernel.autoplay import Playout
from rulesets.kernel.board import Board
from rulesets.kernel.forms import Action
from rulesets.planets import RULESET, building, fleets, reach
from rulesets.planets.actions import Attack, Build, Defend, Expand, Invade
from rulesets.planets.galaxy import Galaxy

BOARDS = 20
Strategy = Callable[[Galaxy, int], Action]


@cache
def board(seats: int, seed: int) -> Board:
    return boards.build(RULESET.plan(RULESET.options(), seats), seed).board


def start(seats: int, seed: int) -> Playout:
    return Playout(RULESET, board(seats, seed % BOARDS), seats, seed)


@dataclass
class Record:
    """What one game between computers came to."""

    shares: dict[int, float]
    days: int
    first_meeting: int | None = None
    landed: bool = False
    conquests_late: int = 0
    survivors: int = 0


def shares(playout: Playout) -> dict[int, float]:
    assert playout.game.ledger.result
    winners = playout.game.ledger.result.winners
    return dict.fromkeys(winners, 1 / len(winners))


def watch(seats: int, seed: int) -> Record:
    playout, conquests = start(seats, seed), []
    record = Record({}, 0)
    for outcome in playout.run():
        if outcome.dawned:
            galaxy = playout.game.view(None)
            living = galaxy.living()
            conquests.append(sum(capture.loser is not None for capture in galaxy.state.captures))
            if any(len(galaxy.holders(planet)) > 1 for planet in galaxy.planets):
                record.first_meeting = record.first_meeting or len(conquests)
            homes = {galaxy.home(seat): seat for seat in galaxy.state.realms}
            record.landed |= any(
                homes.get(planet, seat) != seat
                for seat in living
                for planet in galaxy.footholds(seat)
            )
    record.shares, record.days, record.survivors = shares(playout), len(conquests), len(living)
    record.conquests_late = sum(conquests[record.days * 2 // 3 :])
    return record


def only_expand(galaxy: Galaxy, seat: int) -> Action:
    """Take free land wherever there is any, and never attack."""
    if reach.has_room(galaxy, seat):
        return Expand()
    if not building.obstacle(galaxy, seat, Build("teleporter")):
        return Build("teleporter")
    for planet in fleets.destinations(galaxy, seat):
        if galaxy.owner(fleets.sites(galaxy, planet)[0]) is None:
            return Invade(planet)
    return Defend()


def turtle(galaxy: Galaxy, seat: int) -> Action:
    """Fill the home planet and keep it on high alert."""
    if reach.has_room(galaxy, seat):
        return Expand()
    return Defend() if reach.targets(galaxy, seat) else Build("orbit")


def rush(galaxy: Galaxy, seat: int) -> Action:
    """Make straight for the enemy's capital."""
    if targets := reach.targets(galaxy, seat):
        capital = galaxy.capital(targets[0])
        named = (capital,) if capital in reach.costs(galaxy, seat, targets[0]) else ()
        return Attack(targets[0], named, devote=True)
    if not building.obstacle(galaxy, seat, Build("teleporter")):
        return Build("teleporter")
    (rival,) = set(galaxy.living()) - {seat}
    if (planet := galaxy.home(rival)) in fleets.destinations(galaxy, seat):
        steps = galaxy.steps_from([galaxy.capital(rival)])
        site = min(fleets.sites(galaxy, planet), key=steps.__getitem__)
        return Invade(planet, site, escort=bool(fleets.defences(galaxy, seat, planet)))
    costs = reach.costs(galaxy, seat)
    near = [place for place in galaxy.steps_from([galaxy.capital(rival)]) if place in costs]
    return Expand(tuple(near[:1])) if near else only_expand(galaxy, seat)


def duel(strategy: Strategy | None, seed: int) -> float:
    """A challenger's share of one win against the computer. No strategy means random play."""
    playout, seat = start(2, seed), 1 + seed % 2
    while not playout.game.ledger.result:
        if strategy and seat in playout.game.awaited():
            playout.act(seat, strategy(playout.game.view(seat), seat))
        else:
            playout.step(random_seats=[seat])
    return shares(playout).get(seat, 0)


def main(games: int) -> None:
    records = [watch(5, seed) for seed in range(games)]
    wins: Counter[int] = Counter()
    for record in records:
        wins.update(record.shares)
    met = [record.first_meeting or record.days for record in records]
    early = mean(day <= record.days / 3 for day, record in zip(met, records, strict=True))
    print(f"{games} games between five computers")
    print("  wins by seat:", *(f"{wins[seat] / games:.0%}" for seat in sorted(wins)))
    print(f"  rivals first share a planet: median day {median(met):.0f}")
    print(f"  ...within the first third: {early:.0%}")
    print(f"  a landing on another's home: {mean(r.landed for r in records):.0%}")
    print(
        f"  land is conquered in the last third: {mean(r.conquests_late > 0 for r in records):.0%}"
    )
    print(f"  ...regions: median {median(r.conquests_late for r in records):.0f}")
    print(f"  empires left at the end: mean {mean(r.survivors for r in records):.1f}")
    print(f"{games} duels with the computer, won by")
    challengers = {"random": None, "only expand": only_expand, "turtle": turtle, "rush": rush}
    for name, strategy in challengers.items():
        print(f"  {name}: {mean(duel(strategy, seed) for seed in range(games)):.0%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
