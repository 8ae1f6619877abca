"""Orders to move: who is free to go, where they can reach, and what that leaves behind."""

from collections.abc import Sequence

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, count
from rulesets.kernel.wording import Phrase, say
from rulesets.strongholds.model.actions import Move, Sail
from rulesets.strongholds.model.state import March, Mini, Project
from rulesets.strongholds.model.world import Links, World
from rulesets.strongholds.rules import phrases, shorthand

Path = tuple[str, ...]


def idle(world: World, seat: int, place: str) -> list[Mini]:
    busy = {id for march in world.orders(seat, March) for id in march.minis}
    return [mini for mini in world.force(seat, place) if mini.id not in busy]


def idle_siege(world: World, seat: int, place: str) -> int:
    taken = sum(march.siege for march in world.orders(seat, March) if march.path[0] == place)
    return world.realm(seat).siege.get(place, 0) - taken


def idle_boats(world: World, seat: int, place: str) -> int:
    taken = sum(march.boats for march in world.orders(seat, March) if march.path[0] == place)
    return world.realm(seat).boats.get(place, 0) - taken


def routes(world: World, origin: str, within: int | None = None) -> dict[str, Path]:
    """A short march anywhere, or a longer one on roads. `within` keeps them to a seat's land."""

    def allowed(places: Sequence[str]) -> list[str]:
        return [place for place in places if within is None or world.holds(within, place)]

    def along(links: Links, steps: int) -> dict[str, Path]:
        paths: dict[str, Path] = {origin: (origin,)}
        for _ in range(steps):
            for here, path in list(paths.items()):
                for there in allowed(links.get(here, ())):
                    paths.setdefault(there, (*path, there))
        del paths[origin]
        return paths

    options = world.options
    return along(world.state.roads, options.road_steps) | along(world.borders, options.march_steps)


def bulk(world: World, minis: Sequence[Mini], siege: int) -> int:
    return (
        sum(world.options.bulk(mini.size) for mini in minis) + siege * 2 * world.options.siege_room
    )


def boats_needed(world: World, minis: Sequence[Mini], siege: int = 0) -> int:
    """Only huge minis pack badly: a boat holds so many of them, whatever room is left."""
    huge = sum(mini.size == "huge" for mini in minis)
    room, each = world.options.boat_room, world.options.huge_room
    return max(-(-bulk(world, minis, siege) // (2 * room)), -(-huge // (room // each)))


def party(world: World, seat: int, origin: str, typed: Sequence[str]) -> list[Mini]:
    name = world.name(origin)
    if not (pool := idle(world, seat, origin)):
        if world.force(seat, origin):
            raise Refusal(
                f"All your minis at {name} have orders. "
                f"{code('/strongholds cancel')} takes one back."
            )
        raise Refusal(
            f"You have no minis at {name}. Yours are at {world.names(world.forces(seat))}."
        )
    busy = len(pool) < len(world.force(seat, origin))
    minis = shorthand.pick(
        typed, pool, f"at {name}" + " without orders" * busy, world.options.garrison
    )
    if not minis and len(pool) == 1 and shorthand.means_all(typed):
        raise Refusal(f"Only the garrison is free at {name}. {code('all')} moves it too.")
    if not minis:
        raise Refusal(f"That names nobody. At {name} you have {phrases.tally(pool)} to move.")
    return minis


def siege_train(
    world: World, seat: int, origin: str, typed: Sequence[str], asked: int | None
) -> int:
    there = idle_siege(world, seat, origin)
    if asked is None:
        return there if shorthand.means_all(typed) else 0
    if asked > there:
        raise Refusal(f"You have {count(there, 'siege weapon')} free at {world.name(origin)}.")
    return asked


def march(world: World, seat: int, action: Move) -> March:
    origin, to = action.origin, action.to
    minis = party(world, seat, origin, action.minis)
    siege = siege_train(world, seat, origin, action.minis, action.siege)
    ids = tuple(mini.id for mini in minis)
    by_land = routes(world, origin) | routes(world, origin, within=seat)  # Its own roads first.
    if to in by_land and action.way != "boat":
        return March(by_land[to], ids, siege)
    lanes = world.state.lanes.get(origin, ())
    if to in lanes and action.way != "land":
        return March((origin, to), ids, siege, _embark(world, seat, origin, minis, siege))
    ways = [f"by land: {world.names(by_land)}"] if by_land else []
    ways += [f"by boat: {world.names(lanes)}"] if lanes else []
    how = f"by {action.way}" if action.way else "in a day"
    slowly = f" {code('/strongholds reinforce')} takes more days." * (
        to != origin and world.holds(seat, to)
    )
    raise Refusal(
        f"{world.name(to)} cannot be reached from {world.name(origin)} {how}. "
        f"In reach {'; '.join(ways)}.{slowly}"
    )


def voyage(world: World, seat: int, action: Sail) -> March:
    origin, there = action.origin, idle_boats(world, seat, action.origin)
    if there < action.count:
        raise Refusal(
            f"You have {count(there, 'boat') if there else 'no boat'} free at {world.name(origin)}."
        )
    if action.to not in (ports := friendly_ports(world, seat, origin)):
        raise Refusal(
            "An empty boat sails one lane, to a port that you hold. "
            f"From {world.name(origin)} that is {world.names(ports, 'or') or 'nowhere'}."
        )
    return March((origin, action.to), (), boats=action.count)


def friendly_ports(world: World, seat: int, origin: str) -> list[str]:
    return [port for port in world.state.lanes.get(origin, ()) if world.holds(seat, port)]


def vacated(world: World, seat: int, *also: March) -> list[str]:
    """The territories that these orders would leave with nobody to hold them."""
    ends = {id: each.path[-1] for each in (*world.orders(seat, March), *also) for id in each.minis}
    minis = world.realm(seat).minis.values()
    held = {ends.get(mini.id, mini.place) for mini in minis if mini.value >= world.options.garrison}
    return [place for place in world.land(seat) if place not in held]


def warning(world: World, seat: int, places: Sequence[str]) -> Phrase:
    begun = (*world.realm(seat).projects, *world.orders(seat, Project))
    return say(
        "strongholds.vacated",
        garrison=world.options.garrison,
        places=world.sorted_names(places),
        stronghold=any(world.has(place, "stronghold") for place in places),
        building=any(set(work.sites) & set(places) for work in begun),
    )


def _embark(world: World, seat: int, port: str, minis: Sequence[Mini], siege: int) -> int:
    needed, there = boats_needed(world, minis, siege), idle_boats(world, seat, port)
    if needed > there:
        raise Refusal(
            f"They need {count(needed, 'boat')}, and you have {there or 'none'} free at "
            f"{world.name(port)}. A boat holds {count(world.options.boat_room, 'medium mini')}, "
            "and they count as "
            f"{bulk(world, minis, siege) / 2:g}."
        )
    return needed
