"""Turning the points that are left into land."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rulesets.planets.model import superseded
from rulesets.planets.model.actions import Attack, Defend, Expand, Plan
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.model.state import Capture
from rulesets.planets.model.steps import HEADINGS, Step
from rulesets.planets.rules import beacons, reach
from rulesets.planets.rules.forces import Force, block

FAR = 10**6


class Advance:
    """All forces take one region each in turn, until none can take another."""

    def __init__(self, galaxy: Galaxy) -> None:
        self.galaxy = galaxy
        self.on_foot = {seat: reach.planets_on_foot(galaxy, seat) for seat in galaxy.living()}
        self.captures: list[Capture] = []
        self.beacons_seized: set[str] = set()
        self.forces: dict[int, Force] = {}

    def run(self, forces: list[Force]) -> None:
        self.forces = {force.seat: force for force in forces}
        while forces := [force for force in forces if force.points and self.step(force)]:
            pass

    def step(self, force: Force) -> bool:
        galaxy, seat = self.galaxy, force.seat
        origins = self.open_to(force)
        step, place = self.next_for(force, origins)
        if place is None:
            return False
        if step and (assault := force.assaults.get(step.empire)):
            assault.made = True
            # Points that an earlier step could not use after all meet what the target has left.
            foe = self.forces.get(step.empire)
            if foe and foe.defends and block(foe, force):
                return True
        force.taken.setdefault(step, []).append(place)
        point = force.point_for(frozenset([galaxy.planet_of(place)]))
        assert point is not None
        force.points.remove(point)
        self.captures.append(Capture(place, seat, galaxy.owner(place), origins[place]))
        galaxy.state.owners[place] = seat
        if beacons.seize(galaxy, seat, place):
            self.beacons_seized.add(place)
        return True

    def next_for(self, force: Force, origins: dict[str, str]) -> tuple[Step | None, str | None]:
        """The region that it wants next, and for which step. It never goes back up its plan."""
        for step in force.legs[force.leg :]:
            for place in aims(self.galaxy, force.seat, step, origins):
                if place in origins:
                    return step, place
            force.leg += 1
        return None, next((w for w in wishes(self.galaxy, force, origins) if w in origins), None)

    def open_to(self, force: Force) -> dict[str, str]:
        """The regions that a force could take next, with where it would come from."""
        galaxy, seat = self.galaxy, force.seat
        own = [capture.place for capture in self.captures if capture.taker == seat]
        planets = set[str]().union(*force.points)
        if force.capped:
            taken = Counter(map(galaxy.planet_of, own))
            entered = {planet for planet in taken if taken[planet] >= galaxy.options.beachhead}
            planets -= entered if force.site else entered - self.on_foot[seat]
        flipped = {capture.place for capture in self.captures}
        return {
            place: origin
            for place, origin in reach.frontier(galaxy, seat).items()
            if place not in flipped
            and galaxy.planet_of(place) in planets
            and (own or force.site in (None, place))
        }


def wishes(galaxy: Galaxy, force: Force, open_now: dict[str, str]) -> Iterator[str]:
    """The regions that an order wants, best first: its list, its fill, then its spill."""
    order, seat = force.order, force.seat
    target = None if isinstance(order, Plan) else force.target
    named = order.regions if isinstance(order, Expand | Attack) else ()
    wanted = [place for place in named if galaxy.owner(place) in (None, target)]
    if force.site:
        yield force.site
    if isinstance(order, Defend):
        yield from retakes(galaxy, seat)
    yield from wanted
    if wanted:
        yield from _on_the_way(galaxy, wanted[:1], target, open_now)
    if target:
        yield from _held_by(galaxy, target, named[:1], open_now)
    if spills(galaxy, force):
        fill = order.fill if isinstance(order, Expand) else None
        yield from free_land(galaxy, seat, fill, named[:1])


def spills(galaxy: Galaxy, force: Force) -> bool:
    if isinstance(force.order, Defend) and force.automatic:
        return galaxy.options.spill and superseded.absentees_settle(galaxy.options)
    expands = isinstance(force.order, Expand) or any(s.do == "expand" for s in force.legs[-1:])
    return expands or galaxy.options.spill


def aims(galaxy: Galaxy, seat: int, step: Step, open_now: dict[str, str]) -> list[str]:
    """The regions that one step of a plan wants, best first."""
    target = step.empire or None
    if step.defends:
        return retakes(galaxy, seat)
    if step.by in ("region", "area"):
        named = [step.where] if step.by == "region" else galaxy.areas[step.where]
        goals = [place for place in named if galaxy.owner(place) == target]
        return _on_the_way(galaxy, goals, target, open_now)
    way = step.where or None
    near = _held_by(galaxy, target, (), open_now) if target else free_land(galaxy, seat, way, ())
    return [place for place in near if not way or _headway(galaxy, seat, place, way) > 0]


def _held_by(galaxy: Galaxy, target: int, aim: tuple[str, ...], among: Iterable[str]) -> list[str]:
    steps = galaxy.steps_from(aim or [galaxy.capital(target)])
    theirs = (place for place in among if galaxy.owner(place) == target)
    return sorted(theirs, key=lambda place: (steps.get(place, FAR), place))


def _headway(galaxy: Galaxy, seat: int, place: str, way: str) -> int:
    """How far that way a region lies from the capital; abroad, from the beacon or the middle."""
    there = galaxy.planets[galaxy.planet_of(place)]
    bases = [galaxy.capital(seat), *(beacon.place for beacon in galaxy.beacons(seat))]
    starts = [base for base in bases if base in there][:1] or there
    east, south = HEADINGS[way]
    return sum(x * east + y * south for x, y in (galaxy.bearing(s, place) for s in starts))


def retakes(galaxy: Galaxy, seat: int) -> list[str]:
    """What a defence takes back, the capital first. A pact made since then is kept."""
    friends = [seat, *galaxy.state.pacts.partners(seat)]
    lost = [place for place in galaxy.lost(seat) if galaxy.owner(place) not in friends]
    return sorted(lost, key=lambda place: (place != galaxy.capital(seat), place))


def free_land(galaxy: Galaxy, seat: int, fill: str | None, aim: tuple[str, ...]) -> list[str]:
    """The free regions next to a seat: by compass, or nearest its aim, capital or beachhead."""
    home = galaxy.home(seat)
    standing = "nearest" if aim else galaxy.state.realms[seat].fill
    east, south = HEADINGS.get(fill or standing, (0, 0))
    abroad = [b.place for b in galaxy.beacons(seat) if b.place not in galaxy.planets[home]]
    steps = galaxy.steps_from(aim or [galaxy.capital(seat), *abroad])
    wraps = (east or south) and galaxy.girth
    wraps = wraps and not superseded.compass_stops_at_the_edge(galaxy.options)

    def rank(place: str) -> tuple[int, int, str]:
        x, y = galaxy.bearing(galaxy.capital(seat), place) if wraps else galaxy.board[place].at
        return -(x * east + y * south), steps.get(place, FAR), place

    border = reach.frontier(galaxy, seat, as_guest=False)
    return sorted((place for place in border if galaxy.owner(place) is None), key=rank)


def _on_the_way(
    galaxy: Galaxy, goals: list[str], target: int | None, open_now: dict[str, str]
) -> list[str]:
    steps = reach.steps_from(galaxy, goals, target)
    return sorted(steps.keys() & open_now, key=lambda place: (steps[place], place))
