"""Shapes as pixels: whose each pixel is, how far from a border, and who lies across it."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy import ndimage

from maps.drawing.canvas import WIDTH
from maps.drawing.ramps import Bytes

Cells = NDArray[np.uint16]
"""For each pixel, a backdrop's material, or `MATERIALS` plus the number of a place."""

DEPTHS = np.array([*np.arange(0.25, 4, 0.5), *np.arange(4.5, 11), 99])
"""The distances from a border that are told apart, in line weights."""
FAR = len(DEPTHS) - 1
_REACH = 11
_BAND = 256


class Piece(NamedTuple):
    cell: int
    polygon: shapely.Polygon
    is_land: bool


def fill(pieces: list[Piece], height: int) -> Cells:
    """Seas and then land, on a ground of 0."""
    image = Image.new("I", (WIDTH, height))
    for cell, polygon, _ in sorted(pieces, key=lambda piece: piece.is_land):
        rings = [np.floor(shapely.get_coordinates(ring)) for ring in shapely.get_rings(polygon)]
        if len(rings) == 1:
            ImageDraw.Draw(image).polygon(rings[0].ravel().tolist(), fill=cell)
            continue
        corner = rings[0].min(axis=0)
        stencil = Image.new("1", tuple((rings[0].max(axis=0) - corner + 1).astype(int)))
        for number, ring in enumerate(rings):
            ImageDraw.Draw(stencil).polygon((ring - corner).ravel().tolist(), fill=int(not number))
        ImageDraw.Draw(image).bitmap((int(corner[0]), int(corner[1])), stencil, fill=cell)
    return np.asarray(image).astype(np.uint16)


def edges(pieces: list[Piece], cells: Cells, weight: float) -> tuple[Bytes, Cells]:
    """Each pixel's index into `DEPTHS`, and the cell across its nearest border.

    Distances are measured to the outlines themselves, not to their pixels, so lines are smooth.
    """
    depth, across = np.full(cells.shape, FAR, np.uint8), cells.copy()
    x, y, along_x, along_y = _border_points(pieces)
    # A border is where the two sides differ: not under land, nor at the edge of the picture.
    sides = [_at(cells, x + along_y * out, y - along_x * out) for out in (1.8, -1.8)]
    real = (sides[0] != sides[1]) & (x >= 0) & (x < WIDTH) & (y >= 0) & (y < len(cells))
    x, y, along_x, along_y, left, right = (v[real] for v in (x, y, along_x, along_y, *sides))
    seeds = np.full(cells.shape, -1, np.int32)
    seeds[y.astype(int), x.astype(int)] = np.arange(len(x))
    buckets = np.searchsorted((DEPTHS[:-2] + DEPTHS[1:-1]) / 2, np.arange(_REACH * 4) / 4 + 0.1)
    for top in range(0, len(cells), _BAND):
        rows, columns, seed = _nearest(seeds, top, int(_REACH * weight) + 1)
        dx, dy = columns.astype(np.float32) + 0.5 - x[seed], rows.astype(np.float32) + 0.5 - y[seed]
        ahead = np.maximum(np.abs(dx * along_x[seed] + dy * along_y[seed]) - 1, 0)
        aside = dx * along_y[seed] - dy * along_x[seed]
        quarters = (np.sqrt(ahead * ahead + aside * aside) * (4 / weight)).astype(int)
        depth[rows, columns] = np.append(buckets, FAR).take(quarters, mode="clip")
        across[rows, columns] = np.where(
            left[seed] == cells[rows, columns], right[seed], left[seed]
        )
    return depth, across


def _nearest(seeds: NDArray[np.int32], top: int, reach: int) -> tuple[NDArray[np.intp], ...]:
    """The pixels of one band within reach of a seed, and that seed. Bands keep memory low."""
    first = max(top - reach, 0)
    band = seeds[first : top + _BAND + reach]
    wanted = np.flatnonzero(ndimage.maximum_filter1d((band >= 0).any(axis=0), 2 * reach + 1))
    if not len(wanted):
        return (wanted,) * 3
    band = band[:, wanted]
    found = ndimage.distance_transform_edt(band < 0, return_distances=False, return_indices=True)
    dy = found[0] - np.arange(len(band), dtype=np.int32)[:, None]
    dx = found[1] - np.arange(len(wanted), dtype=np.int32)
    near = dx * dx + dy * dy <= reach * reach
    near[: top - first] = near[top - first + _BAND :] = False
    rows, columns = np.nonzero(near)
    return rows + first, wanted[columns], band[found[0][near], found[1][near]].astype(np.intp)


def _border_points(pieces: list[Piece]) -> NDArray[np.float32]:
    """Rows of x, y and direction, about a pixel apart along every outline."""
    rings = shapely.get_rings(np.array([piece.polygon for piece in pieces], dtype=object))
    corners, ring = shapely.get_coordinates(rings, return_index=True)
    steps = np.diff(corners, axis=0)
    lengths = np.hypot(*steps.T)
    counts = np.ceil(lengths).astype(int) * (np.diff(ring) == 0)
    step = np.repeat(np.arange(len(steps)), counts)
    share = (np.arange(len(step)) - (counts.cumsum() - counts)[step] + 0.5) / counts[step]
    points = corners[step] + steps[step] * share[:, None]
    return np.vstack([points.T, steps[step].T / lengths[step]]).astype(np.float32)


def _at(cells: Cells, x: NDArray[np.floating], y: NDArray[np.floating]) -> Cells:
    found: Cells = cells[y.astype(int).clip(0, len(cells) - 1), x.astype(int).clip(0, WIDTH - 1)]
    return found
