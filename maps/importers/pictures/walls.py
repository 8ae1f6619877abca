"""What may stop a region that grows from a dot: edges of any kind, and the ink of borders."""

import numpy as np
from PIL import Image, ImageFilter
from scipy import ndimage

from maps.importers import rasters
from maps.importers.rasters import Grid

_BAND = 3
"""How many pixels a first guess at a border may lie from the line that was drawn."""
_LIFT = 3.5
"""Ink is at least this many times commoner beside borders than in the whole picture."""


def edges(rgb: Grid) -> tuple[Grid, float]:
    """How sharply the colour changes at each pixel, and how much of that is only texture."""
    edge = rasters.changes(rgb)
    sample = edge[::2, ::2]
    if np.mean((sample > 0) & (sample < 12)) < 0.04:
        return edge, 0
    return edge, float(np.clip(2 * np.percentile(sample, 65), 8, 60))


def steps(rgb: Grid, texture: float) -> Grid:
    """Where one broad colour meets another. Rivers, grids and lettering are too thin to count."""
    if not texture:
        broad = np.dstack([_without_lines(channel) for channel in np.moveaxis(rgb, 2, 0)])
        found: Grid = rasters.changes(broad) > 12
        return found
    small = Image.fromarray(rgb).reduce(2).filter(ImageFilter.MedianFilter(3))
    sharp = Image.fromarray(rasters.changes(np.asarray(small)) > max(texture, 20))
    return np.asarray(sharp.resize(rgb.shape[1::-1]))


def ink(rgb: Grid, guess: Grid, under_dots: Grid) -> tuple[Grid, float]:
    """The pixels in colours that keep to the borders of a `guess`, and what share they line."""
    shades = rgb >> 4
    shade = (shades[..., 0].astype(np.int16) << 8) | (shades[..., 1] << 4) | shades[..., 2]
    between = rasters.middles(guess)
    band = ndimage.maximum_filter(between, 2 * _BAND + 1)
    everywhere, beside, dotted = (
        np.bincount(pixels.ravel(), minlength=4096)
        for pixels in (shade, shade[band], shade[under_dots])
    )
    is_ink = beside > everywhere * min(_LIFT * band.mean(), 0.5)
    is_ink &= dotted <= 0.05 * everywhere * under_dots.mean() + 0.001 * under_dots.sum()
    is_ink |= (beside > 0.3 * everywhere) & (beside > 0.08 * band.sum()) & (dotted < beside / 200)
    inked = is_ink[shade]
    lined = ndimage.maximum_filter(inked, 2 * _BAND + 1)[between]
    return inked, float(lined.mean()) if len(lined) else 0


def _without_lines(channel: Grid) -> Grid:
    plain: Grid = ndimage.grey_opening(ndimage.grey_closing(channel, 4), 4)
    return plain
