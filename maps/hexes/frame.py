"""Which hexes a picture shows, how large, and where."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from maps.drawing import lettering
from maps.drawing.canvas import WIDTH
from maps.hexes.paints import Size
from rulesets.kernel.hexscene import HexScene

TALLEST = 2300
PHONE_HEIGHT = 1400
"""What leaves a dispatch within a phone's screen. It holds while the hexes stay `_ROOMY`."""
MARGIN = 24
_LARGEST, _ROOMY = 46, 22
_WIDEST_GAP = 4
_CLOSE_COLUMNS, _CLOSE_ROWS = 7, 5
"""How far a close-up reaches on each side."""
_ELBOW_ROOM = 2


class Frame(NamedTuple):
    size: Size
    height: int
    centres: dict[str, tuple[int, int]]
    seams: list[tuple[int, int, int, int]]
    """Lines along which an empty stretch is left out."""
    named: bool = False
    """The hexes are large enough for their names."""


def frame(scene: HexScene, around: str | None, *, low: bool = False) -> Frame:
    names = _near(scene, around) if around else list(scene.hexes)
    if not names:
        return Frame(Size.of(_LARGEST), 0, {}, [])
    hexes = [scene.hexes[name] for name in names]
    columns, column_seams = _closed_up(one.column for one in hexes)
    rows, row_seams = _closed_up(one.row for one in hexes)
    left, top = min(columns.values()), min(rows.values())
    quarters = 3 * (max(columns.values()) - left) + 4
    halves = 2 * (max(rows.values()) - top) + 3
    fit = min((WIDTH - 2 * MARGIN) / quarters, TALLEST / halves / 3**0.5, _LARGEST)
    if low:
        fit = min(fit, max(PHONE_HEIGHT / halves / 3**0.5, _ROOMY))
    size = Size.of(max(1, int(fit)))
    height = halves * size.half + 2 * MARGIN

    def x_of(column: int) -> int:
        return (WIDTH - quarters * size.quarter) // 2 + (3 * (column - left) + 2) * size.quarter

    def y_of(row: int) -> int:
        return MARGIN + (2 * (row - top) + 1) * size.half

    centres = {
        name: (x_of(columns[one.column]), y_of(rows[one.row]) + one.column % 2 * size.half)
        for name, one in zip(names, hexes, strict=True)
    }
    seams = [(x_of(column), 0, x_of(column), height) for column in column_seams]
    seams += [(0, y_of(row), WIDTH, y_of(row)) for row in row_seams]
    widest = "W" + "0" * max(3, max(map(len, names)) - 1)
    smallest = lettering.Face(lettering.SMALLEST, lettering.NARROWEST)
    named = lettering.measure(widest, smallest) <= 3 * size.quarter + 4
    return Frame(size, height, centres, seams, named)


def _near(scene: HexScene, around: str) -> list[str]:
    """A hex's surroundings. Around a home, they reach to the edges of its owner's land."""
    if around not in scene.hexes:
        return list(scene.hexes)
    centre = scene.hexes[around]
    west, east = centre.column - _CLOSE_COLUMNS, centre.column + _CLOSE_COLUMNS
    north, south = centre.row - _CLOSE_ROWS, centre.row + _CLOSE_ROWS
    if centre.owner and scene.homes.get(centre.owner) == around:
        held = [one for one in scene.hexes.values() if one.owner == centre.owner]
        columns, rows = [one.column for one in held], [one.row for one in held]
        west, east = min(west, min(columns) - _ELBOW_ROOM), max(east, max(columns) + _ELBOW_ROOM)
        north, south = min(north, min(rows) - _ELBOW_ROOM), max(south, max(rows) + _ELBOW_ROOM)
    return [
        name
        for name, one in scene.hexes.items()
        if west <= one.column <= east and north <= one.row <= south
    ]


def _closed_up(lines: Iterable[int]) -> tuple[dict[int, int], list[int]]:
    """Where each column or row is drawn once long empty runs are cut out, and the cuts."""
    used = sorted(set(lines))
    drawn, seams = {used[0]: used[0]}, []
    for before, line in pairwise(used):
        drawn[line] = drawn[before] + min(line - before, _WIDEST_GAP)
        if line - before > _WIDEST_GAP:
            seams.append(drawn[before] + _WIDEST_GAP // 2)
    return drawn, seams
