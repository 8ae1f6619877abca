"""Who holds what once the fighting is over, and what that brings."""

from rulesets.kernel.wording import say
from rulesets.strongholds.model.world import Ctx, World, garrison_of, shift, worth
from rulesets.strongholds.rules import phrases


def take_control(world: World, ctx: Ctx) -> None:
    state, before = world.state, world.state.control
    state.control = {
        place: seat
        for seat in state.realms
        for place, minis in world.forces(seat).items()
        if garrison_of(minis, world.options.garrison)
    }
    state.changed = [p for p in sorted(world.borders) if before.get(p) != state.control.get(p)]
    for seat in state.realms:
        taken = [place for place in state.changed if world.holds(seat, place)]
        lost = [place for place in state.changed if before.get(place) == seat]
        if world.options.fog == "full":
            _tell(world, seat, taken, lost, ctx, to=seat)
        else:
            _tell(world, seat, taken, [p for p in lost if p not in state.control], ctx, to=None)


def capture_gear(world: World, ctx: Ctx) -> None:
    """Boats and siege weapons go to an enemy that is alone with them."""
    for place, (taker,) in world.occupants().items():
        for seat, realm in world.state.realms.items():
            siege, boats = realm.siege.get(place, 0), realm.boats.get(place, 0)
            if seat != taker and (siege or boats):
                shift(realm.siege, siege, place, None)
                shift(realm.boats, boats, place, None)
                shift(world.realm(taker).siege, siege, None, place)
                shift(world.realm(taker).boats, boats, None, place)
                prize = {"gear": phrases.gear(siege, boats), "place": world.name(place)}
                ctx.emit(say("strongholds.gear_won", **prize), "R14", to=taker, places=[place])
                ctx.emit(say("strongholds.gear_lost", **prize), "R14", to=seat, places=[place])


def eliminate(world: World, ctx: Ctx) -> None:
    for seat in world.living():
        realm = world.realm(seat)
        if not realm.minis:
            realm.out, realm.projects = True, []
            ctx.emit(say("strongholds.out", seat=seat), "R15")


def collect_income(world: World) -> None:
    for seat, realm in world.state.realms.items():
        realm.territories = len(world.land(seat))
        realm.bank += world.options.income * realm.territories
        realm.unaccounted += world.options.income * realm.territories


def keep_watch(world: World) -> None:
    for seat, realm in world.state.realms.items():
        towers = [place for place in world.land(seat) if world.has(place, "watch_tower")]
        watched = sorted({other for tower in towers for other in world.borders[tower]})
        rivals = [rival for rival in world.living() if rival != seat]
        realm.sightings = {
            place: sum(worth(world.force(rival, place)) for rival in rivals)
            for place in watched
            if not world.holds(seat, place)
        }


def _tell(
    world: World, seat: int, taken: list[str], lost: list[str], ctx: Ctx, to: int | None
) -> None:
    if taken or lost:
        changes = {"taken": world.sorted_names(taken), "lost": world.sorted_names(lost)}
        ctx.emit(say("strongholds.control", seat=seat, **changes), "C5", to=to, places=taken + lost)
