"""Empires as see-through tints on a map's own picture, all within one palette of 256 colours.

A draw finds each pixel's *effect*, such as a red tint or a border, just as it finds a flat map's
colours. One table then gives the palette's entry for each effect on each colour of the picture.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.cluster import hierarchy

from maps.drawing import ramps
from maps.drawing.ramps import GREY, LAND, MATERIALS, PURE, SEA, Bytes, Palette

WASH, SHADED, SOLID = range(3)
"""How a material lies on the picture: see-through, the same under a fine line, and opaque."""
INKED, WHITENED = 254, 255
_STRENGTH = 0.62
_SHADED, _DIM = 0.45, 0.5
"""The light that is left under a fine line, and in a place that is dimmed."""
_CALM = 70
"""How far apart the channels of a colour may be before it could pass for an empire's."""
_PAPER, _GREYING = 235, 0.85
"""Strong colours fade towards paper, and nearly as far towards grey, or they stay pink and mint."""
_ALIKE, _DEEPENED = 45, 0.88
_TONES = (PURE, 30, 52)
_BAND = 2**15
"""Pixels at a time, so that the work stays in the processor's cache."""
Colours = NDArray[np.float64]


class Swatches(NamedTuple):
    """The colours of a picture. The numbers are how many pixels each has."""

    rgb: bytes
    everywhere: tuple[int, ...]
    on_land: tuple[int, ...]


class Widths(NamedTuple):
    """How far from a border each line on a picture reaches, in line weights."""

    fine: float
    frontier: float
    change: float = 2.9
    divide: float = 6
    halo: float = 8
    rim: float = 10.2
    outline: float = 11

    @classmethod
    def at(cls, weight: float) -> "Widths":
        return cls(max(1, 1 / weight), max(2, 1.5 / weight))


def reduce(picture: Image.Image, land: NDArray[np.bool_]) -> tuple[Bytes, Swatches]:
    """Each pixel's swatch. The common colours get most of them, and the rare but distinct some."""
    picture = _calmed(picture, land)
    sample = picture.resize((384, 384), Image.Resampling.NEAREST)
    common = sample.quantize(176, Image.Quantize.MEDIANCUT).getpalette() or []
    distinct = sample.quantize(80, Image.Quantize.FASTOCTREE).getpalette() or []
    model = Image.new("P", (1, 1))
    model.putpalette(rgb := bytes(common[: 3 * 176] + distinct[: 3 * 80]))
    pixels = np.asarray(picture.quantize(palette=model, dither=Image.Dither.NONE))
    counts = (np.bincount(part, minlength=len(rgb) // 3) for part in (pixels.ravel(), pixels[land]))
    return pixels, Swatches(rgb, *(tuple(each.tolist()) for each in counts))


def effect(material: int, dimmed: int, manner: int) -> int:
    return (material * 2 + dimmed) * 3 + manner


class Tints(Palette):
    """The more empires, the fewer colours each has, and the picture too."""

    is_artwork = True

    def __init__(self, swatches: Swatches, empires: frozenset[int], dims: bool) -> None:
        own = np.frombuffer(swatches.rgb, np.uint8).reshape(-1, 3).astype(float)
        everywhere = np.array(swatches.everywhere, float)
        held = np.array(swatches.on_land) + everywhere / 20
        tones = {GREY: ramps.GREYS, SEA: (20, PURE, 50), LAND: _TONES}
        tones |= dict.fromkeys(sorted(empires), _TONES if len(empires) < 13 else _TONES[:2])
        room = 254 - sum(map(len, tones.values()))
        each = min(room * 2 // 3 // max(len(empires), 1), 24)
        water = own[np.argmax(everywhere - swatches.on_land)]
        looks = {LAND: own, GREY: _tinted(own, held, GREY)}
        looks |= {worn: _unlike(water, own, held, worn) for worn in sorted(empires)}
        shares = {LAND: room - each * len(empires) - 4, GREY: 4} | dict.fromkeys(empires, each)
        families = {}
        for worn, colours in looks.items():
            weights, dark = everywhere if worn == LAND else held, shares[worn] // 3 * dims
            bright = _fewer(colours, weights, shares[worn] - dark)
            families[worn] = np.vstack([bright, _fewer(colours * _DIM, weights, dark)])
        extra = np.rint(np.vstack(list(families.values()))).astype(np.uint8)
        super().__init__(tones, extra.tobytes())

        palette = np.frombuffer(self.rgb, np.uint8).reshape(-1, 3).astype(float)
        table, first = np.zeros((256, 256), np.uint8), len(palette) - len(extra)
        table[WHITENED] = self.index[GREY, ramps.WHITE]
        for worn, family in families.items():
            entries = np.union1d(self.index[[GREY, worn]], first + np.arange(len(family)))
            first += len(family)
            for dimmed, light in enumerate((1, _DIM)):
                for manner, left in ((WASH, light), (SHADED, light * _SHADED)):
                    gaps = np.square(looks[worn][:, None] * left - palette[entries]).sum(axis=2)
                    table[effect(worn, dimmed, manner), : len(own)] = entries[gaps.argmin(axis=1)]
                # A pale colour is deepened, to show against its own tint and against water.
                is_deep = dimmed or ramps.contrast(worn) == ramps.INK
                table[effect(worn, dimmed, SOLID)] = self.index[worn, _TONES[is_deep]]
        self._table = table.ravel()

    def develop(self, effects: Bytes, picture: Bytes) -> None:
        """Turn effects into the palette's entries, in place."""
        both = np.empty(_BAND, np.uint16)
        for start in range(0, len(effects), _BAND):
            band = effects[start : start + _BAND]
            keys = np.multiply(band, np.uint16(256), out=both[: len(band)])
            keys += picture[start : start + _BAND]
            self._table.take(keys, out=band, mode="wrap")


@lru_cache(maxsize=32)
def palette(swatches: Swatches, empires: frozenset[int], dims: bool) -> Tints:
    assert effect(MATERIALS, 0, 0) <= INKED
    return Tints(swatches, empires, dims)


def _calmed(picture: Image.Image, land: NDArray[np.bool_]) -> Image.Image:
    """Land in strong colours is paled, or it would be taken for an empire's. Black stays."""
    pixels = np.array(picture)
    ground = pixels[land]
    if not len(sample := ground[::61].astype(int)):
        return picture
    fade = np.clip((np.percentile(np.ptp(sample, axis=1), 75) - _CALM) / 90, 0, 0.75)
    if not fade:
        return picture
    shares = fade * np.minimum(ground.max(axis=1, keepdims=True) / np.float32(40), 1)
    grey = (ground @ ramps.LUMA.astype(np.float32))[:, None]
    ground = ground + (grey - ground) * np.float32(fade * _GREYING)
    pixels[land] = ground + (np.float32(_PAPER) - ground) * shares.astype(np.float32)
    return Image.fromarray(pixels)


def _tinted(own: Colours, weights: NDArray[np.float64], worn: int) -> Colours:
    """Whatever is darker than the usual land takes less, so that its lines and words stay."""
    light = own @ ramps.LUMA + 20
    usual = np.quantile(light, 0.5, weights=weights, method="inverted_cdf")
    cover = np.minimum(light / usual, 1)[:, None] * ramps.pure(worn)
    grey = (own @ ramps.LUMA)[:, None]
    own = grey + (own - grey) * np.minimum(_CALM / 2 / np.ptp(own, axis=1).clip(1), 1)[:, None]
    tinted: Colours = own * (1 - _STRENGTH) + cover * _STRENGTH
    return tinted


def _unlike(water: Colours, own: Colours, weights: NDArray[np.float64], worn: int) -> Colours:
    """An empire's tint, deepened in its own hue if it could be taken for the picture's water."""
    tinted, hue = _tinted(own, weights, worn), np.array(ramps.pure(worn))
    gap = np.linalg.norm(np.average(tinted, 0, weights) - water)
    return tinted * (_DEEPENED * hue / hue.max() if gap < _ALIKE else 1)


def _fewer(colours: Colours, weights: NDArray[np.float64], most: int) -> Colours:
    """A few colours to stand for many. A very common one is kept almost exactly."""
    colours, weights = colours[weights > 0], weights[weights > 0]
    if len(colours) <= most or not most:
        return colours[:most]
    # Each is entered more often the commoner it is, since the clustering takes no weights.
    copies = np.ceil(np.sqrt(weights / weights.sum()) * 24).astype(int)
    colours, weights = colours.repeat(copies, axis=0), (weights / copies).repeat(copies)
    group = hierarchy.fcluster(hierarchy.ward(colours), most, "maxclust")
    return np.array([np.average(colours[group == g], 0, weights[group == g]) for g in {*group}])
