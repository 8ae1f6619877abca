"""What each action does, and what the game is waiting for."""

from collections.abc import Callable
from typing import Any

from rulesets.fealty import actions, alliances, arrivals, oaths, offers, orders
from rulesets.fealty.alignments import FEUDAL
from rulesets.fealty.close import close
from rulesets.fealty.options import FealtyOptions
from rulesets.fealty.outlook import Outlook, view
from rulesets.fealty.state import Ctx, State
from rulesets.kernel.context import Table
from rulesets.kernel.forms import Action, Done, Joined
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import Deadline
from rulesets.kernel.text import clean, code, empire, listing
from rulesets.shared.pacts import Accept, BreakPact, Decline, Propose


def apply(state: State, actor: int, action: Action, ctx: Ctx) -> None:
    if isinstance(action, actions.Close):
        return close(state, ctx)
    if isinstance(action, Joined):
        return arrivals.join(state, action.seat, ctx)
    empires = state.world.empires
    if empires[actor].out:
        raise Refusal(f"Your empire was destroyed. {code('/join')} starts a new one.")
    if (named := getattr(action, "empire", None)) and empires[named].out:
        raise Refusal(f"{empire(named)} was destroyed.")
    if isinstance(action, actions.Instruct):
        return _instruct(state, view(state, actor, ctx.table), action, ctx)
    _RULES[type(action)](view(state, actor, ctx.table), action, ctx)
    return None


def deadlines(state: State, table: Table[FealtyOptions]) -> list[Deadline]:
    world = state.world
    waiting = tuple(s for s, one in world.empires.items() if not one.out and s not in world.done)
    asked = {seat for offer in world.offers for seat in offer.silent}.union(world.pacts.asked())
    key, label = f"close:{world.day}", f"Round {world.day} closes"
    return [Deadline(key, actions.Close(), label, waiting, tuple(sorted(asked)))]


def _finish(view: Outlook, action: Done, ctx: Ctx) -> None:
    view.world.done.add(view.seat)
    ctx.emit(f"{empire(view.seat)} is done for this round.", "G4", quiet=True)


def _instruct(state: State, view: Outlook, action: actions.Instruct, ctx: Ctx) -> None:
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


def _delegate(view: Outlook, action: actions.Delegate, ctx: Ctx) -> None:
    if view.me.colour not in FEUDAL:
        raise Refusal(f"{view.me.colour.title()} has no vassals to delegate to.")
    if view.me.delegates == action.oaths:
        raise Refusal("That is how things stand already.")
    view.me.delegates = action.oaths
    deed = "leaves new oaths to its vassals" if action.oaths else "takes new oaths itself"
    ctx.emit(f"{empire(view.seat)} now {deed}.", "C26")


def _set_follow(view: Outlook, action: actions.SetFollow, ctx: Ctx) -> None:
    view.vault.follows = action.follow
    deed = "follow" if action.follow else "keep your colour and leave their service"
    ctx.emit(f"If your lord converts, you will {deed}.", "R10", to=view.seat, quiet=True)


_RULES: dict[type[Action], Callable[[Outlook, Any, Ctx], object]] = {
    actions.Annex: orders.enter,
    actions.Abandon: orders.enter,
    actions.Build: orders.enter,
    actions.Attack: orders.enter,
    actions.Scout: orders.enter,
    actions.Give: orders.enter,
    actions.Align: oaths.petition,
    actions.Swear: oaths.petition,
    actions.Agree: offers.say_yes,
    actions.Refuse: offers.say_no,
    actions.Demand: offers.demand,
    actions.Concede: offers.say_yes,
    actions.Levy: offers.levy,
    actions.Reassign: orders.enter,
    actions.Delegate: _delegate,
    actions.Expel: orders.enter,
    actions.Renounce: orders.enter,
    actions.SetFollow: _set_follow,
    actions.Cancel: orders.cancel,
    Done: _finish,
    Propose: alliances.propose,
    Accept: lambda view, a, ctx: view.world.pacts.accept(view.seat, a.empire, "R15", ctx),
    Decline: lambda view, a, ctx: view.world.pacts.decline(view.seat, a.empire, "R15", ctx),
    BreakPact: alliances.give_notice,
}
ACTIONS: tuple[type[Action], ...] = (*_RULES, actions.Instruct, actions.Close, Joined)
