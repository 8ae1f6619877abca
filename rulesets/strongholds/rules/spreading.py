"""One order that takes all the unclaimed land next door."""

from rulesets.strongholds.model.state import March, Mini
from rulesets.strongholds.model.world import World, shares_of, worth
from rulesets.strongholds.rules import marches


def plan(world: World, seat: int, only: str | None = None) -> list[March]:
    """Each free neighbour that no order is bound for gets a share of the best force beside it."""
    origins = [place for place in world.land(seat) if only in (None, place)]
    forces = {place: world.spare(marches.idle(world, seat, place)) for place in origins}
    taken = world.state.control.keys() | {march.path[-1] for march in world.orders(seat, March)}
    ways: dict[str, list[str]] = {place: [] for place in origins}
    for to in sorted({to for place in origins for to in world.borders[place]} - taken):
        able = [
            p
            for p in world.borders[to]
            if p in ways and _garrisons(world, forces[p]) > len(ways[p])
        ]
        if able:
            ways[max(able, key=lambda p: worth(forces[p]) // (len(ways[p]) + 1))].append(to)
    return [
        March((origin, to), tuple(mini.id for mini in party))
        for origin, ends in ways.items()
        if ends
        for to, party in zip(ends, shares_of(forces[origin], len(ends)), strict=True)
    ]


def _garrisons(world: World, minis: list[Mini]) -> int:
    return sum(mini.value >= world.options.garrison for mini in minis)
