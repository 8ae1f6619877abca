"""The link from each territory to its capital, over land and sea."""

from rulesets.kernel.board import walk
from rulesets.kernel.wording import say
from rulesets.league.model.state import Capture
from rulesets.league.model.world import Ctx, World


def linked(world: World, seat: int) -> set[str]:
    def onward(place: str) -> list[str]:
        """A sea does not link to another sea."""
        land = [other for other in world.borders(place) if world.owner(other) == seat]
        return land if world.board[place].kind == "sea" else land + world.seas(place)

    return set(walk([world.capital(seat)], onward)).intersection(world.land(seat))


def unlinked(world: World) -> set[str]:
    owners = world.state.owners
    return set(owners).difference(*(linked(world, seat) for seat in world.state.realms))


def check_links(world: World, ctx: Ctx) -> None:
    """Land that was cut off at the last close, and still is, becomes unclaimed."""
    state, apart = world.state, unlinked(world)
    state.outposts &= apart
    apart -= state.outposts
    lost, state.cut_off = apart & state.cut_off, apart - state.cut_off
    for seat in sorted(state.realms):
        land = world.land(seat)
        if gone := [place for place in land if place in lost]:
            said = say("league.lost_cut_off", seat=seat, places=world.board.names(gone))
            ctx.emit(said, "C31", places=gone)
        if cut := [place for place in land if place in state.cut_off]:
            said = say("league.cut_off", seat=seat, places=world.board.names(cut))
            ctx.emit(said, "C30", places=cut)
        for place in gone:
            world.hand_over(Capture(place, None, seat))
