"""A lord's word: orders to vassals, who takes new oaths, and who follows into a new colour."""

from rulesets.fealty.model import actions
from rulesets.fealty.model.alignments import COLOURS, FEUDAL
from rulesets.fealty.model.state import Ctx, State
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import orders
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, empire, listing

ARM, PEACE = "Raise armies.", "Keep the peace."
WAR_ON = {colour: f"Attack {colour.title()}." for colour in COLOURS}
"""With the two above, the orders that a lord's menu offers and that a computer obeys."""


def instruct(state: State, view: Outlook, action: actions.Instruct, ctx: Ctx) -> None:
    words, lord = clean(action.text), empire(view.seat)
    if action.empire:
        orders.check_vassal(view, action.empire)
    if not (vassals := [action.empire] if action.empire else view.me.vassals):
        raise Refusal("You have no vassals to give orders to.")
    if not words:
        raise Refusal("Say what they should do.")
    for vassal in vassals:
        state.vaults[vassal].instructions[view.seat] = words
    names = listing(map(empire, vassals))
    ctx.emit(f"{lord} sends sealed orders to {names}.", "C23", ping=vassals)
    ctx.emit(f"{lord} orders {names}: “{words}”", "C23", to=(view.seat, *vassals))


def delegate(view: Outlook, action: actions.Delegate, ctx: Ctx) -> None:
    if view.me.colour not in FEUDAL:
        raise Refusal(f"{view.me.colour.title()} has no vassals to delegate to.")
    if view.me.delegates == action.oaths:
        raise Refusal("That is how things stand already.")
    view.me.delegates = action.oaths
    deed = "leaves new oaths to its vassals" if action.oaths else "takes new oaths itself"
    ctx.emit(f"{empire(view.seat)} now {deed}.", "C26")


def set_follow(view: Outlook, action: actions.SetFollow, ctx: Ctx) -> None:
    view.vault.follows = action.follow
    deed = "follow" if action.follow else "keep your colour and leave their service"
    ctx.emit(f"If your lord converts, you will {deed}.", "R10", to=view.seat, quiet=True)
