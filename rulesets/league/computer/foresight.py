"""The hard computer: it plays its neighbours' day for them, and orders what does best against that.

Their days are guesses, made from the public map. It knows no more of them than a person would.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from rulesets.kernel.dice import Rng
from rulesets.league.computer import instinct, odds
from rulesets.league.computer.instinct import Idea
from rulesets.league.computer.styles import STYLES, Style
from rulesets.league.model.actions import Attack
from rulesets.league.model.state import Army, Council, Grade, Purse
from rulesets.league.model.world import World
from rulesets.league.rules import attacks, forecast, reach
from rulesets.league.rules.forces import points, recruiting, warbands
from rulesets.league.rules.forces import purse as purses

_RIVALS = 3
"""How many neighbours it plays for. The rest are taken to keep everything for defence."""
_GUESSES = 2
_STATIONS = 6
_GRADES: tuple[Grade, ...] = ("plain", "elite")


class Band(NamedTuple):
    """An army at a place: its target, or its station."""

    place: str
    points: int
    power: float


class Day(NamedTuple):
    blows: Sequence[Band]
    camps: Sequence[Band]
    unspent: int


def best_attack(world: World, seat: int, rng: Rng, style: Style) -> Attack | None:
    return instinct.first_allowed(world, seat, Foresight(world, seat, rng, style).ideas())


class Foresight:
    def __init__(self, world: World, seat: int, rng: Rng, style: Style) -> None:
        self.world, self.seat, self.style = world, seat, style
        self.ordered, self.purse = _as_ordered(world, seat)
        self.worth = instinct.worths(world, seat, [], rng, style)
        self.gates = world.touching([world.capital(seat)])
        self.elites = {each: _elites(world, each) for each in world.state.realms}
        self.guesses = {rival: list(self._guess(rival, rng)) for rival in self._neighbours()}

    def ideas(self) -> Iterator[Idea]:
        """For each army at each station, the first of the attacks that it could make."""
        world, purse = self.world, self.purse
        before = self._value(_day(world, self.ordered, purse))
        for station, targets in self._stations():
            for size, grade in product(self._sizes(station), _GRADES):
                hired = recruiting.build(world, self.seat, grade, purse, station, size, size)
                if not hired.figures or (hired.camp and hired.camp.place != station):
                    continue
                army = _band(world, station, hired.figures)
                if world.options.size_of(army.points) == size and (
                    blows := self._blows(army, targets)
                ):
                    after = purses.pay(world, purse, hired, station)
                    gain = self._value(_day(world, [*self.ordered, *blows], after)) - before
                    if gain > 0:
                        yield Idea(gain, blows[0].place, f"{grade} {size}", station)

    def _neighbours(self) -> list[int]:
        """Those who could attack its capital, and then those with the longest border."""
        world = self.world
        border = Counter(filter(None, map(world.owner, world.reach(self.seat))))
        threats = reach.threats(world, world.capital(self.seat))
        return sorted(border, key=lambda rival: (rival not in threats, -border[rival]))[:_RIVALS]

    def _guess(self, rival: int, rng: Rng) -> Iterator[Day]:
        """What a normal computer would order there, and then a rush with everything."""
        world = self.world
        for _ in range(_GUESSES):
            council = Council()
            theirs = replace(world, state=replace(world.state, councils={rival: council}))
            while len(council.attacks) < world.options.attacks and (
                attack := instinct.best_attack(theirs, rival, rng, STYLES["normal"])
            ):
                council.attacks = attacks.ranked_with(theirs, rival, attack)
            yield _day(world, *_as_ordered(theirs, rival))
        capital, pool = world.capital(self.seat), points.pool(world, rival)
        mine = [place for place in reach.targets(world, rival) if world.owner(place) == self.seat]
        mine.sort(key=lambda place: (place != capital, place not in self.gates))
        if mine and (size := max((s for s in world.options.battle_sizes if s <= pool), default=0)):
            army = Band(reach.origins(world, rival, mine[0])[0], size, world.options.common_power)
            near = [p for p in mine if p == mine[0] or world.covers(army.place, p)]
            blows = [army._replace(place=place) for place in near[: world.options.defences]]
            yield Day(blows, [army], pool - size)

    def _stations(self) -> list[tuple[str, list[str]]]:
        """Where it has an army already, and then where most is to be won."""
        world, targets = self.world, dict[str, list[str]]()
        struck = {sortie.target for sortie in world.state.councils[self.seat].attacks}
        for target in sorted(self.worth.keys() - struck, key=lambda p: (-self.worth[p], p)):
            for origin in reach.origins(world, self.seat, target):
                targets.setdefault(origin, []).append(target)
        camps = {camp.place for camp in self.purse.camps}

        def promise(station: str) -> tuple[bool, float]:
            near = [self.worth[p] for p in targets[station] if world.covers(station, p)]
            guards = world.covers(station, world.capital(self.seat))
            return station in camps, sum(near[:3] or [self.worth[targets[station][0]]]) + guards

        return [(s, targets[s]) for s in sorted(targets, key=promise, reverse=True)[:_STATIONS]]

    def _sizes(self, station: str) -> list[int]:
        world, sizes = self.world, self.world.options.battle_sizes
        camps = (camp for camp in self.purse.camps if camp.place == station)
        stationed = max((warbands.total(world, camp.figures) for camp in camps), default=0)
        top = sum(size <= stationed + self.purse.points for size in sizes)
        steps = {1, top // 3, top // 2, 2 * top // 3, top - 1, top}
        steps.add(sum(size <= stationed for size in sizes))
        return sorted({world.options.neutral_size, *(sizes[n - 1] for n in steps if n > 0)})

    def _blows(self, army: Band, targets: list[str]) -> list[Band]:
        """The first takes the whole army, and the others are those that it makes for nothing."""
        world, options = self.world, self.world.options
        small = min(army.points, options.neutral_size)
        fits = options.size_of(army.points) == options.neutral_size
        blows = [Band(p, army.points if world.owner(p) else small, army.power) for p in targets]
        blows.sort(key=lambda blow: -self._winnings([blow]))
        hit = Counter(world.owner(blow.place) for blow in self.ordered)
        first = next(
            (b for b in blows if self._is_open(b, hit) and (fits or world.owner(b.place))), None
        )
        if first is None:
            return []
        chosen = [first]
        hit[world.owner(first.place)] += 1
        for blow in blows if options.armies_paid == "once" else ():
            if blow != first and world.covers(army.place, blow.place) and self._is_open(blow, hit):
                chosen.append(blow)
                hit[world.owner(blow.place)] += 1
        return chosen[: options.attacks - len(self.ordered)]

    def _is_open(self, blow: Band, hit: Counter[int | None]) -> bool:
        owner = self.world.owner(blow.place)
        return owner is None or hit[owner] < self.world.options.defences

    def _value(self, day: Day) -> float:
        """What it expects to win, less what it expects to lose."""
        losses = (
            fmean(
                sum(self._cost(p) * won for p, won in self._battles(theirs.blows, self.seat, day))
                for theirs in days
            )
            for days in self.guesses.values()
        )
        return self._winnings(day.blows) - sum(losses)

    def _cost(self, place: str) -> float:
        if self.world.is_capital(place):
            return self.style.own_capital
        return 1 + self.style.own_gateway * (place in self.gates)

    def _winnings(self, blows: Sequence[Band]) -> float:
        world, total = self.world, 0.0
        for blow in blows:
            if world.owner(blow.place) is None:
                chance = instinct.chance_at(world, blow.place, blow.points, blow.power, 0)
                total += self.worth.get(blow.place, 0) * chance
        for rival in sorted({world.owner(blow.place) or 0 for blow in blows} - {0}):
            days = self.guesses.get(rival) or [Day((), (), points.pool(world, rival) // 2)]
            total += fmean(
                sum(self.worth.get(p, 0) * chance for p, chance in self._battles(blows, rival, day))
                for day in days
            )
        return total

    def _battles(self, blows: Sequence[Band], owner: int, day: Day) -> Iterator[tuple[str, float]]:
        """Each attack on one empire with its chance, as R8 would meet it."""
        world, options, capital = self.world, self.world.options, self.world.capital(owner)
        met = sorted(
            (b for b in blows if world.owner(b.place) == owner), key=lambda b: b.place != capital
        )
        unspent, camps, elites = day.unspent, list(day.camps), self.elites[owner]
        for number, blow in enumerate(met):
            near = (camp for camp in camps if world.covers(camp.place, blow.place))
            camp = max(near, key=lambda c: c.points, default=Band(blow.place, 0, 0))
            veterans, at_capital = min(camp.points, blow.points), blow.place == capital
            budget = unspent if at_capital else unspent // (len(met) - number)
            recruits = min(budget, blow.points - veterans)
            best = min(elites.points, recruits, recruits if at_capital else budget - recruits)
            size = veterans + recruits
            strength = (
                veterans * camp.power
                + best * elites.power
                + (recruits - best) * options.common_power
            )
            unspent -= recruits + best * (not at_capital)
            theirs = odds.might(size, strength / max(1, size), options.capital_fort * at_capital)
            yield blow.place, odds.chance(odds.might(blow.points, blow.power), theirs)


def _band(world: World, place: str, figures: Army) -> Band:
    return Band(place, warbands.total(world, figures), warbands.mean_power(world, figures))


def _elites(world: World, seat: int) -> Band:
    """The rares that an empire could field."""
    rares = tuple(figure.name for figure in world.unlocked(seat) if figure.rarity == "rare")
    return _band(world, "", rares)


def _as_ordered(world: World, seat: int) -> tuple[list[Band], Purse]:
    plan = forecast.forecast(world, seat)
    return [_band(world, to, march.hired.figures) for to, march in plan.marches.items()], plan.purse


def _day(world: World, blows: Sequence[Band], purse: Purse) -> Day:
    return Day(
        blows, [_band(world, camp.place, camp.figures) for camp in purse.camps], purse.points
    )
