"""Keeping labels and badges off each other."""

from collections.abc import Iterable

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
