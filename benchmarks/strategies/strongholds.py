"""Strongholds played with one idea. Each garrisons all it takes and spends all it earns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from benchmarks.trials import Study
from rulesets.strongholds import RULESET
from rulesets.strongholds.model.actions import Build, Move, WholeDay
from rulesets.strongholds.model.catalogue import Item
from rulesets.strongholds.model.state import Mini
from rulesets.strongholds.model.world import Links, World, steps_from, worth
from rulesets.strongholds.rules import building

RAM = 1500
"""The points from which a force joins a rush. Smaller ones pick up land on the way."""


def _march(origin: str, minis: Sequence[Mini], ways: Sequence[str]) -> Iterator[Move]:
    """Dealt out evenly over the ways."""
    for index, to in enumerate(ways):
        if party := minis[index :: len(ways)]:
            yield Move(origin, tuple(f"#{mini.id}" for mini in party), to)


def _nearer(world: World, place: str, steps: Mapping[str, int]) -> list[str]:
    here = steps.get(place, 0)
    return [to for to in world.borders[place] if steps.get(to, here) < here]


def _to_free_land(world: World, seat: int) -> dict[str, int]:
    """Never through a rival's territory."""
    control = world.state.control
    peaceful = {place for place in world.borders if control.get(place, seat) == seat}
    links: Links = {p: [to for to in world.borders[p] if to in peaceful] for p in peaceful}
    return steps_from(peaceful - control.keys(), links)


def _to_the_border(world: World, seat: int) -> dict[str, int]:
    rivals = (place for place, owner in world.state.control.items() if owner != seat)
    return steps_from(rivals, world.borders)


def _day(
    world: World, seat: int, moves: Iterable[Move], works: Iterable[tuple[Item, str]] = ()
) -> WholeDay:
    funds, orders = world.realm(seat).bank, list[Move | Build](moves)
    for item, site in works:
        if world.options.work(item).cost <= funds and (site,) in building.sites(world, seat, item):
            orders.append(Build(item, site))
            funds -= world.options.work(item).cost
    steps, number = _to_the_border(world, seat), min(100, funds // world.options.picket)
    if number and (keeps := [site for (site,) in building.sites(world, seat, "mini")]):
        orders.append(Build("mini", min(keeps, key=lambda p: steps.get(p, 0)), count=number))
    return WholeDay(tuple(orders))


def expand(world: World, seat: int) -> WholeDay:
    """Spread over free land, and then over whatever is next door, never massing for a blow."""
    free = _to_free_land(world, seat)
    foreign = steps_from((p for p in world.borders if not world.holds(seat, p)), world.borders)
    moves = [
        move
        for place, minis in world.forces(seat).items()
        for move in _march(
            place, world.spare(minis), _nearer(world, place, free) or _nearer(world, place, foreign)
        )
    ]
    return _day(world, seat, moves)


def turtle(world: World, seat: int) -> WholeDay:
    """Take free land, fortify the border, send every recruit to it, and strike only at raiders."""
    free, border = _to_free_land(world, seat), _to_the_border(world, seat)
    moves: list[Move] = []
    raided = [
        p for p in world.state.changed if p in world.state.battlefields and border.get(p) == 0
    ]
    for place, minis in world.forces(seat).items():
        behind = _nearer(world, place, border) if border.get(place, 0) > 1 else []
        raiders = [
            to
            for to in world.borders[place]
            if to in raided and worth(minis) > worth(world.force(world.state.control[to], to))
        ]
        moves += _march(
            place, world.spare(minis), raiders[:1] or _nearer(world, place, free) or behind
        )
    front = [place for place in world.land(seat) if border.get(place) == 1]
    return _day(world, seat, moves, (("earthworks", place) for place in front))


def rush(world: World, seat: int) -> WholeDay:
    """March the army at the enemy's stronghold as one, and then at the nearest enemy."""
    foreign = [place for place in world.borders if not world.holds(seat, place)]
    keeps = [place for place in foreign if world.has(place, "stronghold")]
    goal = steps_from(keeps, world.borders) or _to_the_border(world, seat)
    free, moves = _to_free_land(world, seat), list[Move]()
    for place, minis in world.forces(seat).items():
        asides = _nearer(world, place, free) if worth(minis) < RAM else []
        moves += _march(place, world.spare(minis), asides or _nearer(world, place, goal)[:1])
    return _day(world, seat, moves)


STUDY = Study(
    ruleset=RULESET,
    strategies={"rush": rush, "turtle": turtle, "expand": expand},
    owners=lambda game: game.state.control,
    met=lambda game: bool(game.state.battlefields),
)
