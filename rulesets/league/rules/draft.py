"""The draft: capitals in order of a roll, then snake rounds of one territory each."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from rulesets.kernel.board import Board, walk
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, empire
from rulesets.kernel.wording import say
from rulesets.league.model import superseded
from rulesets.league.model.actions import Pick
from rulesets.league.model.state import Council, Realm, State
from rulesets.league.model.world import Ctx, World
from rulesets.league.rules import dealing, supply

_ROOM_ENOUGH = 5
_FAR_ENOUGH = 5
_EXPOSED = 12
"""How much the computer dislikes a capital on a sea, which every other shore can attack."""
_MEASURED_WHOLE = 200
_LANDMARKS = 40


def setup(ctx: Ctx) -> State:
    seats = ctx.table.seats
    state = State({s: Realm() for s in seats}, {s: Council() for s in seats}, {}, {})
    world = World(state, ctx.board, ctx.options)
    if len(world.territories) < (needed := ctx.options.picks * len(seats)):
        raise Refusal(
            f"{len(seats)} empires need {needed} territories, and this map has "
            f"{len(world.territories)}."
        )
    dealing.deal(world, ctx.hidden("keys"))
    state.draft_order = roll_off(seats, "draft", ctx)
    ctx.emit(say("league.draft_order", seats=state.draft_order, more=ctx.options.first_land), "C5")
    ctx.emit(say("league.how_to_draft"), "R2")
    return state


def roll_off(seats: Iterable[int], purpose: str, ctx: Ctx) -> list[int]:
    """Highest roll first. Those who tie roll again among themselves."""
    rolls = {seat: ctx.roll(purpose, ctx.options.order_die_sides, seat) for seat in sorted(seats)}
    order = []
    for _, group in groupby(sorted(rolls, key=lambda seat: -rolls[seat]), key=rolls.__getitem__):
        tied = list(group)
        order += tied if len(tied) == 1 else roll_off(tied, purpose, ctx)
    return order


def turn(world: World) -> int | None:
    order = world.state.draft_order
    lap, place = divmod(len(world.state.owners), len(order))
    return None if lap >= world.options.picks else order[-1 - place if lap % 2 else place]


def picks_left(world: World, seat: int) -> int:
    return world.options.picks - len(world.land(seat))


def open_wishes(world: World, seat: int) -> list[str]:
    """What is still free on a seat's list, while it has picks to make."""
    wishes = world.state.councils[seat].wishes if picks_left(world, seat) else ()
    return [place for place in wishes if place not in world.state.owners]


def awaited(world: World) -> tuple[int, ...]:
    state = world.state
    silent = {s for s in state.realms if picks_left(world, s)} - state.done - state.listed
    return tuple(sorted(silent | {seat for seat in [turn(world)] if seat}))


def allowed(world: World, seat: int) -> list[str]:
    """What a seat could take if it were its turn, the computer's choice first."""
    state, capital = world.state, world.capital(seat)
    unclaimed = [place for place in world.territories if place not in state.owners]
    homes = set(state.homes.values())
    free = [place for place in unclaimed if place not in homes] or unclaimed
    if not capital:
        return capitals(world, free)
    land = world.land(seat)
    steps, keys = world.board.steps_from(land), {state.keys.get(place) for place in land}
    nearest = min((steps.get(place, len(steps)) for place in free), default=0)
    beside = world.borders(capital)
    near = [place for place in free if place in beside]
    near = near or [place for place in free if steps.get(place, len(steps)) == nearest]

    def appeal(place: str) -> int:
        beyond = sum(other not in state.owners for other in world.borders(place))
        return 3 * (state.keys.get(place) not in keys) + beyond + bool(world.seas(place))

    return sorted(near, key=appeal, reverse=True)


def capitals(world: World, free: list[str]) -> list[str]:
    is_land = set(world.territories).__contains__
    gaps = world.board.steps_from(world.state.owners, is_land)
    apart = {place: gaps.get(place, _FAR_ENOUGH) for place in free}
    spaced = [place for place in free if apart[place] >= world.options.capital_gap] or free
    crowding = Counter[str]()
    for capital in world.state.owners:
        for place, steps in walk([capital], world.borders, limit=_FAR_ENOUGH).items():
            crowding[place] += (_FAR_ENOUGH - steps) ** 2
    exact = superseded.measures_whole_map(world.options)
    remoteness = world.board.derived(_exact_remoteness if exact else _remoteness)

    def appeal(place: str) -> float:
        """Inland, with room around it, and off to one side of the map and of every rival."""
        room = min(sum(other in apart for other in world.borders(place)), _ROOM_ENOUGH)
        return 2 * room + remoteness[place] - crowding[place] - _EXPOSED * bool(world.seas(place))

    return sorted(spaced, key=appeal, reverse=True)


def _remoteness(board: Board, most: int = _MEASURED_WHOLE) -> dict[str, float]:
    """How far each territory is from those of its landmass, or from a sample of a large one."""
    found: dict[str, float] = {}
    land = {place.id: place.neighbours for place in board.places.values() if place.kind == "land"}
    borders = {place: [other for other in near if other in land] for place, near in land.items()}
    for place in (place for place in land if place not in found):
        landmass = list(walk([place], borders.__getitem__))
        landmarks = landmass[:: 1 if len(landmass) <= most else len(landmass) // _LANDMARKS]
        steps = dict.fromkeys(landmass, 0)
        for landmark in landmarks:
            for there, away in walk([landmark], borders.__getitem__).items():
                steps[there] += away
        found |= {there: total / len(landmarks) for there, total in steps.items()}
    return found


def _exact_remoteness(board: Board) -> dict[str, float]:
    return _remoteness(board, most=len(board.places))


def pick(world: World, seat: int, action: Pick, ctx: Ctx) -> None:
    state, wishes = world.state, tuple(dict.fromkeys(action.territories))
    if state.phase != "draft" or not picks_left(world, seat):
        raise Refusal(f"You have all your first land. More comes by {code('/league attack')}.")
    if seas := [place for place in wishes if place not in world.territories]:
        raise Refusal(f"{world.name(seas[0])} is a sea, and nobody can hold it.")
    open_now = allowed(world, seat)
    if set(open_now).isdisjoint(wishes):
        why = _why_not(world, seat, wishes[0]) if wishes else "Name at least one territory."
        raise Refusal(f"{why} You could take {world.names(open_now, 'or')}.")
    state.councils[seat].wishes = wishes
    if turn(world) != seat:
        ctx.emit(say("league.wishes", places=world.board.names(wishes)), "R2", to=seat, quiet=True)
        if seat not in state.listed:
            ctx.emit(say("league.list_sent", seat=seat), "R2", quiet=True)
    state.listed.add(seat)
    advance(world, seat, ctx)


def _why_not(world: World, seat: int, place: str) -> str:
    name = world.name(place)
    if owner := world.owner(place):
        return f"{empire(owner)} already has {name}."
    if uniques := world.uniques_of(place):
        return f"{name} is the home of {uniques[0]}, so it must be fought for."
    if world.capital(seat):
        return f"{name} is not next to your capital, or there is free land nearer to you."
    return f"{name} is next to another capital."


def advance(world: World, actor: int, ctx: Ctx) -> None:
    """Make every pick that is decided: from a list, or else for a seat that is done or late."""
    state, time_up = world.state, actor == CLOCK
    taken: dict[int, list[str]] = {}
    while seat := turn(world):
        open_now = allowed(world, seat)
        wished = [place for place in state.councils[seat].wishes if place in open_now]
        if not wished and not time_up and seat not in state.done:
            break
        place = (wished or open_now)[0]
        state.owners[place] = seat
        state.realms[seat].capital = world.capital(seat) or place
        taken.setdefault(seat, []).append(place)
    for taker, places in taken.items():
        _announce(world, taker, places, ctx)
    if seat and taken:
        said = say("league.picks_next", seat=seat, capital=not world.capital(seat))
        ctx.emit(said, "R2", ping={seat} - {actor})
    if not seat:
        state.outposts = supply.unlinked(world)


def _announce(world: World, seat: int, places: list[str], ctx: Ctx) -> None:
    names = world.board.names(places)
    if places[0] == world.capital(seat):
        said = say("league.capital", seat=seat, place=names[0], places=names[1:])
        ctx.emit(said, "C5", places=places)
    else:
        ctx.emit(say("league.drafted", seat=seat, places=names), "C6", places=places)
