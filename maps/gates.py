"""Where to cross a border, so that the writing on either side does not hide a road or an arrow."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from maps.baking import COARSE, Bake
from maps.canvas import Stamp
from maps.tones import MATERIALS

Point = tuple[int, int]
_CRAMPED = 10
_AMPLE = 34
"""Pixels of clear ground round a gate, beyond which more is no better."""
_DETOUR = 0.2
"""How much clear ground a line gives up to be a pixel shorter."""


class Gates:
    def __init__(self, bake: Bake, writing: list[Stamp]) -> None:
        self._bake, self._writing = bake, writing

    def hides(self, point: Point) -> bool:
        return bool(self._clearance(np.array([point]))[0] < _CRAMPED)

    def between(self, places: tuple[str, str], ends: tuple[Point, Point]) -> Point | None:
        """None for places that do not touch in this picture."""
        if not len(border := self._border(*places)):
            return None
        length = np.linalg.norm(border[:, None] - np.array(ends), axis=2).sum(axis=1)
        x, y = border[np.argmax(self._clearance(border) - _DETOUR * length)]
        return int(x), int(y)

    @cached_property
    def _boxes(self) -> NDArray[np.int_]:
        return np.array([stamp.box for stamp in self._writing], int).reshape(-1, 4)

    def _clearance(self, points: NDArray[np.int_]) -> NDArray[np.float64]:
        each, boxes = points[:, None], self._boxes
        outside = np.maximum(boxes[:, :2] - each, each - boxes[:, 2:]).clip(0)
        return np.asarray(np.linalg.norm(outside, axis=2).min(axis=1, initial=_AMPLE))

    def _border(self, *places: str) -> NDArray[np.int_]:
        """Points along it, but not at its ends, where a line would seem to enter a third place."""
        bake = self._bake
        ours, theirs = (bake.coarse == MATERIALS + bake.numbers[place] for place in places)
        one, other, both = (
            np.array([mask[:-1, :-1], mask[:-1, 1:], mask[1:, :-1], mask[1:, 1:]])
            for mask in (ours, theirs, ours | theirs)
        )
        between = one.any(axis=0) & other.any(axis=0) & both.all(axis=0)
        return np.argwhere(between)[:, ::-1] * COARSE + COARSE // 2
