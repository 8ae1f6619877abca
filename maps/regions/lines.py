"""Roads, sea lanes and arrows."""

from functools import lru_cache
from itertools import pairwise
from math import hypot, inf

import numpy as np
from numpy.typing import NDArray

from maps.drawing.canvas import PITCH, WIDTH, Box, Canvas, Stamp
from maps.drawing.ramps import GREY, INK, PURE, WHITE, material
from maps.drawing.sprites import Cover, Sprite, compose, inside
from maps.regions import seaways
from maps.regions.baking import Bake
from maps.regions.border_crossings import Gates, Point
from maps.regions.layout import Layout
from rulesets.kernel.scene import Line
from rulesets.kernel.text import Roster

_ARROWS = ("attack", "plan")
_HEAD, _BARBS = 34, 30
"""How long an arrow's head is, and how far its rim reaches to each side."""
_BAND = 40
"""Half the breadth of the strip of pixels that can hold a line, at the usual weight."""
_CORE, _FINE = 16, 32
"""How many pixels within its edge a line is all one colour, and the steps to a pixel."""
_SHARES = np.linspace(-0.2, 1.2, 40)
"""Where a line is sampled, as shares of its length."""
_BULGE, _FAR_ENDS = 4 * _SHARES * (1 - _SHARES), np.array([-9.0, 9.0])


def draw(
    canvas: Canvas, lines: tuple[Line, ...], bake: Bake, layout: Layout, roster: Roster
) -> None:
    period, pixels = round(bake.window.period), canvas.flat
    weight, gates = max(bake.weight, 0.8), Gates(bake, layout)
    for line in sorted(lines, key=lambda each: each.kind in _ARROWS):
        if line.start == line.end:
            continue
        start, end = (layout.stack(bake.numbers[place]) for place in (line.start, line.end))
        if line.kind == "lane" and _draw_seaway(canvas, line, bake, (start, end), weight):
            continue
        # Where the world wraps, the short way round leaves by one edge and enters by the other.
        lap = round((start.centre[0] - end.centre[0]) / period) * period if period else 0
        tail, tip = start.centre, (end.centre[0] + lap, end.centre[1])
        places, course = (line.start, line.end), [tail, tip]
        if line.kind in _ARROWS:
            course[:] = _between(start, end, tip, weight)
            if gates.hides(_head(course[0], course[1], weight)) and (
                gate := gates.between(places, (tail, tip))
            ):
                course[:] = _through(gate, tail, tip, weight)
        elif line.kind == "road" and (gate := gates.between(places, (tail, tip))):
            course.insert(1, gate)
        worn = GREY if line.seat is None else material(roster[line.seat].colour)
        for shift in (0, -lap) if lap else (0,):
            points, height = tuple((x + shift, y) for x, y in course), bake.window.height
            at, strokes = (
                _trace_road(points, weight, height)
                if line.kind == "road"
                else _trace(points[0], points[1], line.kind, worn == GREY, weight, height)
            )
            at = at.astype(np.intp)
            pixels[at] = canvas.palette.brushes[worn].take(strokes + pixels.take(at), mode="wrap")


def _draw_seaway(
    canvas: Canvas, line: Line, bake: Bake, writing: tuple[Box, Box], weight: float
) -> bool:
    """False where no course can be plotted, as when one port is out of the picture."""
    ports = bake.numbers[line.start], bake.numbers[line.end]
    dots, dot = seaways.course(bake, *ports, 20 * weight), _dot(weight)
    half = len(dot) // 2
    canvas.paste(
        [
            Stamp(dot, x - half, y - half)
            for x, y in dots
            if not any(b.left <= x <= b.right and b.top <= y <= b.bottom for b in writing)
        ]
    )
    return bool(dots)


@lru_cache(maxsize=16)
def _dot(weight: float) -> Sprite:
    reach = np.arange(-round(8 * weight), round(8 * weight) + 1)
    edge = np.hypot(reach[:, None], reach) - 4 * weight
    return compose(inside(edge - 3.2 * weight), INK, (inside(edge), WHITE))


def _between(start: Box, end: Box, target: Point, weight: float) -> tuple[Point, Point]:
    """An arrow's ends: its head clear of the writing that it points at, its tail if possible."""
    x, y = start.centre
    dx, dy = target[0] - x, target[1] - y
    length = hypot(dx, dy) or 1

    def clear_of(box: Box) -> float:
        across = (box.right - box.left) / 2 / abs(dx) if dx else inf
        return min(across, (box.bottom - box.top) / 2 / abs(dy) if dy else inf, 1)

    # Where the two leave too little room, the head lies midway between them.
    midway = (clear_of(start) + 1 - clear_of(end) + _HEAD * weight / length) / 2
    last = min(max(1 - clear_of(end), midway, 0.55), 1)
    first = max(0, min(clear_of(start), last - 2 * _HEAD * weight / length))
    return (round(x + dx * first), round(y + dy * first)), (
        round(x + dx * last),
        round(y + dy * last),
    )


def _head(tail: Point, tip: Point, weight: float) -> Point:
    """The middle of an arrow's head."""
    return _along(tip, tail, tip, -0.6 * _HEAD * weight)


def _through(gate: Point, start: Point, end: Point, weight: float) -> tuple[Point, Point]:
    """The ends of a short arrow whose head lies on a gate."""
    head = _HEAD * weight
    return _along(gate, start, end, -1.3 * head), _along(gate, start, end, 0.7 * head)


def _along(point: Point, start: Point, end: Point, distance: float) -> Point:
    """A point moved in the direction from `start` to `end`."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = distance / (hypot(dx, dy) or 1)
    return round(point[0] + dx * share), round(point[1] + dy * share)


@lru_cache(maxsize=512)
def _trace(
    tail: Point, tip: Point, kind: str, plain: bool, weight: float, height: int
) -> tuple[NDArray[np.int32], Sprite]:
    """The pixels of a line and their strokes. A long slanting line would make a huge sprite."""
    dx, dy = tip[0] - tail[0], tip[1] - tail[1]
    length = hypot(dx, dy) or 1
    bow = min(length * 0.09, 110)
    x, y = _strip(tail, tip, bow, weight, height)
    east, south = (x - tail[0]).astype(np.float32), (y - tail[1]).astype(np.float32)
    # From here on, lengths are in line weights.
    across, down = dx / length / weight, dy / length / weight
    along, aside = east * across + south * down, east * down - south * across
    length, bow = length / weight, bow / weight
    aside = np.abs(aside - along * (length - along) * (4 * bow / length**2))
    is_near = (aside < 14) | ((along >= length - _HEAD - 8) & (aside < _BARBS))
    near = np.flatnonzero(is_near & (along > -7) & (along < length + 7) & _is_shown(x, y, height))
    edge = _outline(kind, along.take(near), aside.take(near), length)
    shown = edge < 7
    steps = (edge[shown] * (weight * _FINE) + (_CORE * _FINE + 0.5)).astype(np.intp)
    at = (y * PITCH + x).take(near[shown])
    return at, _strokes(kind, plain, weight).take(steps, mode="clip")


@lru_cache(maxsize=32)
def _strokes(kind: str, plain: bool, weight: float) -> Sprite:
    """A line's strokes, by steps from its core out past its rim."""
    edge = np.arange(-_CORE, 7 * weight, 1 / _FINE)
    if kind == "attack" and not plain:
        # Mostly ink: it often lies on its own colour, and among the white rims of changes.
        layers = (inside(edge - 3.6 * weight), INK), (inside(edge + 3 * weight), PURE)
        return compose(inside(edge - 6.2 * weight), WHITE, *layers)
    fill = WHITE if plain else PURE + 12 * (kind == "plan")
    return compose(inside(edge - 3.2 * weight), INK, (inside(edge), fill))


@lru_cache(maxsize=256)
def _trace_road(
    points: tuple[Point, ...], weight: float, height: int
) -> tuple[NDArray[np.int32], Sprite]:
    """Twice as broad as any other white line, so that it is not taken for the rim of a change."""
    strips = [_strip(tail, tip, 0, weight, height) for tail, tip in pairwise(points)]
    at = np.unique(np.concatenate([(y * PITCH + x)[_is_shown(x, y, height)] for x, y in strips]))
    pixels, away = np.column_stack([at % PITCH, at // PITCH]), np.full(len(at), inf)
    for tail, tip in pairwise(points):
        step, offset = np.subtract(tip, tail), pixels - tail
        along = (offset @ step / max(step @ step, 1)).clip(0, 1)
        away = np.minimum(away, np.linalg.norm(offset - along[:, None] * step, axis=1))
    shown = away < 14 * weight
    edge = (away[shown] - 6.5 * weight).astype(np.float32)
    return at[shown], compose(inside(edge - 4.5 * weight), INK, (inside(edge), WHITE))


def _strip(
    tail: Point, tip: Point, bow: float, weight: float, height: int
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The columns and rows near a bowed line, as arrays to be broadcast together."""
    step = complex(*tip) - complex(*tail)
    major = int(abs(step.imag) > abs(step.real))
    band, size = int(_BAND * weight), (WIDTH, height)
    shares = _SHARES - _BULGE * (1j * bow / (abs(step) or 1)) if bow else _FAR_ENDS
    points = np.asarray(complex(*tail) + step * shares)[:: 1 if tail[major] <= tip[major] else -1]
    path = points.real, points.imag
    low, high = sorted((tail[major], tip[major]))
    main = np.arange(max(low - band, 0), min(high + band, size[major]), dtype=np.int32)
    middle = np.asarray(np.interp(main, path[major], path[1 - major]), np.int32)
    cross = np.add.outer(middle, np.arange(-band, band + 1, dtype=np.int32))
    return (cross, main[:, None]) if major else (main[:, None], cross)


def _is_shown(x: NDArray[np.int32], y: NDArray[np.int32], height: int) -> NDArray[np.bool_]:
    """Unsigned, whatever lies before the picture lies far beyond it."""
    return (x.view(np.uint32) < WIDTH) & (y.view(np.uint32) < height)


def _outline(kind: str, along: Cover, aside: Cover, length: float) -> Cover:
    """How far outside the line each point is."""
    ends, neck = np.maximum(-along, along - length), length - _HEAD
    if kind == "lane":
        distance = np.maximum(np.hypot(along % 20 - 10, aside) - 4, ends)
    else:
        shaft = np.maximum(aside - 3.5 - 3 * along / length, np.maximum(-along, along - neck - 4))
        if kind == "plan":
            shaft = np.maximum(shaft, np.abs((neck - along + 4) % 32 - 12) - 10)
        head = np.maximum(neck - along, (aside - (length - along - 8) * 0.62) * 0.85)
        distance = np.minimum(shaft, head)
    return np.asarray(distance)
