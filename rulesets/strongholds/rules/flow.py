"""What each action does, and what the game is waiting for."""

from collections.abc import Callable
from typing import Any

from rulesets.kernel import days
from rulesets.kernel.context import Table
from rulesets.kernel.forms import Action, Done
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import Deadline
from rulesets.shared import table_battles
from rulesets.strongholds.model import actions
from rulesets.strongholds.model.options import StrongholdsOptions
from rulesets.strongholds.model.state import State
from rulesets.strongholds.model.world import Ctx, World
from rulesets.strongholds.rules import close, homes, orders, tabletop, tactics, veterans


def apply(state: State, actor: int, action: Action, ctx: Ctx) -> None:
    if actor in state.realms and state.realms[actor].out:
        raise Refusal("You have no minis left, so you are out of this game.")
    world = World(state, ctx.board, ctx.options)
    RULES[type(action)](world, actor, action, ctx)
    if any(battle.verdict for battle in state.table.open):
        close.fight_on(world, ctx)


def deadlines(state: State, table: Table[StrongholdsOptions]) -> list[Deadline]:
    if state.phase == "battles":
        return table_battles.deadlines(state.table, table.options)
    waiting = days.not_done((s for s, realm in state.realms.items() if not realm.out), state.done)
    if state.phase == "homes":
        return [Deadline("homes", actions.Close(), "Homes are settled", waiting)]
    return [days.close_of(state.day, actions.Close(), waiting)]


def _close(world: World, actor: int, action: actions.Close, ctx: Ctx) -> None:
    (homes.settle if world.state.phase == "homes" else close.close)(world, ctx)


def _at_the_table(world: World, actor: int, action: Any, ctx: Ctx) -> None:
    table_battles.apply(world.state.table, actor, action, ctx)


RULES: dict[type[Action], Callable[[World, int, Any, Ctx], None]] = {
    actions.Move: orders.give,
    actions.Spread: orders.spread,
    actions.Reinforce: orders.give,
    actions.Build: orders.give,
    actions.Construct: orders.give,
    actions.Sail: orders.give,
    actions.Promote: orders.give,
    actions.Cancel: orders.cancel,
    actions.WholeDay: orders.whole_day,
    Done: orders.done,
    actions.Home: homes.wish,
    actions.Sheet: veterans.write_sheet,
    actions.Tactics: tactics.adopt,
    actions.Close: _close,
    actions.BattleReport: tabletop.report,
    **dict.fromkeys(actions.DESK.actions, _at_the_table),
}
