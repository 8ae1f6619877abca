"""A picture as patches of paint, with noise, lines and lettering told apart from them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image
from scipy import ndimage
from scipy.spatial import KDTree

from maps.importers import rasters
from maps.importers.imported_map import components
from maps.importers.rasters import Grid

CLEAR = (1, 2, 254)
"""Stands for transparency: a blue that is unlikely to be used."""
_SAME_PAINT = 9
_SHADE = 26
_NOISE = 30
"""How far a pixel of a noisy picture may stray from its paint, in any channel."""
_THINNEST = 2.2
_MAX_PAINTS = 2000


@dataclass
class Patches:
    """The arrays have an entry for each patch."""

    grid: Grid
    paint: np.ndarray
    """An index into `colours`, of which 0 is no paint at all."""
    colours: np.ndarray
    noisy: bool

    @cached_property
    def area(self) -> np.ndarray:
        return np.bincount(self.grid.ravel())

    @cached_property
    def thickness(self) -> np.ndarray:
        """The width of a stroke, or half that of a square."""
        grid, outline = self.grid, np.zeros(len(self.paint))
        for one, other in ((grid[1:], grid[:-1]), (grid[:, 1:], grid[:, :-1])):
            differ = one != other
            outline += np.bincount(np.append(one[differ], other[differ]), minlength=len(outline))
        thickness: np.ndarray = 2 * self.area / (outline + self.on_rim(0))
        return thickness

    @cached_property
    def is_fill(self) -> np.ndarray:
        """Neither a line, nor a scrap of the paint that lines are drawn in."""
        found: np.ndarray = ~self.is_ink & (self.area >= 4) & (self.thickness > 1)
        found[self.paint == 0] = False
        return found

    @cached_property
    def is_ink(self) -> np.ndarray:
        """In a paint that is mostly used for lines."""
        area, thickness = self.area, self.thickness
        slender = area / thickness**2
        is_line = (thickness < _THINNEST) & (slender > 8)
        is_line |= (slender > 100) & (thickness < max(self.grid.shape) / 70) & ~self._is_ragged()
        is_ink = np.bincount(self.paint, area * is_line) > 0.6 * np.bincount(self.paint, area)
        is_ink[0] = False
        found: np.ndarray = is_ink[self.paint]
        return found

    def is_shaded(self, among: np.ndarray) -> bool:
        """Whether these patches mostly fade into each other, as those of a photograph do."""
        soft = total = 0
        for (one, other), length in rasters.contacts(self.grid[::2, ::2]).items():
            if among[one] or among[other]:
                paints = self.paint[[one, other]]
                is_faint = paints.all() and np.ptp(self.colours[paints], axis=0).max() <= _SHADE
                total += length
                soft += length * bool(is_faint and among[one] and among[other])
        return soft > total / 3

    def on_rim(self, inset: int) -> np.ndarray:
        """How many pixels each has on the picture's edge, or this far in from it."""
        return np.bincount(rasters.rim(self.grid, inset), minlength=len(self.paint))

    def _is_ragged(self) -> np.ndarray:
        """Fjords give a region a long outline too, but unlike a line it is broad somewhere."""
        ragged = np.zeros(len(self.paint), bool)
        for patch in np.flatnonzero(self.area / self.thickness**2 > 100):
            if self.thickness[patch] >= _THINNEST:
                box = self.boxes[patch]
                own = self.grid[box] == patch
                broad = ndimage.minimum_filter(own, int(self.thickness[patch] * 3), mode="constant")
                ragged[patch] = broad.sum() > 0.05 * self.area[patch]
        return ragged

    @cached_property
    def boxes(self) -> list[tuple[slice, slice]]:
        return list(ndimage.find_objects(self.grid + 1))


def find(image: Image.Image) -> Patches:
    pixels = np.array(image)
    rgb = pixels[..., :3]
    rgb[pixels[..., 3] < 128] = CLEAR
    codes = (rgb[..., 0].astype(np.int32) << 8 | rgb[..., 1]) << 8 | rgb[..., 2]
    used = np.flatnonzero(np.bincount(codes.ravel()))
    step = rasters.changes(rgb, all_round=False)
    noisy = _is_noisy(step)
    index = np.zeros(used[-1] + 1, np.int32)
    if noisy:
        colours = _paints(codes, step)
        distance, nearest = KDTree(colours).query(_channels(used), p=np.inf)
        index[used] = np.where(distance <= _NOISE, nearest + 1, 0)
        index[used] = _textures(index[codes], np.vstack([(0, 0, 0), colours]))[index[used]]
    else:
        # The shades along a smoothed line never fill a square of pixels.
        colours = _channels(flat := np.unique(codes[step == 0]))
        index[flat] = np.arange(len(flat)) + 1
    grid, paint = rasters.patches(index[codes])
    return Patches(grid, paint, np.vstack([(0, 0, 0), colours]), noisy)


def _channels(codes: np.ndarray) -> np.ndarray:
    return np.column_stack([codes >> 16, codes >> 8 & 255, codes & 255])


def _is_noisy(step: Grid) -> bool:
    """Noise is small steps side by side. Regions of nearly one colour meet in single steps."""
    faint, slight, any_step = (step > 0) & (step <= 12), (step > 0) & (step <= 40), step > 0
    for small, beside, share in (
        (faint, faint, 0.04),  # As compression leaves,
        (slight, slight, 0.25),  # and dithering,
        (faint, any_step, 0.06),  # and the ripple along the lines of a resized picture.
    ):
        crowded = small[1:-1, 1:-1] & beside[:-2, 1:-1] & beside[2:, 1:-1]
        crowded &= beside[1:-1, :-2] & beside[1:-1, 2:]
        if np.count_nonzero(crowded) > share * np.count_nonzero(step):
            return True
    return False


def _textures(painted: Grid, colours: np.ndarray) -> np.ndarray:
    """For each paint, the commonest of those that it mingles with, as shades of one texture do."""
    area = np.bincount(painted.ravel(), minlength=len(colours))
    mingled = [
        (one, other)
        for (one, other), length in rasters.contacts(painted).items()
        if one
        and length > 12 * min(area[one], area[other]) ** 0.5
        and np.abs(colours[one] - colours[other]).max() <= _SHADE
    ]
    family = components(len(colours), np.array(mingled, int).reshape(-1, 2))
    commonest: np.ndarray = np.unique(family, return_index=True)[1][family]
    return commonest


def _paints(codes: Grid, step: Grid) -> np.ndarray:
    """The colours of the calm parts of a noisy picture, the commonest first."""
    unrest = ndimage.maximum_filter(step, 3)
    calm = unrest <= max(3, np.percentile(unrest[::4, ::4], 20))
    found, counts = np.unique(codes[calm], return_counts=True)
    colours = _channels(found)
    tree, taken = KDTree(colours), np.zeros(len(found), bool)
    paints: list[np.ndarray] = []
    for colour in np.argsort(-counts, kind="stable"):
        if not taken[colour] and len(paints) < _MAX_PAINTS:
            near = tree.query_ball_point(colours[colour], _SAME_PAINT, p=np.inf)
            if not paints or counts[near][~taken[near]].sum() >= max(20, codes.size / 40_000):
                paints.append(colours[colour])
            taken[near] = True
    return np.array(paints)
