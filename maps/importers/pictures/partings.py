"""What parts two patches of one paint. It may be no border, but a name, a river or a grid."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from maps.importers import rasters
from maps.importers.imported_map import components
from maps.importers.pictures import water
from maps.importers.pictures.patches import Patches
from maps.importers.rasters import Grid

_SMALLEST = 60
"""Pixels. Anything less may be the inside of a letter."""
_LETTERED = 0.8
"""The share of a parting that must run through a name."""
_LARGEST_PIECE = 0.7
"""As a share of a usual region's area."""
_TIP = 0.05
"""Likewise. So small a piece may be the tip of a cape, which a single letter can cut off."""
_WINDING = 1.35
_STEMS = 2.3
"""Strokes to a row of a window three letters wide. Two borders side by side make two."""
_OTHER_INK = 75
_WORKING_PIXELS = 3_000_000
Pair = tuple[int, int]


class Partings(NamedTuple):
    by_names: list[Pair]
    by_other_ink: list[Pair]
    """In a colour that most borders do not have."""
    writing: Grid


def find(found: Patches, image: Image.Image) -> Partings:
    is_broad = found.is_fill & (found.area >= _SMALLEST) & (found.thickness > 3)
    writing = _writing(~is_broad[found.grid], grey := np.asarray(image.convert("L")))
    if np.bincount(found.paint[is_broad], minlength=1).max() < 2:
        return Partings([], [], writing)
    step = int(np.ceil((found.grid.size / _WORKING_PIXELS) ** 0.5))
    coarse = found.grid[::step, ::step]
    owner = rasters.nearest(np.where(is_broad[coarse], coarse + 1, 0))[0] - 1
    ends, rows, columns = _frontiers(owner)
    alike = found.paint[ends[:, 0]] == found.paint[ends[:, 1]]
    ends, rows, columns = ends[alike], rows[alike] * step, columns[alike] * step
    if not len(ends):
        return Partings([], [], writing)
    pairs, which, length = np.unique(ends, axis=0, return_inverse=True, return_counts=True)
    share = np.bincount(which, writing[rows, columns]) / length
    index = range(len(pairs))
    wide, tall = (
        np.subtract(ndimage.maximum(at, which, index), ndimage.minimum(at, which, index)) + step
        for at in (columns, rows)
    )
    # A border is a smooth, solid line. The way through a name winds, or crosses pale gaps.
    is_pale = grey[rows, columns] > 0.75 * found.colours[found.paint[ends[:, 0]]].mean(axis=1)
    is_ragged = (length * step > _WINDING * (wide + tall)) | (
        np.bincount(which, is_pale) > length / 5
    )
    is_ragged |= (share > 0.97) & (wide > 15 * _letter(grey))  # Bold letters run together.
    is_named = (share > _LETTERED) & is_ragged & (wide > np.maximum(tall, 3 * _letter(grey)))
    size = found.area[pairs].min(axis=1) / water.usual_area(found.area[is_broad])
    is_named &= size < _LARGEST_PIECE
    if is_named.any():  # Unless names plainly cross this picture's lines, it may be an islet.
        is_named |= (share > 0.97) & (size < _TIP)
    ink = _inks(image, rows, columns, found.colours[found.paint[ends[:, 0]]])
    own = np.column_stack([ndimage.median(each, which, index) for each in ink.T])
    is_plain = (share < 0.5) & (length * step > 6 * _letter(writing))
    usual = own[is_plain] if is_plain.any() else own
    is_odd = is_plain & (np.abs(own - np.median(usual, axis=0)).max(axis=1) > _OTHER_INK)
    # A piece goes to one larger patch only, or a scrap between two territories would join them.
    homes = {}
    for pair in pairs[is_named][np.argsort(length[is_named], kind="stable")].tolist():
        piece, home = sorted(pair, key=found.area.__getitem__)
        homes[piece] = home
    return Partings([*homes.items()], [(a, b) for a, b in pairs[is_odd].tolist()], writing)


def joined(found: Patches, pairs: Iterable[Pair]) -> Patches:
    if not (pairs := list(pairs)):
        return found
    whole = components(len(found.paint), np.array(pairs))
    paint = found.paint[np.unique(whole, return_index=True)[1]]
    return Patches(whole[found.grid], paint, found.colours, found.noisy)


def is_ruled(found: Patches, is_map: np.ndarray) -> bool:
    """Whether straight lines run right across a picture whose other lines do not."""
    height, width = found.grid.shape
    is_line = ~is_map[found.grid[height // 12 : -height // 12, width // 12 : -width // 12]]
    across, down = is_line.mean(axis=1) > 0.9, is_line.mean(axis=0) > 0.9
    ruled = is_line[across].sum() + is_line[:, down].sum()
    return bool(across.any() and down.any() and ruled < 0.7 * is_line.sum())


def _letter(grid: Grid) -> int:
    """About the width of the smallest letter that can be read."""
    return int(max(max(grid.shape) // 250, 4))


def _writing(is_ink: Grid, grey: Grid) -> Grid:
    """Where strokes crowd into a band that is broader than a line."""
    size = _letter(grey)
    band = ndimage.maximum_filter(is_ink, (size + 1, 2 * size + 1))
    band = ndimage.minimum_filter(band, (2 * size + 1, 4 * size + 1))
    band = ndimage.maximum_filter(band, (size + 1, 2 * size + 1))
    darkens = np.zeros(grey.shape, bool)
    darkens[:, 2:] = grey[:, :-2].astype(np.int16) - grey[:, 2:] > 50
    darkens[:, 1:] &= ~darkens[:, :-1]
    window = size + 1, 8 * size + 1
    band &= ndimage.uniform_filter(darkens.astype(np.float32), window) * window[1] > _STEMS
    writing: Grid = ndimage.maximum_filter(band, (2 * size + 1, 4 * size + 1))
    # Fjords look much the same, but only letters float free of the outlines.
    marks, total = ndimage.label(is_ink, np.ones((3, 3)))
    written = np.bincount(marks[writing], minlength=total + 1)
    is_free = written > np.maximum(0.7 * np.bincount(marks.ravel()), 2 * size)
    writing &= is_free.sum() > max(ndimage.label(writing)[1] / 4, 2)
    return writing


def _frontiers(owner: Grid) -> tuple[Grid, Grid, Grid]:
    """Each pixel where two owners meet: the two, its row and its column."""
    ends, at = [], []
    for one, other in ((owner[:-1], owner[1:]), (owner[:, :-1], owner[:, 1:])):
        at.append(spots := np.nonzero(one != other))
        ends.append(np.sort(np.column_stack([one[spots], other[spots]])))
    rows, columns = np.hstack(at)
    return np.vstack(ends), rows, columns


def _inks(image: Image.Image, rows: Grid, columns: Grid, paints: Grid) -> Grid:
    """Near each of these pixels, the colour that is least like the paint around it."""
    pixels, (down, across) = np.asarray(image)[..., :3], np.mgrid[-1:3, -1:3].reshape(2, -1, 1)
    near = pixels[
        (rows + down).clip(0, image.height - 1), (columns + across).clip(0, image.width - 1)
    ]
    furthest = np.abs(near - paints.astype(np.int16)).sum(axis=2).argmax(axis=0)
    inks: Grid = near[furthest, np.arange(len(rows))]
    return inks
