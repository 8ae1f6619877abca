"""What a phone's picture needs of a map, whether that is of territories or of hexes."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np
from PIL import Image

from maps.drawing.canvas import Box
from maps.drawing.palette import Rgb
from maps.phone.camera import Extent, Point, Window
from rulesets.kernel.scene import Badge, Line


class Site(NamedTuple):
    """What may be written on a place."""

    name: str
    owner: int | None = None
    badges: tuple[Badge, ...] = ()
    brief: tuple[Badge, ...] = ()
    at_sea: bool = False
    always_named: bool = True
    """False for a mere coordinate, which is written only where it is needed."""
    note: str = ""
    caption: str | None = None
    """What to write instead of a name that the map's own picture has. It may be nothing."""


class Ground(Protocol):
    spots: Mapping[str, Point]
    extent: Extent
    palette: bytes
    is_artwork: bool
    words: Sequence[Box]
    """Where a map's own picture has its names."""
    lines: tuple[Line, ...]
    key: Mapping[str, str]

    def paint(self, window: Window, lit: Collection[str]) -> Image.Image:
        """Entries of the palette. If any places are `lit`, the others are dimmed."""

    def site(self, place: str) -> Site: ...

    def covers(self, place: str, point: Point) -> bool:
        """Whether writing at this point would be taken for the place's."""

    def held_by(self, seat: int) -> list[str]: ...

    def beside(self, place: str) -> Iterable[str]: ...

    def colour(self, seat: int) -> Rgb: ...

    def caption(self, seat: int) -> str:
        """What to call a seat in the legend."""


@lru_cache(maxsize=1024)
def entry(palette: bytes, colour: Rgb) -> int:
    """The nearest that a palette has to a colour."""
    colours = np.frombuffer(palette, np.uint8).reshape(-1, 3).astype(int)
    return int(np.square(colours - colour).sum(axis=1).argmin())
