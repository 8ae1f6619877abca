"""A lord's word: orders to vassals, who takes new oaths, and who follows into a new colour."""

from rulesets.fealty.model import actions
from rulesets.fealty.model.alignments import COLOURS, FEUDAL
from rulesets.fealty.model.state import Ctx, State
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import orders
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean
from rulesets.kernel.wording import say

ARM, PEACE = "Raise armies.", "Keep the peace."
WAR_ON = {colour: f"Attack {colour.title()}." for colour in COLOURS}
"""With the two above, the orders that a lord's menu offers and that a computer obeys."""


def instruct(state: State, view: Outlook, action: actions.Instruct, ctx: Ctx) -> None:
    words, lord = clean(action.text), view.seat
    if action.empire:
        orders.check_vassal(view, action.empire)
    if not (vassals := [action.empire] if action.empire else view.me.vassals):
        raise Refusal("You have no vassals to give orders to.")
    if not words:
        raise Refusal("Say what they should do.")
    for vassal in vassals:
        state.vaults[vassal].instructions[view.seat] = words
    ctx.emit(say("fealty.sealed_orders", lord=lord, seats=vassals), "C23", ping=vassals)
    said = say("fealty.orders", lord=lord, seats=vassals, words=words)
    ctx.emit(said, "C23", to=(view.seat, *vassals))


def delegate(view: Outlook, action: actions.Delegate, ctx: Ctx) -> None:
    if view.me.colour not in FEUDAL:
        raise Refusal(f"{view.me.colour.title()} has no vassals to delegate to.")
    if view.me.delegates == action.oaths:
        raise Refusal("That is how things stand already.")
    view.me.delegates = action.oaths
    ctx.emit(say("fealty.delegates", seat=view.seat, delegates=action.oaths), "C26")


def set_follow(view: Outlook, action: actions.SetFollow, ctx: Ctx) -> None:
    view.vault.follows = action.follow
    ctx.emit(say("fealty.follows", follows=action.follow), "R10", to=view.seat, quiet=True)
