"""Where an empire's troops can go: across its borders, and through beacons."""

from collections.abc import Iterable

from rulesets.kernel.board import walk
from rulesets.planets.model.galaxy import Galaxy


def frontier(galaxy: Galaxy, seat: int, *, as_guest: bool = True) -> dict[str, str]:
    """Every region that one point could take, with where the troops would come from."""
    origins: dict[str, str] = {}
    for gate in galaxy.gates(seat):
        if gate.owner == seat or as_guest:
            # Troops fan out only from a beacon whose owner holds the ground under it.
            secure = galaxy.owner(gate.place) == gate.owner
            around = galaxy.neighbours(gate.place) if secure else []
            beyond = [place for place in around if galaxy.owner(place) != gate.owner]
            origins |= dict.fromkeys(beyond, gate.place)
            origins[gate.place] = galaxy.teleporter(seat) or gate.place
    for place in galaxy.land(seat):
        origins |= dict.fromkeys(galaxy.neighbours(place), place)
    return {place: origin for place, origin in origins.items() if galaxy.owner(place) != seat}


def planets_on_foot(galaxy: Galaxy, seat: int) -> set[str]:
    """Where a seat needs no beacon. On an imported map, one group may border another."""
    land = galaxy.land(seat)
    return {galaxy.planet_of(near) for place in land for near in (place, *galaxy.neighbours(place))}


def front(galaxy: Galaxy, seat: int, target: int) -> list[str]:
    """The regions of another empire that a seat can strike."""
    return sorted(place for place in frontier(galaxy, seat) if galaxy.owner(place) == target)


def theatre(galaxy: Galaxy, seat: int, target: int) -> frozenset[str]:
    """The planets of that front."""
    return frozenset(map(galaxy.planet_of, front(galaxy, seat, target)))


def targets(galaxy: Galaxy, seat: int) -> list[int]:
    return sorted({owner for place in frontier(galaxy, seat) if (owner := galaxy.owner(place))})


def has_room(galaxy: Galaxy, seat: int) -> bool:
    """Whether an order to expand would find a free region without being told where."""
    return any(galaxy.owner(place) is None for place in frontier(galaxy, seat, as_guest=False))


def steps_from(galaxy: Galaxy, starts: Iterable[str], target: int | None) -> dict[str, int]:
    """Troops pass through free land, and through that of the empire that they attack."""
    owner = galaxy.state.owners.get
    return walk(starts, galaxy.neighbours, lambda place: owner(place) in (None, target))


def costs(galaxy: Galaxy, seat: int, target: int | None = None) -> dict[str, int]:
    """The points that it takes to reach each region, through free land and the target's."""
    starts = (place for place in frontier(galaxy, seat) if galaxy.owner(place) in (None, target))
    steps = steps_from(galaxy, starts, target)
    return {place: further + 1 for place, further in steps.items()}
