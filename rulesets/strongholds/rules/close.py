"""The end of a day. With table battles it stops half way, and goes on as they are settled."""

from rulesets.kernel import days
from rulesets.kernel.prompts import Standing
from rulesets.kernel.wording import say
from rulesets.strongholds.model.state import Front, Outcome
from rulesets.strongholds.model.world import Ctx, World
from rulesets.strongholds.rules import (
    battles,
    building,
    control,
    journeys,
    movement,
    retreats,
    tabletop,
    veterans,
)
from rulesets.strongholds.rules.battles import Bout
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
        ctx.dawn()


def fight_on(world: World, ctx: Ctx) -> None:
    """Fight whatever can be fought now, and end the day if that is everything."""
    state = world.state
    while True:
        _take_verdicts(world, ctx)
        state.fronts = [front for front in state.fronts if front.challengers]
        if waiting := [front for front in state.fronts if front.table_battle is None]:
            for front in waiting:
                _engage(world, front, ctx)
        elif state.fronts:
            return None
        elif state.routed:
            retreats.retreat(world, ctx)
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
        battles.conclude(bout, battles.roll(bout, ctx), ctx)


def _take_verdicts(world: World, ctx: Ctx) -> None:
    for battle in world.state.table.take_settled():
        bout, verdict = tabletop.bout_of(world, battle.number), battle.verdict
        assert verdict is not None
        walkover = Outcome(verdict.winner) if verdict.winner else None
        battles.conclude(bout, verdict.report or walkover or battles.roll(bout, ctx), ctx)


def _end_day(world: World, ctx: Ctx) -> None:
    state = world.state
    for realm in state.realms.values():
        realm.came_from = {}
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
        ctx.dawn()


def _final_standings(world: World, ctx: Ctx) -> list[Standing]:
    """Armies break a tie, so the last victory points are spent first."""
    veterans.promote(world, ctx)
    world.state.phase = "over"
    return summary(world).standings
