"""What a map is drawn from, besides the coastlines. Points are (longitude, latitude)."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

WIDTH = 4096
Point = tuple[float, float]


class Site(NamedTuple):
    """A territory takes the countries nearest to its point, and a sea zone the water."""

    id: str
    name: str
    at: Point
    countries: tuple[str, ...] = ()
    """Countries that belong to it wherever they lie."""


@dataclass(frozen=True)
class Sketch:
    lands: list[Site]
    seas: list[Site]
    height: int
    across: dict[float, float]
    """From each longitude eastward, how much room a degree gets. The last is the east edge."""
    down: dict[float, float]
    """The same for latitudes, from the south edge to the north."""
    lens: tuple[Point, float, float] | None = None
    """A crowded region to enlarge: its middle, its radius in map units, and by how much."""
    wraps: bool = False
    swollen: dict[str, int] = field(default_factory=dict)
    """Land too slight to play on, and the map units added all round it."""
    straits: list[list[Point]] = field(default_factory=list)
    """Channels to keep visibly open."""
    gulfs: list[list[Point]] = field(default_factory=list)
    """Narrow seas, opened to three times a strait's width so that a fleet fits in them."""
    strait_width: int = 22
    ice: list[Point] = field(default_factory=list)
    """The water nearest to these belongs to no sea zone."""
    canals: dict[tuple[str, str], tuple[str, ...]] = field(default_factory=dict)

    def project(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        flat = self._flat(points)
        if self.lens:
            middle, radius, gain = self.lens
            offsets = flat - self._flat(np.array([middle]))
            strength = gain * np.exp(-(offsets**2).sum(axis=1) / radius**2)
            flat = flat + offsets * strength[:, None]
        return flat

    def _flat(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        x, y = _stretch(self.across, points[:, 0]), _stretch(self.down, points[:, 1])
        return np.column_stack([x * WIDTH, (1 - y) * self.height])


def sites(table: str) -> list[Site]:
    """Rows of `id | name | longitude latitude | countries`."""
    found = []
    for row in table.strip().splitlines():
        code, name, point, *countries = (cell.strip() for cell in row.split("|"))
        longitude, latitude = map(float, point.split())
        found.append(Site(code, name, (longitude, latitude), tuple(countries)))
    return found


def _stretch(room: dict[float, float], degrees: NDArray[np.float64]) -> NDArray[np.float64]:
    """From 0 at the first edge to 1 at the last, and smoothly on beyond them."""
    edges = list(room)
    ticks = np.arange(-600, 600, 0.25)
    band = np.clip(np.searchsorted(edges, ticks, side="right") - 1, 0, len(edges) - 2)
    run = gaussian_filter1d(np.array(list(room.values()), dtype=float)[band], 20).cumsum()
    first, last = np.interp([edges[0], edges[-1]], ticks, run)
    stretched: NDArray[np.float64] = (np.interp(degrees, ticks, run) - first) / (last - first)
    return stretched
