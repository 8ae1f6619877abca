"""What each action does, and what the game is waiting for."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from msgspec.structs import replace

from rulesets.kernel import days
from rulesets.kernel.context import Table
from rulesets.kernel.forms import Action, Done, Joined
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import Deadline
from rulesets.kernel.text import code
from rulesets.kernel.wording import say
from rulesets.league.model import actions
from rulesets.league.model.options import LeagueOptions
from rulesets.league.model.state import State
from rulesets.league.model.world import Ctx, World
from rulesets.league.rules import (
    alliances,
    arrivals,
    attacks,
    cancelling,
    close,
    contests,
    dealing,
    draft,
    table,
    vassals,
)
from rulesets.league.rules.forces import armies, points
from rulesets.shared import table_battles
from rulesets.shared.pacts import Accept, BreakPact, Decline, Propose
from rulesets.shared.table_battles import nights, perks, waits
from rulesets.shared.table_battles.forms import NightOver, SetPerk

Rule = Callable[[World, int, Any, Ctx], object]


def apply(state: State, actor: int, action: Action, ctx: Ctx) -> None:
    world = World(state, ctx.board, ctx.options)
    if type(action) in _ORDERS:
        _require_orders(world)
    elif type(action) in _AT_A_TABLE and not ctx.options.at_table:
        raise Refusal("The dice fight this game's battles, when each day closes.")
    RULES[type(action)](world, actor, action, ctx)
    if state.phase == "draft" and draft.turn(world) is None:
        close.dawn(world, ctx)
    elif alliances.come_first(world) and len(state.done) == len(state.realms):
        if not state.pacts.offers:
            alliances.end_window(world, ctx)
    elif state.phase == "battles":
        table.follow_up(world, ctx)
        nights.settle_the_rest(state.battles, lambda: table.follow_up(world, ctx), ctx)
        if (state.time_up or nights.is_done(state.battles)) and _all_settled(state):
            close.close(world, ctx)


def deadlines(state: State, seated: Table[LeagueOptions]) -> list[Deadline]:
    options, day, asked = seated.options, state.day, state.pacts.asked()
    world, nightly = World(state, seated.board, options), state.battles.night != "none"
    share = options.order_sevenths / 7 if options.at_table and not nightly else 1
    if state.phase == "draft":
        awaited = draft.awaited(world)
        return [Deadline("draft", actions.EndDraft(), "The draft ends", awaited, share=share)]
    early, closes = list[Deadline](), f"Day {day} closes"
    waiting, allying = days.not_done(seated.seats, state.done), alliances.come_first(world)
    if state.phase == "orders":
        label = f"Orders for day {day} close" if options.at_table else closes
        orders = Deadline(f"orders:{day}", actions.EndOrders(), label, share=share, minor=allying)
        early.append(orders if allying else replace(orders, waiting=waiting, asked=asked))
    if state.pacts_for_today:
        label, ending = "Alliances for today close", actions.EndPactWindow()
        part = share * options.alliance_window / 100
        window = Deadline(f"pacts:{day}", ending, label, share=part, minor=not allying)
        early.append(replace(window, waiting=waiting, asked=asked) if allying else window)
    found = table_battles.deadlines(state.battles, options)
    found += [waits.before_the_night(wait, options) if nightly else wait for wait in early]
    if state.contests_open:
        key, undecided = f"contests:{day}", contests.undecided(world)
        label = "Contests for unclaimed land close"
        hours = timedelta(hours=table.contest_hours(world))
        found.append(Deadline(key, actions.EndContests(), label, (), undecided, hours))
    if nightly:
        night = waits.of_the_night(state.battles, options, day, ordering=state.phase == "orders")
        found += [replace(wait, asked=asked) for wait in night]
    elif options.at_table and not state.time_up:
        busy = state.phase == "orders" or not _all_settled(state)
        found.append(Deadline(f"close:{day}", actions.EndDay(), closes, asked=asked, minor=busy))
    return found


def _all_settled(state: State) -> bool:
    return all(front.settled for front in state.fronts)


def _require_orders(world: World) -> None:
    if world.state.phase == "draft":
        raise Refusal(f"The draft comes first. Choose your land with {code('/league pick')}.")
    if world.state.phase != "orders":
        raise Refusal("Today's orders have closed. Give new ones when the next day begins.")
    if alliances.come_first(world):
        raise Refusal(
            f"Allies are declared first, with {code('/ally propose')}. Orders open when that time "
            f"is up, or once everybody has used {code('/done')}."
        )


def _done(world: World, seat: int, action: Done, ctx: Ctx) -> None:
    state = world.state
    if state.phase == "battles":
        table.rest(world, seat, ctx)
        return
    if seat not in state.done:
        days.mark_done(state.done, seat, ctx)
    if state.phase == "draft":
        ctx.emit(say("league.picked_for_you"), "R2", to=seat, quiet=True)
        draft.advance(world, seat, ctx)
    elif not alliances.come_first(world):
        ctx.emit(say("league.may_still_change"), "G2", to=seat, quiet=True)


def _contest(world: World, seat: int, action: actions.Contest, ctx: Ctx) -> None:
    if world.options.at_table:
        table.contest(world, seat, action, ctx)
    else:
        _require_orders(world)
        contests.volunteer(world, seat, action, ctx)


def _end_day(world: World, _: int, action: actions.EndDay, ctx: Ctx) -> None:
    world.state.time_up = True
    if not _all_settled(world.state):
        ctx.emit(say("league.day_waits", day=world.state.day), "R1")


def _end_night(world: World, _: int, action: NightOver, ctx: Ctx) -> None:
    if world.state.phase == "orders":
        close.end_orders(world, ctx)
    if world.state.phase == "battles":
        nights.pass_on(world.state.battles, actions.EnterResult, ctx)
        if world.state.contests_open:
            table.end_contests(world, ctx)


def _set_perk(world: World, _: int, action: SetPerk, ctx: Ctx) -> None:
    perks.set_perk(world.state.battles, action, ctx)


def _end_contests(world: World, _: int, action: actions.EndContests, ctx: Ctx) -> None:
    table.end_contests(world, ctx)


def _keep_books(world: World, actor: int, action: Any, ctx: Ctx) -> None:
    table_battles.apply(world.state.battles, actor, action, ctx)


_ORDERS: dict[type[Action], Rule] = {
    actions.Attack: attacks.order,
    actions.Promote: attacks.promote,
    actions.GiveGift: points.give,
    actions.Share: alliances.share,
    actions.Release: vassals.order_release,
    actions.Cancel: cancelling.cancel,
}
_AT_A_TABLE: dict[type[Action], Rule] = {
    actions.Muster: table.muster,
    actions.Report: table.report,
    actions.EnterResult: table.enter,
    SetPerk: _set_perk,
    **dict.fromkeys(table.DESK.actions, _keep_books),
}
RULES: dict[type[Action], Rule] = {
    actions.Pick: draft.pick,
    **_ORDERS,
    actions.Contest: _contest,
    actions.SaveArmy: armies.save,
    actions.Enlist: armies.enlist,
    actions.Disband: armies.disband,
    actions.Defend: armies.set_guard,
    actions.SetLoyalty: vassals.set_loyalty,
    actions.SetTerritory: dealing.set_territory,
    **_AT_A_TABLE,
    Done: _done,
    Propose: alliances.propose,
    Accept: alliances.accept,
    Decline: alliances.decline,
    BreakPact: alliances.leave,
    actions.EndDraft: lambda world, clock, action, ctx: draft.advance(world, clock, ctx),
    actions.EndPactWindow: lambda world, _, action, ctx: alliances.end_window(world, ctx),
    actions.EndOrders: lambda world, _, action, ctx: close.end_orders(world, ctx),
    actions.EndContests: _end_contests,
    actions.EndDay: _end_day,
    NightOver: _end_night,
    Joined: arrivals.join,
}
