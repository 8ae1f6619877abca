"""Defending with what the attacks have left: stationed armies in reach, and unspent points."""

from contextlib import suppress

from msgspec.structs import replace

from rulesets.kernel.refusal import Refusal
from rulesets.league.model.state import Army, Call, Front, Purse
from rulesets.league.model.world import World
from rulesets.league.rules.forces import purse as purses
from rulesets.league.rules.forces import recruiting, warbands
from rulesets.league.rules.forces.purse import Hire


def purse_of(world: World, seat: int) -> Purse:
    purse = world.state.councils[seat].purse
    assert purse is not None
    return purse


def unmanned(world: World, seat: int) -> list[Front]:
    """The attacks that a seat has yet to meet, the one on its capital first."""
    fronts = [f for f in world.state.fronts if f.defender == seat and f.defence is None]
    return sorted(fronts, key=lambda front: not world.is_capital(front.target))


def defaults(world: World, seat: int) -> dict[str, Army]:
    """For each of those, by target, the list that stands unless the player musters another."""
    purse, fronts, lists = purse_of(world, seat), unmanned(world, seat), {}
    for at, front in enumerate(fronts):
        hired = _preferred(world, seat, front, purse)
        if hired is None:
            kept = _reserve(world, purse, *fronts[at : at + 2])
            share = replace(purse, points=purse.points - kept)
            hired = _built(world, seat, front, share, Call(front.cap, "elite"))
        lists[front.target] = hired.figures
        purse = purses.pay(world, purse, hired, front.target)
    return lists


def chosen(world: World, seat: int, front: Front, typed: str) -> Hire:
    """The defence that a player names."""
    call, purse = warbands.read_call(world, seat, typed, front.cap), purse_of(world, seat)
    if call.figures:
        warbands.check_fielded(world, seat, call.figures, front.size, front.cap)
        return _hire(world, purse, front, call.figures)
    if call.size > front.cap:
        raise Refusal(f"This battle allows you {front.cap} card points, not {call.size}.")
    hired = _built(world, seat, front, purse, call)
    if not hired.figures:
        raise Refusal(f"That would field nobody. You have {purse.points} EP.")
    return hired


def field(world: World, front: Front, army: Army) -> None:
    """Pay for a defence."""
    assert front.defender is not None
    purse, council = purse_of(world, front.defender), world.state.councils[front.defender]
    council.purse = purses.pay(world, purse, _hire(world, purse, front, army), front.target)
    front.defence = army


def _hire(world: World, purse: Purse, front: Front, army: Army) -> Hire:
    return purses.hire(world, purse, army, front.target, at_capital=world.is_capital(front.target))


def _built(world: World, seat: int, front: Front, purse: Purse, call: Call) -> Hire:
    at_capital = world.is_capital(front.target)
    built = recruiting.build(
        world, seat, call.grade, purse, front.target, front.size, call.size, at_capital=at_capital
    )
    return _hire(world, purse, front, built.figures)


def _preferred(world: World, seat: int, front: Front, purse: Purse) -> Hire | None:
    """The saved list, less whoever cannot come, trimmed from its end until it is legal."""
    council = world.state.councils[seat]
    name = council.guards.get("capital" if world.is_capital(front.target) else "elsewhere", "")
    largest = world.options.largest_figure(front.size)
    near = {n for camp in purses.camps_near(world, purse, front.target) for n in camp.figures}
    able = {f.name for f in world.unlocked(seat) if f.cost <= largest} - (set(purse.serving) - near)
    army = tuple(figure for figure in council.armies.get(name, ()) if figure in able)
    while army:
        with suppress(Refusal):
            if warbands.total(world, army) <= front.cap:
                return _hire(world, purse, front, army)
        army = army[:-1]
    return None


def _reserve(world: World, purse: Purse, front: Front, later: Front | None = None) -> int:
    """The points to keep for the next defence. A capital comes first, whatever that costs."""
    if later is None or world.is_capital(front.target):
        return 0
    now, then = (
        max(0, f.cap - purses.stationed_near(world, purse, f.target)) for f in (front, later)
    )
    again = world.options.armies_paid == "once"
    if again and now == front.cap and world.covers(front.target, later.target):
        then = min(then, max(0, later.cap - front.cap))
    return min(then, purse.points * then // max(1, now + then))
