"""Which part of an atlas a picture shows, and how large."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from maps.atlas import Atlas, unpack
from maps.drawing.canvas import WIDTH

_TALLEST = 2560
_CROP_HEIGHT = 1536


class Window(NamedTuple):
    left: float
    top: float
    scale: float
    height: int
    period: float = 0
    """Pixels once round the world, if it wraps."""

    def point(self, at: tuple[float, float]) -> tuple[int, int]:
        x, y = (at[0] - self.left) * self.scale, (at[1] - self.top) * self.scale
        if self.period:
            x -= round((x - WIDTH / 2) / self.period) * self.period
        return round(x), round(y)

    def project(self, shapes: NDArray[np.object_], laps: int = 0) -> NDArray[np.object_]:
        corner = np.array([self.left - laps * self.period / self.scale, self.top])
        return shapely.transform(shapes, lambda points: (points - corner) * self.scale)


def whole(atlas: Atlas) -> Window:
    width, height = atlas.size
    scale = min(WIDTH / width, _TALLEST / height)
    period = width * scale if atlas.wraps else 0
    return Window((width - WIDTH / scale) / 2, 0, scale, max(1, round(height * scale)), period)


def crop(atlas: Atlas, place: str) -> Window:
    """A place with its surroundings; on a planet, the whole planet if names fit on it."""
    if place not in atlas.shapes:
        raise ValueError(f"This map has no place with the id {place!r}.")
    here, (width, height) = atlas.board[place], atlas.size
    piece = max(unpack(atlas.shapes[place]).geoms, key=lambda part: part.area)
    west, north, east, south = piece.bounds
    x, y = (west + east) / 2, (north + south) / 2
    sizes = [unpack(atlas.shapes[p]).area for p in (place, *here.neighbours) if p in atlas.shapes]
    span = max(4.5 * float(np.median(sizes)) ** 0.5, 1.2 * (south - north), east - west, 1)
    group = atlas.groups.get(here.group)
    if group and group.globe:
        top, bottom = group.globe.centre[1] - group.globe.radius * 1.1, group.at[1]
        scale = (_CROP_HEIGHT + 400) / (bottom - top + group.globe.radius * 0.1)
        return Window(group.globe.centre[0] - WIDTH / scale / 2, top, scale, _CROP_HEIGHT + 400)
    scale = max(_CROP_HEIGHT / span, whole(atlas).scale * 1.8)
    across, down = WIDTH / scale, min(_CROP_HEIGHT / scale, height)
    left = x - across / 2
    if not atlas.wraps:
        left = min(max(left, 0), width - across) if across < width else (width - across) / 2
    top = min(max(y - down / 2, 0), height - down)
    return Window(left, top, scale, max(1, round(down * scale)), width * scale * atlas.wraps)
