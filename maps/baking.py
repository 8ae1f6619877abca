"""All the work on a board's picture that does not depend on who holds what."""

import zlib
from functools import cached_property

import msgspec
import numpy as np
import shapely
from numpy.typing import NDArray

from maps import labels, lettering, rasters, scenery
from maps.atlas import Atlas, unpack
from maps.canvas import WIDTH
from maps.labels import Label, Spot
from maps.rasters import Piece
from maps.tones import MATERIALS, TONES
from maps.window import Window, whole

_HEADER = b"margrave bake 3\n"
"""Raise the number with any change to what a bake holds or how it looks."""
_STRIPES = 36
STRIPE = TONES * len(rasters.DEPTHS)
"""The mark of a pixel that hatching would cover."""


class Bake(msgspec.Struct, frozen=True, dict=True):
    """Places are known here by number: their order on the board."""

    atlas: Atlas
    window: Window = Window(0, 0, 1, 0)
    weight: float = 1
    """How heavy borders are, in pixels for each of `rasters.DEPTHS`."""
    text_size: int = lettering.SMALLEST
    spots: list[Spot] = []
    labels: dict[int, Label] = {}
    groups: dict[str, Label] = {}
    extra_font: str = ""
    pair_bytes: bytes = b""
    side_bytes: bytes = b""
    mark_bytes: bytes = b""

    @cached_property
    def pairs(self) -> NDArray[np.intp]:
        """Two rows: a cell, and the cell across a border from it (or itself, far from any)."""
        return np.frombuffer(self.pair_bytes, "<u2").reshape(2, -1).astype(np.intp)

    @cached_property
    def sides(self) -> NDArray[np.unsignedinteger]:
        """For each pixel, which of the `pairs` it is."""
        return np.frombuffer(self.side_bytes, _side_type(self.pairs.shape[1])).reshape(-1, WIDTH)

    @cached_property
    def marks(self) -> NDArray[np.uint16]:
        """For each pixel, its tone + `TONES` times its depth from a border + `STRIPE`."""
        return np.frombuffer(self.mark_bytes, "<u2").reshape(-1, WIDTH)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {place: number for number, place in enumerate(self.atlas.board.places)}

    @cached_property
    def roomiest(self) -> list[int]:
        """The places in the picture, those with most room first."""
        shown = [number for number, spot in enumerate(self.spots) if spot.room]
        return sorted(shown, key=lambda number: -self.spots[number].room)

    @cached_property
    def is_land(self) -> NDArray[np.bool_]:
        """For each cell."""
        return _land_cells(self.atlas)

    @property
    def nbytes(self) -> int:
        """Roughly the memory that it holds."""
        corners = sum(len(r) for shape in self.atlas.shapes.values() for p in shape for r in p)
        return len(self.side_bytes) + len(self.mark_bytes) + 16 * corners + 900 * len(self.spots)

    def place_at(self, x: int, y: int) -> int:
        """The number of the place at a pixel, or less than 0."""
        return int(self.pairs.item(0, self.sides.item(y, x))) - MATERIALS

    def dump(self) -> bytes:
        return _HEADER + zlib.compress(msgspec.msgpack.encode(self), 2)


def load_bake(data: bytes) -> Bake | None:
    """None if it is damaged, or was made by another version or with another font."""
    if not data.startswith(_HEADER):
        return None
    try:
        loaded = msgspec.msgpack.decode(zlib.decompress(data[len(_HEADER) :]), type=Bake)
    except (zlib.error, msgspec.DecodeError):
        return None
    return loaded if loaded.extra_font == lettering.extra_font() else None


def bake(atlas: Atlas, window: Window | None = None) -> Bake:
    if not atlas.shapes:
        return Bake(atlas, extra_font=lettering.extra_font())
    window = window or whole(atlas)
    places = list(atlas.board.places.values())
    shapes = np.array([unpack(atlas.shapes.get(place.id, [])) for place in places], dtype=object)
    is_land = _land_cells(atlas)
    pieces = _pieces(shapes, window, is_land)
    cells = rasters.fill(pieces, window.height)

    found = labels.poles(cells)
    shown = np.zeros(len(is_land))
    np.add.at(shown, [p.cell for p in pieces], [p.polygon.area for p in pieces])
    glimpsed = shown[MATERIALS:] < shapely.area(shapes) * window.scale**2 * 0.4
    found = {n: spot for n, spot in found.items() if spot.room >= 48 or not glimpsed[n]}
    spots = [found.get(n) or _hidden(shape, window) for n, shape in enumerate(shapes)]
    rooms = [spot.room for n, spot in found.items() if is_land[MATERIALS + n]]
    room = float(np.median(rooms or [50]))
    weight = round(float(np.clip(room / 44, 0.4, 1.5)), 1)
    size = int(np.clip(room * 0.7, lettering.SMALLEST, 60))
    scribe = labels.Scribe(cells, is_land, size, room)
    groups = scribe.groups(atlas, window)

    depth, across = rasters.edges(pieces, cells, weight)
    backdrop, tones = scenery.paint(atlas, window, is_land[cells])
    pairs, sides = _pair_up(np.where(cells > 0, cells, backdrop), across, depth < rasters.FAR)
    marks = depth * np.uint16(TONES) + tones + _stripes(cells)
    return Bake(
        atlas,
        window,
        weight,
        size,
        spots,
        scribe.places(places, spots),
        groups,
        lettering.extra_font(),
        pairs.astype("<u2").tobytes(),
        sides.tobytes(),
        marks.astype("<u2").tobytes(),
    )


def _land_cells(atlas: Atlas) -> NDArray[np.bool_]:
    return np.array([False] * MATERIALS + [p.kind == "land" for p in atlas.board.places.values()])


def _pieces(shapes: NDArray[np.object_], window: Window, is_land: NDArray[np.bool_]) -> list[Piece]:
    """The polygons that show, in pixels."""
    pieces = []
    for laps in (-1, 0, 1) if window.period else (0,):
        parts, numbers = shapely.get_parts(window.project(shapes, laps), return_index=True)
        frame = shapely.box(-8, -8, WIDTH + 8, window.height + 8)
        cut = shapely.intersects(frame, shapely.envelope(parts))
        parts, numbers = parts[cut], numbers[cut]
        cut = ~shapely.contains(frame, shapely.envelope(parts))
        parts[cut] = shapely.intersection(shapely.make_valid(parts[cut], method="structure"), frame)
        parts, origins = shapely.get_parts(parts, return_index=True)
        for part, cell in zip(parts, (numbers[origins] + MATERIALS).tolist(), strict=True):
            if isinstance(part, shapely.Polygon) and not part.is_empty:
                pieces.append(Piece(cell, part, bool(is_land[cell])))
    return pieces


def _hidden(shape: shapely.MultiPolygon, window: Window) -> Spot:
    """Where lines aim for a place that is out of the picture, or a mere speck in it."""
    if shape.is_empty:
        return Spot(-WIDTH, -WIDTH, 0)
    middle = max(shape.geoms, key=lambda piece: piece.area).centroid
    x, y = window.point((middle.x, middle.y))
    return Spot(x, y, int(0 <= x < WIDTH and 0 <= y < window.height))


def _pair_up(
    cells: rasters.Cells, across: rasters.Cells, near: NDArray[np.bool_]
) -> tuple[NDArray[np.uint32], NDArray[np.unsignedinteger]]:
    """The distinct pairs of cells, and each pixel's index into them."""
    keys = (cells.astype(np.uint32) << 16 | np.where(near, across, cells)).ravel()
    starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
    distinct, runs = np.unique(keys[starts], return_inverse=True)
    sides = runs.astype(_side_type(len(distinct))).repeat(np.diff(starts, append=len(keys)))
    return np.array([distinct >> 16, distinct & 0xFFFF]), sides


def _side_type(pairs: int) -> str:
    return "<u2" if pairs <= 2**16 else "<u4"


def _stripes(cells: rasters.Cells) -> NDArray[np.uint16]:
    line = np.arange(WIDTH + len(cells)) % _STRIPES < _STRIPES * 0.42
    diagonal = np.lib.stride_tricks.sliding_window_view(line, WIDTH)[: len(cells)]
    stripes: NDArray[np.uint16] = (diagonal & (cells > 0)) * np.uint16(STRIPE)
    return stripes
