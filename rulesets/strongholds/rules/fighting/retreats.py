"""Where the beaten go, and the battles that they blunder into."""

from collections.abc import Sequence

from rulesets.kernel.wording import say
from rulesets.strongholds.model.state import Front, Mini
from rulesets.strongholds.model.world import Ctx, World, shift, steps_from, worth
from rulesets.strongholds.rules.marches import boats_needed

_ON_THE_RUN = ""
"""The place of a mini that has left its battlefield and not yet arrived."""


def exits(world: World, seat: int, place: str, minis: Sequence[Mini]) -> list[str]:
    afloat = world.realm(seat).boats.get(place, 0) >= boats_needed(world, minis)
    return [*world.borders[place], *(world.state.lanes.get(place, ()) if afloat else ())]


def retreat(world: World, ctx: Ctx) -> None:
    """Those with a safe way out go first, so that nobody runs into a battle yet to be fought."""
    state = world.state
    routed = sorted(state.routed, key=lambda rout: (state.initiative.index(rout[0]), rout[1]))
    groups = [(seat, place, world.force(seat, place)) for seat, place in routed]
    state.routed, cornered = [], []
    for _, _, minis in groups:
        for mini in minis:
            mini.place, mini.fled = _ON_THE_RUN, True
    for seat, place, minis in groups:
        if refuge := _refuge(world, seat, place, minis):
            _run(world, seat, place, refuge, minis, ctx, cornered=False)
        else:
            cornered.append((seat, place, minis))
    holders = {place: seats[0] for place, seats in world.occupants().items()}
    fronts: dict[str, Front] = {}
    for seat, place, minis in cornered:
        ways = exits(world, seat, place, minis)
        weakest = min(ways, key=lambda way: worth(world.force(holders[way], way)))
        front = fronts.setdefault(weakest, Front(weakest, holders[weakest], [], last_stand=True))
        front.challengers += [seat] * (seat not in front.challengers)
        _run(world, seat, place, weakest, minis, ctx, cornered=True)
    state.fronts = [fronts[place] for place in sorted(fronts)]


def _refuge(world: World, seat: int, place: str, minis: Sequence[Mini]) -> str | None:
    realm, occupants = world.realm(seat), world.occupants()
    safe = [way for way in exits(world, seat, place, minis) if occupants.get(way, [seat]) == [seat]]
    keeps = [held for held in world.land(seat) if world.has(held, "stronghold")]
    to_keep = steps_from(keeps, world.borders) if realm.refuge == "stronghold" else {}

    def rank(way: str) -> tuple[int, ...]:
        wished = {
            "origin": way != realm.came_from.get(place),
            "stronghold": to_keep.get(way, len(world.borders)),
            "strongest": 0,
        }[realm.refuge]
        by_sea = way not in world.borders[place]
        return way not in occupants, by_sea, wished, -worth(world.force(seat, way))

    return min(safe, key=rank, default=None)


def _run(
    world: World,
    seat: int,
    start: str,
    end: str,
    minis: Sequence[Mini],
    ctx: Ctx,
    *,
    cornered: bool,
) -> None:
    realm = world.realm(seat)
    if end in world.borders[start]:
        shift(realm.siege, realm.siege.get(start, 0), start, end)
    else:
        shift(realm.boats, realm.boats[start], start, end)
    for mini in minis:
        mini.place = end
    route = world.board.names([start, end])
    said = say("strongholds.retreat", seat=seat, route=route, minis=len(minis), cornered=cornered)
    ctx.emit(said, "C14", places=[start, end])
