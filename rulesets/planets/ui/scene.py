"""The map as one viewer sees it."""

from rulesets.kernel.scene import Area, Badge, Line, MapScene
from rulesets.planets.model.actions import Invade
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.rules import bonuses, fleets, forces, plans
from rulesets.planets.rules.spending import Advance
from rulesets.planets.rules.standings import summary

MEANINGS = {
    "capital": "Capital",
    "teleporter": "Teleporter",
    "beacon": "Beacon",
    "orbit": "Orbital defence",
    "alert": "High alert",
}


def scene(galaxy: Galaxy) -> MapScene:
    state, standing = galaxy.state, summary(galaxy)
    badges, groups = _badges(galaxy), _orbits(galaxy)
    changed = {capture.place for capture in state.captures}
    areas = {
        place: Area(galaxy.owner(place), badges=badges.get(place, ()), changed=place in changed)
        for place in sorted(state.owners.keys() | badges)
    }
    attacks = [
        Line(capture.origin, capture.place, "attack", capture.taker)
        for capture in state.captures
        if capture.loser or galaxy.planet_of(capture.origin) != galaxy.planet_of(capture.place)
    ]
    groups |= {
        name: (Badge(text=f"+{bonuses.for_holding(galaxy, name)}"),)
        for name in bonuses.prizes(galaxy)
    }
    shown = {badge.icon for plates in (*badges.values(), *groups.values()) for badge in plates}
    return MapScene(
        standing.title,
        areas,
        [(row.seat, "out" if row.out else str(row.score)) for row in standing.standings],
        (*attacks, *_plan(galaxy)),
        groups,
        {icon: meaning for icon, meaning in MEANINGS.items() if icon in shown},
    )


def _badges(galaxy: Galaxy) -> dict[str, tuple[Badge, ...]]:
    state = galaxy.state
    badges: dict[str, tuple[Badge, ...]] = {}
    for place, icon, seat in (
        *((realm.capital, "capital", seat) for seat, realm in state.realms.items()),
        *((place, "teleporter", galaxy.owner(place)) for place in sorted(state.teleporters)),
        *((beacon.place, "beacon", beacon.owner) for beacon in state.beacons),
    ):
        badges[place] = (*badges.get(place, ()), Badge(icon, seat=seat))
    return badges


def _orbits(galaxy: Galaxy) -> dict[str, tuple[Badge, ...]]:
    groups: dict[str, tuple[Badge, ...]] = {}
    for orbit in galaxy.state.orbits:
        badge = Badge("alert" if galaxy.on_alert(orbit) else "orbit", seat=orbit.owner)
        groups[orbit.planet] = (*groups.get(orbit.planet, ()), badge)
    return groups


def _plan(galaxy: Galaxy) -> list[Line]:
    """Where the viewer's roll would go if nobody stood in its way."""
    seat = galaxy.viewer
    if seat is None or (turn := galaxy.state.turns.get(seat)) is None:
        return []
    if isinstance(turn.order, Invade):
        get, start = galaxy.get(turn.number), galaxy.teleporter(seat) or galaxy.land(seat)[0]
        flight = Line(start, fleets.landing_site(turn.order, get), "plan", seat)
        return [flight] if get.passes(fleets.need(galaxy, turn.order.escort)) else []
    rehearsal = Advance(galaxy.sketch())
    own = [force for force in forces.muster(galaxy).values() if force.seat == seat]
    plans.prepare(galaxy, own)
    rehearsal.run(own)
    return [Line(capture.origin, capture.place, "plan", seat) for capture in rehearsal.captures]
