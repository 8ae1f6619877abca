"""What each action does, and what the game is waiting for."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from rulesets.kernel import days
from rulesets.kernel.context import Table
from rulesets.kernel.forms import Action, Done, Joined
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import Deadline
from rulesets.shared import table_battles
from rulesets.shared.table_battles import nights, perks, waits
from rulesets.shared.table_battles.forms import NightOver, SetPerk
from rulesets.strongholds.model import actions
from rulesets.strongholds.model.options import StrongholdsOptions
from rulesets.strongholds.model.state import State
from rulesets.strongholds.model.world import Ctx, World
from rulesets.strongholds.rules import arrivals, close, homes, orders, tactics, veterans
from rulesets.strongholds.rules.fighting import tabletop


def apply(state: State, actor: int, action: Action, ctx: Ctx) -> None:
    if actor in state.realms and state.realms[actor].out:
        raise Refusal("You have no minis left, so you are out of this game.")
    world = World(state, ctx.board, ctx.options)
    RULES[type(action)](world, actor, action, ctx)
    if any(battle.verdict for battle in state.table.open):
        close.fight_on(world, ctx)
    nights.settle_the_rest(state.table, lambda: close.fight_on(world, ctx), ctx)


def deadlines(state: State, table: Table[StrongholdsOptions]) -> list[Deadline]:
    options = table.options
    night = waits.of_the_night(state.table, options, state.day, ordering=state.phase == "orders")
    if state.phase == "battles":
        return table_battles.deadlines(state.table, options) + night
    waiting = days.not_done((s for s, realm in state.realms.items() if not realm.out), state.done)
    if state.phase == "homes":
        return [Deadline("homes", actions.Close(), "Homes are settled", waiting)]
    closing = days.close_of(state.day, actions.Close(), waiting)
    if not night:
        return [closing]
    closing = replace(closing, label=f"Orders for day {state.day} close")
    return [waits.before_the_night(closing, options), *night]


def _close(world: World, actor: int, action: actions.Close, ctx: Ctx) -> None:
    (homes.settle if world.state.phase == "homes" else close.close)(world, ctx)


def _end_night(world: World, actor: int, action: NightOver, ctx: Ctx) -> None:
    if world.state.phase == "orders":
        close.close(world, ctx)
    nights.pass_on(world.state.table, actions.EnterResult, ctx)
    close.fight_on(world, ctx)


def _set_perk(world: World, actor: int, action: SetPerk, ctx: Ctx) -> None:
    perks.set_perk(world.state.table, action, ctx)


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
    actions.EnterResult: tabletop.enter,
    SetPerk: _set_perk,
    NightOver: _end_night,
    Joined: arrivals.join,
    **dict.fromkeys(actions.DESK.actions, _at_the_table),
}
