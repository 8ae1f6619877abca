"""The ways that a unit can go by land, sea and air."""

from collections.abc import Collection

from rulesets.deluxe.model.geography import Geography
from rulesets.deluxe.model.war import War

Route = tuple[str, ...]
"""The places passed, from the start to the end."""


def march(war: War, start: str, end: str, moves: int, via: str | None, blitz: bool) -> Route | None:
    """A way overland. A blitz passes through empty enemy land for choice, since it takes it."""
    lands_by = war.geography.lands_by
    if moves >= 1 and end in lands_by[start] and via not in lands_by[start]:
        return start, end
    passable = [
        land
        for land in (lands_by[start] if moves >= 2 else ())
        if end in lands_by[land]
        and via in (None, land)
        and (war.owns(land) or (blitz and not war.defended(land)))
    ]
    return (start, min(passable, key=war.owns), end) if passable else None


def canal_open(geography: Geography, start: str, end: str, held: Collection[str]) -> bool:
    banks = geography.canals.get((start, end))
    return not banks or all(bank in held for bank in banks)


def sailings(war: War, start: str, moves: int) -> list[Route]:
    """Every voyage, shortest first and beginning with none at all. Enemy ships end one."""
    if known := war.voyages.get((start, moves)):
        return known
    routes = war.voyages[start, moves] = [(start,)]
    for route in routes:
        here = route[-1]
        if len(route) <= moves and not war.defended(here):
            routes.extend(
                (*route, there)
                for there in war.geography.seas_by[here]
                if canal_open(war.geography, here, there, war.held)
            )
    return routes


def has_flak(war: War, place: str) -> bool:
    return not war.owns(place) and war.has(place, "aa")


def flight(war: War, start: str, end: str, most: int) -> Route | None:
    """The way in `most` steps that passes the fewest AA guns, and then the shortest."""
    to_go = war.geography.steps(end)
    best: tuple[int, Route] | None = None
    reached: dict[str, tuple[int, Route]] = {start: (0, (start,))}
    for left in reversed(range(most)):
        onward: dict[str, tuple[int, Route]] = {}
        for here, (guns, route) in reached.items():
            for there in war.geography.around[here]:
                if to_go.get(there, most) <= left:
                    way = (guns + (there != end and has_flak(war, there)), (*route, there))
                    onward[there] = min(way, onward.get(there, way))
        if (arrival := onward.pop(end, None)) and (best is None or arrival[0] < best[0]):
            best = arrival
        if best and not best[0]:
            break
        reached = onward
    return best[1] if best else None
