"""Menus for moving: who, from where and to where."""

from rulesets.kernel.names import Choice
from rulesets.kernel.text import count
from rulesets.strongholds.model.world import World, worth
from rulesets.strongholds.rules import journeys, marches, phrases, shorthand, spreading
from rulesets.strongholds.ui.choices.labels import Filled, number_choices, place_choices


def origins(world: World, seat: int) -> list[Choice]:
    """Those with minis to spare come first."""
    free = {p: minis for p in world.forces(seat) if (minis := marches.idle(world, seat, p))}
    places = sorted(free, key=lambda place: (len(free[place]) == 1, -worth(free[place])))
    return [
        Choice(place, world.name(place), str(phrases.force(free[place])))
        for place in places
        if world.borders[place] or marches.idle_boats(world, seat, place)
    ]


def reserves(world: World, seat: int) -> list[Choice]:
    """Where there are minis to spare, and own land more than a day away to send them to."""
    found = [
        origin
        for origin in origins(world, seat)
        if len(marches.idle(world, seat, place := str(origin.value))) > 1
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


def for_move(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    origin, typed = filled.get("origin", ""), filled.get("minis")
    if name == "origin":
        return origins(world, seat)
    if origin not in world.borders:
        return []
    if name == "minis":
        pool = marches.idle(world, seat, origin)
        return shorthand.menu(pool, ("all but one", "half", "all"), world.options.garrison)
    if name == "siege":
        there = marches.idle_siege(world, seat, origin)
        return [Choice(n, f"Take {n or 'none'}") for n in range(there, -1, -1) if there]
    if name not in ("to", "way"):
        return []
    routes, needed = marches.routes(world, origin), 1
    if typed:
        siege = marches.siege_train(world, seat, origin, typed, filled.get("siege"))
        needed = marches.boats_needed(world, marches.party(world, seat, origin, typed), siege)
    afloat = needed <= marches.idle_boats(world, seat, origin)
    if name == "way":
        to, lanes = filled.get("to"), world.state.lanes.get(origin, ())
        ways = {"land": to in routes, "boat": afloat and to in lanes}
        return [Choice(way, f"By {way}") for way in ways if ways[way]]
    ports = [p for p in world.state.lanes.get(origin, ()) if afloat and p not in routes]
    return [
        *place_choices(world, (p for p in world.borders[origin] if not world.holds(seat, p))),
        *place_choices(world, (p for p in world.borders[origin] if world.holds(seat, p))),
        *place_choices(
            world,
            (place for place, path in routes.items() if len(path) > 2),
            "by road" if world.options.march_steps == 1 else "a longer march",
        ),
        *place_choices(world, ports, "by boat"),
    ]


def for_spread(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    return [c for c in origins(world, seat) if spreading.plan(world, seat, str(c.value))]


def for_reinforce(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    if name != "to":
        spares = reserves(world, seat) if name == "origin" else []
        return spares or for_move(world, seat, name, filled)
    days = journeys.days_from(world, seat, filled.get("origin", ""))

    def detail(place: str) -> str:
        border = ", on the border" * world.is_border(seat, place)
        away = count(days[place], world.options.period_name)
        return f"{away}{border}, has {worth(world.force(seat, place))} points"

    goals = sorted(
        filter(days.get, days), key=lambda p: (not world.is_border(seat, p), world.name(p))
    )
    return [Choice(place, world.name(place), detail(place)) for place in goals]


def for_sail(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    origin = filled.get("origin", "")
    if name == "to":
        return place_choices(world, marches.friendly_ports(world, seat, origin))
    if name == "count":
        return number_choices(1, 2, 3, most=marches.idle_boats(world, seat, origin))
    return moorings(world, seat)
