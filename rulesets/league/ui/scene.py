"""The map as one viewer sees it."""

from msgspec.structs import replace

from rulesets.kernel.scene import Area, Badge, Line, MapScene
from rulesets.league.model.world import World
from rulesets.league.rules import draft, forecast
from rulesets.league.rules.standings import summary

_EMBLEMS = {"Crown": "crown", "Wild": "tree", "Deep": "drop", "March": "banner"}
_SPARE_EMBLEMS = ("shield", "moon", "diamond", "cross", "ring", "square")
_MEANINGS = {"capital": "Capital", "league-home": "Home of a unique", "league-cut": "Cut off"}


def scene(world: World) -> MapScene:
    standing, emblems = summary(world), _emblems(world)
    changed = {capture.place for capture in world.state.captures}
    areas = {place: _area(world, place, emblems, place in changed) for place in world.territories}
    drafter = world.viewer if world.state.phase == "draft" else None
    for rank, wish in enumerate(draft.open_wishes(world, drafter) if drafter else (), start=1):
        badge = Badge(text=f"choice {rank}", seat=world.viewer)
        areas[wish] = replace(areas[wish], badges=(badge, *areas[wish].badges))
    shown = {badge.icon for area in areas.values() for badge in area.badges} | {*emblems.values()}
    key = {icon: faction for faction, icon in sorted(emblems.items())} | _MEANINGS
    legend = [
        (row.seat, f"{row.score}, vassal" if world.lord(row.seat) else str(row.score))
        for row in standing.standings
    ]
    lines = (*_attacks(world), *_plans(world))
    return MapScene(
        standing.title, areas, legend, lines, key={i: key[i] for i in key if i in shown}
    )


def _emblems(world: World) -> dict[str, str]:
    """By faction. One that is left without has its name written out."""
    factions = sorted({key.faction for key in world.state.keys.values()})
    own = {faction: _EMBLEMS[faction] for faction in factions if faction in _EMBLEMS}
    spare = [icon for icon in (*_EMBLEMS.values(), *_SPARE_EMBLEMS) if icon not in own.values()]
    own |= dict(zip((faction for faction in factions if faction not in own), spare, strict=False))
    return {faction: f"league-{icon}" for faction, icon in own.items()}


def _area(world: World, place: str, emblems: dict[str, str], changed: bool) -> Area:
    state, owner, key = world.state, world.owner(place), world.state.keys.get(place)
    emblem = emblems.get(key.faction, "") if key else ""
    icons = {
        "capital": world.is_capital(place),
        "league-cut": place in state.cut_off,
        "league-home": place in state.homes.values(),
    }
    note = "" if key is None else key.keyword if emblem else str(key)
    badges = tuple(Badge(icon) for icon, present in icons.items() if present)
    return Area(owner, world.lord(owner) if owner else None, badges, note, changed, emblem=emblem)


def _attacks(world: World) -> list[Line]:
    """Those being fought at a table, or else the last close's conquests."""
    fronts, captures = world.state.fronts, world.state.captures
    return [Line(w.origin, f.target, "attack", w.seat) for f in fronts for w in f.attackers] + [
        Line(c.origin, c.place, "attack", c.taker) for c in captures if c.origin and c.loser
    ]


def _plans(world: World) -> list[Line]:
    seat = world.viewer
    if seat is None or world.state.phase != "orders":
        return []
    marches = forecast.forecast(world, seat).marches
    return [Line(march.station, target, "plan", seat) for target, march in marches.items()]
