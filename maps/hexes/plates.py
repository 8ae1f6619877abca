"""A name on each holding, where it covers no other."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from PIL import Image

from maps.drawing import lettering
from maps.drawing.canvas import WIDTH, Box
from maps.drawing.lettering import Face
from maps.hexes import paints
from maps.hexes.frame import Frame
from maps.hexes.paints import Size
from rulesets.kernel.hexscene import Hex, HexScene
from rulesets.kernel.text import Roster

Point = tuple[int, int]
_TRIES = 12
_AREA_PER_NAME = 5
"""A name would hide a holding that is not this many times its size."""


class Plate(NamedTuple):
    seat: int
    words: Image.Image
    box: Box


def beside(one: Hex) -> list[tuple[int, int]]:
    """The columns and rows around a hex, clockwise from the south-east."""
    column, row, low = one.column, one.row, one.column % 2
    return [
        (column + 1, row + low),
        (column, row + 1),
        (column - 1, row + low),
        (column - 1, row + low - 1),
        (column, row - 1),
        (column + 1, row + low - 1),
    ]


def overlap(one: Box, other: Box) -> bool:
    across = one.left < other.right and other.left < one.right
    return across and one.top < other.bottom and other.top < one.bottom


def place(scene: HexScene, frame: Frame, roster: Roster) -> list[Plate]:
    """The smallest holdings choose first, having the fewest places to choose from."""
    plates: list[Plate] = []
    held = {point for name, point in frame.centres.items() if scene.hexes[name].owner}
    for seat, names in sorted(_holdings(scene, frame), key=lambda holding: len(holding[1])):
        for words, box in _candidates(seat, names, held, frame, roster):
            if not any(overlap(box, plate.box) for plate in plates):
                plates.append(Plate(seat, words, box))
                break
    return plates


def _holdings(scene: HexScene, frame: Frame) -> Iterator[tuple[int, list[str]]]:
    """Each connected piece of each owner's land."""
    shown = ((scene.hexes[name], name) for name in frame.centres)
    left = {(one.column, one.row): name for one, name in shown if one.owner}
    while left:
        piece = [left.pop(next(reversed(left)))]
        owner = scene.hexes[piece[0]].owner
        assert owner is not None
        for name in piece:
            for there in beside(scene.hexes[name]):
                if there in left and scene.hexes[left[there]].owner == owner:
                    piece.append(left.pop(there))
        yield owner, piece


def _candidates(
    seat: int, names: list[str], held: set[Point], frame: Frame, roster: Roster
) -> Iterator[tuple[Image.Image, Box]]:
    """The whole name within the holding, or reaching out over nature, or else the tag."""
    size = min(38, max(lettering.SMALLEST, frame.size.quarter + 14))
    name, tag = paints.name_of(seat, roster), lettering.drawable(roster[seat].tag)
    own, wanted = {frame.centres[name] for name in names}, lettering.measure(name, Face(size))
    area = len(own) * 6 * frame.size.quarter * frame.size.half
    inside = _spots(own, own.__contains__, frame.size, wanted)
    tries = []
    if wanted * size * _AREA_PER_NAME <= area:
        tries += [(name, inside), (lettering.foldings(name)[-1], inside)]
    if frame.named:
        tries.append((name, _spots(own, lambda p: p in own or p not in held, frame.size, wanted)))
    for text, spots in (*tries, (tag, inside)):
        needed = lettering.measure(text, Face(size, lettering.NARROWEST)) if text != tag else 0
        for x, y, room in (spot for spot in spots if spot[2] >= needed):
            words = paints.words(text, size, room if needed else WIDTH)
            width = words.width + 10
            x = min(max(x, width // 2), WIDTH - width // 2 - 1)
            yield words, Box.around(x, y, width, words.height + 2)


def _spots(
    own: set[Point], free: Callable[[Point], bool], size: Size, wanted: int
) -> list[tuple[int, int, int]]:
    """Points with the free width there: the widest first, then the most central."""
    (quarter, half), middle = size, sum(complex(*point) for point in own) / len(own)

    def reach(x: int, y: int, step: int) -> int:
        columns = 1
        while columns * 6 * quarter < wanted + 2 * quarter and any(
            free((x + columns * step, y + down))
            for down in ((half, -half) if columns % 2 else (0,))
        ):
            columns += 1
        return columns - 1

    spots = []
    for x, y in sorted(own, key=lambda point: (abs(complex(*point) - middle), point))[:_TRIES]:
        west, east = reach(x, y, -3 * quarter), reach(x, y, 3 * quarter)
        room = min(wanted, (3 * (west + east) + 4) * quarter)
        spots.append((x + (east - west) * 3 * quarter // 2, y, room))
    return sorted(spots, key=lambda spot: -spot[2])
