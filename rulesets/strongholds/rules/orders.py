"""Giving orders and taking them back."""

from functools import partial

from rulesets.kernel import days
from rulesets.kernel.forms import Done
from rulesets.kernel.names import Choice
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code
from rulesets.kernel.wording import Phrase, say, sentences
from rulesets.shared import cancelling, table_battles
from rulesets.strongholds.model.actions import (
    Build,
    Cancel,
    Construct,
    Move,
    Promote,
    Reinforce,
    Sail,
    Spread,
    WholeDay,
)
from rulesets.strongholds.model.state import March, Order, Project
from rulesets.strongholds.model.world import Ctx, World
from rulesets.strongholds.rules import building, journeys, marches, phrases, spreading, veterans

Ordering = Move | Reinforce | Sail | Build | Construct | Promote


def order_for(world: World, seat: int, action: Ordering) -> Order:
    """Checked against the seat's own knowledge alone, so a refusal gives nothing away."""
    _require_orders(world)
    match action:
        case Move():
            return marches.march(world, seat, action)
        case Reinforce():
            return journeys.begin(world, seat, action)
        case Sail():
            return marches.voyage(world, seat, action)
        case Build():
            return building.project(world, seat, action)
        case Construct():
            return building.project(world, seat, building.as_build(action, world))
        case Promote():
            return veterans.promotion(world, seat, action)


def give(world: World, seat: int, action: Ordering, ctx: Ctx) -> None:
    order = order_for(world, seat, action)
    world.realm(seat).orders.append(order)
    said, clause = [say("strongholds.ordered", order=phrases.order(world, seat, order))], "C15"
    if isinstance(order, March):
        clause = "R20" if order.goal else "C10" if order.boats else "C8"
        if order.goal:
            march = journeys.days_from(world, seat, order.goal)[order.path[0]]
            said.append(say("strongholds.arrival", day=world.state.day + march))
    elif isinstance(order, Project):
        ready, clause = world.state.day + order.days_left, "C7"
        said.append(say("strongholds.due", day=ready, left=building.funds(world, seat)))
        if order.item == "mini" and order.value < world.options.garrison:
            said.append(say("strongholds.too_small", garrison=world.options.garrison))
    ctx.emit(sentences(*said), clause, to=seat)
    if warning := caution(world, seat, order):
        ctx.emit(warning, "R4", to=seat)


def spread(world: World, seat: int, action: Spread, ctx: Ctx) -> None:
    _require_orders(world)
    if not (planned := spreading.plan(world, seat, action.origin)):
        there = f" at {world.name(action.origin)}" if action.origin else ""
        raise Refusal(f"You have no spare mini{there} beside unclaimed land that still needs one.")
    world.realm(seat).orders += planned
    for march in planned:
        ctx.emit(
            say("strongholds.ordered", order=phrases.order(world, seat, march)), "R20", to=seat
        )


def caution(world: World, seat: int, order: Order) -> Phrase | None:
    """A warning, if an order empties a territory or builds on one that will be empty."""
    if isinstance(order, March):
        places = [p for p in marches.vacated(world, seat, order) if p == order.path[0]]
    else:
        sites = order.sites if isinstance(order, Project) else ()
        places = [place for place in marches.vacated(world, seat) if place in sites]
    return marches.warning(world, seat, places) if places else None


def listed(world: World, seat: int) -> list[Choice]:
    return cancelling.listed(world.realm(seat).orders, partial(phrases.order, world, seat))


def cancel(world: World, seat: int, action: Cancel, ctx: Ctx) -> None:
    orders = world.realm(seat).orders
    if action.order == cancelling.EVERY_ORDER.value and orders:
        orders.clear()
        return ctx.emit(say("strongholds.all_cancelled"), "G2", to=seat)
    order = cancelling.take_back(orders, action.order)
    ctx.emit(say("shared.cancelled", order=phrases.order(world, seat, order)), "G2", to=seat)
    return _warn(world, seat, ctx)


def done(world: World, seat: int, action: Done, ctx: Ctx) -> None:
    if world.state.phase == "battles":
        return table_battles.rest(world.state.table, seat, ctx)
    days.mark_done(world.state.done, seat, ctx)
    return _warn(world, seat, ctx)


def whole_day(world: World, seat: int, action: WholeDay, ctx: Ctx) -> None:
    _require_orders(world)
    realm = world.realm(seat)
    earlier, realm.orders = realm.orders, []
    try:
        for each in action.orders:
            realm.orders.append(order_for(world, seat, each))
    except Refusal:
        realm.orders = earlier
        raise
    days.mark_done(world.state.done, seat, ctx)


def _warn(world: World, seat: int, ctx: Ctx) -> None:
    if places := marches.vacated(world, seat):
        ctx.emit(marches.warning(world, seat, places), "R4", to=seat)


def _require_orders(world: World) -> None:
    if world.state.phase == "homes":
        raise Refusal(f"Homes come first. Ask for yours with {code('/strongholds home')}.")
    if world.state.phase == "battles":
        sites = world.names(battle.place for battle in world.state.table.open)
        until = f"the fighting is over at {sites}" if sites else "club night is over"
        raise Refusal(f"New orders wait until {until}.")
