"""Turning the points that are left into land."""

from collections import Counter
from collections.abc import Iterator

from rulesets.planets.model.actions import Attack, Defend, Direction, Expand
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.model.state import Capture
from rulesets.planets.rules import beacons, reach
from rulesets.planets.rules.forces import Force

FAR = 10**6
_HEADINGS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


class Advance:
    """All forces take one region each in turn, until none can take another."""

    def __init__(self, galaxy: Galaxy) -> None:
        self.galaxy = galaxy
        self.on_foot = {seat: reach.planets_on_foot(galaxy, seat) for seat in galaxy.living()}
        self.captures: list[Capture] = []
        self.beacons_seized: set[str] = set()

    def run(self, forces: list[Force]) -> None:
        while forces := [force for force in forces if force.points and self.step(force)]:
            pass

    def step(self, force: Force) -> bool:
        galaxy, seat = self.galaxy, force.seat
        origins = self.open_to(force)
        place = next((wish for wish in wishes(galaxy, force, origins) if wish in origins), None)
        if place is None:
            return False
        point = force.point_for(frozenset([galaxy.planet_of(place)]))
        assert point is not None
        force.points.remove(point)
        self.captures.append(Capture(place, seat, galaxy.owner(place), origins[place]))
        galaxy.state.owners[place] = seat
        if beacons.seize(galaxy, seat, place):
            self.beacons_seized.add(place)
        return True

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
    order, seat, target = force.order, force.seat, force.target
    named = order.regions if isinstance(order, Expand | Attack) else ()
    wanted = [place for place in named if galaxy.owner(place) in (None, target)]
    if force.site:
        yield force.site
    if isinstance(order, Defend):
        yield from retakes(galaxy, seat)
    yield from wanted
    if wanted:
        yield from _on_the_way(galaxy, wanted[0], target, open_now)
    if target:
        aim = galaxy.steps_from(named[:1] or [galaxy.capital(target)])
        theirs = (place for place in open_now if galaxy.owner(place) == target)
        yield from sorted(theirs, key=lambda place: (aim.get(place, FAR), place))
    if isinstance(order, Expand) or galaxy.options.spill:
        fill = order.fill if isinstance(order, Expand) else None
        yield from free_land(galaxy, seat, fill, named[:1])


def retakes(galaxy: Galaxy, seat: int) -> list[str]:
    """What a defence takes back, the capital first. A pact made since then is kept."""
    friends = [seat, *galaxy.state.pacts.partners(seat)]
    lost = [place for place in galaxy.lost(seat) if galaxy.owner(place) not in friends]
    return sorted(lost, key=lambda place: (place != galaxy.capital(seat), place))


def free_land(galaxy: Galaxy, seat: int, fill: Direction | None, aim: tuple[str, ...]) -> list[str]:
    """The free regions next to a seat: by compass, or nearest its aim, capital or beachhead."""
    home = galaxy.home(seat)
    standing = "nearest" if aim else galaxy.state.realms[seat].fill
    east, south = _HEADINGS.get(fill or standing, (0, 0))
    abroad = [b.place for b in galaxy.beacons(seat) if b.place not in galaxy.planets[home]]
    steps = galaxy.steps_from(aim or [galaxy.capital(seat), *abroad])

    def rank(place: str) -> tuple[int, int, str]:
        x, y = galaxy.board[place].at
        return -(x * east + y * south), steps.get(place, FAR), place

    border = reach.frontier(galaxy, seat, as_guest=False)
    return sorted((place for place in border if galaxy.owner(place) is None), key=rank)


def _on_the_way(
    galaxy: Galaxy, goal: str, target: int | None, open_now: dict[str, str]
) -> list[str]:
    steps = galaxy.board.steps_from([goal], reach.passable(galaxy, target))
    return sorted(steps.keys() & open_now, key=lambda place: (steps[place], place))
