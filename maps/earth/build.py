"""Draw the bundled maps.

npm pack world-atlas@2.0.2 && tar xzf world-atlas-2.0.2.tgz
python -m maps.earth.build package/countries-50m.json
"""

import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from maps.atlas import Atlas, pack, polygons
from maps.earth.coastlines import countries
from maps.earth.sketch import WIDTH, Point, Site, Sketch
from maps.earth.small import SMALL
from maps.earth.world import WORLD
from maps.generators import cells
from rulesets.kernel.board import CANAL, Board, Place

SMALLEST_ISLAND = 1500
LARGEST_LAKE_FILLED = 9000
FURTHEST_ISLAND = 70
LONE_ISLAND = 20
"""An island swollen by this much leaves out the specks around it."""
SHORTEST_BORDER = 12
"""In map units, of which a picture's pixel is 2. Places that share less do not touch."""

Shapes = dict[str, BaseGeometry]


def draw(source: Path, sketch: Sketch) -> Atlas:
    frame = shapely.box(0, 0, WIDTH, sketch.height)
    lands = _tidy(_claims(source, sketch, frame), sketch, frame)
    seas = _seas(shapely.union_all(list(lands.values())), sketch, frame)
    neighbours = _neighbours(lands | seas, sketch)
    traits: dict[str, dict[str, str]] = defaultdict(dict)
    for ends, banks in sketch.canals.items():
        for one, other in (ends, ends[::-1]):
            neighbours[one].add(other)
            traits[one][CANAL + other] = ",".join(banks)
    places = {
        site.id: Place(
            site.id,
            site.name,
            tuple(sorted(neighbours[site.id])),
            "land" if site.id in lands else "sea",
            at=tuple(np.rint(_point(sketch, site.at).coords[0]).astype(int).tolist()),
            traits=traits[site.id],
        )
        for site in (*sketch.lands, *sketch.seas)
    }
    # Seas run in under the coasts, so their shapes need none of the detail.
    shore = shapely.union_all(list(lands.values()))
    rough = {sea: _swell(s | (_swell(s, 14) & shore), 1).simplify(4) for sea, s in seas.items()}
    shapes = {place: pack(shape) for place, shape in (lands | rough).items()}
    return Atlas(Board(places), (WIDTH, sketch.height), shapes, wraps=sketch.wraps)


def _point(sketch: Sketch, at: Point) -> shapely.Point:
    return shapely.Point(sketch.project(np.array([at], dtype=float))[0])


def _swell(shape: Any, by: float) -> Any:
    return shapely.buffer(shape, by, quad_segs=3)


def _claims(source: Path, sketch: Sketch, frame: BaseGeometry) -> Shapes:
    """Whole countries go to the nearest site; one with several sites is cut between them."""
    points = {site.id: _point(sketch, site.at) for site in sketch.lands}
    named = {country: site.id for site in sketch.lands for country in site.countries}
    claims = defaultdict(list)
    for country, whole in countries(source, sketch):
        for piece in polygons(whole & frame):
            inside = [land for land, point in points.items() if piece.contains(point)]
            if len(inside) > 1:
                for land, share in _divide(piece, {land: points[land] for land in inside}):
                    claims[land].append(share)
            else:
                nearest = min(points, key=lambda land: points[land].distance(piece.centroid))
                claims[inside[0] if inside else named.get(country, nearest)].append(piece)
    shapes = {}
    for land, pieces in claims.items():
        swell = sketch.swollen.get(land, 0)
        reach = 2 * swell if swell >= LONE_ISLAND else WIDTH
        near = [p for p in pieces if p.distance(points[land]) < reach]
        shapes[land] = _swell(shapely.union_all(_swell(near, 0.5)).simplify(1), swell + 1)
    return shapes


def _divide(
    country: shapely.Polygon, points: dict[str, shapely.Point]
) -> Iterable[tuple[str, BaseGeometry]]:
    """Borders halfway between the sites, made to wander a little."""
    sites = shapely.MultiPoint(list(points.values()))
    regions = shapely.voronoi_polygons(sites, extend_to=country.buffer(99), ordered=True).geoms

    def wander(at: cells.Points) -> cells.Points:
        across = at[:, ::-1]
        sway = 11 * np.sin(across / 47) + 5 * np.sin(across / 19 + 1) + 2 * np.sin(across / 7)
        return np.asarray(at + sway)

    for land, region in zip(points, regions, strict=True):
        yield land, country & shapely.transform(region.segmentize(5), wander).buffer(0)


def _tidy(claims: Shapes, sketch: Sketch, frame: BaseGeometry) -> Shapes:
    """Smooth the coasts, drop the specks, and give each exclave to the land around it."""
    ground = _swell(_swell(_swell(shapely.union_all(list(claims.values())), 7), -8), 2)
    for channels, widths in ((sketch.straits, 1), (sketch.gulfs, 3)):
        for channel in channels:
            course = shapely.LineString(sketch.project(np.array(channel)))
            ground -= course.buffer(widths * sketch.strait_width / 2)
    ground = frame & shapely.union_all(
        [
            shapely.Polygon(p.exterior, [r for r in p.interiors if _area(r) > LARGEST_LAKE_FILLED])
            for p in polygons(ground)
            if p.area > SMALLEST_ISLAND
        ]
    )
    # The wider outlines cut up the strip that smoothing added along the coasts.
    wider = [_swell(claim.simplify(3), 9) for claim in claims.values()]
    shore = ground - _swell(shapely.union_all(list(claims.values())), -1)
    lines = [shape.boundary for shape in (ground, *claims.values())]
    lines += [shape.boundary & shore for shape in wider]
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all(lines, grid_size=0.25)]))
    shapely.prepare(ground)
    faces = faces[shapely.contains(ground, shapely.point_on_surface(faces))]
    ids = list(claims)
    owners = shapely.STRtree(list(claims.values())).nearest(shapely.point_on_surface(faces))
    pieces = {land: polygons(shapely.union_all(faces[owners == n])) for n, land in enumerate(ids)}
    mains = {
        site.id: min(pieces[site.id], key=_point(sketch, site.at).distance) for site in sketch.lands
    }
    scraps = [piece for land in ids for piece in pieces[land] if piece is not mains[land]]
    lands, islands = _absorb(dict(mains), scraps)
    for island in polygons(shapely.union_all(islands)):
        land = max(ids, key=lambda land: (claims[land] & island).area)
        if island.distance(lands[land]) < FURTHEST_ISLAND:
            lands[land] |= island
    simple = shapely.coverage_simplify(list(lands.values()), 3.2)
    return dict(zip(lands, simple, strict=True))


def _area(ring: shapely.LinearRing) -> float:
    return shapely.Polygon(ring).area


def _absorb(shapes: Shapes, scraps: list[shapely.Polygon]) -> tuple[Shapes, list[shapely.Polygon]]:
    """Join each scrap to the shape with which it shares most border. Returns those left."""
    while True:
        left = []
        for scrap in scraps:
            rim = _swell(scrap, 0.1)
            near = {k: shapely.clip_by_rect(s, *rim.bounds) for k, s in shapes.items()}
            shared = {k: (rim & s.buffer(0)).area for k, s in near.items() if not s.is_empty}
            shared = {k: area for k, area in shared.items() if area}
            if shared:
                shapes[max(shared, key=shared.__getitem__)] |= scrap
            else:
                left.append(scrap)
        if len(left) == len(scraps):
            return shapes, left
        scraps = left


def _seas(ground: BaseGeometry, sketch: Sketch, frame: BaseGeometry) -> Shapes:
    """Each site takes the water nearest to it, as far as that can be reached without land."""
    laps = (0, -WIDTH, WIDTH) if sketch.wraps else (0,)
    sites: list[tuple[Site, shapely.Point]] = [
        (site, affinity.translate(_point(sketch, site.at), lap))
        for lap in laps
        for site in (*sketch.seas, *(Site("", "", at) for at in sketch.ice))
    ]
    points = shapely.MultiPoint([point for _, point in sites])
    regions = shapely.voronoi_polygons(points, extend_to=frame, ordered=True).geoms
    water = frame - ground
    seas: Shapes = {}
    scraps = []
    for (site, point), region in zip(sites, regions, strict=True):
        if pieces := polygons(region & water):
            main = min(pieces, key=lambda piece: (piece.area < 5000, piece.distance(point)))
            seas[site.id] = seas.get(site.id, main) | main
            scraps += [piece for piece in pieces if piece is not main]
    return {sea: shape for sea, shape in _absorb(seas, scraps)[0].items() if sea}


def _neighbours(shapes: Shapes, sketch: Sketch) -> dict[str, set[str]]:
    ids = list(shapes) * (2 if sketch.wraps else 1)
    laid_out = [*shapes.values(), *(affinity.translate(s, WIDTH) for s in shapes.values())]
    neighbours: dict[str, set[str]] = {place: set() for place in shapes}
    for (first, second), length in cells.borders(laid_out[: len(ids)], gap=0.5).items():
        if length >= SHORTEST_BORDER and ids[first] != ids[second]:
            neighbours[ids[first]].add(ids[second])
            neighbours[ids[second]].add(ids[first])
    return neighbours


if __name__ == "__main__":
    for name, each in {"world": WORLD, "small": SMALL}.items():
        atlas = draw(Path(sys.argv[1]), each)
        Path(__file__).with_name(f"{name}.json").write_bytes(msgspec.json.encode(atlas) + b"\n")
