"""Saved armies, and which of them an empire defends with."""

from itertools import count

from rulesets.kernel.names import DETAIL_SEPARATOR
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, code, listing
from rulesets.kernel.wording import Phrase, say
from rulesets.league.model.actions import Defend, Disband, Enlist, SaveArmy
from rulesets.league.model.state import Army, Post
from rulesets.league.model.world import Ctx, World
from rulesets.league.rules.forces import warbands

MAX_ARMIES = 10
POSTS: dict[Post, Phrase] = {
    "capital": say("league.post.capital"),
    "elsewhere": say("league.post.elsewhere"),
}


def costs(world: World, army: Army) -> Phrase:
    return say("league.hire", points=warbands.total(world, army), cost=warbands.price(world, army))


def next_name(world: World, seat: int) -> str | None:
    """For a new army made on the panel; None if there is no room for one."""
    names = (f"Army {number}" for number in count(1))
    unused = next(name for name in names if not warbands.saved_name(world, seat, name))
    return unused if len(world.state.councils[seat].armies) < MAX_ARMIES else None


def save(world: World, seat: int, action: SaveArmy, ctx: Ctx) -> None:
    name = clean(action.name)
    if not name or warbands.is_grade(name) or DETAIL_SEPARATOR.strip() in name:
        raise Refusal(f"An army cannot be called “{name}”. Choose another name.")
    army = warbands.read(world, ", ".join(action.figures))
    _keep(world, seat, warbands.saved_name(world, seat, name) or name, army, ctx)


def enlist(world: World, seat: int, action: Enlist, ctx: Ctx) -> None:
    warbands.require_figures(world)
    name = (
        action.army if action.army == next_name(world, seat) else _known(world, seat, action.army)
    )
    if action.figure not in world.figures:
        raise Refusal(f"There is no figure called “{clean(action.figure)}”.")
    army = world.state.councils[seat].armies.get(name, ()) + (action.figure,) * action.count
    warbands.check_list(world, army)
    _keep(world, seat, name, army, ctx)


def disband(world: World, seat: int, action: Disband, ctx: Ctx) -> None:
    council, name = world.state.councils[seat], _known(world, seat, action.army)
    del council.armies[name]
    council.guards = {post: guard for post, guard in council.guards.items() if guard != name}
    ctx.emit(say("league.disbanded", name=name), "C25", to=seat)


def set_guard(world: World, seat: int, action: Defend, ctx: Ctx) -> None:
    name = None if action.army is None else _known(world, seat, action.army)
    guards = world.state.councils[seat].guards
    posts = [post for post in POSTS if action.where in (post, "everywhere")]
    for post in posts:
        if name:
            guards[post] = name
        else:
            guards.pop(post, None)
    points = warbands.total(world, world.state.councils[seat].armies[name]) if name else None
    said = say("league.will_defend", name=name, posts=[POSTS[p] for p in posts], points=points)
    ctx.emit(said, "R8", to=seat)


def _known(world: World, seat: int, typed: str) -> str:
    if name := warbands.saved_name(world, seat, typed):
        return name
    saved = listing(world.state.councils[seat].armies)
    hint = f"You have {saved}." if saved else f"Save one with {code('/league army')}."
    raise Refusal(f"You have no army called “{clean(typed)}”. {hint}")


def _keep(world: World, seat: int, name: str, army: Army, ctx: Ctx) -> None:
    armies = world.state.councils[seat].armies
    if name not in armies and len(armies) >= MAX_ARMIES:
        raise Refusal(f"You can keep {MAX_ARMIES} armies. {code('/league disband')} makes room.")
    armies[name] = army
    unlocked = {figure.name for figure in world.unlocked(seat)}
    said = say(
        "league.army_saved",
        name=name,
        costs=costs(world, army),
        army=warbands.listed(army),
        locked=[figure for figure in dict.fromkeys(army) if figure not in unlocked],
    )
    ctx.emit(said, "C25", to=seat)
