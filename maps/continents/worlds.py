"""Relinking a board, and making a world of each of its continents."""

import shapely
from msgspec.structs import replace

from maps.atlas import Atlas, Group, pack, unpack
from maps.importers import crossings
from maps.importers.channels import part_strangers
from maps.importers.imported_map import ImportedMap, Pair, Region, pair
from rulesets.kernel.board import CONTINENT, Board, Place
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code


def relinked(atlas: Atlas, places: dict[str, Place], links: set[Pair]) -> Atlas:
    """The atlas with only these places and links, and a crossing drawn for each over water."""
    near: dict[str, list[str]] = {place: [] for place in places}
    for one, other in sorted(links):
        near[one].append(other)
        near[other].append(one)
    return replace(
        atlas,
        board=Board({p.id: replace(p, neighbours=tuple(near[p.id])) for p in places.values()}),
        shapes={place: atlas.shapes[place] for place in places},
        crossings=list(crossings.spans(_survey(atlas, places, links), links).values()),
    )


def links_of(places: dict[str, Place]) -> set[Pair]:
    return {pair(p.id, there) for p in places.values() for there in p.neighbours if there in places}


def as_worlds(atlas: Atlas) -> Atlas:
    """Each continent becomes a group in one piece, which no border or crossing leaves."""
    homes = _continent_of_each(atlas.board)
    places = {p.id: replace(p, group=homes[p.id]) for p in atlas.board.places.values()}
    links = {link for link in links_of(places) if homes[link[0]] == homes[link[1]]}
    survey, groups = _survey(atlas, places, links), {}
    pieces = survey.pieces()
    for name in dict.fromkeys(homes.values()):
        own = [piece for piece in pieces if homes[piece[0]] == name]
        links |= crossings.shortest(survey, own)
        middle = shapely.MultiPoint([places[p].at for piece in own for p in piece]).centroid
        groups[name] = atlas.groups.get(name) or Group((round(middle.x), round(middle.y)))
    survey.borders = links
    part_strangers(survey)
    parted = replace(atlas, shapes={id: pack(land.shape) for id, land in survey.regions.items()})
    return replace(relinked(parted, places, links), groups=groups)


def _continent_of_each(board: Board) -> dict[str, str]:
    """A region that the map leaves out of every continent goes with the nearest."""
    homes = {p.id: p.traits[CONTINENT] for p in board.places.values() if CONTINENT in p.traits}
    if len(set(homes.values())) < 2:
        raise Refusal(
            "This map does not have two continents to make planets of. Choose another map, or "
            f"set {code('continents')} to bonus."
        )
    for place in board.steps_from(homes):
        if place not in homes:
            homes[place] = next(homes[near] for near in board[place].neighbours if near in homes)
    return homes


def _survey(atlas: Atlas, places: dict[str, Place], links: set[Pair]) -> ImportedMap:
    regions = {p.id: Region(p.name, unpack(atlas.shapes[p.id]), id=p.id) for p in places.values()}
    return ImportedMap("", atlas.size, regions, borders=set(links), wraps=atlas.wraps)
