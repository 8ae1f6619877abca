"""Oaths, calls to surrender and levies: public questions that another player must answer."""

from rulesets.fealty.model import chain
from rulesets.fealty.model.actions import Agree, Align, Concede, Demand, Give, Levy, Refuse
from rulesets.fealty.model.alignments import FEUDAL, ransom
from rulesets.fealty.model.state import Ctx, Offer
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import orders, warfare
from rulesets.kernel.prompts import Prompt
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, empire, listing

ROUNDS_OPEN = 2
NOUNS = {"oath": "oath", "surrender": "call to surrender", "levy": "levy"}


def answers(offer: Offer) -> list[Prompt]:
    """Yes and no, for each seat that is asked."""
    who, fixed = empire(offer.sender), {"empire": offer.sender}
    about = f"{offer.kind}:{offer.day}:{offer.to}:{offer.colour}:{offer.gold}"
    yes = {
        "oath": Prompt(f"Accept {who}'s oath", Agree, fixed, about=about),
        "surrender": Prompt(f"Surrender to {who}", Concede, fixed, about=about),
        "levy": Prompt(f"Pay {who} {offer.gold}", Agree, fixed, about=about),
    }
    return [yes[offer.kind], Prompt(f"Refuse {who}", Refuse, fixed, about=about)]


def yes_to(offer: Offer) -> Agree | Concede:
    return Concede(offer.sender) if offer.kind == "surrender" else Agree(offer.sender)


def post(view: Outlook, offer: Offer, text: str, clause: str, ctx: Ctx) -> None:
    view.world.offers.append(offer)
    lapse = f"It lapses when round {offer.day + ROUNDS_OPEN - 1} closes."
    quiet = _among_computers(offer, ctx)
    buttons = [] if ctx.computers.issuperset(offer.to) else answers(offer)
    ctx.emit(f"{text} {lapse}", clause, quiet=quiet, ping=offer.to, buttons=buttons)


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
    text = f"{empire(view.seat)} calls on {empire(action.empire)} to surrender."
    post(view, offer, text, "C18", ctx)


def check_levy(view: Outlook, vassal: int) -> None:
    orders.check_vassal(view, vassal)
    check_free(view, vassal)


def levy(view: Outlook, action: Levy, ctx: Ctx) -> None:
    check_levy(view, action.empire)
    offer = Offer("levy", view.seat, (action.empire,), view.me.colour, view.world.day, action.gold)
    text = f"{empire(view.seat)} demands {action.gold} gold of {empire(action.empire)}."
    post(view, offer, text, "C19", ctx)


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
    offer, me, who = check_yes(view, action), empire(view.seat), empire(action.empire)
    quiet = _among_computers(offer, ctx)
    if offer.kind == "levy":
        orders.enter(view, Give(offer.sender, offer.gold), ctx)
        view.world.offers.remove(offer)
        ctx.emit(f"{me} promises {who} {offer.gold} gold at the close.", "C19", quiet=quiet)
        return
    offer.agreed.append(view.seat)
    if offer.kind == "surrender":
        drop_conversion(view, ctx)
        ctx.emit(
            f"{me} will surrender to {who} at the close.", "C18", quiet=quiet, ping=[offer.sender]
        )
        cost = f"You will pay {empire(offer.sender)} {ransom(view.vault.gold)} gold at the close."
        ctx.emit(cost, "C18", to=view.seat, quiet=True)
        return
    others = listing(map(empire, offer.silent))
    rest = f"It still needs {others}." if others else "It is sworn at the close."
    ctx.emit(f"{me} accepts the oath of {who}. {rest}", "C17", quiet=quiet)


def say_no(view: Outlook, action: Refuse, ctx: Ctx) -> None:
    offer = between(view, action.empire)
    if offer is None:
        raise Refusal(f"Nothing is open between you and {empire(action.empire)}.")
    if offer.sender == view.seat:
        _withdraw(view, offer, ctx)
        return
    view.world.offers.remove(offer)
    view.world.rebuffs.append((offer.sender, view.seat))
    text = f"{empire(view.seat)} refuses {empire(offer.sender)}'s {NOUNS[offer.kind]}."
    ctx.emit(text, "R7", quiet=_among_computers(offer, ctx), ping=[offer.sender])


def _withdraw(view: Outlook, offer: Offer, ctx: Ctx) -> None:
    view.world.offers.remove(offer)
    ctx.emit(f"{empire(view.seat)} takes back its {NOUNS[offer.kind]}.", "R7")


def _among_computers(offer: Offer, ctx: Ctx) -> bool:
    """Their haggling would flood the channel. The dispatch tells what came of it."""
    return ctx.computers.issuperset((offer.sender, *offer.to))
