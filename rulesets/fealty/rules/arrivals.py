"""Finding each newcomer a home: near another empire, but not on its doorstep."""

from collections.abc import Iterator
from itertools import count, islice

from rulesets.fealty.model import hexes, land
from rulesets.fealty.model.state import Ctx, Empire, State, Vault, World
from rulesets.kernel.dice import Rng
from rulesets.kernel.wording import say

_SITES_COMPARED = 4


def setup(ctx: Ctx) -> State:
    state = State()
    for seat in ctx.table.seats:
        _enrol(state, seat, ctx)
    # In a drawn order, so that the first seats are not always hemmed in by the rest.
    for seat in ctx.hidden("arrivals").shuffled(ctx.table.seats):
        _settle(state, seat, ctx)
    ctx.emit(say("fealty.opening"), "C4")
    return state


def join(state: State, seat: int, ctx: Ctx) -> None:
    _enrol(state, seat, ctx)
    home = _settle(state, seat, ctx)
    ctx.emit(say("fealty.founded", seat=seat, tile=home), "R1", places=[home])


def _enrol(state: State, seat: int, ctx: Ctx) -> None:
    state.world.empires[seat] = Empire(joined=state.world.day)
    state.vaults[seat] = Vault(ctx.options.starting_gold)


def _settle(state: State, seat: int, ctx: Ctx) -> str:
    """The most central of a few sites keeps the world in one picture."""
    sites = islice(_sites(state.world, ctx.hidden(f"home|{seat}"), ctx), _SITES_COMPARED)
    home = min(sites, key=lambda site: hexes.distance(site, hexes.ORIGIN))
    land.transfer(state, home, seat, ctx)
    state.world.tiles[home].town, state.world.tiles[home].razed = True, False
    return home


def _sites(world: World, rng: Rng, ctx: Ctx) -> Iterator[str]:
    """One site for each town with room beside it. Only if none has any, look further out."""
    held = [tile for one in world.empires.values() for tile in one.land]
    towns = [tile for tile in held if world.tiles[tile].town]
    least = ctx.options.spawn if held else 1
    barred = set(held).union(*map(hexes.neighbours, held))
    barred.update(*(hexes.ring(town, far) for town in towns for far in range(2, least)))
    for nearest in count(least):
        found, reach = False, range(nearest, nearest + ctx.options.spawn_spread + 1)
        for anchor in rng.shuffled(towns or held or [hexes.ORIGIN]):
            free = (tile for far in reach for tile in hexes.ring(anchor, far) if tile not in barred)
            dry = (tile for tile in rng.shuffled(free) if land.terrain(world, tile, ctx) != "water")
            if site := next(dry, None):
                found = True
                yield site
        if found:
            return
