"""Which part of a map is shown. Lengths are in the ground's own units."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from maps.drawing.canvas import WIDTH, Box

Point = tuple[int, int]
ASPECT = 0.8
"""A picture is at most this tall for its width, which leaves a phone room for the buttons."""
_ZOOM, _PAN = 1.7, 0.45
_MARGIN = 0.16
"""The room round what is framed, as a part of the closest view's width."""


class Camera(NamedTuple):
    """The middle of the picture, and how much it shows across."""

    x: int
    y: int
    span: int

    def __str__(self) -> str:
        return ".".join(map(str, self))

    @classmethod
    def read(cls, text: str) -> "Camera | None":
        return cls(*map(int, text.split("."))) if text else None

    def zoomed(self, steps: int) -> "Camera":
        return self._replace(span=round(self.span / _ZOOM**steps))

    def panned(self, east: int, south: int) -> "Camera":
        step = self.span * _PAN
        return self._replace(x=round(self.x + east * step), y=round(self.y + south * step * ASPECT))


class Extent(NamedTuple):
    """How far a camera can go."""

    box: Box
    closest: int
    period: int = 0
    """Once round the world, if it wraps."""

    @property
    def whole(self) -> Camera:
        left, top, right, bottom = self.box
        span = max(right - left, round((bottom - top) / ASPECT), self.closest)
        return Camera(*self.box.centre, span)

    def held(self, camera: Camera) -> Camera:
        """The nearest camera that stays over the map."""
        left, top, right, bottom = self.box
        span = min(max(camera.span, self.closest), self.whole.span)
        x = camera.x % self.period if self.period else _within(camera.x, span, left, right)
        return Camera(x, _within(camera.y, round(span * ASPECT), top, bottom), span)

    def framing(self, points: Sequence[Point]) -> Camera:
        if not points:
            return self.whole
        xs, ys = (sorted(axis) for axis in zip(*points, strict=True))
        west, east = xs[0], xs[-1]
        if self.period:  # Leave out the widest empty stretch, wherever the map's own edge is.
            gaps = pairwise([xs[-1] - self.period, *xs])
            before, west = max(gaps, key=lambda gap: gap[1] - gap[0])
            east = before + self.period
        margin = 2 * _MARGIN * self.closest
        span = max(east - west + margin, (ys[-1] - ys[0] + margin) / ASPECT) * 1.06
        if span >= self.whole.span:
            return self.whole
        return self.held(Camera((west + east) // 2, (ys[0] + ys[-1]) // 2, round(span)))


class Window(NamedTuple):
    """A camera's picture, `WIDTH` pixels wide."""

    left: int
    top: int
    across: int
    down: int
    period: int

    @classmethod
    def of(cls, camera: Camera, extent: Extent) -> "Window":
        down = min(round(camera.span * ASPECT), extent.box.bottom - extent.box.top)
        left, top = camera.x - camera.span // 2, camera.y - down // 2
        return cls(left, top, camera.span, down, extent.period)

    @property
    def scale(self) -> float:
        return WIDTH / self.across

    @property
    def height(self) -> int:
        return max(1, round(self.down * self.scale))

    def pixel(self, point: Point) -> Point:
        x = point[0] - self.left
        if self.period:
            x -= round((x - self.across / 2) / self.period) * self.period
        return round(x * self.scale), round((point[1] - self.top) * self.scale)

    def point(self, x: int, y: int) -> Point:
        east = self.left + int(x / self.scale)
        return east % self.period if self.period else east, self.top + int(y / self.scale)

    def shows(self, pixel: Point) -> bool:
        return 0 <= pixel[0] < WIDTH and 0 <= pixel[1] < self.height


def _within(middle: int, length: int, low: int, high: int) -> int:
    if length >= high - low:
        return (low + high) // 2
    return min(max(middle, low + length // 2), high - (length + 1) // 2)
