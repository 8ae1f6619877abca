"""The shortest ways across water."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from scipy.cluster.hierarchy import DisjointSet
from scipy.spatial import Delaunay
from shapely.affinity import translate

from maps.importers.imported_map import ImportedMap, Pair, pair

_MAX_POINTS = 60_000
Span = tuple[tuple[int, int], tuple[int, int]]


def shortest(imported: ImportedMap, pieces: Sequence[Sequence[str]]) -> set[Pair]:
    """The crossings that join these pieces of land with the least water in all."""
    if len(pieces) < 2:
        return set()
    lands = [land for piece in pieces for land in piece]
    piece_of = np.repeat(np.arange(len(pieces)), [len(piece) for piece in pieces])
    points, land_of = _shores(imported, lands)
    # The shortest line between two sets of points is always a side of a Delaunay triangle.
    triangles = Delaunay(points, qhull_options="QJ Qbb").simplices
    sides = triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)
    sides = sides[piece_of[land_of[sides[:, 0]]] != piece_of[land_of[sides[:, 1]]]]
    lengths = np.hypot(*(points[sides[:, 0]] - points[sides[:, 1]]).T)
    joined, found = DisjointSet(range(len(pieces))), set()
    for one, other in land_of[sides[np.argsort(lengths, kind="stable")]].tolist():
        if joined.merge(piece_of[one], piece_of[other]):
            found.add(pair(lands[one], lands[other]))
    return found


def spans(imported: ImportedMap, links: Iterable[Pair], touching: bool = False) -> dict[Pair, Span]:
    """Shore to shore, but for places that touch only if asked. One may end beyond the edge."""
    found: dict[Pair, Span] = {}
    near, width = max(imported.size) / 1500, imported.size[0]
    for link in sorted(links):
        one, other = (imported.regions[place].shape for place in link)
        shapely.prepare(one)
        if not touching and shapely.dwithin(one, other, near):
            continue
        laps = (0, -width, width) if imported.wraps else (0,)
        ways = shapely.shortest_line(one, [translate(other, lap) for lap in laps])
        way = min(ways, key=shapely.length)
        if touching or way.length > near:
            (x, y), (to_x, to_y) = np.rint(way.coords).astype(int).tolist()
            found[link] = (x, y), (to_x, to_y)
    return found


def _shores(imported: ImportedMap, lands: list[str]) -> tuple[np.ndarray, np.ndarray]:
    shapes = np.array([imported.regions[land].shape for land in lands], dtype=object)
    step = max(max(imported.size) / 1000, shapely.length(shapes).sum() / _MAX_POINTS)
    outlines = shapely.segmentize(shapely.simplify(shapes, step / 4), step)
    points, land_of = shapely.get_coordinates(outlines, return_index=True)
    if imported.wraps:
        west = points[:, 0] < imported.size[0] / 2
        points = np.vstack([points, points[west] + (imported.size[0], 0)])
        land_of = np.append(land_of, land_of[west])
    return points, land_of
