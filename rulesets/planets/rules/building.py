"""Teleporters, home beacons and orbital defences."""

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, listing
from rulesets.kernel.wording import say
from rulesets.planets.model.actions import Build
from rulesets.planets.model.galaxy import Ctx, Galaxy
from rulesets.planets.model.state import Beacon, Orbit

ONE_PIECE = "This map is a single world, so there is nothing to build and nowhere to fly."
_INDEFINITELY = 10**6


def orbit_planet(galaxy: Galaxy, seat: int) -> str:
    """Where an orbital defence goes unless the order says."""
    held = galaxy.footholds(seat)
    return galaxy.home(seat) if galaxy.home(seat) in held else min(held)


def own_orbit(galaxy: Galaxy, seat: int, planet: str | None) -> Orbit | None:
    return next((o for o in galaxy.state.orbits if (o.owner, o.planet) == (seat, planet)), None)


def drop_orbits(galaxy: Galaxy) -> None:
    """A defence falls with its owner's last region on the planet."""
    galaxy.state.orbits = [o for o in galaxy.state.orbits if o.planet in galaxy.footholds(o.owner)]


def need(galaxy: Galaxy, seat: int, order: Build) -> int:
    options = galaxy.options
    if order.what == "teleporter":
        return options.later_teleporter if galaxy.state.teleporters else options.first_teleporter
    if order.what == "beacon":
        return options.home_beacon
    if own_orbit(galaxy, seat, order.planet or orbit_planet(galaxy, seat)):
        return options.high_alert
    return max(options.orbital_defence, 0 if galaxy.has_capital(seat) else options.without_capital)


def obstacle(galaxy: Galaxy, seat: int, order: Build) -> str | None:
    """Why this cannot be built, if it cannot."""
    capital = galaxy.capital(seat)
    if galaxy.one_piece:
        return ONE_PIECE
    if order.what == "orbit":
        held = sorted(galaxy.footholds(seat))
        if order.planet is None or order.planet in held:
            return None
        return f"You hold no land on {clean(order.planet)}. You can guard {listing(held, 'or')}."
    name = galaxy.board.name(capital)
    if not galaxy.has_capital(seat):
        return f"A {order.what} is built at your capital, and you have lost {name}."
    if order.planet not in (None, galaxy.home(seat)):
        return f"A {order.what} is built at your capital, {name}. Leave the planet out."
    if order.what == "teleporter" and galaxy.teleporter(seat):
        return "You already have a teleporter, and one is all it takes."
    if order.what == "beacon" and any(beacon.place == capital for beacon in galaxy.beacons(seat)):
        return f"You already have a beacon at {name}."
    return None


def checked(galaxy: Galaxy, seat: int, order: Build) -> Build:
    if why := obstacle(galaxy, seat, order):
        raise Refusal(why)
    if order.what == "orbit":
        return Build("orbit", order.planet or orbit_planet(galaxy, seat))
    return Build(order.what)


def successes(galaxy: Galaxy) -> dict[int, Build]:
    """The day's builds that rolled enough, judged by how things stood at dawn."""
    return {
        seat: turn.order
        for seat, turn in sorted(galaxy.state.turns.items())
        if isinstance(turn.order, Build)
        and galaxy.get(turn.number).passes(need(galaxy, seat, turn.order))
    }


def complete(galaxy: Galaxy, builds: dict[int, Build], ctx: Ctx) -> None:
    state = galaxy.state
    for seat, order in builds.items():
        capital = galaxy.capital(seat)
        built = say("planets.built", seat=seat, what=order.what, place=galaxy.board.name(capital))
        if order.planet and order.planet not in galaxy.footholds(seat):
            ctx.emit(say("planets.orbit_unbuilt", planet=order.planet), "R11", to=seat)
        elif order.planet:
            _guard(galaxy, seat, order.planet, ctx)
        elif not galaxy.has_capital(seat):
            ctx.emit(say("planets.unbuilt", what=order.what), "R4", to=seat, places=[capital])
        elif order.what == "teleporter":
            state.teleporters.add(capital)
            ctx.emit(built, "C18", places=[capital])
        else:
            state.beacons.append(Beacon(capital, seat))
            ctx.emit(built, "C20", places=[capital])


def _guard(galaxy: Galaxy, seat: int, planet: str, ctx: Ctx) -> None:
    state = galaxy.state
    orbit = own_orbit(galaxy, seat, planet)
    if orbit is None:
        state.orbits.append(orbit := Orbit(planet, seat))
    alert = galaxy.get(state.turns[seat].number).passes(galaxy.options.high_alert)
    days = galaxy.options.alert_days
    if alert:
        orbit.alert_until = state.day + (days or _INDEFINITELY)
    until = orbit.alert_until if alert and days else None
    land = [place for place in galaxy.planets[planet] if galaxy.owner(place) == seat]
    guards = say("planets.guards", seat=seat, planet=planet, alert=alert, alert_until=until)
    ctx.emit(guards, "R11", places=land)
