"""Icons by name. Every module here may offer `ICONS`, a dict of shapes made with `pen`."""

import importlib
import pkgutil
from functools import cache, lru_cache

import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from maps.drawing.icons import units
from maps.drawing.ramps import Bytes

_FINE = 4
_TALLEST, _WIDEST = 1.04, 1.7


@cache
def catalogue() -> dict[str, BaseGeometry]:
    found: dict[str, BaseGeometry] = {}
    for module in pkgutil.iter_modules(__path__):
        icons = getattr(importlib.import_module(f"{__name__}.{module.name}"), "ICONS", {})
        if twice := sorted(found.keys() & icons.keys()):
            raise ValueError(
                f"maps.drawing.icons.{module.name} repeats the icons {', '.join(twice)}."
            )
        found |= icons
    return found


@lru_cache(maxsize=256)
def for_plate(name: str, size: int) -> Bytes:
    """To go beside a figure of this size. A unit is told by its outline, so it fills the plate:
    tall and thin, or low and long."""
    if name not in units.FORCES:
        return mask(name, size)
    left, top, right, bottom = catalogue()[name].bounds
    scale = size * min(_TALLEST / (bottom - top), _WIDEST / (right - left))
    whole = mask(name, round(100 * scale))
    rows, columns = (np.flatnonzero(whole.any(axis=axis)) for axis in (1, 0))
    return np.pad(
        whole[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1],
        ((0, 0), (size // 10, size // 8)),
    )


@lru_cache(maxsize=256)
def mask(name: str, size: int) -> Bytes:
    if name not in catalogue():
        raise ValueError(f"No icon is called {name!r}: try {', '.join(sorted(catalogue()))}.")
    image = Image.new("L", (size * _FINE, size * _FINE))
    draw = ImageDraw.Draw(image)
    # A piece may lie in the hole of a larger one, so those go first.
    for piece in sorted(shapely.get_parts(catalogue()[name]), key=lambda p: -p.envelope.area):
        for number, ring in enumerate(shapely.get_rings(piece)):
            corners = shapely.get_coordinates(ring) * (size * _FINE - 1) / 100
            draw.polygon(corners.ravel().tolist(), fill=0 if number else 255)
    return np.asarray(image.reduce(_FINE))
