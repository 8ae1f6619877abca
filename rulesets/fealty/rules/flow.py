"""What each action does, and what the game is waiting for."""

from collections.abc import Callable
from typing import Any

from rulesets.fealty.model import actions
from rulesets.fealty.model.options import FealtyOptions
from rulesets.fealty.model.state import Ctx, State
from rulesets.fealty.model.view import Outlook, view
from rulesets.fealty.rules import alliances, arrivals, batches, command, oaths, offers, orders
from rulesets.fealty.rules.close import close
from rulesets.fealty.rules.conversion import convert_at_once
from rulesets.kernel import days
from rulesets.kernel.context import Table
from rulesets.kernel.forms import Action, Done, Joined
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import Deadline
from rulesets.kernel.text import code, empire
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
        return command.instruct(state, view(state, actor, ctx.table), action, ctx)
    _RULES[type(action)](view(state, actor, ctx.table), action, ctx)
    if ctx.options.at_once and isinstance(action, actions.Align | actions.Agree):
        convert_at_once(state, ctx)
    return None


def deadlines(state: State, table: Table[FealtyOptions]) -> list[Deadline]:
    world = state.world
    waiting = days.not_done(world.living(), world.done)
    asked = {seat for offer in world.offers for seat in offer.silent}.union(world.pacts.asked())
    return [days.close_of(world.day, actions.Close(), waiting, tuple(sorted(asked)), "Round")]


def _finish(view: Outlook, action: Done, ctx: Ctx) -> None:
    days.mark_done(view.world.done, view.seat, ctx, "fealty.done")


_RULES: dict[type[Action], Callable[[Outlook, Any, Ctx], object]] = {
    actions.AnnexTiles: batches.enter,
    actions.AbandonTiles: batches.enter,
    actions.BuildOnTiles: batches.enter,
    actions.AttackTiles: batches.enter,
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
    actions.Delegate: command.delegate,
    actions.Expel: orders.enter,
    actions.Renounce: orders.enter,
    actions.SetFollow: command.set_follow,
    actions.Cancel: orders.cancel,
    Done: _finish,
    Propose: alliances.propose,
    Accept: lambda view, a, ctx: view.world.pacts.accept(view.seat, a.empire, "R15", ctx),
    Decline: lambda view, a, ctx: view.world.pacts.decline(
        view.seat, a.empire, "R15", ctx, a.motive
    ),
    BreakPact: alliances.give_notice,
}
ACTIONS: tuple[type[Action], ...] = (*_RULES, actions.Instruct, actions.Close, Joined)
