"""The values on offer in menus and autocomplete, all from the viewer's own knowledge."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rulesets.kernel.forms import Form
from rulesets.kernel.names import Choice
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import count, empire
from rulesets.shared.clash import BEATS
from rulesets.strongholds import (
    building,
    fog,
    journeys,
    marches,
    orders,
    phrases,
    roster,
    shorthand,
    spreading,
    tabletop,
    tactics,
    veterans,
)
from rulesets.strongholds.actions import (
    DESK,
    BattleReport,
    Build,
    Cancel,
    Construct,
    Home,
    Move,
    Promote,
    Reinforce,
    Roster,
    Sail,
    Sheet,
    Spread,
    Tactics,
)
from rulesets.strongholds.catalogue import GARRISON, ROLES, STARTING_ARMY, WORKS, Item
from rulesets.strongholds.state import Mini
from rulesets.strongholds.world import World, spare, worth

Filled = Mapping[str, Any]


def choices(world: World, form: type[Form], name: str, filled: Filled) -> list[Choice]:
    seat = world.viewer
    if form in DESK.actions or name == "battle":
        return DESK.choices(world.state.table, seat, form, name, filled)
    if form is Roster:
        return _roster(world, name, filled)
    if seat is None or form not in _BY_FORM:
        return []
    try:
        return _BY_FORM[form](world, seat, name, filled)
    except Refusal:
        return []  # Another field, still being typed, makes no sense yet.


def origins(world: World, seat: int) -> list[Choice]:
    """Those with minis to spare come first."""
    free = {p: minis for p in world.forces(seat) if (minis := marches.idle(world, seat, p))}
    places = sorted(free, key=lambda place: (len(free[place]) == 1, -worth(free[place])))
    return [
        Choice(place, world.name(place), phrases.force(free[place]))
        for place in places
        if world.borders[place] or marches.idle_boats(world, seat, place)
    ]


def reserves(world: World, seat: int) -> list[Choice]:
    """Where there are minis to spare, and own land more than a day away to send them to."""
    found = [
        origin
        for origin in origins(world, seat)
        if spare(marches.idle(world, seat, place := str(origin.value)))
        and max(journeys.days_from(world, seat, place).values(), default=0) > 1
    ]
    return sorted(found, key=lambda origin: world.is_border(seat, str(origin.value)))


def moorings(world: World, seat: int) -> list[Choice]:
    return [
        Choice(port, world.name(port), count(boats, "boat"))
        for port in sorted(world.realm(seat).boats)
        if (boats := marches.idle_boats(world, seat, port))
        and marches.friendly_ports(world, seat, port)
    ]


def works(world: World, seat: int) -> list[Choice]:
    """What a seat could build now, other than minis."""
    funds = building.funds(world, seat)
    return [
        _work(item)
        for item, work in WORKS.items()
        if item != "mini" and work.cost <= funds and building.sites(world, seat, item)
    ]


def _work(item: Item) -> Choice:
    work = WORKS[item]
    price = "" if item == "mini" else f"{work.cost} points, "
    label = item.replace("_", " ").capitalize()
    return Choice(item, label, f"{price}{count(work.days, 'day')}: {work.use}")


def _mini(world: World, mini: Mini, prefix: str = "") -> Choice:
    return Choice(mini.id, mini.label, f"{prefix}{mini.value} points, at {world.name(mini.place)}")


def _numbers(*wanted: int, most: int) -> list[Choice]:
    return [Choice(n, str(n)) for n in sorted({*wanted, most}) if 0 < n <= most]


def _places(world: World, places: Iterable[str], way: str = "") -> list[Choice]:
    seen = fog.in_sight(world, world.viewer)
    return [
        Choice(
            place, world.name(place), ", ".join(filter(None, [way, *_notes(world, place, seen)]))
        )
        for place in sorted(places, key=world.name)
    ]


def _notes(world: World, place: str, seen: set[str]) -> list[str]:
    seat, owner = world.viewer, world.state.control.get(place)
    notes = ["yours" if owner == seat else empire(owner)] if owner else []
    notes = notes or ["unclaimed" if place in seen else "out of sight"]
    rivals = sum(worth(world.force(s, place)) for s in world.state.realms if s != seat)
    if seat and (counted := world.realm(seat).sightings.get(place)):
        notes.append(f"{counted} points")
    elif rivals:
        notes.append(f"at least {rivals} points")
    fort = world.best_fort(place)
    return [*notes, (fort or "").replace("_", " "), "port" * (place in world.state.lanes)]


def _move(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    origin, typed = filled.get("origin", ""), filled.get("minis")
    if name == "origin":
        return origins(world, seat)
    if origin not in world.borders:
        return []
    if name == "minis":
        pool = marches.idle(world, seat, origin)
        return shorthand.menu(pool, ("all but one", "half", "all"))
    if name == "siege":
        there = marches.idle_siege(world, seat, origin)
        return [Choice(n, f"Take {n or 'none'}") for n in range(there, -1, -1) if there]
    if name != "to":
        return []
    routes, needed = marches.routes(world, origin), 1
    if typed:
        siege = marches.siege_train(world, seat, origin, typed, filled.get("siege"))
        needed = marches.boats_needed(marches.party(world, seat, origin, typed), siege)
    afloat = needed <= marches.idle_boats(world, seat, origin)
    ports = [p for p in world.state.lanes.get(origin, ()) if afloat and p not in routes]
    return [
        *_places(world, (p for p in world.borders[origin] if not world.holds(seat, p))),
        *_places(world, (p for p in world.borders[origin] if world.holds(seat, p))),
        *_places(world, (place for place, path in routes.items() if len(path) > 2), "by road"),
        *_places(world, ports, "by boat"),
    ]


def _spread(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    return [c for c in origins(world, seat) if spreading.plan(world, seat, str(c.value))]


def _reinforce(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    if name != "to":
        spares = reserves(world, seat) if name == "origin" else []
        return spares or _move(world, seat, name, filled)
    days = journeys.days_from(world, seat, filled.get("origin", ""))

    def detail(place: str) -> str:
        border = ", on the border" * world.is_border(seat, place)
        return f"{count(days[place], 'day')}{border}, has {worth(world.force(seat, place))} points"

    goals = sorted(
        filter(days.get, days), key=lambda p: (not world.is_border(seat, p), world.name(p))
    )
    return [Choice(place, world.name(place), detail(place)) for place in goals]


def _sail(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    origin = filled.get("origin", "")
    if name == "to":
        return _places(world, marches.friendly_ports(world, seat, origin))
    if name == "count":
        return _numbers(1, 2, 3, most=marches.idle_boats(world, seat, origin))
    return moorings(world, seat)


def _build(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    funds, item = building.funds(world, seat), filled.get("item")
    match name:
        case "item":
            return [_work(each) for each in WORKS]
        case "site":
            spots = building.sites(world, seat, item) if item else [tuple(world.land(seat))]
            return _places(world, {place for spot in spots for place in spot})
        case "to":
            roads = (set(r) for r in building.sites(world, seat, "road") if filled.get("site") in r)
            return _places(world, (end for road in roads for end in road - {filled["site"]}))
        case "value":
            return [Choice(v, f"{v} points") for v in sorted(STARTING_ARMY) if v <= funds]
        case "count":
            most = min(100, funds // filled.get("value", GARRISON))
            return _numbers(1, 2, 3, 4, 5, 10, 20, most=most)[::-1]
        case "role":
            return [Choice(role, role.capitalize(), f"beats {BEATS[role]}s") for role in ROLES]
    return []


def _construct(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    if name == "item":
        return works(world, seat)
    if (item := filled.get("item")) != "road":
        return _build(world, seat, "site", filled)
    roads = (sorted(ends, key=world.name) for ends in building.sites(world, seat, item))
    found = (Choice(building.BORDER.join(r), " to ".join(map(world.name, r))) for r in roads)
    return sorted(found, key=lambda choice: choice.label)


def _promote(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    claims, minis = veterans.claims(world, seat), world.realm(seat).minis
    if name == "points":
        most = claims.get(filled.get("mini", ""), 0)
        return _numbers(10, 20, 50, 100, most // 2, most=most)[::-1]
    owed = sorted(claims, key=lambda id: -minis[id].value)
    return [_mini(world, minis[id], f"up to {claims[id]} more; ") for id in owed] or _sheet(
        world, seat, name, filled
    )


def _roster(world: World, name: str, filled: Filled) -> list[Choice]:
    if name == "empire":
        return [Choice(seat, empire(seat)) for seat in world.living() if seat != world.viewer]
    known = roster.known(world, filled.get("empire")) if name == "mini" else []
    known.sort(key=lambda each: (not each[1].revealed, -each[1].value))
    return [_mini(world, mini, f"{empire(owner)}, ") for owner, mini in known]


def _sheet(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    minis = sorted(world.realm(seat).minis.values(), key=lambda m: (not m.revealed, -m.value))
    return [_mini(world, mini) for mini in minis] if name == "mini" else []


def _tactics(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    if name == "retreat_below":
        return [Choice(percent, tactics.nerve(percent)) for percent in (0, 20, 40, 60, 80, 100)]
    labels = tactics.LINES if name == "line" else tactics.REFUGES
    return [Choice(word, label, aliases=(word,)) for word, label in labels.items()]


def _report(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    mine = world.state.table.of(seat)
    number = filled.get("battle", mine[0].number if mine else 0)
    bout = tabletop.bout_of(world, world.state.table.fought_by(seat, number).number)
    sides = {"my_dead": seat, "their_dead": bout.other(seat)}
    if name in sides:
        return shorthand.menu(bout.force(sides[name]), ("all",))
    dead = [m for key, s in sides.items() for m in tabletop.fallen(bout, s, filled.get(key, ()))]
    able = [side for side in bout.sides if tabletop.could_win(bout, side, dead)]
    draw = Choice(tabletop.DRAW, "Draw", "the attacker retreats")
    winners = [Choice(s, empire(s), aliases=("me" if s == seat else "them",)) for s in able]
    return winners + [draw] * (bout.defender in able)


_BY_FORM: dict[type[Form], Callable[[World, int, str, Filled], list[Choice]]] = {
    Home: lambda world, seat, name, filled: _places(world, world.state.homes),
    Cancel: lambda world, seat, name, filled: orders.listed(world, seat),
    Move: _move,
    Spread: _spread,
    Reinforce: _reinforce,
    Sail: _sail,
    Build: _build,
    Construct: _construct,
    Promote: _promote,
    Sheet: _sheet,
    Tactics: _tactics,
    BattleReport: _report,
}
