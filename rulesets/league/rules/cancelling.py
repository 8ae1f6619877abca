"""Taking back an attack, a release or an offer to contest."""

from rulesets.kernel.names import Choice
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire, listing
from rulesets.kernel.wording import say
from rulesets.league.model.actions import Cancel
from rulesets.league.model.world import Ctx, World
from rulesets.league.rules import alliances
from rulesets.shared.cancelling import EVERY_ORDER, or_all, take_back

_ATTACK = "attack "


def pending(world: World, seat: int) -> list[Choice]:
    council = world.state.councils[seat]
    orders = [
        Choice(_ATTACK + target, f"Attack {world.name(target)}", aliases=(world.name(target),))
        for target in (sortie.target for sortie in council.attacks)
    ]
    if council.release:
        orders.append(Choice("release", f"Release {empire(council.release)}"))
    if any(volunteer.seat == seat for volunteer in world.state.volunteers):
        orders.append(Choice("contest", "Contest unclaimed land"))
    return or_all(orders, len(orders))


def cancel(world: World, seat: int, action: Cancel, ctx: Ctx) -> None:
    state, council, orders = world.state, world.state.councils[seat], pending(world, seat)
    orders = [order for order in orders if order != EVERY_ORDER]
    if action.order == EVERY_ORDER.value and orders:
        for order in orders:
            cancel(world, seat, Cancel(str(order.value)), ctx)
        return
    if all(order.value != action.order for order in orders):
        given = listing(order.label for order in orders) or "none"
        raise Refusal(f"You have given no such order. Your orders: {given}.")
    if action.order == "release":
        assert council.release is not None
        ctx.emit(say("league.release_cancelled", vassal=council.release), "C39", to=seat)
        council.release = None
    elif action.order == "contest":
        state.volunteers = [volunteer for volunteer in state.volunteers if volunteer.seat != seat]
        ctx.emit(say("league.contest_cancelled"), "R5", to=seat)
    else:
        target = take_back(council.attacks, action.order, lambda s: _ATTACK + s.target).target
        ctx.emit(say("league.attack_cancelled", place=world.name(target)), "C8", to=seat)
        alliances.tell_confidants(world, seat, ctx)
