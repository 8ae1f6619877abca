"""Relinking a board, and making a world of each of its continents."""

import numpy as np
import shapely
from msgspec.structs import replace

from maps.atlas import Atlas, Group, pack, unpack
from maps.importers import crossings
from maps.importers.channels import part_strangers
from maps.importers.imported_map import ImportedMap, Pair, Region, pair
from rulesets.kernel.board import CONTINENT, Board, Place
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code

_LETTER = 1 / 105
"""The width of a letter in a continent's name, as a share of the map's longer side."""
_BADGE = 3
"""Letters of room kept on each side of the name, for its bonus or its orbital defences."""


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


def named(atlas: Atlas) -> Atlas:
    """With each continent's name on open water beside it, or failing that in its middle."""
    lands = [place for place in atlas.board.places.values() if place.kind == "land"]
    homes = np.array([place.traits.get(CONTINENT, "") for place in lands])
    unnamed = sorted(set(homes.tolist()) - {"", *atlas.groups})
    if not unnamed or not atlas.shapes:
        return atlas
    shore = shapely.STRtree([unpack(atlas.shapes[place.id]) for place in lands])
    (width, height), letter = atlas.size, max(atlas.size) * _LETTER
    x, y = (axis.ravel() for axis in np.mgrid[0 : width : 2 * letter, 0:height:letter])
    groups, free = dict(atlas.groups), (y > 2 * letter) & (y < height - 2 * letter)
    for name in unnamed:
        own = shapely.MultiPoint(
            [p.at for p, home in zip(lands, homes, strict=True) if home == name]
        )
        middle, half = own.centroid, (len(name) / 2 + _BADGE) * letter
        boxes = shapely.box(x - half, y - 1.5 * letter, x + half, y + 1.5 * letter)
        clear = free & (x > half) & (x < width - half)
        clear[shore.query(boxes, "intersects")[0]] = False
        spots = np.flatnonzero(clear)
        if len(spots):
            # Water that lies off another continent counts as twice as far.
            astray = homes[shore.nearest(shapely.points(x[spots], y[spots]))] != name
            far = np.hypot(x[spots] - middle.x, y[spots] - middle.y) * (1 + astray)
            best = spots[np.argmin(far)]
            middle = shapely.Point(x[best], y[best])
            free &= ~shapely.intersects(boxes, boxes[best])
        groups[name] = Group((round(middle.x), round(middle.y)))
    return replace(atlas, groups=groups)


def as_worlds(atlas: Atlas) -> Atlas:
    """Each continent becomes a group in one piece, which no border or crossing leaves."""
    homes = _continent_of_each(atlas.board)
    places = {p.id: replace(p, group=homes[p.id]) for p in atlas.board.places.values()}
    links = {link for link in links_of(places) if homes[link[0]] == homes[link[1]]}
    survey = _survey(atlas, places, links)
    pieces = survey.pieces()
    for name in dict.fromkeys(homes.values()):
        own = [piece for piece in pieces if homes[piece[0]] == name]
        links |= crossings.shortest(survey, own)
    survey.borders = links
    part_strangers(survey)
    parted = replace(atlas, shapes={id: pack(land.shape) for id, land in survey.regions.items()})
    return relinked(parted, places, links)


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
