"""Each empire's size over time. Lines are told apart by markers and names, not by colour alone."""

from collections.abc import Mapping
from io import BytesIO
from math import ceil, floor, log10
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw
from scipy.optimize import isotonic_regression

from maps.drawing import badges, describing, lettering
from maps.drawing.canvas import Box, Picture
from maps.drawing.palette import Rgb, colour
from maps.drawing.ramps import LUMA
from rulesets.kernel.text import Roster, count

Sizes = Mapping[int, Mapping[int, int]]
"""For each seat, best first, its size on each day that it was in the game."""
Point = tuple[float, float]

NAMED = 10
"""The empires that get a name and a marker. The rest are thin grey lines."""
_FINE = 2
"""Drawn this many times too large, for smooth lines."""
_SIZE = (2200, 1500)
_TOP, _RIGHT, _BOTTOM = 190, 1500, 1370
_TEXT = 48
_ROW = 84
_MARKER = 24
_MARKERS_ON_A_LINE = 4
_INK, _GRID, _CROWD = (10, 12, 24), (44, 48, 66), (74, 80, 100)
_SOFT, _WHITE = (184, 189, 202), (255, 254, 250)
_SHAPES = ((24, 0, 0.9), (3, 0, 1.2), (4, 0, 1.15), (4, 45, 1.1), (3, 180, 1.2))
"""Sides, turn and reach. The second five markers are these again, hollow."""


class Axis(NamedTuple):
    ticks: range
    start: float
    end: float

    def at(self, value: float) -> float:
        low, high = self.ticks.start, self.ticks.stop - 1
        return self.start + (value - low) / (high - low) * (self.end - self.start)


class Chart:
    def __init__(self, title: str, sizes: Sizes, roster: Roster) -> None:
        self._sizes, self._roster = sizes, roster
        self.image = Image.new("RGB", _SIZE, _INK)
        self.written: list[tuple[str, Box]] = []
        self._pen = ImageDraw.Draw(self.image)
        values = [size for line in sizes.values() for size in line.values()]
        last_day = max(1, *(day for line in sizes.values() for day in line))
        low, high = min(0, *values), max(1, *values)
        step = _round_step((high - low) / 6)
        levels = range(floor(low / step) * step, ceil(high / step) * step + 1, step)
        left = 90 + max(lettering.measure(f"{n:,}", lettering.Face(_TEXT)) for n in levels)
        self._y = Axis(levels, _BOTTOM, _TOP)
        self._x = Axis(range(0, last_day + 1, _round_step(last_day / 8)), left, _RIGHT)
        self.named = _most_notable(sizes)
        self._frame(title)
        self._lines()
        self._names()

    def _frame(self, title: str) -> None:
        heading = self._write("Each empire's size", 50, 80, _WHITE, size=68)
        room = _SIZE[0] - heading.right - 110
        self._write(lettering.drawable(title), heading.right + 60, 86, _SOFT, room=room)
        for level in self._y.ticks:
            y = self._y.at(level)
            self._pen.line((self._x.start, y, _RIGHT, y), _GRID if level else _CROWD, 4)
            self._write(f"{level:,}", self._x.start - 36, y, _SOFT, align=1)
        for day in self._x.ticks:
            x = self._x.at(day)
            self._pen.line((x, _BOTTOM, x, _BOTTOM + 18), _CROWD, 4)
            self._write(str(day or "Start"), x, _BOTTOM + 66, _SOFT, align=0.5)

    def _lines(self) -> None:
        for seat in self._sizes.keys() - self.named:
            self._pen.line(self._points(seat), _CROWD, 3)
        for seat in reversed(self.named):
            self._pen.line(self._points(seat), _INK, 15, joint="curve")
            self._pen.line(self._points(seat), self._colour(seat), 9, joint="curve")
        for rank, seat in reversed(list(enumerate(self.named))):
            xs, ys = np.transpose(self._points(seat))
            # Staggered, so that lines which run together still show every marker.
            shares = np.arange(_MARKERS_ON_A_LINE) + (rank + 0.5) / len(self.named)
            for x in xs[0] + (xs[-1] - xs[0]) * shares / _MARKERS_ON_A_LINE:
                self._mark(seat, (x, float(np.interp(x, xs, ys))))

    def _names(self) -> None:
        seats = sorted(self.named, key=lambda seat: -_last(self._sizes[seat]))
        ends = [self._points(seat)[-1] for seat in seats]
        rows = _spread([y for _, y in ends], _TOP, _BOTTOM - 20)
        left = _RIGHT + 90
        for seat, end, row in zip(seats, ends, rows, strict=True):
            self._pen.line((*end, left, row), self._colour(seat), 3)
            self._mark(seat, (left, row))
            figure = self._write(f"{_last(self._sizes[seat]):,}", _SIZE[0] - 40, row, _SOFT, 1)
            name = lettering.drawable(self._roster[seat].name, badges.tag(seat, self._roster))
            self._write(name, left + 44, row, _WHITE, room=figure.left - left - 64)
        if others := len(self._sizes) - len(self.named):
            self._pen.line((left, _BOTTOM + 66, left + 50, _BOTTOM + 66), _CROWD, 4)
            self._write(count(others, "other"), left + 70, _BOTTOM + 66, _SOFT)

    def _points(self, seat: int) -> list[Point]:
        # Equal empires run side by side rather than hide each other.
        aside = (self.named.index(seat) - len(self.named) / 2) * 3 if seat in self.named else 0
        line = sorted(self._sizes[seat].items())
        return [(self._x.at(day), self._y.at(size) + aside) for day, size in line]

    def _colour(self, seat: int) -> Rgb:
        """The empire's own, lightened if it would be lost on ink."""
        own = np.array(colour(self._roster[seat].colour).rgb)
        light = float(own @ LUMA)
        red, green, blue = np.rint(own + (255 - own) * max(0, (145 - light) / (255 - light)))
        return int(red), int(green), int(blue)

    def _mark(self, seat: int, at: Point) -> None:
        hollow, shape = divmod(self.named.index(seat), len(_SHAPES))
        sides, turn, reach = _SHAPES[shape]
        layers = [(1.25, _INK), (1, self._colour(seat)), *[(0.55, _INK)] * hollow]
        for share, fill in layers:
            self._pen.regular_polygon((*at, _MARKER * reach * share), sides, turn, fill)

    def _write(
        self,
        text: str,
        x: float,
        y: float,
        fill: Rgb,
        align: float = 0,
        size: int = _TEXT,
        room: int = _SIZE[0],
    ) -> Box:
        """`align` is the share of the text that lies left of `x`."""
        letters = Image.fromarray(lettering.mask(*lettering.squeeze(text, size, room - 12, 44), 6))
        left, top = round(x - letters.width * align), round(y - letters.height / 2)
        box = Box(left, top, left + letters.width, top + letters.height)
        self.image.paste(fill, box, letters)
        self.written.append((text, box))
        return box


def draw(title: str, sizes: Sizes, roster: Roster) -> Picture:
    chart, file = Chart(title, sizes, roster), BytesIO()
    chart.image.reduce(_FINE).save(file, "PNG", compress_level=3)
    stories = [_story(roster[seat].name, sizes[seat]) for seat in chart.named]
    return Picture(
        file.getvalue(), describing.within_limit(["Chart: each empire's size.", *stories])
    )


def _story(name: str, line: Mapping[int, int]) -> str:
    peak = max(line.values())
    between = f", at most {peak}" if peak > _last(line) else ""
    return f"{name}: from {line[min(line)]} to {_last(line)}{between}."


def _most_notable(sizes: Sizes) -> list[int]:
    """The leaders, and then whoever was once largest."""
    seats = list(sizes)
    leaders, rest = seats[: NAMED - 2], seats[NAMED - 2 :]
    return (leaders + sorted(rest, key=lambda seat: -max(sizes[seat].values())))[:NAMED]


def _last(line: Mapping[int, int]) -> int:
    return line[max(line)]


def _round_step(least: float) -> int:
    """1, 2 or 5 times a power of ten."""
    power: int = 10 ** floor(log10(max(least, 1)))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least)


def _spread(wanted: list[float], top: float, bottom: float) -> list[float]:
    """Rows in this order, a `_ROW` apart at least, each as near its wish as can be."""
    steps = np.arange(len(wanted)) * _ROW
    nearest = isotonic_regression(np.array(wanted) - steps).x
    rows: list[float] = (nearest.clip(top, bottom - steps[-1]) + steps).tolist()
    return rows
