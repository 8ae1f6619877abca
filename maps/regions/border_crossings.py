"""Where to cross a border, so that the writing on either side does not hide a road or an arrow."""

import numpy as np
from numpy.typing import NDArray

from maps.drawing.canvas import Box
from maps.drawing.ramps import MATERIALS
from maps.regions.baking import COARSE, Bake
from maps.regions.layout import Layout

Point = tuple[int, int]
_CRAMPED = 10
_AMPLE = 34
"""Pixels of clear ground round a gate, beyond which more is no better."""
_DETOUR = 0.2
"""How much clear ground a line gives up to be a pixel shorter."""


class Gates:
    def __init__(self, bake: Bake, layout: Layout) -> None:
        self._bake, self._layout = bake, layout

    def hides(self, point: Point) -> bool:
        return bool(self._layout.written_in(Box.around(*point, 2 * _CRAMPED, 2 * _CRAMPED)))

    def between(self, places: tuple[str, str], ends: tuple[Point, Point]) -> Point | None:
        """None for places that do not touch in this picture."""
        if not len(border := self._border(*places)):
            return None
        length = np.hypot(*(border[:, None] - np.array(ends)).T).sum(axis=0)
        x, y = border[np.argmax(self._clearance(border) - _DETOUR * length)]
        return int(x), int(y)

    def _clearance(self, points: NDArray[np.int_]) -> NDArray[np.float64]:
        low, high = points.min(axis=0) - _AMPLE, points.max(axis=0) + _AMPLE
        near = set(self._layout.written_in(Box(*low.tolist(), *high.tolist())))
        each, boxes = points[:, None], np.array([*near], int).reshape(-1, 4)
        outside = np.maximum(np.maximum(boxes[:, :2] - each, each - boxes[:, 2:]), 0)
        return np.asarray(np.hypot(*outside.T).min(axis=0, initial=_AMPLE))

    def _border(self, *places: str) -> NDArray[np.int_]:
        """Points along it, but not at its ends, where a line would seem to enter a third place."""
        bake = self._bake
        one, other = (MATERIALS + bake.numbers[place] for place in places)
        codes = np.full(len(bake.is_land), 4, np.uint8)
        codes[one], codes[other] = 1, 2
        sides = codes.take(bake.coarse)
        # Squares of four cells that hold the first place (1), the second (2) and nothing else (4).
        between = sides[:-1, :-1] | sides[:-1, 1:] | sides[1:, :-1] | sides[1:, 1:] == 3
        rows, columns = np.divmod(np.flatnonzero(between), between.shape[1])
        return np.asarray(np.column_stack([columns, rows]) * COARSE + COARSE // 2)
