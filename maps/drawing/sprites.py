"""Small pictures that are made once and pasted often: words, badges and swatches.

A sprite holds strokes rather than colours, so one serves every palette and every empire.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from maps.drawing import icons, lettering
from maps.drawing.lettering import Face
from maps.drawing.ramps import INK, PURE, VEILS, WHITE, Bytes

Sprite = NDArray[np.uint16]
Cover = NDArray[np.floating]
HALO = 3


def compose(outline: Cover, edge: int, *layers: tuple[Cover, int]) -> Sprite:
    """Layers of tone on an outline of ink or white. Covers run from 0 to 1."""
    tone = np.full(outline.shape, float(edge))
    for cover, layer in layers:
        tone += (layer - tone) * np.rint(cover * VEILS) / VEILS
    veil = np.rint(outline * VEILS)
    strokes = np.where(veil < VEILS, veil + VEILS * (edge == WHITE), np.rint(tone) + 2 * VEILS)
    return (np.where(veil > 0, strokes, 0) * 256).astype(np.uint16)


def inside(distance: Cover) -> Cover:
    """How much of each pixel a shape covers, from the distance out from its edge."""
    return (0.5 - distance).clip(0, 1)


def words(text: str, face: Face, tone: int = INK) -> Sprite:
    """Ink with a white halo, or any other tone with a halo of ink."""
    return _words(text, face, tone, lettering.extra_font())


def emblazoned(icon: str, text: str, face: Face) -> Sprite:
    """An icon before some words, both in ink with a white halo."""
    return _emblazoned(icon, text, face, lettering.extra_font())


def plate(icon: str, text: str, size: int, fill: int, tone: int) -> Sprite:
    """A badge for text of this size: `tone` on `fill`."""
    return _plate(icon, text, size, fill, tone, lettering.extra_font())


def plate_height(size: int) -> int:
    return round(size * 1.42)


@lru_cache(maxsize=64)
def key_icon(icon: str) -> Sprite:
    """With more white round it than on a badge, whose rim of ink would not show in a legend."""
    disc = inside(_rounded(48, 48, 24))
    return compose(disc, WHITE, (np.pad(icons.mask(icon, 30) / 255, 9), INK))


@lru_cache(maxsize=1)
def changed_swatch() -> Sprite:
    edge = _rounded(56, 40, 6)
    rings = ((2, WHITE), (8, INK), (10, PURE - 12))
    return compose(inside(edge), INK, *((inside(edge + depth), tone) for depth, tone in rings))


@lru_cache(maxsize=2048)
def _words(text: str, face: Face, tone: int, _extra_font: str) -> Sprite:
    halo = lettering.mask(text, face, HALO, stroke=HALO) / 255
    letters = lettering.mask(text, face, HALO) / 255
    if tone == INK:
        return compose(halo, WHITE, (letters, INK))
    return compose(np.where(letters > 0, 1, halo * 0.5), INK, (letters, tone))


@lru_cache(maxsize=512)
def _emblazoned(icon: str, text: str, face: Face, _extra_font: str) -> Sprite:
    letters = lettering.mask(text, face, HALO) / 255
    above = max(0, len(letters) - face.size) // 2
    below = max(0, len(letters) - face.size - above)
    shape = np.pad(icons.mask(icon, face.size) / 255, ((above, below), (HALO, 0)))
    marks = np.hstack([shape[: len(letters)], letters])
    disc = np.hypot(*np.ogrid[-HALO : HALO + 1, -HALO : HALO + 1]) <= HALO + 0.3
    return compose(ndimage.grey_dilation(marks, footprint=disc), WHITE, (marks, INK))


@lru_cache(maxsize=2048)
def _plate(icon: str, text: str, size: int, fill: int, tone: int, _extra_font: str) -> Sprite:
    parts: list[Bytes] = [icons.for_plate(icon, size)] if icon else []
    if text := lettering.drawable(text):
        parts.append(lettering.mask(text, Face(size, 85), 2))
    height = plate_height(size)
    used = sum(part.shape[1] for part in parts)
    width = max(height, used + height - size + (2 if text else 0))
    marks = np.zeros((height, width), np.uint8)
    x = (width - used) // 2
    for part in parts:
        y = (height - len(part)) // 2
        marks[y : y + len(part), x : x + part.shape[1]] = part
        x += part.shape[1]
    return _plate_strokes(fill, tone).take(_blank_plate(width, height) + marks)


@lru_cache(maxsize=256)
def _blank_plate(width: int, height: int) -> NDArray[np.uint16]:
    """Where each pixel's row of `_plate_strokes` begins. Most new plates differ only in words."""
    edge = _rounded(width, height, height / 2)
    outline, face = (np.rint(inside(edge + depth) * VEILS) for depth in (0, 2.2))
    return np.asarray((outline * (VEILS + 1) + face) * 256, np.uint16)


@lru_cache(maxsize=16)
def _plate_strokes(fill: int, tone: int) -> Sprite:
    """By how much of a pixel the plate covers, and its face, and its marks."""
    outline, face, marks = np.indices((VEILS + 1, VEILS + 1, 256))
    rim = WHITE if fill == INK else INK
    return compose(outline / VEILS, rim, (face / VEILS, fill), (marks / 255, tone))


def _rounded(width: int, height: int, radius: float) -> Cover:
    x = np.abs(np.arange(width) + 0.5 - width / 2) - width / 2 + radius
    y = np.abs(np.arange(height)[:, None] + 0.5 - height / 2) - height / 2 + radius
    distance: Cover = np.hypot(x.clip(0), y.clip(0)) + np.maximum(x, y).clip(None, 0) - radius
    return distance
