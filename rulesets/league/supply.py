"""The link from each territory to its capital, over land and sea."""

from rulesets.kernel.text import empire
from rulesets.league.state import Capture
from rulesets.league.world import Ctx, World


def linked(world: World, seat: int) -> set[str]:
    land = set(world.land(seat))
    found = edge = {world.capital(seat)}
    while edge := (world.touching(edge) & land) - found:
        found = found | edge
    return found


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
            text = f"{empire(seat)} loses {world.names(gone)}, still cut off from its capital."
            ctx.emit(text, "C31", places=gone)
        if cut := [place for place in land if place in state.cut_off]:
            text = f"✂️ {empire(seat)} has one day to link {world.names(cut)} to its capital."
            ctx.emit(text, "C30", places=cut)
        for place in gone:
            world.hand_over(Capture(place, None, seat))
