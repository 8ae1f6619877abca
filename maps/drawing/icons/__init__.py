"""Icons by name. Every module here may offer `ICONS`, a dict of shapes made with `pen`."""

import importlib
import pkgutil
from functools import cache, lru_cache

import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from maps.drawing.ramps import Bytes

_FINE = 4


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
