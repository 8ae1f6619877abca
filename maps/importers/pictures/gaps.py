"""Parting the areas that a line was meant to part, though it stops a little short."""

import numpy as np
from scipy import ndimage
from scipy.cluster.hierarchy import DisjointSet
from skimage.segmentation import watershed

from maps.importers import rasters
from maps.importers.pictures.patches import Patches
from maps.importers.rasters import Grid

_DRAWN = 0.7
"""The share of a border that must be there."""
_SHORTEST = 14
_LARGEST_BOX = 1_500_000
"""Pixels. Anything larger is the open sea, where a line is a lane."""


def close(found: Patches) -> Patches:
    if found.noisy:
        return found
    grid, paint = found.grid.copy(), found.paint.tolist()
    stray = _stray_lines(found)
    lengths = np.bincount(stray[stray >= 0], minlength=len(paint))
    budget = 2 * grid.size
    for patch in np.flatnonzero((lengths >= _SHORTEST) & found.is_fill):
        box = found.boxes[patch]
        if grid[box].size > min(_LARGEST_BOX, budget):
            continue
        budget -= grid[box].size
        for part in _parts(found.grid[box] == patch, stray[box] == patch)[1:]:
            grid[box][part] = len(paint)
            paint.append(paint[patch])
    is_same = len(paint) == len(found.paint)
    return found if is_same else Patches(grid, np.array(paint), found.colours, False)


def left_open(found: Patches, writing: Grid) -> np.ndarray:
    """The patches with a long line in them that parts nothing, and is no writing."""
    stray, writing = _stray_lines(found), ndimage.maximum_filter(writing, _SHORTEST)
    lengths = np.bincount(stray[(stray >= 0) & ~writing], minlength=len(found.paint))
    is_open: np.ndarray = lengths > np.maximum(found.area**0.5 / 2, 2 * _SHORTEST)
    is_open &= not found.noisy
    return is_open


def _stray_lines(found: Patches) -> Grid:
    """For each pixel of ink, the patch that lies on both sides of it, or -1."""
    stray, is_ink = np.full(found.grid.shape, -1, np.int32), ~found.is_fill[found.grid]
    for grid, ink, out in ((found.grid, is_ink, stray), (found.grid.T, is_ink.T, stray.T)):
        is_between = (grid[:-6] == grid[6:]) & ink[3:-3] & ~ink[6:]
        out[3:-3][is_between] = grid[6:][is_between]
    return stray


def _parts(own: Grid, stray: Grid) -> list[Grid]:
    """Lettering floats free of the outline, so it parts nothing."""
    walls, _ = ndimage.label(np.pad(~own, 1, constant_values=True), np.ones((3, 3)))
    is_outline = walls == walls[0, 0]
    line = stray & is_outline[1:-1, 1:-1]
    if line.sum() < _SHORTEST:
        return []
    depth = ndimage.distance_transform_edt(~is_outline)[1:-1, 1:-1]
    cores, total = ndimage.label(depth > max(depth.max() / 3, 4))
    if total < 2:
        return []
    basins = watershed(-depth, cores, mask=~is_outline[1:-1, 1:-1])
    gaps = rasters.contacts(basins)
    whole = rasters.contacts(np.where(line, rasters.nearest(basins)[0], basins))
    joined = DisjointSet(range(1, total + 1))
    for ends, gap in gaps.items():
        if ends[0] and whole[ends] - gap < max(_DRAWN * whole[ends], _SHORTEST):
            joined.merge(*ends)
    parts = [own & np.isin(basins, list(subset)) for subset in joined.subsets()]
    return [part for part in parts if part.sum() > own.sum() / 12]
