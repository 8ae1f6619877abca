"""The course of a sea lane between two ports, which keeps to the water where it can."""

from functools import lru_cache

import numpy as np
import shapely
from scipy.ndimage import distance_transform_edt, uniform_filter1d
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from maps.drawing.ramps import MATERIALS
from maps.regions.baking import COARSE, Bake

Point = tuple[int, int]
_OWN_LAND, _OTHER_LAND, _INSHORE = 2.5, 25.0, 4.0
"""What a step costs, where one in open water costs 1."""


def course(bake: Bake, start: int, end: int, spacing: float) -> tuple[Point, ...]:
    """Points along the way. There are none unless both places are land that is in the picture."""
    ends = bake.spots[start], bake.spots[end]
    ports = bake.is_land[[MATERIALS + start, MATERIALS + end]].all()
    if bake.window.period or not ports or not all(spot.room for spot in ends):
        return ()
    cells = bake.coarse[1:-1, 1:]  # Clear of the edges, so that a whole dot fits.
    own = (cells == MATERIALS + start) | (cells == MATERIALS + end)
    terrain = (bake.is_land[cells] * (2 - own)).astype(np.uint8)
    tail, tip = ((spot.x, spot.y) for spot in ends)
    return _course(terrain.tobytes(), terrain.shape[1], tail, tip, spacing)


@lru_cache(maxsize=1024)
def _course(grid: bytes, width: int, tail: Point, tip: Point, spacing: float) -> tuple[Point, ...]:
    terrain = np.frombuffer(grid, np.uint8).reshape(-1, width)
    offing = np.maximum(distance_transform_edt(terrain == 0), 1)
    costs = np.choose(terrain, [1 + _INSHORE / offing**2, _OWN_LAND, _OTHER_LAND]).ravel()
    index = np.arange(terrain.size).reshape(terrain.shape)
    steps = (
        (index[:, :-1], index[:, 1:], 1.0),
        (index[:-1], index[1:], 1.0),
        (index[:-1, :-1], index[1:, 1:], 2**0.5),
        (index[:-1, 1:], index[1:, :-1], 2**0.5),
    )
    here = np.concatenate([one.ravel() for one, _, _ in steps])
    there = np.concatenate([other.ravel() for _, other, _ in steps])
    lengths = np.concatenate([np.full(one.size, length) for one, _, length in steps])
    links = coo_array((lengths * (costs[here] + costs[there]), (here, there)), (index.size,) * 2)
    squares = np.array([tail, tip])[:, ::-1] // COARSE - 1
    source, target = np.ravel_multi_index(tuple(squares.T), terrain.shape, mode="clip")
    # The straight way costs less than three times its squares, so the search need go no further.
    samples = np.ptp(squares, axis=0).max() + 2
    straight = np.linspace(squares[0], squares[1], samples).round().astype(int)
    limit = 3 * costs[np.ravel_multi_index(tuple(straight.T), terrain.shape, mode="clip")].sum()
    before = dijkstra(links.tocsr(), False, source, return_predecessors=True, limit=limit)[1]
    path = [target, target]
    while path[-1] != source:
        path.append(before[path[-1]])
    corners = (np.column_stack(np.divmod(path, width)[::-1]) + 1.0) * COARSE
    line = shapely.LineString(uniform_filter1d(corners, 5, axis=0, mode="nearest"))
    dots = shapely.line_interpolate_point(line, np.arange(0, line.length, spacing))
    return tuple((round(x), round(y)) for x, y in shapely.get_coordinates(dots))
