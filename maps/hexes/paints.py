"""The colours of hexes, and the cached pieces that a picture is pasted together from.

Red, green and blue differ in lightness and in pattern, so that nobody needs to see their hues.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from maps.drawing import icons, lettering
from maps.drawing.palette import Rgb, rgb
from maps.drawing.png import encode
from rulesets.kernel.hexscene import Paint
from rulesets.kernel.text import Roster

INK, PAPER, SOFT, NIGHT, GOLD = map(rgb, (0x000000, 0xFFFEFA, 0xC8CCD6, 0x14172A, 0xFFC400))
ORANGE = rgb(0xFF5A00)
_FINE = 3
_STEPS = 4


class Coat(NamedTuple):
    base: Rgb
    pattern: Rgb
    ink: Rgb
    """For writing on it."""


COATS: dict[Paint, Coat] = {
    "white": Coat(rgb(0xFFFFFF), rgb(0xFFFFFF), INK),
    "grey": Coat(rgb(0x979BA3), rgb(0x979BA3), INK),
    "black": Coat(rgb(0x3A3B42), rgb(0x3A3B42), PAPER),
    "red": Coat(rgb(0xC62832), rgb(0x84141E), PAPER),
    "green": Coat(rgb(0x74D47A), rgb(0x3DA855), INK),
    "blue": Coat(rgb(0x3877E4), rgb(0x5B95F2), PAPER),
    "yellow": Coat(rgb(0xEFE5B0), rgb(0xEFE5B0), rgb(0x5E5630)),
    "cyan": Coat(rgb(0xB2E2E8), rgb(0xB2E2E8), rgb(0x2F5A62)),
    "magenta": Coat(rgb(0xE8C2E2), rgb(0xE8C2E2), rgb(0x66405F)),
}


class Size(NamedTuple):
    """A hex is four `quarter`s wide and two `half`s high, so that every corner is on a pixel."""

    quarter: int
    half: int

    @classmethod
    def of(cls, quarter: int) -> "Size":
        return cls(quarter, round(quarter * 3**0.5))

    def corners(self, x: float, y: float, scale: float = 1) -> list[tuple[float, float]]:
        """Clockwise from the east."""
        a, h = self.quarter * scale, self.half * scale
        steps = ((2 * a, 0.0), (a, h), (-a, h), (-2 * a, 0.0), (-a, -h), (a, -h))
        return [(x + dx, y + dy) for dx, dy in steps]


@lru_cache(maxsize=256)
def tile(paint: Paint, size: Size) -> Image.Image:
    """One hex, with a faint edge. Its pattern runs on into its neighbours."""
    coat, fine = COATS[paint], Size(size.quarter * _FINE, size.half * _FINE)
    y, x = np.indices((2 * fine.half, 4 * fine.quarter)) + 0.5
    repeats = max(1, round(size.half / 30))
    across, down = x / (3 * fine.quarter) * repeats, y / fine.half * repeats
    marked = {
        "red": (2 * across + down) % 1 < 0.4,
        "green": np.hypot(2 * across % 1 - 0.5, down % 1 - 0.5) < 0.25,
        "blue": (down + 0.12 * np.sin(4 * np.pi * across)) % 1 < 0.25,
    }.get(paint, x < 0)
    face = Image.fromarray(np.where(marked[..., None], coat.pattern, coat.base).astype(np.uint8))
    corners = fine.corners(2 * fine.quarter, fine.half)
    ImageDraw.Draw(face).line([*corners, corners[0]], _edge(paint), max(2, fine.quarter // 8))
    shape = Image.new("L", (4 * size.quarter, 2 * size.half))
    ImageDraw.Draw(shape).polygon(size.corners(2 * size.quarter, size.half), 255)
    face = face.reduce(_FINE)
    face.putalpha(shape)
    return face


@lru_cache(maxsize=64)
def icon(name: str, size: int) -> Image.Image:
    return Image.fromarray(icons.mask(name, size))


def words(text: str, size: int, room: int) -> Image.Image:
    """A mask of one line of text, made to fit."""
    return _words(text, size, room, lettering.extra_font())


@lru_cache(maxsize=2048)
def _words(text: str, size: int, room: int, _extra_font: str) -> Image.Image:
    return Image.fromarray(lettering.mask(*lettering.squeeze(text, size, room), margin=3))


@lru_cache(maxsize=2048)
def label(name: str, size: int, room: int) -> Image.Image:
    """A hex's name, which may be narrowed but is never cut short."""
    return Image.fromarray(lettering.mask(name, lettering.squeeze(name, size, room)[1], margin=3))


def name_of(seat: int, roster: Roster) -> str:
    return lettering.drawable(roster[seat].name, roster[seat].tag)


def stamp(image: Image.Image, mask: Image.Image, x: float, y: float, ink: Rgb) -> None:
    """Centred on a point."""
    image.paste(ink, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)


def png(image: Image.Image) -> bytes:
    indexed = image.quantize(palette=_palette(), dither=Image.Dither.NONE)
    return encode(np.asarray(indexed), bytes(indexed.getpalette() or ()))


@lru_cache(maxsize=1)
def _palette() -> Image.Image:
    """Every colour in use, and a few steps between those that meet at a smooth edge."""
    meetings = [(NIGHT, PAPER), (NIGHT, SOFT), (INK, PAPER), (GOLD, GOLD), (ORANGE, ORANGE)]
    for coat in COATS.values():
        meetings += [(coat.base, coat.ink), (coat.pattern, coat.ink)]
    colours = [_edge(paint) for paint in COATS] + [
        tuple(step)
        for ends in meetings
        for step in np.linspace(*ends, _STEPS).round().astype(int).tolist()
    ]
    image = Image.new("P", (1, 1))
    image.putpalette([tone for colour in dict.fromkeys(colours) for tone in colour])
    return image


def _edge(paint: Paint) -> tuple[int, ...]:
    return tuple(tone + 44 if paint == "black" else tone * 5 // 6 for tone in COATS[paint].base)
