"""What each action does, and what the game is waiting for."""

from collections.abc import Callable
from typing import Any

from rulesets.kernel import days
from rulesets.kernel.context import Table
from rulesets.kernel.forms import Action, Done, Joined
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import Deadline
from rulesets.kernel.text import empire
from rulesets.kernel.wording import say
from rulesets.planets.model import actions
from rulesets.planets.model.galaxy import Ctx, Galaxy
from rulesets.planets.model.options import PlanetsOptions
from rulesets.planets.model.state import State
from rulesets.planets.model.steps import encode
from rulesets.planets.rules import beacons, bonuses, capitals, plans, rolls
from rulesets.planets.rules.close import close
from rulesets.shared.pacts import Accept, BreakPact, Decline, Pact, Propose

PACTS = "C10"


def apply(state: State, actor: int, action: Action, ctx: Ctx) -> None:
    if actor in state.realms and state.realms[actor].out:
        raise Refusal("Your empire has no regions left, so you are out of this game.")
    if (named := getattr(action, "empire", None)) and state.realms[named].out:
        raise Refusal(f"{empire(named)} is out of the game.")
    RULES[type(action)](Galaxy(state, ctx.board, ctx.options), actor, action, ctx)


def deadlines(state: State, table: Table[PlanetsOptions]) -> list[Deadline]:
    done = state.turns.keys() | state.passed
    waiting = days.not_done((seat for seat in table.seats if not state.realms[seat].out), done)
    return [days.close_of(state.day, actions.Close(), waiting, state.pacts.asked())]


def _pass(galaxy: Galaxy, seat: int, action: Done, ctx: Ctx) -> None:
    if seat in galaxy.state.turns:
        ctx.emit(say("planets.done"), "R5", to=seat, quiet=True)
        return
    days.mark_done(galaxy.state.passed, seat, ctx, "planets.passes")
    ctx.emit(say("planets.may_still_roll"), "R5", to=seat, quiet=True)


def _set_fallback(galaxy: Galaxy, seat: int, action: actions.SetFallback, ctx: Ctx) -> None:
    _check_missed_days_roll(galaxy)
    realm = galaxy.state.realms[seat]
    realm.fallback, realm.plan = action.order, ()
    ctx.emit(say("planets.fallback", order=action.order), "R5", to=seat)


def _set_plan(galaxy: Galaxy, seat: int, action: actions.SetPlan, ctx: Ctx) -> None:
    _check_missed_days_roll(galaxy)
    realm, steps = galaxy.state.realms[seat], plans.read(galaxy, seat, action.steps)
    realm.plan = encode(steps)
    planned = say("planets.standing_plan", steps=plans.describe(galaxy, steps))
    ctx.emit(planned if steps else say("planets.fallback", order=realm.fallback), "R17", to=seat)


def _check_missed_days_roll(galaxy: Galaxy) -> None:
    if galaxy.options.absent == "none":
        raise Refusal("In this game nothing is rolled for a player who misses a day.")


def _set_fill(galaxy: Galaxy, seat: int, action: actions.SetFill, ctx: Ctx) -> None:
    galaxy.state.realms[seat].fill = action.fill
    ctx.emit(say("planets.fill", fill=action.fill), "R7", to=seat)


def _propose(galaxy: Galaxy, seat: int, action: Propose, ctx: Ctx) -> None:
    offer = Pact(seat, action.empire, action.kind, galaxy.state.day)
    galaxy.state.pacts.propose(offer, PACTS, ctx, action)


def _decline(galaxy: Galaxy, seat: int, action: Decline, ctx: Ctx) -> None:
    galaxy.state.pacts.decline(seat, action.empire, PACTS, ctx, action.motive)


def _leave(galaxy: Galaxy, seat: int, action: BreakPact, ctx: Ctx) -> None:
    galaxy.state.pacts.leave(seat, action.empire, PACTS, ctx, action.motive)


RULES: dict[type[Action], Callable[[Galaxy, int, Any, Ctx], object]] = {
    actions.Expand: rolls.roll,
    actions.Attack: rolls.roll,
    actions.Defend: rolls.roll,
    actions.Plan: rolls.roll,
    actions.Build: rolls.roll,
    actions.Invade: rolls.roll,
    actions.Donate: rolls.roll,
    actions.MoveCapital: lambda galaxy, seat, a, ctx: capitals.move(galaxy, seat, a.region, ctx),
    actions.Access: beacons.set_access,
    actions.GrantBonus: lambda galaxy, _, action, ctx: bonuses.grant(galaxy, action, ctx),
    actions.SetFallback: _set_fallback,
    actions.SetPlan: _set_plan,
    actions.SetFill: _set_fill,
    Done: _pass,
    Propose: _propose,
    Accept: lambda galaxy, seat, a, ctx: galaxy.state.pacts.accept(seat, a.empire, PACTS, ctx),
    Decline: _decline,
    BreakPact: _leave,
    Joined: lambda galaxy, _, action, ctx: capitals.join(galaxy, action.seat, ctx),
    actions.Close: lambda galaxy, _, action, ctx: close(galaxy, ctx),
}
