"""The end of a day. With table battles it stops half way, and goes on as they are settled."""

from rulesets.kernel import days
from rulesets.kernel.prompts import Standing
from rulesets.kernel.wording import say
from rulesets.shared.table_battles import nights, records
from rulesets.shared.table_battles.battle import Result
from rulesets.strongholds.model.actions import EnterResult
from rulesets.strongholds.model.state import Front, March, Realm
from rulesets.strongholds.model.world import Ctx, World
from rulesets.strongholds.rules import building, control, journeys, movement, veterans
from rulesets.strongholds.rules.fighting import battles, retreats, tabletop, verdicts
from rulesets.strongholds.rules.fighting.battles import Bout
from rulesets.strongholds.rules.standings import summary


def close(world: World, ctx: Ctx) -> None:
    state = world.state
    state.initiative = ctx.initiative(world.living())
    ctx.emit(say("kernel.initiative", seats=state.initiative), "G2", quiet=True)
    veterans.promote(world, ctx)
    building.pay(world)
    movement.move(world, ctx)
    journeys.set_out(world)
    for realm in state.realms.values():
        realm.orders = []
    state.phase, state.done, state.battlefields, state.changed = "battles", set(), [], []
    state.assaults = [
        (seat, origin, front.place)
        for front in state.fronts
        for seat in front.challengers
        if (origin := state.realms[seat].came_from.get(front.place))
    ]
    fight_on(world, ctx)
    if state.table.open:
        sites = world.sorted_names(battle.place for battle in state.table.open)
        ctx.emit(say("strongholds.day_waits", places=sites), "R18")
        nights.post_pairings(state.table, tabletop.known_holders(world), EnterResult, ctx)
        ctx.dawn()
    elif state.phase == "battles" and not ctx.result:
        ctx.emit(say("strongholds.no_table_battles"), "R18")
        ctx.dawn()


def fight_on(world: World, ctx: Ctx) -> None:
    """Fight whatever can be fought now, and end the day if that is everything."""
    state = world.state
    while True:
        verdicts.take(world, ctx)
        state.fronts = [front for front in state.fronts if front.challengers]
        if waiting := [front for front in state.fronts if front.table_battle is None]:
            for front in waiting:
                _engage(world, front, ctx)
        elif state.fronts:
            return None
        elif state.routed:
            retreats.retreat(world, ctx)
        elif state.table.night == "coming":
            return None
        else:
            return _end_day(world, ctx)


def _engage(world: World, front: Front, ctx: Ctx) -> None:
    if front.place not in world.state.battlefields:
        world.state.battlefields.append(front.place)
    bout = Bout.at(world, front)
    for seat in bout.sides:
        veterans.reveal(world, seat, front.place, ctx)
    if tabletop.is_for_the_table(bout):
        tabletop.open_battle(bout, ctx)
    else:
        site, outcome = world.name(front.place), battles.roll(bout, ctx)
        points = tabletop.points_of(bout)
        result = Result(0, world.state.day, site, bout.sides, points, outcome.winner, "dice")
        records.add(world.state.table, result, ctx)
        battles.conclude(bout, outcome, ctx)


def _end_day(world: World, ctx: Ctx) -> None:
    state = world.state
    for realm in state.realms.values():
        realm.came_from = {}
        realm.orders = [o for o in realm.orders if isinstance(o, March) and _can_set_out(realm, o)]
        for mini in realm.minis.values():
            mini.fled = False
    contenders = world.living()
    veterans.settle_purses(world)
    control.take_control(world, ctx)
    control.capture_gear(world, ctx)
    control.eliminate(world, ctx)
    building.advance(world, ctx)
    control.collect_income(world)
    control.keep_watch(world)
    if len(world.living()) <= 1:
        _final_standings(world, ctx)
        ctx.finish(world.living() or contenders, "victory")
    elif not days.end_if_last(state.day, ctx, lambda: _final_standings(world, ctx)):
        state.day, state.phase = state.day + 1, "orders"
        journeys.go_on(world, ctx)
        nights.begin_day(state.table, ctx)
        ctx.dawn()


def _can_set_out(realm: Realm, carried_over: March) -> bool:
    """A retreating enemy may have run into it since."""
    start, there = carried_over.path[0], realm.minis
    whole = all(id in there and there[id].place == start for id in carried_over.minis)
    return whole and realm.siege.get(start, 0) >= carried_over.siege


def _final_standings(world: World, ctx: Ctx) -> list[Standing]:
    """Armies break a tie, so the last victory points are spent first."""
    veterans.promote(world, ctx)
    world.state.phase = "over"
    return summary(world).standings
