"""A board with its shapes. It is stored as JSON with each game, so its format is frozen."""

from typing import Literal

import numpy as np
import shapely
from msgspec import UNSET, Struct, UnsetType
from shapely.geometry.base import BaseGeometry

from rulesets.kernel.board import Board

Ring = list[int]
"""The first corner's x and y, then the step to each next corner. It closes by itself."""
Shape = list[list[Ring]]
"""The pieces of a place, each an outline followed by its holes."""


class Globe(Struct, frozen=True, forbid_unknown_fields=True):
    """The sphere that a planet's regions lie on."""

    centre: tuple[int, int]
    radius: int
    climate: int = 0
    """Picks the colour of its seas and air."""


class Group(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Where the name of a planet, a continent or an open sea is written."""

    at: tuple[int, int]
    globe: Globe | None = None


class Artwork(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The picture that a map was imported from."""

    picture: bytes
    """A WebP."""
    box: tuple[int, int, int, int]
    """Its west, north, east and south edges, in the units of the shapes."""
    captions: dict[str, str] = {}
    """What to write on a place instead of its name, which the picture has. It may be nothing."""


class Atlas(Struct, frozen=True, forbid_unknown_fields=True):
    """Shapes are in whole units of any size, x east and y south, from (0, 0) to `size`.

    Land is drawn over sea, so a sea zone's shape may run under its coasts. Whatever no shape
    covers is open water, or space.
    """

    board: Board
    size: tuple[int, int] = (0, 0)
    shapes: dict[str, Shape] = {}
    groups: dict[str, Group] = {}
    theme: Literal["sea", "space"] = "sea"
    wraps: bool = False
    """The east edge meets the west."""
    imported_as: str = ""
    """The name of a map that a game master brought. It never grows for a late joiner."""
    crossings: list[tuple[tuple[int, int], tuple[int, int]]] = []
    """Shore to shore, where neighbours do not touch. An end may be off a map that wraps."""
    wilds: Shape = []
    """Land that is drawn but is no part of the game."""
    artwork: Artwork | UnsetType = UNSET
    format: Literal[1, 2] = 1
    """2 if it has artwork."""

    @property
    def captions(self) -> dict[str, str]:
        return self.artwork.captions if self.artwork else {}


def polygons(geometry: BaseGeometry) -> list[shapely.Polygon]:
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]


def pack(geometry: BaseGeometry) -> Shape:
    """The polygons of a geometry, rounded to whole units."""
    return [[_pack_ring(ring) for ring in shapely.get_rings(piece)] for piece in polygons(geometry)]


def unpack(shape: Shape) -> shapely.MultiPolygon:
    pieces = [[np.reshape(ring, (-1, 2)).cumsum(axis=0) for ring in piece] for piece in shape]
    return shapely.MultiPolygon([shapely.Polygon(rings[0], rings[1:]) for rings in pieces])


def _pack_ring(ring: BaseGeometry) -> Ring:
    corners = np.rint(shapely.get_coordinates(ring)[:-1]).astype(int)
    steps: Ring = np.diff(corners, axis=0, prepend=0).ravel().tolist()
    return steps
