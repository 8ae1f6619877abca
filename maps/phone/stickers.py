"""Words and plates in a palette's own entries. A phone shrinks them, which smooths their edges."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from maps.drawing import icons, lettering
from maps.drawing.lettering import Face
from maps.drawing.ramps import Bytes

NUMBER, WORDS, SMALL = 88, 62, 50
"""Sizes of lettering: 15, 11 and 9 pixels on a picture that is shown 350 wide."""
_HALO, _RIM = 6, 5


class Sticker(NamedTuple):
    image: Image.Image
    mask: Image.Image

    def paste(self, onto: Image.Image, left: int, top: int) -> None:
        onto.paste(self.image, (left, top), self.mask)


def words(text: str, ink: int, halo: int, size: int = WORDS, *, italic: bool = False) -> Sticker:
    return _words(text, ink, halo, Face(size, 75, italic), lettering.extra_font())


def plate(icon: str, text: str, size: int, fill: int, ink: int) -> Sticker:
    return _plate(icon, text, size, fill, ink, lettering.extra_font())


@lru_cache(maxsize=512)
def _words(text: str, ink: int, halo: int, face: Face, _extra_font: str) -> Sticker:
    outline = _solid(lettering.mask(text, face, _HALO, stroke=_HALO))
    image = Image.new("L", outline.size, halo)
    image.paste(ink, mask=_solid(lettering.mask(text, face, _HALO)))
    return Sticker(image, outline)


@lru_cache(maxsize=512)
def _plate(icon: str, text: str, size: int, fill: int, ink: int, _extra_font: str) -> Sticker:
    parts = [_solid(icons.for_plate(icon, size * 7 // 8))] if icon else []
    parts += [_solid(lettering.mask(text, Face(size, 85), 2))] if text else []
    height, used = round(size * 1.36), sum(part.width for part in parts)
    width = max(height, used + height - size)
    image, mask = Image.new("L", (width, height), ink), Image.new("1", (width, height))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, width - 1, height - 1), height // 2, 1)
    inner = (_RIM, _RIM, width - 1 - _RIM, height - 1 - _RIM)
    ImageDraw.Draw(image).rounded_rectangle(inner, height // 2 - _RIM, fill)
    left = (width - used) // 2
    for part in parts:
        image.paste(ink, (left, (height - part.height) // 2), part)
        left += part.width
    return Sticker(image, mask)


def _solid(cover: Bytes) -> Image.Image:
    return Image.fromarray(cover > 127)
