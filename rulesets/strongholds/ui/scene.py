"""The map as one viewer sees it."""

from collections.abc import Iterator
from itertools import pairwise

from rulesets.kernel.scene import Area, Badge, Line, MapScene
from rulesets.strongholds.model import view
from rulesets.strongholds.model.catalogue import FORTS
from rulesets.strongholds.model.state import March, Project
from rulesets.strongholds.model.world import World, worth
from rulesets.strongholds.rules.standings import summary

MEANINGS = {
    "stronghold": "Stronghold",
    "watch_tower": "Watch tower",
    "earthworks": "Earthworks",
    "road": "Road",
    "anchor": "Port",
    "lane": "Sea lane",
    "veteran": "Revealed minis",
    "sighting": "Seen from a tower",
    "battlefield": "Battle",
    "longboat": "Boats",
    "catapult": "Siege weapons",
    "hammer": "Time left to build",
    "fog": "Grey is out of sight",
}


def scene(world: World) -> MapScene:
    state, standing = world.state, summary(world)
    badges: dict[str, tuple[Badge, ...]] = {}
    for place, badge in _badges(world):
        badges[place] = (*badges.get(place, ()), badge)
    seen = view.in_sight(world, world.viewer)
    areas = {
        place: Area(
            state.control.get(place),
            badges=badges.get(place, ()),
            unseen=place not in seen,
            changed=place in state.changed and place in state.control,
        )
        for place in world.borders
    }
    lines = tuple(_lines(world))
    shown = {badge.icon for plates in badges.values() for badge in plates}
    shown |= {line.kind for line in lines}
    foggy = any(area.unseen for area in areas.values())
    shown |= {"fog"} if foggy else set()
    in_all = " in all" * foggy
    return MapScene(
        standing.title,
        areas,
        [(row.seat, "out" if row.out else f"{row.score}{in_all}") for row in standing.standings],
        lines,
        key={icon: meaning for icon, meaning in MEANINGS.items() if icon in shown},
    )


def _badges(world: World) -> Iterator[tuple[str, Badge]]:
    """Most important first."""
    state = world.state
    if world.viewer and state.phase == "homes":
        for rank, wish in enumerate(world.realm(world.viewer).wishes, start=1):
            yield wish, Badge(text=f"choice {rank}", seat=world.viewer)
    for place in sorted(state.forts):
        yield from ((place, Badge(fort)) for fort in FORTS if world.has(place, fort))
    yield from ((port, Badge("anchor")) for port in state.lanes)
    sightings = world.realm(world.viewer).sightings if world.viewer else {}
    for seat in state.realms:
        whole = seat == world.viewer or state.phase == "over"
        for place, minis in world.forces(seat).items():
            if whole or state.phase == "battles" or place not in sightings:
                yield place, Badge("" if whole else "veteran", str(worth(minis)), seat)
    yield from (
        (place, Badge("sighting", str(points))) for place, points in sightings.items() if points
    )
    if seat := world.viewer or 0:
        realm = world.realm(seat)
        for icon, stock in (("longboat", realm.boats), ("catapult", realm.siege)):
            yield from ((p, Badge(icon, str(n) * (n > 1), seat)) for p, n in sorted(stock.items()))
        soonest: dict[str, int] = {}
        for work in (*realm.projects, *world.orders(seat, Project)):
            soonest[work.sites[0]] = min(work.days_left, soonest.get(work.sites[0], work.days_left))
        yield from ((place, Badge("hammer", str(days))) for place, days in soonest.items())
    yield from (
        (place, Badge("battlefield")) for place in state.battlefields if place not in state.changed
    )


def _lines(world: World) -> Iterator[Line]:
    state, seat = world.state, world.viewer
    yield from (Line(a, b, "lane") for a, ends in state.lanes.items() for b in ends if a < b)
    yield from (
        Line(a, b, "road") for a, ends in sorted(state.roads.items()) for b in ends if a < b
    )
    yield from (Line(start, end, "attack", who) for who, start, end in state.assaults)
    steps = (
        step
        for march in (world.orders(seat, March) if seat else ())
        for step in pairwise(march.path)
    )
    yield from (Line(start, end, "plan", seat) for start, end in dict.fromkeys(steps))
