"""The map as one viewer sees it."""

from collections.abc import Iterator

from rulesets.fealty.model import hexes, land
from rulesets.fealty.model.actions import Abandon, Annex, Attack, Build
from rulesets.fealty.model.alignments import COLOURS
from rulesets.fealty.model.economy import Terrain
from rulesets.fealty.model.state import Tile, World
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import standings
from rulesets.kernel.hexscene import Hex, HexScene, Paint

GROUNDS: dict[Terrain, Paint] = {"plains": "yellow", "hills": "magenta", "water": "cyan"}
KEY = {
    "hex-town": "Town",
    "hex-castle": "Castle",
    "hex-wall": "Walls",
    "hex-works": "Works",
    "hex-trap": "Your trap",
    "hex-razed": "Razed",
}


def scene(view: Outlook, around: str | None = None) -> HexScene:
    world = view.world
    changed = set(world.changed)
    planned = {o.tile for o in view.vault.orders if isinstance(o, Annex | Attack | Build | Abandon)}
    drawn = {}
    for name in land.in_sight(world, view.options):
        tile = world.tiles[name]
        drawn[name] = Hex(
            *hexes.position(name),
            GROUNDS[tile.terrain],
            tile.owner or None,
            _icons(tile, name in view.vault.traps),
            "planned" if name in planned else "changed" if name in changed else "",
        )
    seats = standings.by_score(view)
    worn = {world.empires[seat].colour for seat in seats}
    used = {icon for one in drawn.values() for icon in one.icons}
    meanings: dict[Paint, str] = {colour: colour.title() for colour in COLOURS if colour in worn}
    return HexScene(
        str(standings.title(world.day, view.options.length)),
        drawn,
        {seat: world.empires[seat].colour for seat in seats},
        {seat: land.home(world, seat) for seat in seats},
        meanings | {paint: terrain.title() for terrain, paint in GROUNDS.items()},
        {icon: meaning for icon, meaning in KEY.items() if icon in used},
        around,
        tuple(_attacks(world, changed)),
        view.seat,
    )


def _attacks(world: World, changed: set[str]) -> Iterator[tuple[str, str]]:
    """An army has no position, so its arrow starts on any of its empire's tiles at the front."""
    for clash in world.clashes:
        front = [t for t in hexes.neighbours(clash.tile) if world.tiles[t].owner == clash.attacker]
        if front:
            yield min(front, key=lambda tile: tile in changed), clash.tile


def _icons(tile: Tile, trap: bool) -> tuple[str, ...]:
    there = (tile.town, tile.castle, tile.walls, tile.works, trap, tile.razed)
    return (
        tuple(icon for icon, shown in zip(KEY, there, strict=True) if shown) if any(there) else ()
    )
