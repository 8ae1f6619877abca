"""Duels: the least that a game must write to use table battles. Seat 1 attacks seat 2, once."""

from dataclasses import replace
from typing import Annotated

from msgspec import Struct, field

from rulesets.kernel.forms import Action, Ask, Done
from rulesets.kernel.options import Length
from rulesets.kernel.prompts import Prompt, Summary, ranked
from rulesets.shared import table_battles
from rulesets.shared.battle_options import BattleOptions
from rulesets.shared.table_battles import BattleNumber, Battles, Desk, Paper, Verdict
from tests.support.games import hills

DESK = Desk("duels")


class DuelOptions(BattleOptions):
    length: Length = hills.HillsOptions().length
    mustering: bool = False
    follow_on: bool = False


class Muster(Action):
    battle: BattleNumber
    army: Annotated[str, Ask("Your list")]


class Report(Action):
    battle: BattleNumber
    winner: Annotated[int, Ask("Who won", "seat")]


class State(Struct):
    battles: Battles[str, int] = field(default_factory=Battles)
    verdict: Verdict[int] | None = None


def setup(ctx):
    state = State()
    table_battles.open_battle(
        state.battles,
        ctx,
        "h0",
        1,
        2,
        "200 points.",
        reporting=Prompt("Report", Report, {"battle": 1}, ("winner",)),
        lists={1: Paper("pikes", "pikes")},
        to_muster=(1, 2) if ctx.options.mustering else (),
        follow_on=ctx.options.follow_on,
    )
    return _carry_out(state)


def apply(state, actor, action, ctx):
    match action:
        case Muster(battle=number, army=army):
            battle = state.battles.fought_by(actor, number)
            table_battles.muster(battle, actor, Paper(army, army), ctx)
        case Report(battle=number, winner=winner):
            battle = state.battles.fought_by(actor, number)
            table_battles.report(battle, actor, Paper(winner, f"{winner} won."), ctx)
        case Done():
            table_battles.rest(state.battles, actor, ctx)
        case _:
            table_battles.apply(state.battles, actor, action, ctx)
    _carry_out(state)


def _carry_out(state):
    for battle in state.battles.take_settled():
        state.verdict = battle.verdict
    return state


RULESET = replace(
    hills.RULESET,
    id="duels",
    options=DuelOptions,
    state=State,
    actions=[Muster, Report, Done, *DESK.actions],
    setup=setup,
    apply=apply,
    deadlines=lambda state, table: table_battles.deadlines(state.battles, table.options),
    view=lambda state, seat, table: (state.battles.seen_by(seat), seat, table),
    summary=lambda view: Summary(1, "Duel", ranked((seat, (0,), "") for seat in view[2].seats)),
    prompts=lambda view: DESK.prompts(*view[:2]),
    choices=lambda view, *field: DESK.choices(*view[:2], *field),
    computer=lambda view, rng, level: DESK.computer(*view[:2]),
)
