"""Between shapes and grids of numbers, in which 0 is no shape."""

from collections.abc import Sequence

import numpy as np
import shapely
from PIL import Image, ImageDraw
from scipy import ndimage
from shapely.geometry.base import BaseGeometry

from maps.importers.imported_map import components, solid

Grid = np.ndarray
_SMOOTHING = 1.5


def fill(shapes: Sequence[BaseGeometry], size: tuple[int, int]) -> Grid:
    """Each shape as its index plus one. The smaller outline is on top, so enclaves show."""
    image = Image.new("I", size)
    parts, owners = shapely.get_parts(np.array(shapes, dtype=object), return_index=True)
    rings, part = shapely.get_rings(parts, return_index=True)
    is_hole = np.append(False, part[1:] == part[:-1])[: len(part)]
    # A hole goes before an enclave of the same size, which fills it.
    areas = shapely.area(shapely.polygons(rings)) * (1 + 1e-6 * is_hole)
    for ring in np.argsort(-areas, kind="stable"):
        corners = np.floor(shapely.get_coordinates(rings[ring])).ravel().tolist()
        number = 0 if is_hole[ring] else int(owners[part[ring]]) + 1
        ImageDraw.Draw(image).polygon(corners, fill=number)
    return np.array(image)


def nearest(grid: Grid) -> tuple[Grid, Grid]:
    """For each pixel, the nearest number other than 0, and how far off it is."""
    rows, columns = ndimage.distance_transform_edt(
        grid == 0, return_distances=False, return_indices=True
    )
    found = grid[rows, columns]
    rows -= np.arange(grid.shape[0], dtype=np.int32)[:, None]
    columns -= np.arange(grid.shape[1], dtype=np.int32)
    return found, np.hypot(rows, columns, dtype=np.float32)


def patches(grid: Grid) -> tuple[Grid, Grid]:
    """Every stretch of one value numbered from 0, and the value of each. Corners do not join."""
    starts = np.ones(grid.shape, bool)
    starts[:, 1:] = grid[:, 1:] != grid[:, :-1]
    runs = (np.cumsum(starts, dtype=np.int32) - 1).reshape(grid.shape)
    joins = (grid[1:] == grid[:-1]) & (starts[1:] | starts[:-1])
    patch_of = components(runs[-1, -1] + 1, np.column_stack([runs[1:][joins], runs[:-1][joins]]))
    values = np.zeros(patch_of.max() + 1, grid.dtype)
    values[patch_of] = grid[starts]
    return patch_of[runs], values


def contacts(grid: Grid, wraps: bool = False) -> dict[tuple[int, int], int]:
    """How many pixels' edges each two numbers share, the lower first."""
    sides = [(grid[1:], grid[:-1]), (grid[:, 1:], grid[:, :-1])]
    keys = []
    for one, other in sides + [(grid[:, :1], grid[:, -1:])] * wraps:
        differ = one != other
        a, b = one[differ].astype(np.int64), other[differ].astype(np.int64)
        keys.append(np.minimum(a, b) << 32 | np.maximum(a, b))
    found, counts = np.unique(np.concatenate(keys), return_counts=True)
    return {
        (key >> 32, key & 0xFFFFFFFF): count
        for key, count in zip(found.tolist(), counts.tolist(), strict=True)
    }


def borders(grid: Grid, half_line: Grid) -> set[tuple[int, int]]:
    """Neighbours by index, where regions were grown over lines of these half widths.

    Where four regions meet, two of them touch for about the width of the line there.
    """
    lengths = openings(grid, half_line)
    return {(one - 1, other - 1) for (one, other), each in lengths.items() if one and each > 1.6}


def openings(grid: Grid, half_line: Grid, power: int = 1) -> dict[tuple[int, int], float]:
    """Like `contacts`, with each edge divided by the width of the line there, to this power."""
    sums: dict[tuple[int, int], float] = {}
    for here, there in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        differ = grid[here] != grid[there]
        one, other = grid[here][differ].astype(np.int64), grid[there][differ].astype(np.int64)
        keys = np.minimum(one, other) << 32 | np.maximum(one, other)
        found, which = np.unique(keys, return_inverse=True)
        width = np.maximum(half_line[here][differ] + half_line[there][differ], 1.5) ** power
        for key, length in zip(found.tolist(), np.bincount(which, 1 / width).tolist(), strict=True):
            ends = key >> 32, key & 0xFFFFFFFF
            sums[ends] = sums.get(ends, 0) + length
    return sums


def middles(owner: Grid) -> Grid:
    """The pixels midway between two regions."""
    found = np.zeros(owner.shape, bool)
    found[1:] = owner[1:] != owner[:-1]
    found[:, 1:] |= owner[:, 1:] != owner[:, :-1]
    return found


def changes(rgb: Grid, all_round: bool = True) -> Grid:
    """The most that any channel of each pixel differs from the four beside it, or else from only
    those to its right and below."""
    change = np.zeros(rgb.shape[:2], np.uint8)
    for channel in np.moveaxis(rgb, 2, 0).copy():
        for here, there in ((np.s_[:-1, :], np.s_[1:, :]), (np.s_[:, :-1], np.s_[:, 1:])):
            one, other = channel[here], channel[there]
            step = np.maximum(one, other) - np.minimum(one, other)
            for side in (here, there) if all_round else (here,):
                np.maximum(change[side], step, out=change[side])
    return change


def rim(grid: Grid, inset: int = 0) -> Grid:
    """The pixels along the picture's edge, or this far in from it."""
    inner = grid[inset : len(grid) - inset, inset : grid.shape[1] - inset]
    return np.concatenate([inner[0], inner[-1], inner[:, 0], inner[:, -1]])


def trace(grid: Grid, count: int) -> list[shapely.MultiPolygon]:
    """The shapes of the numbers 1 to `count`, which fit together without gaps or stairs."""
    walled = np.pad(grid, 1, constant_values=-1)
    edges = np.vstack([_edges(walled), _edges(walled.T)[..., ::-1]])
    faces = shapely.get_parts(shapely.polygonize(np.asarray(shapely.linestrings(edges))))
    x, y = shapely.get_coordinates(shapely.point_on_surface(faces)).astype(int).T
    numbers = grid[y, x]
    faces = np.asarray(shapely.coverage_simplify(faces, _SMOOTHING, simplify_boundary=False))
    pieces: list[list[shapely.Polygon]] = [[] for _ in range(count + 1)]
    for number, face in zip(numbers.tolist(), faces, strict=True):
        pieces[number].append(face)
    return [solid(shapely.MultiPolygon(own)) for own in pieces[1:]]


def _edges(walled: Grid) -> np.ndarray:
    """The level lines between pixels, each as long as its two sides stay the same."""
    above, below = walled[:-1], walled[1:]
    turns = (above[:, 1:] != above[:, :-1]) | (below[:, 1:] != below[:, :-1])
    y, x = np.nonzero(turns)
    real = (y[1:] == y[:-1]) & (above[y, x + 1] != below[y, x + 1])[:-1]
    ends: np.ndarray = np.stack([x[:-1], y[:-1], x[1:], y[1:]], axis=1)[real]
    return ends.reshape(-1, 2, 2).astype(float)
