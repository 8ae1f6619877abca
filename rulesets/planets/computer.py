"""A computer player. It ignores others' open orders, so rolling late gives it no edge."""

from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action
from rulesets.planets import bonuses, building, fleets, reach, spending
from rulesets.planets.actions import Attack, Build, Defend, Expand, Invade, Order
from rulesets.planets.galaxy import Galaxy
from rulesets.shared.pacts import Accept, Decline

WORTH_A_FLEET = 0.15


def computer(galaxy: Galaxy, rng: Rng) -> Action:
    seat = galaxy.viewer
    assert seat is not None
    if offers := galaxy.state.pacts.offers_to(seat):
        other = offers[0].proposer
        return Accept(other) if _welcomes(galaxy, seat, other) else Decline(other)
    return (
        _retake(galaxy, seat)
        or _settle(galaxy, seat)
        or _attack(galaxy, seat, rng)
        or _travel(galaxy, seat, rng)
        or Defend()
    )


def _welcomes(galaxy: Galaxy, seat: int, other: int) -> bool:
    """A pact is welcome if it leaves somebody to fight, and is not with today's robber."""
    robbed = any((c.taker, c.loser) == (other, seat) for c in galaxy.state.captures)
    return not robbed and bool(set(_rivals(galaxy, seat)) - {other})


def _rivals(galaxy: Galaxy, seat: int) -> list[int]:
    """Those it is willing to attack: it keeps its pacts while anybody else is left."""
    others = [other for other in galaxy.living() if other != seat]
    return [other for other in others if not galaxy.state.pacts.between(seat, other)] or others


def _retake(galaxy: Galaxy, seat: int) -> Order | None:
    """Nothing can block a defence's retaking, so it beats an attack for land just lost."""
    lost = spending.retakes(galaxy, seat)
    return Defend() if reach.frontier(galaxy, seat).keys() & lost else None


def _settle(galaxy: Galaxy, seat: int) -> Order | None:
    return Expand() if reach.has_room(galaxy, seat) else None


def _attack(galaxy: Galaxy, seat: int, rng: Rng) -> Order | None:
    rivals = _rivals(galaxy, seat)
    targets = [target for target in reach.targets(galaxy, seat) if target in rivals]
    if not targets:
        return None
    return Attack(min(rng.shuffled(targets), key=lambda target: _strength(galaxy, target)))


def _strength(galaxy: Galaxy, seat: int) -> int:
    return galaxy.has_capital(seat) + len(bonuses.conquered(galaxy, seat))


def _travel(galaxy: Galaxy, seat: int, rng: Rng) -> Order | None:
    if not galaxy.teleporter(seat):
        return None if building.obstacle(galaxy, seat, Build("teleporter")) else Build("teleporter")
    rivals = _rivals(galaxy, seat)
    voyages = [
        Invade(planet, site, escort)
        for planet in fleets.destinations(galaxy, seat)
        for site in fleets.sites(galaxy, planet)[:3]
        for escort in (False, True)
        if galaxy.owner(site) in (None, *rivals)
    ]
    return max(rng.shuffled(voyages), key=lambda v: _promise(galaxy, seat, v), default=None)


def _promise(galaxy: Galaxy, seat: int, voyage: Invade) -> float:
    assert voyage.site
    free = sum(galaxy.owner(place) is None for place in galaxy.planets[voyage.planet])
    return fleets.chance(galaxy, seat, voyage.site, voyage.escort) * (4 + free)
