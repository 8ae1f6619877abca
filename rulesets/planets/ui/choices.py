"""The values on offer for each field, with what a player needs in order to choose."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from rulesets.kernel.board import CONTINENT
from rulesets.kernel.forms import Form
from rulesets.kernel.names import Choice
from rulesets.kernel.text import count, empire, listing
from rulesets.planets.model import actions
from rulesets.planets.model.actions import Build
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.rules import beacons, building, capitals, fleets, orders, reach
from rulesets.planets.ui import plan_menu
from rulesets.shared.pacts import PACT_ACTIONS

Filled = Mapping[str, Any]
_PURPOSES = {
    "teleporter": "lets your troops follow a beacon",
    "beacon": "lets allies come to your capital",
    "orbit": "stops fleets, but warships only on high alert",
}


def choices(galaxy: Galaxy, form: type[Form], field: str, filled: Filled) -> list[Choice]:
    seat = galaxy.viewer
    if form is actions.GrantBonus and field == "empire":
        return [_empire(galaxy, other) for other in galaxy.living()]
    if seat is None or seat not in galaxy.living():
        return []
    if form in PACT_ACTIONS and field == "empire":
        return galaxy.state.pacts.choices(seat, form, galaxy.living())
    menu = _MENUS.get((form, field))
    return menu(galaxy, seat, filled) if menu else []


def _place(galaxy: Galaxy, place: str, *notes: str) -> Choice:
    owner = galaxy.owner(place)
    whose = empire(owner) if owner else "free"
    details = [
        f"{whose}, capital" if place in galaxy.capitals() else whose,
        galaxy.planet_of(place) or galaxy.board[place].traits.get(CONTINENT, ""),
        *notes,
    ]
    return Choice(place, galaxy.board.name(place), ", ".join(filter(None, details)))


def _planet(galaxy: Galaxy, planet: str, detail: str) -> Choice:
    return Choice(planet, planet, detail, places=tuple(galaxy.planets[planet]))


def _empire(galaxy: Galaxy, other: int, *notes: str) -> Choice:
    details = [count(len(galaxy.land(other)), "region"), *notes]
    return Choice(other, empire(other), ", ".join(filter(None, details)))


def _regions(galaxy: Galaxy, costs: dict[str, int]) -> list[Choice]:
    return [_place(galaxy, p, f"{count(cost, 'step')} away") for p, cost in costs.items()]


def _free_regions(galaxy: Galaxy, seat: int, filled: Filled) -> list[Choice]:
    return _regions(galaxy, reach.costs(galaxy, seat))


def _enemy_regions(galaxy: Galaxy, seat: int, filled: Filled) -> list[Choice]:
    costs = {
        place: cost
        for target in reach.targets(galaxy, seat)
        if filled.get("empire") in (None, target)
        for place, cost in reach.costs(galaxy, seat, target).items()
        if galaxy.owner(place) == target
    }
    return _regions(galaxy, costs)


def _targets(galaxy: Galaxy, seat: int, filled: Filled) -> list[Choice]:
    def choice(target: int) -> Choice:
        front = sorted(reach.theatre(galaxy, seat, target))
        where = "" if galaxy.one_piece else f"in reach on {listing(front, most=2)}"
        pact = "breaks your pact" if galaxy.state.pacts.between(seat, target) else ""
        return _empire(galaxy, target, where, pact)

    return [choice(target) for target in reach.targets(galaxy, seat)]


def _structures(galaxy: Galaxy, seat: int, filled: Filled) -> list[Choice]:
    def choice(what: actions.Structure) -> Choice:
        need = building.need(galaxy, seat, Build(what))
        alert = what == "orbit" and building.own_orbit(
            galaxy, seat, building.orbit_planet(galaxy, seat)
        )
        purpose = "high alert stops any one fleet" if alert else _PURPOSES[what]
        return Choice(what, what.capitalize(), f"needs {galaxy.odds(need)}, {purpose}")

    structures = get_args(actions.Structure)
    return [choice(w) for w in structures if not building.obstacle(galaxy, seat, Build(w))]


def _planets_held(galaxy: Galaxy, seat: int, filled: Filled) -> list[Choice]:
    def needs(planet: str) -> str:
        return f"needs {galaxy.odds(building.need(galaxy, seat, Build('orbit', planet)))}"

    held = [] if galaxy.one_piece else sorted(galaxy.footholds(seat))
    return [_planet(galaxy, planet, needs(planet)) for planet in held]


def _landing_odds(galaxy: Galaxy, seat: int, site: str, escort: bool) -> str:
    if chance := fleets.chance(galaxy, seat, site, escort):
        what = "a beacon " * fleets.must_fight(galaxy, seat, galaxy.planet_of(site))
        return f"needs {fleets.need(galaxy, escort)}+, lands {what}{chance:.0%} of the time"
    alert = not fleets.chance(galaxy, seat, site, escort=True)
    return "on high alert: no fleet lands" if alert else "guarded: needs warships"


def _destinations(galaxy: Galaxy, seat: int, filled: Filled) -> list[Choice]:
    def choice(planet: str) -> Choice:
        holders = listing(map(empire, galaxy.holders(planet)), most=2) or "empty"
        site, escort = fleets.sites(galaxy, planet)[0], bool(filled.get("escort"))
        return _planet(galaxy, planet, f"{holders}, {_landing_odds(galaxy, seat, site, escort)}")

    return [choice(planet) for planet in fleets.destinations(galaxy, seat)]


def _bound_for(galaxy: Galaxy, seat: int, filled: Filled) -> list[str]:
    return [p for p in fleets.destinations(galaxy, seat) if filled.get("planet") in (None, p)]


def _sites(galaxy: Galaxy, seat: int, filled: Filled) -> list[Choice]:
    return [
        _place(galaxy, site, _landing_odds(galaxy, seat, site, bool(filled.get("escort"))))
        for planet in _bound_for(galaxy, seat, filled)
        for site in fleets.sites(galaxy, planet)
    ]


def _bold_sites(galaxy: Galaxy, seat: int, filled: Filled) -> list[Choice]:
    return [
        _place(galaxy, site, "on trips or better")
        for planet in _bound_for(galaxy, seat, filled)
        for site in fleets.bold_sites(galaxy, planet)
    ]


def _recipients(galaxy: Galaxy, seat: int, filled: Filled) -> list[Choice]:
    return [_empire(galaxy, partner) for partner in orders.recipients(galaxy, seat)]


def _capital_sites(galaxy: Galaxy, seat: int, filled: Filled) -> list[Choice]:
    return [
        _place(galaxy, site, count(len(galaxy.neighbours(site)), "neighbour"))
        for site in (capitals.sites(galaxy, seat) if capitals.movable(galaxy, seat) else ())
    ]


def _beacons(galaxy: Galaxy, seat: int, filled: Filled) -> list[Choice]:
    guest, allow = filled.get("empire"), filled.get("allow", True)
    return [
        _place(galaxy, beacon.place)
        for beacon in galaxy.beacons(seat)
        if guest is None or beacons.is_open(beacon, guest) != allow
    ]


def _guests(galaxy: Galaxy, seat: int, filled: Filled) -> list[Choice]:
    allow, own = filled.get("allow", True), galaxy.beacons(seat)
    return [
        _empire(galaxy, other, "your pact partner" * bool(galaxy.state.pacts.between(seat, other)))
        for other in galaxy.living()
        if other != seat
        and any(
            beacons.is_open(beacon, other) != allow
            for beacon in own
            if filled.get("beacon") in (None, beacon.place)
        )
    ]


def _fallbacks(galaxy: Galaxy, seat: int, filled: Filled) -> list[Choice]:
    return [
        Choice("defend", "Defend", "block attacks, then retake what you last lost"),
        Choice("expand", "Expand", "block attacks, then take free regions"),
    ]


_MENUS: dict[tuple[type[Form], str], Callable[[Galaxy, int, Filled], list[Choice]]] = {
    (actions.Expand, "regions"): _free_regions,
    (actions.Attack, "empire"): _targets,
    (actions.Attack, "regions"): _enemy_regions,
    (actions.Plan, "steps"): lambda galaxy, seat, _: plan_menu.for_today(galaxy, seat),
    (actions.SetPlan, "steps"): lambda galaxy, seat, _: plan_menu.for_missed_days(galaxy, seat),
    (actions.Build, "what"): _structures,
    (actions.Build, "planet"): _planets_held,
    (actions.Invade, "planet"): _destinations,
    (actions.Invade, "site"): _sites,
    (actions.Invade, "bold_site"): _bold_sites,
    (actions.Donate, "empire"): _recipients,
    (actions.MoveCapital, "region"): _capital_sites,
    (actions.Access, "empire"): _guests,
    (actions.Access, "beacon"): _beacons,
    (actions.SetFallback, "order"): _fallbacks,
}
