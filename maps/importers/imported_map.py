"""An imported map, as it is kept in a library and corrected."""

from collections.abc import Iterable
from typing import Annotated, Literal

import numpy as np
import shapely
from msgspec import Meta, Struct
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from shapely.geometry.base import BaseGeometry

from maps.atlas import Artwork, polygons
from rulesets.kernel.text import clean

LONGEST_NAME = 60
NOWHERE = shapely.MultiPolygon()
PROBABLY_WRONG = "This is probably wrong"
_MARGIN = 0.025
_FLATTEST = 8
Pair = tuple[str, str]
Code = Annotated[str, Meta(pattern="^#[0-9a-f]{6}$")]
Style = Literal["artwork", "lettered", "flat"]
"""Games are drawn on the picture with names, on a picture that has its own, or without it."""


class Region(Struct):
    name: str = ""
    shape: BaseGeometry = NOWHERE
    kind: Literal["land", "sea"] = "land"
    group: str = ""
    traits: dict[str, str] = {}
    id: str = ""
    made_up: bool = False
    """Its name is one that Margrave invented."""

    @property
    def plain_name(self) -> str:
        return f"{'Region' if self.kind == 'land' else 'Sea'} {self.id}"

    def __str__(self) -> str:
        return self.name if self.name == self.plain_name else f"{self.name} ({self.id})"


class Colour(Struct, frozen=True, forbid_unknown_fields=True):
    """One of the main colours of a picture that was read without dots."""

    code: Code
    percent: Annotated[int, Meta(ge=0, le=100)]
    is_water: bool


class Source(Struct, frozen=True, forbid_unknown_fields=True):
    """A picture that was read without dots, and how, so that it can be read another way."""

    name: str
    picture: bytes
    colours: Annotated[list[Colour], Meta(max_length=12)]
    water: list[Code] | None = None
    expect: Annotated[int, Meta(ge=0)] = 0
    link_islands: bool = True


class ImportedMap(Struct):
    """Shapes are valid, in whole units, x east and y south, from (0, 0) to `size`."""

    name: str
    size: tuple[int, int]
    regions: dict[str, Region]
    borders: set[Pair]
    crossings: set[Pair] = set()
    """Links across water that the file did not have."""
    wraps: bool = False
    wilds: BaseGeometry = NOWHERE
    """Land that is drawn but is no part of the game."""
    notes: list[str] = []
    """What was mended or guessed when the file was read."""
    spares: dict[str, Region] = {}
    """Areas that have a number but no part in the game: land out of play, and open water."""
    artwork: Artwork | None = None
    style: Style = "flat"
    source: Source | None = None
    """Kept until the first correction, which reading it again would lose."""

    @property
    def areas(self) -> dict[str, Region]:
        return self.regions | self.spares

    @property
    def links(self) -> set[Pair]:
        return self.borders | self.crossings

    @property
    def lands(self) -> list[str]:
        return [region.id for region in self.regions.values() if region.kind == "land"]

    @property
    def seas(self) -> list[str]:
        return [region.id for region in self.regions.values() if region.kind == "sea"]

    def neighbours(self, links: Iterable[Pair] | None = None) -> dict[str, set[str]]:
        """For every area, those that these links, or all, join it to."""
        near: dict[str, set[str]] = {place: set() for place in self.areas}
        for one, other in self.links if links is None else links:
            near[one].add(other)
            near[other].add(one)
        return near

    def pieces(self, links: Iterable[Pair] | None = None) -> list[list[str]]:
        """The land that hangs together by these links, or by all, with the most first."""
        numbers = {place: number for number, place in enumerate(self.regions)}
        pairs = [(numbers[a], numbers[b]) for a, b in (self.links if links is None else links)]
        piece_of = components(len(numbers), np.array(pairs, int).reshape(-1, 2))
        pieces: dict[int, list[str]] = {}
        for land in self.lands:
            pieces.setdefault(piece_of[numbers[land]], []).append(land)
        return sorted(pieces.values(), key=len, reverse=True)


def pair(one: str, other: str) -> Pair:
    return (one, other) if (len(one), one) < (len(other), other) else (other, one)


def frame_margin(span: np.ndarray, all_land: bool) -> np.ndarray:
    """The water to leave round shapes of this width and height. Seas may reach the edge."""
    margin: np.ndarray = np.maximum(
        span.max() * _MARGIN * all_land, (span.max() / _FLATTEST - span) / 2
    )
    return margin


def is_frame(size: tuple[int, int]) -> bool:
    """Whether a picture can be made of an imported map of this size."""
    return min(size) >= 16 and max(size) <= 10 * min(size)


def components(count: int, pairs: np.ndarray) -> np.ndarray:
    """For each of `count` things, the number of the set that rows of `pairs` join it to."""
    graph = coo_array((np.ones(len(pairs), bool), tuple(pairs.T)), shape=(count, count))
    found: np.ndarray = connected_components(graph, directed=False)[1]
    return found


def solid(shape: BaseGeometry) -> shapely.MultiPolygon:
    """Only the areas of a shape, with rings that cross themselves mended."""
    if not shape.is_valid:
        shape = shapely.make_valid(shape, method="structure", keep_collapsed=False)
    return shapely.MultiPolygon([piece for piece in polygons(shape) if piece.area])


def tidy_name(name: str) -> str:
    """Commas part the names in an order, and a middle dot begins a suggestion's detail."""
    return clean(name.replace(",", " ").replace(" · ", " "))[:LONGEST_NAME].strip()
