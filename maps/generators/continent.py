"""A fantasy continent with gulfs and islands, in two or three named seas."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from maps.atlas import Atlas, pack
from maps.generators import cells
from maps.generators.naming import Namer
from rulesets.kernel.board import Board, Place

TERRITORIES = range(16, 151)
SHORTEST_BORDER = 0.16
"""As a share of the width of a usual territory."""
SMALLEST = 0.45
"""As a share of the area of a usual territory."""
SIZE = (6000, 4200)
_MIDDLE = np.array(SIZE) / 2
_FRAME = shapely.box(0, 0, *SIZE)
_STARTS = """
    al am ar ash bal bel bor bran bry cal car cas cor dal der dor dun ed el em er fal far fen gal
    gar glen gor hal har hel hol il ith jar kar kel kes kin lan lin lor lun mal mar mel mor nar nor
    ol or os pel pen quel rav ren ros sar sel sol stan tal tar thal thor tor ul um val var vel ves
    wen wil wyn yar zan
"""
_ENDS = """
    a ach and ara ay berg burn by cairn combe dale den dor eth fell ford gard gate heim holm holt
    ia is land ley loch march mark mead mere mont moor ness or ridge rock stow ton vale wald wick
    wold wood
"""


class _Draft(NamedTuple):
    lands: list[shapely.Polygon]
    seas: list[shapely.Polygon]
    neighbours: list[list[int]]
    """By index: the lands, then the seas."""


def generate(seed: int, territories: int) -> Atlas:
    """A sea is the neighbour of its shores, and never of another sea."""
    if territories not in TERRITORIES:
        raise ValueError(
            f"A continent holds {TERRITORIES[0]} to {TERRITORIES[-1]} territories, "
            f"not {territories}."
        )
    rng = cells.stream(seed)
    while (draft := _draft(rng, territories)) is None:
        pass
    namer = Namer(seed, _STARTS, _ENDS, range(5, 9 if territories <= 90 else 8))
    ids = [str(n + 1) for n in range(territories)] + [f"S{n + 1}" for n in range(len(draft.seas))]
    places, shapes = {}, {}
    for index, shape in enumerate(draft.lands + draft.seas):
        place, is_land = ids[index], index < territories
        inside = shape.centroid if is_land else shape.point_on_surface()
        places[place] = Place(
            place,
            namer.name() if is_land else f"{namer.name()} Sea",
            tuple(ids[other] for other in draft.neighbours[index]),
            "land" if is_land else "sea",
            at=(round(inside.x), round(inside.y)),
        )
        shapes[place] = pack(shape)
    return Atlas(Board(places), SIZE, shapes)


def _draft(rng: np.random.Generator, territories: int) -> _Draft | None:
    """None where chance made a map that would be hard to read or unfair."""
    count = 2 if territories < 40 else 3
    gulfs = rng.uniform(0, 2 * np.pi) + (np.arange(count) + rng.uniform(-0.1, 0.1, count)) * (
        2 * np.pi / count
    )
    mainland, islands = _outlines(rng, gulfs, territories)
    usual = (sum(land.area for land in [mainland, *islands]) / territories) ** 0.5
    shares = [max(1, round(island.area / usual**2)) for island in islands]
    lands: list[shapely.Polygon] = []
    for land, share in zip([mainland, *islands], [territories - sum(shares), *shares], strict=True):
        if (parts := _divide(land, share, rng, usual)) is None:
            return None
        lands += parts
    lands.sort(key=lambda land: (land.centroid.y // usual, land.centroid.x))
    lengths = cells.borders(lands)
    masses = list(shapely.get_parts(shapely.union_all(lands)))
    if (
        min(lengths.values()) < SHORTEST_BORDER * usual
        or min(land.area for land in lands) < SMALLEST * usual**2
        or len(masses) != 1 + len(islands)
        or any(mass.interiors for mass in masses)
    ):
        return None
    seas = _seas(masses, gulfs + np.pi / count, rng)
    if len(seas) != count:
        return None
    water, shores = shapely.STRtree(lands).query(shapely.buffer(seas, 2, quad_segs=1), "intersects")
    coasts = [
        (int(shore), territories + int(sea)) for sea, shore in zip(water, shores, strict=True)
    ]
    touching = cells.neighbours(territories + count, [*lengths, *coasts])
    return _Draft(lands, seas, touching) if cells.is_joined(touching) else None


def _outlines(
    rng: np.random.Generator, gulfs: cells.Points, territories: int
) -> tuple[shapely.Polygon, list[shapely.Polygon]]:
    """The mainland, bitten by a gulf at each bearing, and the islands in those gulfs."""
    angles = (np.arange(30) + rng.uniform(-0.3, 0.3, 30)) * 2 * np.pi / 30
    capes = [_rim(angle, rng.uniform(0.85, 0.985)) for angle in angles]
    mainland: BaseGeometry = shapely.Polygon(capes)
    islands = []
    for number, bearing in enumerate(gulfs):
        settled = number == 0 or (territories >= 24 and (number == 1 or territories > 70))
        if settled:
            share = rng.integers(1, 2 + min(territories // 24, 3)) if number == 0 else 1
            radius = (0.66 * _FRAME.area * share / territories / np.pi) ** 0.5
            centre = _rim(bearing, 0.97, radius * 1.15)
            islands.append(_blob(rng, centre, radius, bearing + np.pi / 2, 1.2))
            mainland -= islands[-1].buffer(rng.uniform(190, 260), quad_segs=1)
        depth = rng.uniform(0.66, 0.76) - 0.06 * settled
        aside = rng.choice((-0.22, 0.22)) * settled
        slant = bearing + rng.uniform(-0.6, 0.6)
        mainland -= _blob(rng, _rim(bearing + aside, depth), rng.uniform(430, 540), slant, 1.7)
    return _ragged(mainland, rng, 330), [_ragged(island, rng, 330) for island in islands]


def _rim(bearing: float, reach: float, inset: float = 0) -> cells.Points:
    """A point on the way from the middle to the edge of the frame, whose corners are rounded."""
    way = np.array([np.cos(bearing), np.sin(bearing)])
    point: cells.Points = _MIDDLE + way / np.linalg.norm(way, 3.6) * (_MIDDLE * reach - inset)
    return point


def _blob(
    rng: np.random.Generator, centre: cells.Points, radius: float, along: float, stretch: float
) -> shapely.Polygon:
    angles = (np.arange(9) + rng.uniform(-0.25, 0.25, 9)) * 2 * np.pi / 9
    corners = np.cos(angles) * stretch + 1j * np.sin(angles) / stretch
    corners *= radius * rng.uniform(0.85, 1.2, 9) * np.exp(1j * along)
    return shapely.Polygon(centre + np.column_stack([corners.real, corners.imag]))


def _ragged(outline: BaseGeometry, rng: np.random.Generator, step: float) -> shapely.Polygon:
    """Its largest piece, without thin spits or lakes, and with a wandering coast."""
    solid = _largest(outline.buffer(-110, quad_segs=1).buffer(110, quad_segs=1)).simplify(40)
    corners = shapely.get_coordinates(shapely.segmentize(_largest(solid).exterior, step))
    coast = cells.roughen(corners[None], rng, 3, 0.23)[0].clip(25, np.array(SIZE) - 25)
    return _largest(shapely.make_valid(shapely.Polygon(coast.round()), method="structure"))


def _largest(pieces: BaseGeometry) -> shapely.Polygon:
    return shapely.Polygon(max(shapely.get_parts(pieces), key=shapely.area).exterior)


def _divide(
    land: shapely.Polygon, count: int, rng: np.random.Generator, usual: float
) -> list[shapely.Polygon] | None:
    """Territories. Where a border would be too short to see, an inlet takes its place."""
    if count == 1:
        return [land]
    parts = cells.carve(land, cells.scatter(land, count, rng), rng, 0.36 * usual)
    if parts is None:
        return None
    for (first, second), length in cells.borders(parts).items():
        if length < SHORTEST_BORDER * usual and parts[first].intersects(parts[second]):
            inlet = (parts[first] & parts[second]).buffer(0.05 * usual, quad_segs=1)
            parts = [
                _largest(part.difference(inlet, grid_size=1)) if part.intersects(inlet) else part
                for part in parts
            ]
    return parts


def _seas(
    masses: list[shapely.Polygon], bearings: cells.Points, rng: np.random.Generator
) -> list[shapely.Polygon]:
    """The water, parted off the mainland's furthest cape at each bearing, but at no island."""
    mainland, *islands = sorted(masses, key=lambda mass: -mass.area)
    coast = shapely.get_coordinates(mainland)
    limits = []
    for bearing in bearings:
        way = np.array([np.cos(bearing), np.sin(bearing)])
        cape = coast[(coast / SIZE @ way).argmax()]
        course = np.linspace(cape, cape + way * SIZE / 2, 9)
        limits.append(shapely.LineString(cells.roughen(course[None], rng, 2, 0.12)[0]))
    if any(limit.distance(island) < 60 for limit in limits for island in islands):
        return []
    network = shapely.union_all([*limits, mainland.boundary, _FRAME.boundary], grid_size=1)
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(network)))
    return [face for face in faces if face.intersects(_FRAME.boundary) and face.within(_FRAME)]
