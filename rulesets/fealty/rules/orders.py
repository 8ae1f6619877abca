"""Secret orders: checking them as they are given, and saying them back."""

from msgspec.structs import replace

from rulesets.fealty.model import chain, land
from rulesets.fealty.model.actions import (
    Abandon,
    Align,
    Annex,
    Attack,
    Build,
    Cancel,
    Expel,
    Give,
    Order,
    Reassign,
    Renounce,
    Scout,
)
from rulesets.fealty.model.state import Ctx, World
from rulesets.fealty.model.view import Outlook, actions_for
from rulesets.fealty.rules import building, warfare
from rulesets.kernel.prompts import fingerprint
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, empire, listing
from rulesets.kernel.wording import Phrase, say, sentences
from rulesets.shared import cancelling

MAX_ORDERS = 25
_TAKE_BACK = say("fealty.take_back")


def enter(view: Outlook, order: Order, ctx: Ctx) -> None:
    view.vault.orders.append(kept := check(view, order))
    acknowledge(replace(view), [kept], ctx)


def acknowledge(view: Outlook, given: list[Order], ctx: Ctx) -> None:
    spelt, gold = [spell(view, order) for order in given], max(0, view.gold_left)
    said = say("fealty.ordered", orders=spelt, gold=gold, actions=view.actions_left)
    ctx.emit(said, "G2", to=view.seat, quiet=True)


def cancel(view: Outlook, action: Cancel, ctx: Ctx) -> None:
    if action.order == cancelling.EVERY_ORDER.value and view.vault.orders:
        for each in list(view.vault.orders):
            cancel(view, Cancel(fingerprint(each)), ctx)
        return
    order = cancelling.take_back(view.vault.orders, action.order)
    ctx.emit(say("shared.cancelled", order=spell(view, order)), "G2", to=view.seat, quiet=True)
    promised = view.vault.promised
    if isinstance(order, Give) and promised.count(order) > view.vault.orders.count(order):
        promised.remove(order)
        said = say("fealty.promise_broken", seat=view.seat, other=order.empire, gold=order.gold)
        ctx.emit(said, "C19", ping=[order.empire])


def check(view: Outlook, order: Order) -> Order:
    """The order as it would be kept, or a refusal."""
    match order:
        case Annex():
            _check_annex(view, order.tile)
        case Abandon():
            _check_abandon(view, order.tile)
        case Build():
            order = building.settle(view, order, view.ordered(Build))
        case Attack():
            _check_attack(view, order)
        case Scout() | Give():
            _check_errand(view, order)
        case Reassign() | Expel():
            check_command(view, order)
        case Renounce():
            _check_renounce(view)
    _check_means(view, order)
    return order


def spell(view: Outlook, order: Order) -> Phrase:
    match order:
        case Annex():
            return say("fealty.order.annex", tile=order.tile)
        case Abandon():
            return say("fealty.order.abandon", tile=order.tile)
        case Build():
            return say("fealty.order.build", what=order.what, work=building.spell(view, order))
        case Attack():
            return say("fealty.order.attack", aim=order.aim, tile=order.tile, armies=order.armies)
        case Scout():
            return say("fealty.order.scout", other=order.empire)
        case Expel():
            return say("fealty.order.expel", vassal=order.empire)
        case Give():
            return say("fealty.order.give", gold=order.gold, other=order.empire)
        case Align():
            return say("fealty.order.align", colour=order.colour)
        case Reassign():
            return say("fealty.order.reassign", vassal=order.empire, lord=order.under)
        case Renounce():
            return say("fealty.order.renounce")


def too_close(world: World, tile: str, stranger: int) -> Phrase:
    return say("fealty.too_close", tile=tile, other=stranger, colour=world.empires[stranger].colour)


def check_vassal(view: Outlook, seat: int) -> None:
    if seat not in view.me.vassals:
        raise Refusal(say("fealty.not_your_vassal", seat=seat, others=view.me.vassals))


def check_command(view: Outlook, order: Reassign | Expel) -> None:
    check_vassal(view, order.empire)
    if isinstance(order, Reassign):
        check_vassal(view, order.under)
        if chain.would_loop(view.world, order.empire, order.under):
            raise Refusal(say("fealty.loop"))
    if any(isinstance(o, Reassign | Expel) and o.empire == order.empire for o in view.vault.orders):
        raise Refusal(sentences(say("fealty.ordered_about", vassal=order.empire), _TAKE_BACK))


def _check_means(view: Outlook, order: Order) -> None:
    if len(view.vault.orders) >= MAX_ORDERS:
        raise Refusal(sentences(say("fealty.most_orders", most=MAX_ORDERS), _TAKE_BACK))
    if actions_for(order) > view.actions_left:
        raise Refusal(sentences(say("fealty.no_actions"), _TAKE_BACK))
    if (price := view.price(order)) > (left := max(0, view.gold_left)):
        raise Refusal(say("fealty.too_dear", price=price, gold=left))


def _check_claim(view: Outlook, tile: str, *, keeping: bool) -> None:
    if any(isinstance(o, Annex | Attack) and o.tile == tile for o in view.vault.orders):
        raise Refusal(f"You have an order for {tile} already. {_TAKE_BACK}")
    if keeping and (stranger := land.stranger_beside(view.world, view.seat, tile, view.realm)):
        raise Refusal(too_close(view.world, tile, stranger))


def _check_annex(view: Outlook, tile: str) -> None:
    owner = view.tile(tile).owner
    if owner or tile not in view.rim:
        free = listing((t for t in view.rim if not view.world.tiles[t].owner), most=8) or "nothing"
        problem = f"belongs to {empire(owner)}" if owner else "does not touch your land"
        raise Refusal(f"{tile} {problem}. Nature in reach: {free}.")
    _check_claim(view, tile, keeping=True)


def _check_abandon(view: Outlook, tile: str) -> None:
    if view.tile(tile).owner != view.seat:
        raise Refusal(f"{tile} is not yours. You hold {listing(view.me.land, most=8)}.")
    if tile not in view.kept:
        raise Refusal(f"You are giving up {tile} already.")
    if all(other == tile or view.world.tiles[other].razed for other in view.kept):
        raise Refusal(say("fealty.last_tile", tile=tile))


def _check_attack(view: Outlook, order: Attack) -> None:
    tile, ground = order.tile, view.tile(order.tile)
    if view.me.colour == "white":
        raise Refusal(f"White never attacks. {warfare.way_to_arms(view)}")
    if ground.owner and (peace := warfare.peace_with(view, ground.owner)):
        raise Refusal(peace)
    if tile not in (near := warfare.in_range(view)):
        raise Refusal(f"{tile} is out of reach. In reach: {listing(near, most=8)}.")
    if warfare.needs_ships(view, tile):
        raise Refusal(f"An attack into or from water needs ships: {code('/fealty build')}.")
    if order.aim == "raze" and ground.razed:
        raise Refusal(f"{tile} is razed already.")
    _check_claim(view, tile, keeping=order.aim == "take")
    if order.armies > view.armies_left:
        last = view.world.day == view.options.length
        raise Refusal(say("fealty.too_few_armies", armies=view.armies_left, last=last))


def _check_errand(view: Outlook, order: Scout | Give) -> None:
    if order.empire == view.seat:
        raise Refusal("Name an empire other than your own.")
    if isinstance(order, Scout) and order in view.vault.orders:
        raise Refusal(f"You are scouting {empire(order.empire)} already.")
    if isinstance(order, Give) and view.is_newcomer(view.seat):
        raise Refusal(f"A new empire gives no gold before round {view.comes_of_age(view.seat)}.")


def _check_renounce(view: Outlook) -> None:
    if not view.me.lords:
        raise Refusal("You have no lord.")
    if view.me.colour != "black":
        raise Refusal(
            f"{view.me.colour.title()} leaves a lord only by changing colour: "
            f"{code('/fealty align')}."
        )
    if view.ordered(Renounce):
        raise Refusal("You are renouncing your fealty already.")
