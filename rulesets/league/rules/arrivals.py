"""A newcomer to a game under way."""

from rulesets.kernel.forms import Joined
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code
from rulesets.kernel.wording import say
from rulesets.league.model.options import PLAYERS
from rulesets.league.model.state import Capture, Council, Purse, Realm
from rulesets.league.model.world import Ctx, World
from rulesets.league.rules import draft


def joinable(world: World) -> bool:
    state = world.state
    under_way = state.phase in ("orders", "battles")
    return under_way and len(state.realms) < PLAYERS[-1] and world.options.admits(state.day)


def join(world: World, _: int, action: Joined, ctx: Ctx) -> None:
    """On what a game master has granted, or else on as much free land as the draft gave."""
    state, seat = world.state, action.seat
    taken = {*state.owners, *(front.target for front in state.fronts)}
    free = [place for place in world.territories if place not in taken]
    land = [place for place in state.granted if place in free] or _roomiest(world, free)
    if not land:
        raise Refusal(
            "No land is free for a newcomer. A game master can set some aside with "
            f"{code('/gm adjust what:grant')}."
        )
    fighting = state.phase == "battles"
    state.realms[seat] = Realm(land[0], joined_on=state.day + fighting)
    state.councils[seat] = Council(purse=Purse(0) if fighting else None)
    state.granted = []
    if fighting:
        state.done.add(seat)
    for place in land:
        world.hand_over(Capture(place, seat, None))
    state.outposts.update(land[1:])
    first, *others = world.board.names(land)
    ctx.emit(say("league.arrives", seat=seat, place=first, places=others), "R26", places=land)


def _roomiest(world: World, free: list[str]) -> list[str]:
    """A capital, and the free land nearest to it. A unique's home must be fought for."""
    plain = [place for place in free if place not in world.state.homes.values()] or free
    plots = (
        list(world.board.steps_from([capital], plain.__contains__))[: world.options.picks]
        for capital in draft.capitals(world, plain)
    )
    return max(plots, key=len, default=[])
