"""The end of orders, the close of a day, and the next dawn."""

from rulesets.kernel import days
from rulesets.kernel.wording import say
from rulesets.league.model.state import Capture, Front
from rulesets.league.model.world import Ctx, World
from rulesets.league.rules import (
    alliances,
    allocation,
    battles,
    contests,
    standings,
    supply,
    table,
    vassals,
)
from rulesets.league.rules.forces import defence
from rulesets.shared.table_battles import nights


def end_orders(world: World, ctx: Ctx) -> None:
    """With dice, the whole day follows at once."""
    state = world.state
    if state.pacts_for_today:
        alliances.end_window(world, ctx)
    state.phase, state.captures, state.recaps = "battles", [], []
    allocation.allocate(world, ctx)
    if world.options.at_table:
        table.begin(world, ctx)
        ctx.dawn()
        return
    for seat in sorted(state.realms):
        lists = defence.defaults(world, seat)
        for front in defence.unmanned(world, seat):
            defence.field(world, front, lists[front.target])
    contests.send_volunteers(world, ctx)
    for front in sorted(state.fronts, key=lambda front: _billing(world, front)):
        battles.fight_out(world, front, ctx)
    close(world, ctx)


def close(world: World, ctx: Ctx) -> None:
    _transfer_land(world, ctx)
    falls = vassals.subjugate(world, ctx)
    vassals.take_prizes(world, falls, ctx)
    vassals.release(world, ctx)
    supply.check_links(world, ctx)
    vassals.break_free(world, ctx)
    if not _finish(world, ctx):
        dawn(world, ctx)


def dawn(world: World, ctx: Ctx) -> None:
    state = world.state
    state.day, state.phase, state.time_up = state.day + 1, "orders", False
    state.done, state.gifts, state.volunteers, state.fronts = set(), [], [], []
    for council in state.councils.values():
        council.purse, council.wishes = None, ()
    nights.begin_day(state.battles, ctx)
    alliances.renew(world, ctx)
    if state.day > 1 and state.day == world.options.grace + 1:
        ctx.emit(say("league.grace_over"), "R24")
    if alliances.come_first(world):
        ctx.emit(say("league.allies_first"), "R13")
    ctx.dawn()


def _billing(world: World, front: Front) -> tuple[int, ...]:
    """The dispatch tells of capitals first and levies last, each empire's attacks together."""
    lesser = not world.is_capital(front.target), world.owner(front.target) is None
    return *lesser, front.defender is None and not front.is_bracket, front.attackers[0].seat


def _transfer_land(world: World, ctx: Ctx) -> None:
    state = world.state
    for front in state.fronts:
        if front.victor and not world.is_capital(front.target):
            origin = front.warband(front.victor).origin
            world.hand_over(Capture(front.target, front.victor, world.owner(front.target), origin))
    if not world.options.at_table:
        if not state.fronts:
            ctx.emit(say("league.no_attacks"), "C7")
        return
    ctx.emit(say("league.day_over", day=state.day), "R25")
    for seat in sorted(state.realms):
        if won := [capture.place for capture in state.captures if capture.taker == seat]:
            ctx.emit(
                say("league.gains", seat=seat, places=world.board.names(won)), "R4", places=won
            )


def _finish(world: World, ctx: Ctx) -> bool:
    state = world.state
    free = [seat for seat, realm in state.realms.items() if realm.lord is None]
    if len(free) == 1:
        ctx.emit(say("league.last_free", seat=free[0]), "C42")
        ctx.finish(free, "victory")
    elif days.end_if_last(state.day, ctx, lambda: standings.summary(world).standings):
        ctx.emit(say("league.last_day"), "C42")
    else:
        return False
    state.phase, state.fronts, state.battles.settled = "over", [], []
    return True
