"""Tiles: discovering them, passing them from hand to hand, and who touches whom."""

from collections.abc import Container, Iterable

from rulesets.fealty.model import hexes
from rulesets.fealty.model.alignments import PRIMARIES
from rulesets.fealty.model.economy import Terrain
from rulesets.fealty.model.options import FealtyOptions
from rulesets.fealty.model.state import NATURE, Ctx, State, Tile, World


def terrain(world: World, tile: str, ctx: Ctx) -> Terrain:
    known = world.tiles.get(tile)
    return known.terrain if known else ctx.hidden(f"terrain|{tile}").choice(ctx.options.terrains)


def sight(tile: str, options: FealtyOptions) -> list[str]:
    """All that aircraft could reach from it, some more than once."""
    seen = [far for near in hexes.neighbours(tile) for far in hexes.neighbours(near)]
    for radius in range(3, options.aircraft_range + 1):
        seen += hexes.ring(tile, radius)
    return seen


def in_sight(world: World, options: FealtyOptions) -> list[str]:
    """Every tile that is held, and nature as far around as aircraft reach."""
    lands = [one.land for one in world.empires.values()]
    seen = {tile for own in lands for tile in own}
    beyond = map(hexes.rim, lands)
    for _ in range(options.aircraft_range):
        # Not by `set.union`, which would keep the GIL from other games until it is done.
        edge = {tile for tiles in beyond for tile in tiles if tile not in seen}
        seen |= edge
        beyond = map(hexes.neighbours, edge)
    return sorted(seen)


def transfer(state: State, tile: str, seat: int, ctx: Ctx) -> None:
    """Give a tile to a seat, or to nature. Its walls and its trap are lost."""
    world = state.world
    for seen in sight(tile, ctx.options):
        if seen not in world.tiles:
            world.tiles[seen] = Tile(terrain(world, seen, ctx))
    ground = world.tiles[tile]
    if ground.owner:
        world.empires[ground.owner].land.remove(tile)
        disarm(state, tile)
    if seat == NATURE:
        world.tiles[tile] = Tile(ground.terrain, razed=ground.razed)
    else:
        ground.owner, ground.walls = seat, 0
        world.empires[seat].land.append(tile)


def raze(state: State, tile: str) -> None:
    ground = state.world.tiles[tile]
    disarm(state, tile)
    state.world.tiles[tile] = Tile(ground.terrain, ground.owner, razed=True)


def disarm(state: State, tile: str) -> bool:
    """Remove a tile's trap, and say whether there was one."""
    owner = state.world.tiles[tile].owner
    if armed := owner != NATURE and tile in state.vaults[owner].traps:
        state.vaults[owner].traps.remove(tile)
    return armed


def income(world: World, seat: int, options: FealtyOptions) -> int:
    return sum(world.tiles[tile].income(options) for tile in world.empires[seat].land)


def home(world: World, seat: int) -> str:
    """The oldest town, or else the oldest tile."""
    held = world.empires[seat].land
    return next((tile for tile in held if world.tiles[tile].town), held[0])


def touching(world: World, tiles: Iterable[str]) -> list[int]:
    """The empires that border on a group of tiles."""
    return sorted({world.tiles[tile].owner for tile in hexes.rim(tiles)} - {NATURE})


def stranger_beside(world: World, seat: int, tile: str, realm: Container[int]) -> int | None:
    """Who bars a primary from a tile: an empire beside it of the same colour and another realm."""
    colour = world.empires[seat].colour
    for there in hexes.neighbours(tile) if colour in PRIMARIES else ():
        owner = ground.owner if (ground := world.tiles.get(there)) else NATURE
        if owner and owner not in realm and world.empires[owner].colour == colour:
            return owner
    return None
