"""A computer player. It ignores others' open orders, so rolling late gives it no edge."""

from rulesets.kernel.context import Level
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action
from rulesets.planets.model.actions import Attack, Build, Defend, Expand, Invade, Order
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.rules import bonuses, building, fleets, reach, spending
from rulesets.shared.diplomacy import leader_of


def computer(galaxy: Galaxy, rng: Rng, level: Level = "normal") -> Action:
    seat = galaxy.viewer
    assert seat is not None
    rivals = rng.shuffled(_rivals(galaxy, seat))
    if level == "easy":
        # It sees to its own land first, even while a rival takes it.
        return (
            _homely(galaxy, seat)
            or _attack(galaxy, seat, rivals, devote=False)
            or _grow(galaxy, seat, rivals)
        )
    leader = leader_of(galaxy.sizes())
    quarry = [leader] if leader and leader in rivals else []
    # In a duel the first capital to fall decides it. In a crowd, a rush leaves the rest to others.
    duel = len(galaxy.living()) == 2
    return (
        (
            _masterstroke(galaxy, seat, rivals, duel=duel)
            if level == "hard"
            else _retake(galaxy, seat)
        )
        or _attack(galaxy, seat, quarry, devote=False)
        or _attack(galaxy, seat, rivals, devote=duel)
        or _approach(galaxy, seat, rivals)
        or (duel and _race(galaxy, seat, rivals))
        or _grow(galaxy, seat, quarry, rivals)
    )


def _homely(galaxy: Galaxy, seat: int) -> Order | None:
    return _retake(galaxy, seat) or (Expand() if reach.has_room(galaxy, seat) else None)


def _grow(galaxy: Galaxy, seat: int, *victims: list[int]) -> Order:
    """With nobody in reach. It raids the first list of `victims` that it can."""
    return (
        (reach.has_room(galaxy, seat) and Expand())
        or _teleporter(galaxy, seat)
        or _guard(galaxy, seat)
        or _colonise(galaxy, seat)
        or next(filter(None, (_raid(galaxy, seat, each) for each in victims)), None)
        or Defend()
    )


def _masterstroke(galaxy: Galaxy, seat: int, rivals: list[int], *, duel: bool) -> Order | None:
    """Where a hard computer knows better than a normal one."""
    if galaxy.one_piece:
        return _retake(galaxy, seat) or _settle(galaxy, seat)
    if not (duel and rivals):
        return _retake(galaxy, seat)
    (rival,) = rivals
    ours, theirs = _distance(galaxy, seat, rival), _distance(galaxy, rival, seat)
    if ours and rival in reach.targets(galaxy, seat):
        # It blocks unless it is ahead in the race for the capitals, or has lost its own.
        return Attack(rival, (galaxy.capital(rival),), devote=not theirs or ours < theirs)
    if theirs > 1 and not ours and (raid := _raid(galaxy, seat, rivals)):
        return raid
    return None if galaxy.home(rival) in galaxy.footholds(seat) else _shield(galaxy, seat, rivals)


def _distance(galaxy: Galaxy, seat: int, rival: int) -> int:
    """The points that it takes to reach a rival's capital. 0 if there is no way, or it is lost."""
    costs = reach.costs(galaxy, seat, rival) if galaxy.has_capital(rival) else {}
    return costs.get(galaxy.capital(rival), 0)


def _shield(galaxy: Galaxy, seat: int, rivals: list[int]) -> Order | None:
    """An orbital defence at home, while it could still keep everybody out."""
    home = galaxy.home(seat)
    if building.own_orbit(galaxy, seat, home) or galaxy.holders(home) != [seat]:
        return None
    inside = any(home in galaxy.planets_in_reach(rival) for rival in rivals)
    return None if inside else Build("orbit", home)


def _settle(galaxy: Galaxy, seat: int) -> Order | None:
    """On a single world, the continent whose bonus takes the fewest regions."""
    costs, bargains = reach.costs(galaxy, seat), []
    for name, places in bonuses.prizes(galaxy).items():
        lacking = [place for place in places if galaxy.owner(place) != seat]
        if lacking and all(place in costs for place in lacking):
            lacking.sort(key=costs.__getitem__)
            price = (len(lacking) + costs[lacking[0]]) / bonuses.for_holding(galaxy, name)
            bargains.append((price, lacking[0]))
    return Expand((min(bargains)[1],)) if bargains else None


def _rivals(galaxy: Galaxy, seat: int) -> list[int]:
    """Those it is willing to attack. Only its diplomat ends a pact."""
    return galaxy.state.pacts.strangers(seat, galaxy.living())


def _retake(galaxy: Galaxy, seat: int) -> Order | None:
    """Nothing blocks a defence's retaking, so it beats an attack after a heavy loss."""
    lost = spending.retakes(galaxy, seat)
    heavy = len(lost) > 1 or galaxy.capital(seat) in lost
    return Defend() if heavy and reach.frontier(galaxy, seat).keys() & lost else None


def _attack(galaxy: Galaxy, seat: int, rivals: list[int], *, devote: bool) -> Order | None:
    """For its own capital, else for the nearest rival's, else at the weakest neighbour."""
    in_reach = reach.targets(galaxy, seat)
    costs = {rival: reach.costs(galaxy, seat, rival) for rival in rivals if rival in in_reach}
    own = galaxy.capital(seat)
    if (captor := galaxy.owner(own)) in costs and captor and own in costs[captor]:
        return Attack(captor, (own,))
    if exposed := [rival for rival in costs if galaxy.capital(rival) in costs[rival]]:
        rival = min(exposed, key=lambda rival: costs[rival][galaxy.capital(rival)])
        return Attack(rival, (galaxy.capital(rival),), devote)
    return Attack(min(costs, key=lambda rival: _strength(galaxy, rival))) if costs else None


def _strength(galaxy: Galaxy, seat: int) -> int:
    return galaxy.has_capital(seat) + len(bonuses.conquered(galaxy, seat))


def _approach(galaxy: Galaxy, seat: int, rivals: list[int]) -> Order | None:
    """On a rival's home planet, spread towards its capital."""
    free = reach.costs(galaxy, seat)
    for rival in rivals if free else ():
        if galaxy.home(rival) != galaxy.home(seat) and galaxy.has_capital(rival):
            for place in galaxy.steps_from([galaxy.capital(rival)]):
                if place in free:
                    return Expand((place,))
    return None


def _race(galaxy: Galaxy, seat: int, rivals: list[int]) -> Order | None:
    """Head for the last rival's planet. If it lands first, fill home before it can."""
    invaded = any(galaxy.home(seat) in galaxy.footholds(rival) for rival in rivals)
    if invaded and reach.has_room(galaxy, seat):
        return Expand()
    return _teleporter(galaxy, seat) or _raid(galaxy, seat, rivals)


def _teleporter(galaxy: Galaxy, seat: int) -> Order | None:
    order = Build("teleporter")
    return None if building.obstacle(galaxy, seat, order) else order


def _guard(galaxy: Galaxy, seat: int) -> Order | None:
    """One landing would cost it a whole planet's bonus."""
    if galaxy.one_piece:
        return None
    bare = (p for p in bonuses.conquered(galaxy, seat) if not building.own_orbit(galaxy, seat, p))
    return next((Build("orbit", planet) for planet in bare), None)


def _colonise(galaxy: Galaxy, seat: int) -> Order | None:
    planets = fleets.destinations(galaxy, seat) if galaxy.teleporter(seat) else []
    return next((Invade(planet) for planet in planets if not galaxy.holders(planet)), None)


def _raid(galaxy: Galaxy, seat: int, rivals: list[int]) -> Order | None:
    """The likeliest landing that is close to a rival's capital."""
    open_to = fleets.destinations(galaxy, seat) if galaxy.teleporter(seat) else []
    steps = galaxy.steps_from(map(galaxy.capital, filter(galaxy.has_capital, rivals)))
    voyages = [
        (fleets.chance(galaxy, seat, site, escort) / steps.get(site, 4), planet, site, escort)
        for rival in rivals
        for planet in sorted(galaxy.footholds(rival).intersection(open_to))
        for site in fleets.sites(galaxy, planet)
        if galaxy.owner(site) in (None, rival)
        for escort in (False, True)
    ]
    best = max(voyages, key=lambda voyage: voyage[0], default=None)
    return Invade(*best[1:]) if best and best[0] else None
