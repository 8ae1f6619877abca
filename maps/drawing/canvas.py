"""A picture in the making, one palette entry to a pixel."""

from typing import NamedTuple

from maps.drawing import png
from maps.drawing.ramps import GREY, Palette
from maps.drawing.sprites import Sprite

WIDTH = 2048
PITCH = 1 + WIDTH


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
        self._rows = png.blank_rows(height, WIDTH)
        self.pixels = self._rows[:, 1:]
        """Not cleared, so every row must be painted."""
        self.flat = self._rows.ravel()[1:]
        """The same pixels, with `PITCH` from one row to the next."""
        self.palette = palette

    def paste(self, stamps: list[Stamp], down: int = 0) -> None:
        """Stamps must lie wholly on the canvas, once moved `down`."""
        for sprite, left, top, material in stamps:
            height, width = sprite.shape
            under = self.pixels[top + down : top + down + height, left : left + width]
            under[:] = self.palette.brushes[material].take(under + sprite, mode="wrap")

    def png(self) -> bytes:
        return png.encode_rows(self._rows, self.palette.rgb, self.palette.is_artwork)
