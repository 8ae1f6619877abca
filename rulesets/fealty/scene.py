"""The map and the chain of command, as one viewer sees them, and the answers to queries."""

from collections.abc import Iterator

from rulesets.fealty import chain, hexes, land, standings
from rulesets.fealty.actions import Annex, Attack, Rankings, Survey, Tree
from rulesets.fealty.alignments import COLOURS
from rulesets.fealty.economy import Terrain
from rulesets.fealty.outlook import Outlook
from rulesets.fealty.state import Tile, World
from rulesets.kernel.hexscene import ChainScene, Hex, HexScene, Link, Paint
from rulesets.kernel.prompts import Answer
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, count, empire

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
    planned = {order.tile for order in view.vault.orders if isinstance(order, Annex | Attack)}
    drawn = {}
    for name in land.in_sight(world):
        tile = world.tiles[name]
        drawn[name] = Hex(
            *hexes.position(name),
            GROUNDS[tile.terrain],
            tile.owner or None,
            _icons(tile, name in view.vault.traps),
            "planned" if name in planned else "changed" if name in changed else "",
        )
    seats = _by_score(view)
    worn = {world.empires[seat].colour for seat in seats}
    used = {icon for one in drawn.values() for icon in one.icons}
    meanings: dict[Paint, str] = {colour: colour.title() for colour in COLOURS if colour in worn}
    return HexScene(
        standings.title(world.day, view.options.length),
        drawn,
        {seat: world.empires[seat].colour for seat in seats},
        {seat: land.home(world, seat) for seat in seats},
        meanings | {paint: terrain.title() for terrain, paint in GROUNDS.items()},
        {icon: meaning for icon, meaning in KEY.items() if icon in used},
        around,
        tuple(_attacks(world, changed)),
    )


def _attacks(world: World, changed: set[str]) -> Iterator[tuple[str, str]]:
    """An army has no position, so its arrow starts on any of its empire's tiles at the front."""
    for clash in world.clashes:
        front = [t for t in hexes.neighbours(clash.tile) if world.tiles[t].owner == clash.attacker]
        if front:
            yield min(front, key=lambda tile: tile in changed), clash.tile


def answer(view: Outlook, query: Rankings | Tree | Survey) -> Answer:
    if isinstance(query, Rankings):
        return Answer(standings.rankings(view, query.statistic))
    if isinstance(query, Tree):
        return _tree(view, query.empire)
    if not view.playing:
        raise Refusal(f"You hold no land. {code('/map')} shows the world.")
    home = land.home(view.world, view.seat)
    return Answer(f"Your land. {code('/map place:')} shows any other.", scene(view, home))


def _tree(view: Outlook, seat: int | None) -> Answer:
    world, levels = view.world, chain.levels(view.world)
    if seat and world.empires[seat].out:
        raise Refusal(f"{empire(seat)} was destroyed.")
    members = chain.realm(world, seat) if seat else world.empires
    links = []
    for member in (member for member in _by_score(view) if member in members):
        one = world.empires[member]
        notes = [count(len(one.land), "tile"), *[f"level {levels[member]}"] * bool(one.vassals)]
        notes += ["delegates"] * one.delegates
        links.append(Link(member, one.colour, tuple(one.lords), ", ".join(notes)))
    title = f"The realm of {empire(seat)}" if seat else "The chain of command"
    bonds = any(link.above for link in links)
    text = "Each vassal hangs under its lord." if bonds else "Nobody here has sworn fealty."
    return Answer(f"{title}. {text}", ChainScene(title, links))


def _by_score(view: Outlook) -> list[int]:
    points = standings.scores(view.world)
    return sorted(view.world.living(), key=lambda seat: -points[seat])


def _icons(tile: Tile, trap: bool) -> tuple[str, ...]:
    there = (tile.town, tile.castle, tile.walls, tile.works, trap, tile.razed)
    return (
        tuple(icon for icon, shown in zip(KEY, there, strict=True) if shown) if any(there) else ()
    )
