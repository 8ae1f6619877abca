"""Carrying a beacon to another planet: where it may land, and what can stop it."""

from msgspec.structs import replace

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, code, listing
from rulesets.kernel.wording import say
from rulesets.planets.model import gets
from rulesets.planets.model.actions import Invade
from rulesets.planets.model.galaxy import Ctx, Galaxy
from rulesets.planets.model.state import Orbit
from rulesets.planets.rules import beacons
from rulesets.planets.rules.building import ONE_PIECE
from rulesets.planets.rules.forces import Assault, Force, worth


def need(galaxy: Galaxy, escort: bool) -> int:
    return galaxy.options.warships if escort else galaxy.options.fleet


def destinations(galaxy: Galaxy, seat: int) -> list[str]:
    held = galaxy.footholds(seat)
    return [planet for planet in galaxy.planets if planet not in held and sites(galaxy, planet)]


def bold_sites(galaxy: Galaxy, planet: str) -> list[str]:
    capitals = galaxy.capitals()
    return [place for place in galaxy.planets[planet] if place not in capitals]


def sites(galaxy: Galaxy, planet: str) -> list[str]:
    """Where a fleet may land, best first: free land, then the most room around it."""
    anywhere = bold_sites(galaxy, planet)
    guarded = {place for capital in galaxy.capitals() for place in galaxy.neighbours(capital)}

    def merit(place: str) -> tuple[bool, int, str]:
        free = sum(galaxy.owner(there) is None for there in galaxy.neighbours(place))
        return galaxy.owner(place) is not None, -free, place

    return sorted([place for place in anywhere if place not in guarded] or anywhere, key=merit)


def site_of(galaxy: Galaxy, order: Invade) -> str:
    return order.site or sites(galaxy, order.planet)[0]


def defences(galaxy: Galaxy, seat: int, planet: str) -> list[Orbit]:
    orbits = galaxy.state.orbits
    return [o for o in orbits if o.planet == planet and not galaxy.allied(o.owner, seat)]


def must_fight(galaxy: Galaxy, seat: int, planet: str) -> bool:
    """Whether warships would meet a battle in orbit, which leaves no time to land troops."""
    return galaxy.options.orbit_battle and bool(defences(galaxy, seat, planet))


def watcher(galaxy: Galaxy, seat: int, site: str) -> int | None:
    """Who rolls an unprepared defence against a fleet that makes for this site."""
    owner = galaxy.owner(site)
    return None if owner is None or galaxy.allied(owner, seat) else owner


def chance(galaxy: Galaxy, seat: int, site: str, escort: bool) -> float:
    """How often this fleet would land its beacon."""
    orbits, pali = defences(galaxy, seat, galaxy.planet_of(site)), galaxy.options.pali
    if any(map(galaxy.on_alert, orbits)) or (orbits and not escort):
        return 0
    stopped = 0.0
    if must_fight(galaxy, seat, galaxy.planet_of(site)):
        stopped = gets.chance(galaxy.options.high_alert, pali)
    elif not escort and watcher(galaxy, seat, site):
        stopped = gets.chance(galaxy.options.unprepared_defence, pali)
    return gets.chance(need(galaxy, escort), pali) * (1 - stopped)


def checked(galaxy: Galaxy, seat: int, order: Invade) -> Invade:
    planet, open_to = order.planet, destinations(galaxy, seat)
    if galaxy.one_piece:
        raise Refusal(ONE_PIECE)
    if planet in galaxy.footholds(seat):
        raise Refusal(
            f"You already hold land on {planet}, so you need no fleet there. "
            f"Use {code('/roll expand')} or {code('/roll attack')}."
        )
    if planet not in open_to:
        others = f" Choose {listing(open_to, 'or')}." if open_to else ""
        raise Refusal(f"No fleet can land on “{clean(planet)}”.{others}")
    legal = sites(galaxy, planet)
    for site, allowed in ((order.site, legal), (order.bold_site, bold_sites(galaxy, planet))):
        if site is not None and site not in allowed:
            raise Refusal(f"{_objection(galaxy, site, planet)} Try {galaxy.names(allowed, 'or')}.")
    return replace(order, site=order.site or legal[0])


def _objection(galaxy: Galaxy, site: str, planet: str) -> str:
    name = galaxy.board.name(site)
    if site not in galaxy.planets[planet]:
        return f"{name} is not a region of {planet}."
    if site in galaxy.capitals():
        return f"{name} is a capital, and no fleet lands on one."
    return f"{name} is beside a capital, so it can only be your bold site."


def landing_site(order: Invade, get: gets.Get) -> str:
    assert order.site, "a checked order has its site"
    return order.bold_site if order.bold_site and get.trips_or_better else order.site


def _launched(galaxy: Galaxy) -> dict[int, tuple[Invade, str]]:
    """Each fleet whose roll passed, with its landing site."""
    return {
        seat: (order, landing_site(order, get))
        for seat, turn in galaxy.state.turns.items()
        if isinstance(order := turn.order, Invade)
        and (get := galaxy.get(turn.number)).passes(need(galaxy, order.escort))
    }


def _troops(galaxy: Galaxy, seat: int, order: Invade, site: str) -> Force:
    there, get = frozenset([order.planet]), galaxy.get(galaxy.state.turns[seat].number)
    assaults = {owner: Assault(there)} if (owner := galaxy.owner(site)) else {}
    return Force(
        seat, order, [there] * worth(galaxy, seat), assaults, site, not get.trips_or_better
    )


def expected(galaxy: Galaxy) -> dict[int, Force]:
    """The troops that may yet land today, as far as the orders are known."""
    launched, forces = _launched(galaxy), {}
    for seat, (order, site) in launched.items():
        others = [o for s, (o, _) in launched.items() if s != seat and o.planet == order.planet]
        # Another's fleet may use up a high alert, and its warships may destroy the defence.
        cleared = any(other.escort for other in others)
        alone = (others and order.escort) or chance(galaxy, seat, site, order.escort)
        through = cleared or (alone and not must_fight(galaxy, seat, order.planet))
        if through and galaxy.teleporter(seat) and site not in galaxy.capitals():
            forces[seat] = _troops(galaxy, seat, order, site)
    return forces


def fly(galaxy: Galaxy, initiative: list[int], ctx: Ctx) -> dict[int, Force]:
    """Land every beacon that gets through, and return the troops that follow them."""
    launched, forces = _launched(galaxy), {}
    for seat in filter(launched.__contains__, initiative):
        order, site = launched[seat]
        fights = must_fight(galaxy, seat, order.planet)
        if site in galaxy.capitals():
            back = say("planets.turned_back", place=galaxy.board.name(site))
            ctx.emit(back, "C16", to=seat, places=[site])
        elif _passes_orbit(galaxy, seat, order, site, ctx):
            beacons.plant(galaxy, seat, site)
            landed = {"seat": seat, "place": galaxy.board.name(site), "planet": order.planet}
            if not galaxy.teleporter(seat):
                ctx.emit(say("planets.beacon_only", **landed), "C13", places=[site])
            elif fights:
                ctx.emit(say("planets.beacon_after_battle", **landed), "R11", places=[site])
            else:
                forces[seat] = _troops(galaxy, seat, order, site)
    return forces


def _passes_orbit(galaxy: Galaxy, seat: int, order: Invade, site: str, ctx: Ctx) -> bool:
    orbits = defences(galaxy, seat, order.planet)
    fleet = {"seat": seat, "planet": order.planet}
    if alert := next(filter(galaxy.on_alert, orbits), None):
        alert.alert_until = 0
        ctx.emit(say("planets.alert_stops", owner=alert.owner, **fleet), "C23", places=[site])
        return False

    def stopped_by(owner: int, least: int, kind: str, clause: str) -> bool:
        number = ctx.roll("orbit", 10**gets.DIGITS, owner) % 10**gets.DIGITS
        stops = galaxy.get(number).passes(least)
        said = say(kind, owner=owner, number=gets.spell(number), stops=stops, **fleet)
        ctx.emit(said, clause, places=[site], quiet=not stops)
        return stops

    options = galaxy.options
    if order.escort:
        if orbits:
            if options.orbit_battle and stopped_by(
                orbits[0].owner, options.high_alert, "planets.sounds_alert", "R11"
            ):
                return False
            galaxy.state.orbits = [orbit for orbit in galaxy.state.orbits if orbit not in orbits]
            ctx.emit(say("planets.orbit_destroyed", **fleet), "C23", places=[site])
        return True
    if orbits:
        ctx.emit(say("planets.orbit_stops", owner=orbits[0].owner, **fleet), "C22", places=[site])
        return False
    if (owner := watcher(galaxy, seat, site)) is None:
        return True
    return not stopped_by(owner, options.unprepared_defence, "planets.scrambles", "C22")
