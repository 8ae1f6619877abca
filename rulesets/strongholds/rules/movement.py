"""Everybody moves at once, a border at a time, until they arrive or meet an enemy."""

from collections import Counter
from dataclasses import dataclass
from itertools import count

from rulesets.kernel.wording import say
from rulesets.strongholds.model.state import Front, March, Mini
from rulesets.strongholds.model.world import Ctx, World, shift, worth
from rulesets.strongholds.rules import phrases


@dataclass
class _Column:
    seat: int
    order: March
    minis: list[Mini]
    steps: int = 0
    halted: bool = False

    @property
    def place(self) -> str:
        return self.order.path[self.steps]

    @property
    def marching(self) -> bool:
        return not self.halted and self.steps < len(self.order.path) - 1

    @property
    def border(self) -> tuple[str, str]:
        return self.place, self.order.path[self.steps + 1]


def move(world: World, ctx: Ctx) -> None:
    state = world.state
    columns = [
        _Column(seat, march, [realm.minis[id] for id in march.minis])
        for seat, realm in state.realms.items()
        for march in world.orders(seat, March)
    ]
    arrived = {(p, seat): 0 for p, seats in world.occupants().items() for seat in seats}
    for step in count(1):
        if not (marching := [column for column in columns if column.marching]):
            break
        _push_back(world, marching)
        for column in marching:
            if not column.halted:
                _advance(world, column)
        occupants = world.occupants()
        arrived = {(p, s): arrived.get((p, s), step) for p in occupants for s in occupants[p]}
        for column in columns:
            column.halted |= len(occupants.get(column.place, ())) > 1
    _tell(world, columns, ctx)
    state.fronts = [
        _front(world, place, {seat: arrived[place, seat] for seat in seats})
        for place, seats in world.occupants().items()
        if len(seats) > 1
    ]


def _push_back(world: World, marching: list[_Column]) -> None:
    """Of two forces that cross one border head on, the smaller never leaves."""
    on_foot = [column for column in marching if not column.order.boats]
    weights: Counter[tuple[str, str]] = Counter()
    seats = {column.border: column.seat for column in on_foot}
    for column in on_foot:
        weights[column.border] += worth(column.minis)

    def might(border: tuple[str, str]) -> tuple[int, int]:
        return weights[border], -world.state.initiative.index(seats[border])

    for column in on_foot:
        here, there = column.border
        if seats.get((there, here), column.seat) != column.seat:
            column.halted = might((here, there)) < might((there, here))


def _advance(world: World, column: _Column) -> None:
    realm, (here, there) = world.realm(column.seat), column.border
    column.steps += 1
    shift(realm.boats, column.order.boats, here, there)
    shift(realm.siege, column.order.siege, here, there)
    for mini in column.minis:
        mini.place = there
    if column.minis:
        realm.came_from.setdefault(there, here)


def _front(world: World, place: str, arrived: dict[int, int]) -> Front:
    by_initiative = [seat for seat in world.state.initiative if seat in arrived]
    defender = min(by_initiative, key=lambda seat: (not world.holds(seat, place), arrived[seat]))
    return Front(place, defender, [seat for seat in by_initiative if seat != defender])


def _tell(world: World, columns: list[_Column], ctx: Ctx) -> None:
    """Veterans are told of by route, not by order, which would show who marched with whom."""
    tracked: dict[tuple[int, str, str], list[Mini]] = {}
    for column in columns:
        start, goal = column.order.path[0], column.order.path[-1]
        for mini in column.minis:
            if mini.revealed and column.place != start:
                tracked.setdefault((column.seat, start, column.place), []).append(mini)
        if column.place != goal:
            said = say("strongholds.halted", goal=world.name(goal), place=world.name(column.place))
            ctx.emit(said, "R5" if column.steps else "R6", to=column.seat)
    for (seat, start, end), minis in sorted(tracked.items()):
        who = phrases.roll_call(sorted(minis, key=lambda mini: mini.id), most=4)
        route = world.board.names([start, end])
        ctx.emit(
            say("strongholds.moved", seat=seat, minis=who, route=route),
            "C3",
            places=[start, end],
            quiet=True,
        )
