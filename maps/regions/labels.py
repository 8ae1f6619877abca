"""Choosing where each name is written, once for a board, so that names keep still."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from maps.atlas import Atlas
from maps.drawing import backdrop, lettering
from maps.drawing.canvas import Box
from maps.drawing.lettering import NARROWEST, SMALLEST, Face
from maps.drawing.occupancy import Floor
from maps.drawing.ramps import MATERIALS
from maps.drawing.sprites import HALO, plate_height
from maps.regions.rasters import Cells
from maps.regions.window import Window
from rulesets.kernel.board import Place

_STEP = 4
_SQUASH = 0.55
"""Names are wide, so room to the sides counts for less than room above and below."""
_STRICT = 0.9
"""A wording that asks for less than this share may count water towards it."""
_ROOM_FOR_NAMES, _ROOM_FOR_CODES = 20, 11
_NUDGES = ((0, -0.5), (0, 0), (-0.5, -0.3), (0.5, -0.3), (0, -1), (0, 0.6), (-1, 0), (1, 0))


class Label(NamedTuple):
    text: str
    face: Face
    box: Box


class Spot(NamedTuple):
    """The roomiest point of a place. It has no room when it is out of the picture."""

    x: int
    y: int
    room: int


def poles(cells: Cells) -> dict[int, Spot]:
    """For each place's number, the point furthest from its borders."""
    coarse = cells[_STEP // 2 :: _STEP, _STEP // 2 :: _STEP]
    walled = np.pad(coarse, 1)
    sides = (walled[:-2, 1:-1], walled[2:, 1:-1], walled[1:-1, :-2], walled[1:-1, 2:])
    inner = np.logical_and.reduce([coarse == side for side in sides])
    depth = ndimage.distance_transform_edt(inner, sampling=(1, _SQUASH))
    # Along a ridge of equal depth, the middle wins.
    depth, rank = depth.ravel(), (depth + ndimage.uniform_filter(depth, 11) * inner).ravel()
    covered = np.flatnonzero(coarse >= MATERIALS)
    deepest = covered[np.argsort(-rank[covered], kind="stable")]
    found, first = np.unique(coarse.ravel()[deepest], return_index=True)
    return {
        int(cell) - MATERIALS: Spot(
            int(at % coarse.shape[1]) * _STEP + _STEP // 2,
            int(at // coarse.shape[1]) * _STEP + _STEP // 2,
            int((depth[at] + 1) * _STEP),
        )
        for cell, at in zip(found, deepest[first], strict=True)
    }


def words_on(picture: Image.Image, cells: Cells) -> list[Box]:
    boxes = (box for _, box in backdrop.words(picture, cells))
    return [Box(across.start, down.start, across.stop, down.stop) for down, across in boxes]


def clear_of_words(spots: list[Spot], cells: Cells, words: list[Box]) -> list[Spot]:
    """Moved off the names that a map's own picture has, wherever there is room beside them."""
    free = cells.copy()
    for left, top, right, bottom in words:
        free[top:bottom, left:right] = 0
    moved = poles(free)
    return [
        moved[n]._replace(room=spot.room) if n in moved and moved[n].room > spot.room / 3 else spot
        for n, spot in enumerate(spots)
    ]


class Scribe:
    """Places one label after another, never on an earlier one."""

    def __init__(self, cells: Cells, is_land: NDArray[np.bool_], size: int, room: float) -> None:
        self._cells, self._is_land, self._size = cells, is_land, size
        self._room = room
        """That of a usual place. On a crowded map, labels that spill over would be a jumble."""
        self._floor = Floor(len(cells))

    def groups(self, atlas: Atlas, window: Window) -> dict[str, Label]:
        labels = {}
        for name, group in atlas.groups.items():
            text, face = lettering.drawable(name), Face(max(34, self._size), italic=True)
            if group.globe:
                size = int(np.clip(group.globe.radius * window.scale / 6, 36, 72))
                text, face = text.upper(), Face(size)
            x, y = window.point(group.at)
            box = self._floor.nudged(_box(text, face, x, y))
            if text and self._floor.holds(Box(x, y, x, y)) and self._floor.is_free(box):
                self._floor.take(box)
                labels[name] = Label(text, face, box)
        return labels

    def places(
        self, places: list[Place], spots: list[Spot], captions: dict[str, str]
    ) -> dict[int, Label]:
        """By each place's number. Cramped places choose first, and seas last."""
        labels = {}
        for number in sorted(range(len(places)), key=lambda n: (places[n].kind, spots[n].room)):
            place = places[number]
            if place.id in captions:
                place = replace(place, id=captions[place.id], name="")
            if label := self._label(place, MATERIALS + number, spots[number]):
                labels[number] = label
                self._floor.take(label.box)
        return labels

    def _label(self, place: Place, cell: int, spot: Spot) -> Label | None:
        # A small place may write over the water beside it, but one with no coast has no hope.
        if not spot.room or (spot.room < SMALLEST // 2 and self._fit(cell, _near(spot))[1] < 0.6):
            return None
        for text, face, share in self._wordings(place):
            width, height = size_of(text, face)
            lift = plate_height(face.size) * 0.7
            for dx, dy in _NUDGES:
                x, y = spot.x + round(dx * lift), spot.y + round(dy * min(lift, spot.room * 0.7))
                box = self._floor.nudged(Box.around(x, y, width, height))
                own, harmless = self._fit(cell, box)
                fits = own >= share if share > _STRICT else own > 0 and harmless >= share
                if fits and self._floor.is_free(box):
                    return Label(text, face, box)
        return None

    def _wordings(self, place: Place) -> Iterator[tuple[str, Face, float]]:
        """From best to worst, each with the share of it that must lie in the place."""
        italic = place.kind == "sea"
        size = max(SMALLEST, self._size - 4 * italic)
        smaller = max(SMALLEST, round(size * 0.86))
        if name := lettering.drawable(place.name):
            for face, share in (
                (Face(size, 100, italic), 0.98),
                (Face(size, 85, italic), 0.96),
                (Face(smaller, 75, italic), 0.93),
                (Face(smaller, 75, italic), 0.88),
                (Face(SMALLEST, NARROWEST, italic), 0.76),
            ):
                if share > _STRICT or self._room >= _ROOM_FOR_NAMES:
                    yield from ((text, face, share) for text in lettering.foldings(name))
            if italic and name.endswith(" Sea") and self._room >= _ROOM_FOR_CODES:
                yield name.removesuffix(" Sea"), Face(SMALLEST, NARROWEST, italic), 0.62
        if code := lettering.drawable(place.id):
            yield code, Face(SMALLEST, 75, italic), 0.91
            if self._room >= _ROOM_FOR_CODES:
                yield code, Face(SMALLEST, NARROWEST, italic), 0.62

    def _fit(self, cell: int, box: Box) -> tuple[float, float]:
        """The share of a box in the place, and the share in it or on water beside land."""
        under = self._cells[
            max(box.top, 0) + HALO : box.bottom : 5, max(box.left, 0) : box.right : 4
        ]
        own, total = np.count_nonzero(under == cell), max(under.size, 1)
        water = total - np.count_nonzero(self._is_land[under]) if self._is_land[cell] else 0
        return float(own / total), float((own + water) / total)


def _near(spot: Spot) -> Box:
    return Box.around(spot.x, spot.y, 2 * SMALLEST, 2 * SMALLEST)


def size_of(text: str, face: Face) -> tuple[int, int]:
    return lettering.measure(text, face) + 2 * HALO, lettering.height(text, face) + 2 * HALO


def _box(text: str, face: Face, x: int, y: int) -> Box:
    return Box.around(x, y, *size_of(text, face))
