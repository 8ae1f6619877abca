"""The 256 colours of a picture: for each material, a ramp from ink through its colour to white.

Every pixel is a material and a tone, so shading or smoothing an edge is a step along a ramp.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from maps.drawing.palette import COLOURS, Rgb, rgb

Bytes = NDArray[np.uint8]

INK, PURE, WHITE = 0, 40, 63
TONES = 64
LUMA = np.array((0.3, 0.59, 0.11))
VEILS = 4
"""Steps of transparency at the edge of a sprite. More look no smoother, and swell the file."""

GREY, LAND, SEA, NEBULA = range(4)
CLIMATES = (4, 5, 6)
_FIRST_COLOUR = 7
_RGB = [
    *map(rgb, (0xA0A6B4, 0xE4DDCE, 0x4689A8, 0x5A4BC8, 0x2F8BF0, 0x12AEDC, 0x4668FF)),
    *(colour.rgb for colour in COLOURS),
]
MATERIALS = len(_RGB)
_INK_RGB, _WHITE_RGB = rgb(0x0A0C18), rgb(0xFFFEFA)

GREYS = (6, 12, 19, 26, 33, 40, 46, 50, 53, 56, 59, 61)
_WATERS = (*range(1, 12), *range(12, 42, 2), 43, 47, 52)
_BACKDROPS: dict[str, dict[int, tuple[int, ...]]] = {
    "sea": {GREY: GREYS, SEA: (5, 9, *range(12, 32), 35, 40, 46, 52)},
    "space": {GREY: GREYS, NEBULA: tuple(range(1, 9)), **dict.fromkeys(CLIMATES, _WATERS)},
}
# Most needed first: the more empires, the fewer tones each can have.
_LAND_TONES = (40, 20, 35, 30, 52, 43, 38, 10, 33, 27, 41, 37, 39, 45, 36, 34, 42, 32, 31, 24, 29)
_CROWD, _TONES_IN_A_CROWD = 17, 5
"""So many empires have borders too fine for more tones to show. They would only swell the file."""


def material(colour: int) -> int:
    """The material of an `Empire.colour`."""
    return _FIRST_COLOUR + colour % len(COLOURS)


def pure(of: int) -> Rgb:
    return _RGB[of]


@lru_cache(maxsize=64)
def is_pale(colour: Rgb) -> bool:
    """Whether ink shows on it better than white."""
    return bool(np.dot(colour, LUMA) > 135)


@lru_cache(maxsize=MATERIALS)
def contrast(of: int) -> int:
    """The tone for writing on a material."""
    return INK if is_pale(_RGB[of]) else WHITE


class Palette:
    is_artwork = False

    def __init__(self, ramps: dict[int, tuple[int, ...]], extra: bytes = b"") -> None:
        """These tones of each material, and then `extra` colours that lie on no ramp."""
        entries = [(GREY, INK), (GREY, WHITE)]
        self.index: Bytes = np.zeros((MATERIALS, TONES), np.uint8)
        """The entry nearest to each material and tone. Entry 0 is ink."""
        for each, tones in ramps.items():
            slots = np.array([0, 1, *range(len(entries), len(entries) + len(tones))])
            gaps = np.abs(np.arange(TONES)[:, None] - (INK, WHITE, *tones))
            self.index[each] = slots[gaps.argmin(axis=1)]
            entries += [(each, tone) for tone in tones]
        self.rgb = bytes(
            round(np.interp(tone, (INK, PURE, WHITE), stops))
            for each, tone in entries
            for stops in zip(_INK_RGB, _RGB[each], _WHITE_RGB, strict=True)
        )
        self.rgb += extra
        lights = np.frombuffer(extra, np.uint8).reshape(-1, 3) @ LUMA
        greys = np.interp(
            lights, np.dot((_INK_RGB, _RGB[GREY], _WHITE_RGB), LUMA), (INK, PURE, WHITE)
        )
        entries += [(GREY, round(tone)) for tone in greys]
        materials, under = np.array(entries + entries[:1] * (256 - len(entries))).T
        cover = np.arange(VEILS)[:, None] / VEILS
        veiled = np.vstack([under + (end - under) * cover for end in (INK, WHITE)])
        veils = self.index[materials, np.rint(veiled).astype(int)]
        veils[0] = np.arange(256)
        self.brushes: dict[int, Bytes] = {
            each: np.vstack([veils, self.index[each, :, None].repeat(256, axis=1)]).ravel()
            for each in ramps
        }
        """For each material: what a sprite's stroke makes of the entry under it."""


@lru_cache(maxsize=16)
def palette(theme: str, worn: frozenset[int]) -> Palette:
    ramps = dict(_BACKDROPS[theme])
    lands = [LAND, *sorted(worn - set(ramps) - {LAND})]
    share = (254 - sum(map(len, ramps.values()))) // len(lands)
    if len(lands) > _CROWD:
        share = min(share, _TONES_IN_A_CROWD)
    return Palette(ramps | dict.fromkeys(lands, _LAND_TONES[:share]))
