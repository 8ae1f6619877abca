"""Oaths, calls to surrender and levies: public questions that another player must answer."""

from collections.abc import Mapping

from rulesets.fealty.model import chain
from rulesets.fealty.model.actions import Agree, Align, Concede, Demand, Give, Levy, Refuse
from rulesets.fealty.model.alignments import FEUDAL, Colour
from rulesets.fealty.model.state import Ctx, Offer, World
from rulesets.fealty.model.superseded import as_revision_1
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import orders, warfare
from rulesets.kernel.prompts import Prompt
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, empire, listing
from rulesets.kernel.wording import Phrase, say

NOUNS = {kind: say("fealty.offer", offer=kind) for kind in ("oath", "surrender", "levy")}


def answers(offer: Offer) -> list[Prompt]:
    """Yes and no, for each seat that is asked."""
    who, fixed = offer.sender, {"empire": offer.sender}
    about = f"{offer.kind}:{offer.day}:{offer.to}:{offer.colour}:{offer.gold}"
    yes = {
        "oath": Prompt(say("fealty.button.oath", seat=who), Agree, fixed, about=about),
        "surrender": Prompt(say("fealty.button.surrender", seat=who), Concede, fixed, about=about),
        "levy": Prompt(
            say("fealty.button.levy", seat=who, gold=offer.gold), Agree, fixed, about=about
        ),
    }
    return [
        yes[offer.kind],
        Prompt(say("fealty.button.refuse", seat=who), Refuse, fixed, about=about),
    ]


def yes_to(offer: Offer) -> Agree | Concede:
    return Concede(offer.sender) if offer.kind == "surrender" else Agree(offer.sender)


def post(view: Outlook, offer: Offer, asked: Phrase, clause: str, ctx: Ctx) -> None:
    view.world.offers.append(offer)
    lapses = offer.day + ctx.options.offer_rounds - 1
    said = say("fealty.asked", question=asked, lapses=min(lapses, ctx.options.length or lapses))
    quiet = _among_computers(offer, ctx)
    buttons = [] if ctx.computers.issuperset(offer.to) else answers(offer)
    ctx.emit(said, clause, quiet=quiet, ping=offer.to, buttons=buttons)


def between(view: Outlook, other: int) -> Offer | None:
    """Two empires have one question open at most."""
    for offer in view.offers:
        if offer.sender == other or (offer.sender == view.seat and other in offer.to):
            return offer
    return None


def check_free(view: Outlook, other: int, replacing: Offer | None = None) -> None:
    if (offer := between(view, other)) and offer is not replacing:
        raise Refusal(
            f"The {NOUNS[offer.kind]} between you and {empire(other)} is still open. "
            f"{code('/fealty liege refuse')} ends it."
        )
    if (view.seat, other) in view.world.rebuffs:
        raise Refusal(f"{empire(other)} has refused you this round. Ask again after the close.")


def drop_conversion(view: Outlook, ctx: Ctx) -> None:
    view.vault.orders = [order for order in view.vault.orders if not isinstance(order, Align)]
    if view.oath:
        _withdraw(view, view.oath, ctx)


def check_demand(view: Outlook, target: int) -> None:
    me, other = view.me, view.world.empires[target]
    if me.colour not in FEUDAL:
        raise Refusal(f"{me.colour.title()} has no vassals, so nobody can surrender to you.")
    if peace := warfare.peace_with(view, target):
        raise Refusal(peace)
    if target not in view.neighbours:
        beside = listing(map(empire, view.neighbours)) or "nobody"
        raise Refusal(f"You share no border with {empire(target)}. You touch {beside}.")
    if other.colour == "black" and me.colour != "black":
        raise Refusal(f"{empire(target)} is Black for ever, and can surrender only to Black.")
    if target in me.vassals or chain.would_loop(view.world, target, view.seat):
        raise Refusal(f"{empire(target)} is your own vassal, or stands above you.")
    check_free(view, target)


def demand(view: Outlook, action: Demand, ctx: Ctx) -> None:
    check_demand(view, action.empire)
    offer = Offer("surrender", view.seat, (action.empire,), view.me.colour, view.world.day)
    post(view, offer, say("fealty.demand", seat=view.seat, other=action.empire), "C18", ctx)


def check_levy(view: Outlook, vassal: int) -> None:
    orders.check_vassal(view, vassal)
    check_free(view, vassal)


def levy(view: Outlook, action: Levy, ctx: Ctx) -> None:
    check_levy(view, action.empire)
    offer = Offer("levy", view.seat, (action.empire,), view.me.colour, view.world.day, action.gold)
    asked = say("fealty.levy", lord=view.seat, vassal=action.empire, gold=action.gold)
    post(view, offer, asked, "C19", ctx)


def check_yes(view: Outlook, action: Agree | Concede) -> Offer:
    offer, who = between(view, action.empire), empire(action.empire)
    if offer is None or view.seat not in offer.silent:
        raise Refusal(f"{who} is not waiting for an answer from you.")
    if (offer.kind == "surrender") != isinstance(action, Concede):
        command = "/fealty liege " + ("concede" if offer.kind == "surrender" else "accept")
        raise Refusal(f"{who}'s {NOUNS[offer.kind]} is answered with {code(command)}.")
    if offer.kind == "surrender" and view.surrender:
        raise Refusal(f"You are surrendering to {empire(view.surrender.sender)} already.")
    if offer.kind == "levy":
        orders.check(view, Give(offer.sender, offer.gold))
    return offer


def say_yes(view: Outlook, action: Agree | Concede, ctx: Ctx) -> None:
    offer, pair = check_yes(view, action), {"seat": view.seat, "other": action.empire}
    quiet = _among_computers(offer, ctx)
    if offer.kind == "levy":
        orders.enter(view, Give(offer.sender, offer.gold), ctx)
        if not as_revision_1(ctx.options):
            view.vault.promised.append(Give(offer.sender, offer.gold))
        view.world.offers.remove(offer)
        ctx.emit(say("fealty.promised", gold=offer.gold, **pair), "C19", quiet=quiet)
        return
    offer.agreed.append(view.seat)
    if offer.kind == "surrender":
        drop_conversion(view, ctx)
        ctx.emit(say("fealty.will_surrender", **pair), "C18", quiet=quiet, ping=[offer.sender])
        cost = say("fealty.ransom", other=offer.sender, gold=view.options.ransom(view.vault.gold))
        ctx.emit(cost, "C18", to=view.seat, quiet=True)
        return
    said = say("fealty.oath_accepted", others=offer.silent, at_once=ctx.options.at_once, **pair)
    ctx.emit(said, "C17", quiet=quiet)


def say_no(view: Outlook, action: Refuse, ctx: Ctx) -> None:
    offer = between(view, action.empire)
    if offer is None:
        raise Refusal(f"Nothing is open between you and {empire(action.empire)}.")
    if offer.sender == view.seat:
        _withdraw(view, offer, ctx)
        return
    view.world.offers.remove(offer)
    view.world.rebuffs.append((offer.sender, view.seat))
    said = say("fealty.refused", seat=view.seat, other=offer.sender, offer=NOUNS[offer.kind])
    ctx.emit(said, "R7", quiet=_among_computers(offer, ctx), ping=[offer.sender])


def still_apt(world: World, offer: Offer, colours: Mapping[int, Colour]) -> bool:
    """Its parties are what they were, when they wore these colours."""
    parties = {seat: world.empires[seat] for seat in (offer.sender, *offer.to)}
    unchanged = all(not one.out and one.colour == colours[seat] for seat, one in parties.items())
    return unchanged and (offer.kind != "levy" or offer.to[0] in parties[offer.sender].vassals)


def tell_lapsed(offer: Offer, ctx: Ctx) -> None:
    said = say("fealty.lapsed", seat=offer.sender, offer=NOUNS[offer.kind], others=offer.silent)
    ctx.emit(said, "R7")


def _withdraw(view: Outlook, offer: Offer, ctx: Ctx) -> None:
    view.world.offers.remove(offer)
    ctx.emit(say("fealty.withdrawn", seat=view.seat, offer=NOUNS[offer.kind]), "R7")


def _among_computers(offer: Offer, ctx: Ctx) -> bool:
    """Their haggling would flood the channel. The dispatch tells what came of it."""
    return ctx.computers.issuperset((offer.sender, *offer.to))
