"""A picture in the making, one palette entry to a pixel."""

from typing import NamedTuple

import numpy as np

from maps.drawing import png
from maps.drawing.ramps import GREY, Palette
from maps.drawing.sprites import Sprite

WIDTH = 2048


class Picture(NamedTuple):
    png: bytes
    alt: str


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, x: int, y: int, width: int, height: int) -> "Box":
        left, top = x - width // 2, y - height // 2
        return cls(left, top, left + width, top + height)

    @property
    def centre(self) -> tuple[int, int]:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2


class Stamp(NamedTuple):
    """A sprite with its place and its material."""

    sprite: Sprite
    left: int
    top: int
    material: int = GREY

    @property
    def box(self) -> Box:
        height, width = self.sprite.shape
        return Box(self.left, self.top, self.left + width, self.top + height)


class Canvas:
    def __init__(self, height: int, palette: Palette) -> None:
        self.pixels = np.empty((height, WIDTH), np.uint8)
        """Not cleared, so every row must be painted."""
        self.palette = palette

    def paste(self, stamps: list[Stamp], down: int = 0) -> None:
        """Stamps must lie wholly on the canvas, once moved `down`."""
        for sprite, left, top, material in stamps:
            height, width = sprite.shape
            under = self.pixels[top + down : top + down + height, left : left + width]
            under[:] = self.palette.brushes[material].take(under + sprite, mode="wrap")

    def png(self) -> bytes:
        return png.encode(self.pixels, self.palette.rgb, self.palette.is_artwork)
