"""Keeping labels and badges off each other."""

from collections.abc import Iterable, Iterator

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
        return self.holds(box) and not self.under(box)

    def free_among(self, edges: NDArray[np.int_]) -> Iterator[tuple[list[int], Box]]:
        """Of an array each of lefts, tops, rights and bottoms: the boxes that are free once nudged.

        Each comes with its index, in order. Trying them all at once is far quicker.
        """
        low, high = edges[:2].reshape(2, -1), edges[2:].reshape(2, -1)
        frame = np.array([[WIDTH], [self._height]])
        shift = np.maximum(-low, 0) + np.minimum(frame - high, 0)
        low, high = low + shift, high + shift
        is_free = ((low >= 0) & (high <= frame)).all(axis=0)
        if near := set(self.under(Box(*low.min(axis=1).tolist(), *high.max(axis=1).tolist()))):
            left, top, right, bottom = np.array(list(near), np.int16).T[..., None]
            (west, north), (east, south) = low.astype(np.int16), high.astype(np.int16)
            is_free &= ~((left < east) & (west < right) & (top < south) & (north < bottom)).any(0)
        indices = np.argwhere(is_free.reshape(edges.shape[1:]))
        for index, box in zip(indices, np.vstack([low, high]).T[is_free], strict=True):
            yield index.tolist(), Box(*box.tolist())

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


def _tiles(box: Box) -> list[int]:
    return [
        row * 64 + column
        for row in range(box[1] >> _TILE, (box[3] >> _TILE) + 1)
        for column in range(box[0] >> _TILE, (box[2] >> _TILE) + 1)
    ]
