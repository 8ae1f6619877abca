"""The chain of command: a graph of bonds that never loops. A realm is one connected part of it."""

from collections.abc import Container, Iterable
from graphlib import TopologicalSorter

from rulesets.fealty.model.state import World
from rulesets.kernel.board import walk


def bind(world: World, vassal: int, lord: int) -> None:
    if lord not in world.empires[vassal].lords:
        world.empires[vassal].lords.append(lord)
        world.empires[lord].vassals.append(vassal)


def cut(world: World, vassal: int, lord: int) -> None:
    world.empires[vassal].lords.remove(lord)
    world.empires[lord].vassals.remove(vassal)


def leave_lords(world: World, seat: int) -> None:
    for lord in list(world.empires[seat].lords):
        cut(world, seat, lord)


def free_vassals(world: World, seat: int) -> None:
    for vassal in list(world.empires[seat].vassals):
        cut(world, vassal, seat)


def below(world: World, seat: int, but: Container[int] = ()) -> set[int]:
    """Vassals, their vassals, and so on, not going down through the seats in `but`."""
    return set(walk([seat], lambda s: world.empires[s].vassals, lambda s: s not in but)) - {seat}


def realm(world: World, *seats: int) -> set[int]:
    """These seats and all who are linked to them, however indirectly."""
    return set(walk(seats, lambda seat: world.empires[seat].lords + world.empires[seat].vassals))


def realms(world: World) -> dict[int, set[int]]:
    """Every seat's realm. The seats of one realm share one set."""
    found: dict[int, set[int]] = {}
    for seat in world.empires:
        if seat not in found:
            members = realm(world, seat)
            found.update(dict.fromkeys(members, members))
    return found


def would_loop(world: World, vassal: int, lord: int) -> bool:
    return lord == vassal or lord in below(world, vassal)


def receiver(world: World, owner: int) -> int:
    """Who takes an oath that is owed to an owner: the highest above who has not delegated."""
    line = [owner]
    while lords := world.empires[line[-1]].lords:
        line.append(lords[0])
    return next((seat for seat in reversed(line) if not world.empires[seat].delegates), owner)


def bottom_up(world: World) -> list[int]:
    """Every seat, each after all of its vassals."""
    graph = {seat: empire.vassals for seat, empire in world.empires.items()}
    return list(TopologicalSorter(graph).static_order())


def levels(world: World) -> dict[int, int]:
    found: dict[int, int] = {}
    for seat in bottom_up(world):
        found[seat] = max((found[v] + 1 for v in world.empires[seat].vassals), default=0)
    return found


def tiles_of(world: World, seats: Iterable[int]) -> int:
    return sum(len(world.empires[seat].land) for seat in seats)
