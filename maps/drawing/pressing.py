"""Grey stamps whose places are known beforehand, in a form that is pasted in half the time."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from maps.drawing import ramps
from maps.drawing.canvas import PITCH, Box, Canvas, Stamp
from maps.drawing.ramps import GREY, VEILS, Bytes

_SOLID = 2 * VEILS
"""The first stroke that hides what is under it."""


class Pressing(Struct, frozen=True, dict=True):
    """Every palette has the same greys, so only a rim depends on what is under it."""

    boxes: list[Box] = []
    plates: bytes = b""
    """For each box, a mask of what shows through it, and then the entries of its solid pixels."""
    rims: bytes = b""
    """For each see-through pixel, its place on the canvas times `_SOLID`, plus its stroke."""
    rim_sizes: list[int] = []

    @cached_property
    def _plates(self) -> list[tuple[tuple[slice, slice], Bytes, Bytes]]:
        plates, found = np.frombuffer(self.plates, np.uint8), []
        for left, top, right, bottom in self.boxes:
            size = 2 * (bottom - top) * (right - left)
            both, plates = plates[:size].reshape(2, bottom - top, -1), plates[size:]
            found.append(((slice(top, bottom), slice(left, right)), both[0], both[1]))
        return found

    def paste(self, canvas: Canvas, shown: Sequence[bool]) -> None:
        for (box, mask, entries), is_shown in zip(self._plates, shown, strict=True):
            if is_shown:
                under = canvas.pixels[box]
                under[:] = under & mask | entries
        rims = np.frombuffer(self.rims, "<u4")
        if not all(shown):
            rims = rims[np.repeat(shown, self.rim_sizes)]
        at, pixels = (rims // _SOLID).astype(np.intp), canvas.flat
        keys = (rims & (_SOLID - 1)) << 8 | pixels.take(at, mode="wrap")
        pixels[at] = canvas.palette.brushes[GREY].take(keys, mode="wrap")


def press(stamps: Sequence[Stamp]) -> Pressing:
    """They must lie wholly on the canvas, and off each other."""
    brush = ramps.Palette({GREY: ramps.GREYS}).brushes[GREY]
    plates: list[Bytes] = []
    rims: list[NDArray[np.uint32]] = []
    for sprite, left, top, _ in stamps:
        strokes = sprite >> 8
        mask = (strokes < _SOLID) * np.uint8(255)
        plates += mask, brush[sprite] & ~mask
        rows, columns = np.nonzero((strokes > 0) & (strokes < _SOLID))
        at = (rows + top) * PITCH + columns + left
        rims.append((at * _SOLID + strokes[rows, columns]).astype("<u4"))
    return Pressing(
        [stamp.box for stamp in stamps],
        b"".join(plate.tobytes() for plate in plates),
        b"".join(rim.tobytes() for rim in rims),
        [len(rim) for rim in rims],
    )
