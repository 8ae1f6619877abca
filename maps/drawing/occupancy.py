"""Keeping labels and badges off each other."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from maps.drawing.canvas import WIDTH, Box

_TILE = 7
"""Boxes are filed under squares of 2 ** 7 pixels."""


class Floor:
    """The boxes taken so far on a picture."""

    def __init__(self, height: int, boxes: Iterable[Box] = ()) -> None:
        self._height = height
        self._tiles: dict[int, tuple[Box, ...]] = {}
        for box in boxes:
            self.take(box)

    def copy(self) -> "Floor":
        twin = Floor(self._height)
        twin._tiles = self._tiles.copy()
        return twin

    def holds(self, box: Box) -> bool:
        return box[0] >= 0 and box[1] >= 0 and box[2] <= WIDTH and box[3] <= self._height

    def is_free(self, box: Box) -> bool:
        left, top, right, bottom = box
        for tile in _tiles(box):
            for west, north, east, south in self._tiles.get(tile, ()):
                if west < right and left < east and north < bottom and top < south:
                    return False
        return self.holds(box)

    def free_among(self, edges: NDArray[np.int16]) -> Iterator[tuple[int, Box]]:
        """Of an array each of lefts, tops, rights and bottoms: the boxes that are free once nudged.

        Each comes with its flat index, in order. Trying them all at once is far quicker.
        """
        boxes, is_free = edges.reshape(4, -1).copy(), np.ones(edges[0].size, bool)
        if not self.holds(_bounds(boxes)):
            frame = np.array([[WIDTH], [self._height]], np.int16)
            boxes += np.tile(np.maximum(-boxes[:2], 0) + np.minimum(frame - boxes[2:], 0), (2, 1))
            is_free &= ((boxes[:2] >= 0) & (boxes[2:] <= frame)).all(axis=0)
        if near := set(self.under(_bounds(boxes))):
            others = np.fromiter(chain.from_iterable(near), np.int16).reshape(-1, 4)
            (left, top, right, bottom), (west, north, east, south) = others.T[..., None], boxes
            is_free &= ~((left < east) & (west < right) & (top < south) & (north < bottom)).any(0)
        for index in is_free.nonzero()[0].tolist():
            yield index, Box(*boxes[:, index].tolist())

    def under(self, box: Box) -> list[Box]:
        left, top, right, bottom = box
        return [
            other
            for tile in _tiles(box)
            for other in self._tiles.get(tile, ())
            if other[0] < right and left < other[2] and other[1] < bottom and top < other[3]
        ]

    def take(self, box: Box) -> None:
        for tile in _tiles(box):
            self._tiles[tile] = (*self._tiles.get(tile, ()), box)

    def release(self, box: Box) -> None:
        for tile in _tiles(box):
            self._tiles[tile] = tuple(other for other in self._tiles[tile] if other != box)

    def nudged(self, box: Box) -> Box:
        """The box moved as little as brings it onto the picture."""
        if self.holds(box):
            return box
        dx = max(-box.left, 0) + min(WIDTH - box.right, 0)
        dy = max(-box.top, 0) + min(self._height - box.bottom, 0)
        return Box(box.left + dx, box.top + dy, box.right + dx, box.bottom + dy)


def _bounds(boxes: NDArray[np.int16]) -> Box:
    return Box(*boxes[:2].min(axis=1).tolist(), *boxes[2:].max(axis=1).tolist())


def _tiles(box: Box) -> tuple[int, ...]:
    left, top, right, bottom = box
    return _span(left >> _TILE, top >> _TILE, right >> _TILE, bottom >> _TILE)


@lru_cache(maxsize=4096)
def _span(left: int, top: int, right: int, bottom: int) -> tuple[int, ...]:
    return tuple(y * 64 + x for y in range(top, bottom + 1) for x in range(left, right + 1))
