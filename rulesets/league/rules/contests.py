"""Volunteering to defend unclaimed land against a lone attacker."""

from contextlib import suppress

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import count, empire
from rulesets.kernel.wording import say
from rulesets.league.model.actions import Contest
from rulesets.league.model.state import Call, Front, Volunteer
from rulesets.league.model.world import Ctx, World
from rulesets.league.rules.forces import defence, points, recruiting, warbands


def uncontested(world: World) -> list[Front]:
    return [f for f in world.state.fronts if not (f.defender or f.is_bracket or f.settled)]


def may_contest(world: World, seat: int, front: Front) -> bool:
    attacker = front.attackers[0].seat
    friends = (attacker, world.lord(attacker), *world.allies(attacker), *world.vassals(attacker))
    return seat not in friends


def open_to(world: World, seat: int) -> list[Front]:
    """At a table, once the attacks are known."""
    fronts = uncontested(world) if world.state.contests_open else []
    return [front for front in fronts if may_contest(world, seat, front)]


def undecided(world: World) -> tuple[int, ...]:
    state = world.state
    return tuple(s for s in sorted(state.realms) if s not in state.done and open_to(world, s))


def _call(world: World, seat: int, action: Contest) -> Call:
    size = world.options.neutral_size
    call = warbands.read_call(world, seat, action.army, size)
    if call.size != size:
        raise Refusal(f"Unclaimed land is fought for with {size} points, not {call.size}.")
    return call


def volunteer(world: World, seat: int, action: Contest, ctx: Ctx) -> None:
    """With dice, a list is given in advance. Changing it keeps its place in the queue."""
    if action.territory is not None:
        raise Refusal(
            "Attacks are secret until the close, so name no territory. Your warband will defend "
            "the first that needs it."
        )
    call = _call(world, seat, action)
    hired = recruiting.answer(
        world, seat, call, points.full_purse(world, seat), world.capital(seat)
    )
    queue = {each.seat: each for each in world.state.volunteers} | {seat: Volunteer(seat, call)}
    world.state.volunteers = list(queue.values())
    army = warbands.listed(hired.figures)
    ctx.emit(say("league.volunteered", cost=hired.cost, army=army), "R5", to=seat)


def send_volunteers(world: World, ctx: Ctx) -> None:
    for each in world.state.volunteers:
        fronts = [front for front in uncontested(world) if may_contest(world, each.seat, front)]
        for front in fronts:
            with suppress(Refusal):
                _take_up(world, each.seat, front, each.call)
                break
        else:
            ctx.emit(say("league.stayed_home", needed=bool(fronts)), "R5", to=each.seat)


def contest(world: World, seat: int, action: Contest) -> Front:
    """At a table, the first valid list gets the battle."""
    fronts = {front.target: front for front in open_to(world, seat)}
    if not world.state.contests_open:
        hours = count(world.options.contest_hours, "hour")
        raise Refusal(f"Unclaimed land can be contested in the {hours} after attacks are revealed.")
    for front in uncontested(world):
        if front.target == action.territory and front.target not in fronts:
            attacker = empire(front.attackers[0].seat)
            raise Refusal(
                f"{attacker} attacks there, so it and its allies, lord and vassals cannot."
            )
    named = action.territory or (next(iter(fronts)) if len(fronts) == 1 else "")
    if named not in fronts:
        raise Refusal(f"You can contest {world.names(fronts, 'or') or 'nothing now'}.")
    _take_up(world, seat, fronts[named], _call(world, seat, action))
    return fronts[named]


def _take_up(world: World, seat: int, front: Front, call: Call) -> None:
    hired = recruiting.answer(world, seat, call, defence.purse_of(world, seat), front.target)
    front.defender = seat
    defence.field(world, front, hired.figures)
