"""Which part of an atlas a picture shows, and how large."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from maps.atlas import Atlas
from maps.drawing.canvas import WIDTH

_TALLEST = 2560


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
