"""Finding the dots that somebody put on a copy of a picture, by comparing the two."""

import colorsys
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from maps.importers import limits
from maps.importers.files import File
from maps.importers.rasters import Grid
from rulesets.kernel.refusal import Refusal

_COMPARED_PIXELS = 3_000_000
_FAINTEST = 16
"""The least that a dot may differ from what it covers, in light or in hue."""
_BLUES = (185, 262)
"""Degrees of hue."""
_HOW = "On a copy of the whole picture, put one dot in each territory, and change nothing else."


class Dot(NamedTuple):
    """In shares of the picture's width and height."""

    x: float
    y: float
    radius: float
    is_sea: bool


def find(picture: Image.Image, dotted: File) -> list[Dot]:
    """Land first, and each kind in reading order."""
    before, after = _aligned(picture, dotted)
    marks = _marks(before, after)
    if marks is None:
        raise Refusal(f"{dotted} differs from the picture nearly everywhere. {_HOW}")
    height, width = marks.shape
    found, sizes = [], np.bincount(marks.ravel())[1:]
    is_large = sizes > 1.3 * np.median(sizes) if len(sizes) else sizes
    for number, box in enumerate(ndimage.find_objects(marks), 1):
        for part, radius in _parts(marks[box] == number, is_large[number - 1]):
            y, x = np.argwhere(part).mean(axis=0) + np.array([box[0].start, box[1].start]) + 0.5
            colour = np.median(after[box][part], axis=0)
            found.append(Dot(x / width, y / height, radius / width, _is_blue(colour)))
    if (lands := sum(not dot.is_sea for dot in found)) < 2:
        raise Refusal(
            f"Found {lands} dots on land in {dotted}, and {len(found) - lands} blue ones for seas. "
            f"{_HOW} On land, use a colour that shows and is not blue."
        )
    rows = round(len(found) ** 0.5)
    return sorted(found, key=lambda dot: (dot.is_sea, int(dot.y * rows), dot.x))


def original_and_copy(one: File, other: File) -> tuple[File, File] | None:
    """If one is the other with dots on it. Dots stand out from what is round them."""
    try:
        pixels = _aligned(one.picture(), other)
        marks = _marks(*pixels)
    except Refusal:
        return None
    if marks is None or marks.max() < 2 or np.mean(marks > 0) > 0.05:
        return None
    around = ndimage.grey_dilation(marks, 7) * (marks == 0)
    numbers = np.arange(1, marks.max() + 1)
    contrast = [
        sum(
            np.nansum(np.abs(ndimage.mean(c, marks, numbers) - ndimage.mean(c, around, numbers)))
            for c in np.moveaxis(each, 2, 0)
        )
        for each in pixels
    ]
    if max(contrast) < 2 * min(contrast):
        return None
    return (one, other) if contrast[1] > contrast[0] else (other, one)


def _aligned(picture: Image.Image, dotted: File) -> tuple[Grid, Grid]:
    """Both in RGB, at one size and in the same light."""
    copy = dotted.picture()
    if abs(copy.height - picture.height * copy.width / picture.width) > 1.5 + copy.height / 200:
        raise Refusal(
            f"{dotted} is {copy.width} by {copy.height} pixels and the picture is {picture.width} "
            f"by {picture.height}, so one is cropped or turned. {_HOW}"
        )
    width, height = min(picture.size, copy.size)
    scale = min((_COMPARED_PIXELS / (width * height)) ** 0.5, 1)
    size = (max(round(width * scale), 1), max(round(height * scale), 1))
    picture, copy = (each.resize(size, Image.Resampling.BICUBIC) for each in (picture, copy))
    after = np.asarray(Image.alpha_composite(Image.new("RGBA", size, "white"), copy))[..., :3]
    # An editor lays a transparent picture on white or on black, as it pleases.
    clear = after[np.asarray(picture.getchannel("A")) == 0]
    paper = np.median(clear, axis=0).astype(int).tolist() if len(clear) else [255] * 3
    before = np.asarray(Image.alpha_composite(Image.new("RGBA", size, tuple(paper)), picture))
    return before[..., :3], after


def _marks(before: Grid, after: Grid) -> Grid | None:
    """Each blot numbered from 1, or None if the two are not one picture."""
    change, novelty = _differences(before, after)
    if np.mean(change > _FAINTEST) > 0.3:
        return None
    strength = np.sqrt(change * novelty)
    least = max(_FAINTEST, 3 * float(np.percentile(change[::3, ::3], 60)))
    is_new = (strength > least) & (strength > ndimage.maximum_filter(strength, 9) / 3)
    blots = ndimage.binary_dilation(is_new, iterations=2, mask=change > least)
    marks, total = ndimage.label(blots, np.ones((3, 3)))
    if not total:
        return np.zeros(change.shape, np.int32)
    peak = np.zeros(total + 1, np.float32)
    np.maximum.at(peak, marks[is_new], strength[is_new])
    area = np.bincount(marks[is_new], minlength=total + 1)
    weight = np.bincount(marks[is_new], strength[is_new] ** 3, total + 1)
    order = np.argsort(weight)
    usual = order[np.searchsorted(weight[order].cumsum(), weight.sum() / 2)]
    # A faint dot counts if it is large and round, and far above what compression has done.
    is_clear = ~ndimage.maximum_filter(peak[marks] > peak[usual] / 2, 15)
    noise = np.percentile(strength * is_clear, 99)
    squares = np.array([0, *(max(marks[box].shape) ** 2 for box in ndimage.find_objects(marks))])
    is_faint = (peak > 4 * noise) & (area >= np.maximum(area[usual], squares * 0.8) / 2)
    is_dot = (is_faint | (peak > 0.4 * peak[usual])) & (area >= max(area[usual] / 10, 3))
    limits.check_regions(int(is_dot.sum()))
    numbered: Grid = (np.cumsum(is_dot) * is_dot)[marks]
    return numbered


def _differences(before: Grid, after: Grid) -> tuple[Grid, Grid]:
    """How much each pixel has changed, and how far it is from any colour that was near it.

    Resizing and compression move colour along every line, but bring no new one. A JPEG smears
    hue much further than light, so the two are compared apart.
    """
    change, novelty = np.zeros((2, *before.shape[:2]), np.float32)
    planes = (Image.fromarray(each).convert("YCbCr").split() for each in (before, after))
    for old, new, smear in zip(*planes, (1, 2, 2), strict=True):
        was, now = np.asarray(old, np.int16), np.asarray(new, np.int16)
        change += ndimage.gaussian_filter(now - was, smear, output=np.float32) ** 2
        near = 2 * smear + 1
        low, high = ndimage.minimum_filter(was, near), ndimage.maximum_filter(was, near)
        np.maximum(novelty, np.maximum(low - now, now - high), out=novelty)
    return np.sqrt(change), ndimage.grey_opening(novelty, 2)


def _parts(blot: Grid, is_large: bool) -> list[tuple[Grid, float]]:
    """A blot with its radius, or the dots that have run together in it."""
    depth = ndimage.distance_transform_edt(np.pad(ndimage.binary_fill_holes(blot), 1))[1:-1, 1:-1]
    radius = float(depth.max())
    cores, total = ndimage.label(depth > 0.8 * radius, np.ones((3, 3)))
    is_discs = 0.7 * total < blot.sum() / (np.pi * radius**2) < 1.35 * total
    if is_large and total > 1 and radius >= 3 and is_discs:
        return [(cores == number, radius) for number in range(1, total + 1)]
    return [(blot & (depth >= depth[blot].max() / 2), radius)]


def _is_blue(colour: np.ndarray) -> bool:
    hue, saturation, value = colorsys.rgb_to_hsv(*colour / 255)
    return bool(_BLUES[0] < hue * 360 < _BLUES[1] and saturation > 0.3 and value > 0.25)
