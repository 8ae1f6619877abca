"""Hexes as ground."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from PIL import Image, ImageDraw

from maps.drawing.canvas import WIDTH, Box
from maps.drawing.palette import Rgb
from maps.hexes import plates
from maps.hexes.paints import COATS, GOLD, INK, NIGHT, ORANGE, PAPER, SOFT
from maps.phone.camera import Extent, Point, Window
from maps.phone.ground import Site, entry
from rulesets.kernel.hexscene import Hex, HexScene
from rulesets.kernel.scene import Badge, Line
from rulesets.kernel.text import Roster

_QUARTER, _HALF = 4, 7
_CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
"""In quarters and halves, clockwise from the east."""
_CLOSEST = 7 * 3 * _QUARTER
_RINGS = {"changed": GOLD, "planned": ORANGE}
_EDGE, _DIM = 0.8, 0.45


def _shaded(colour: Rgb, light: float) -> Rgb:
    red, green, blue = (round(tone * light) for tone in colour)
    return red, green, blue


_COLOURS = [NIGHT, INK, PAPER, SOFT, GOLD, ORANGE] + [
    _shaded(coat.base, light) for coat in COATS.values() for light in (1, _EDGE, _DIM, _EDGE * _DIM)
]


def spot(one: Hex) -> Point:
    return 3 * _QUARTER * one.column, _HALF * (2 * one.row + one.column % 2)


class Hexes:
    def __init__(self, scene: HexScene, roster: Roster) -> None:
        self._scene, self._roster = scene, roster
        self.is_artwork = False
        self.words: Sequence[Box] = ()
        self.palette = bytes(tone for colour in _COLOURS for tone in colour)
        self.key: Mapping[str, str] = scene.key
        self.spots: Mapping[str, Point] = {name: spot(one) for name, one in scene.hexes.items()}
        xs, ys = zip(*self.spots.values() or [(0, 0)], strict=True)
        reach = 3 * _QUARTER
        box = Box(min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach)
        self.extent = Extent(box, _CLOSEST)
        attacks = [Line(*ends, "attack", scene.hexes[ends[0]].owner) for ends in scene.attacks]
        plans = [
            Line("", name, "plan") for name, one in scene.hexes.items() if one.mark == "planned"
        ]
        self.lines = (*attacks, *plans)

    @cached_property
    def _names(self) -> dict[Point, str]:
        return {(one.column, one.row): name for name, one in self._scene.hexes.items()}

    def paint(self, window: Window, lit: Collection[str]) -> Image.Image:
        image = Image.new("L", (WIDTH, window.height), entry(self.palette, NIGHT))
        pen, hexes = ImageDraw.Draw(image), self._scene.hexes
        quarter, half = _QUARTER * window.scale, _HALF * window.scale
        pixels = ((name, window.pixel(point)) for name, point in self.spots.items())
        shown = {
            name: (x, y)
            for name, (x, y) in pixels
            if -2 * quarter < x < WIDTH + 2 * quarter and -half < y < window.height + half
        }

        def corners(name: str, size: float = 1) -> list[tuple[float, float]]:
            x, y = shown[name]
            return [(x + dx * quarter * size, y + dy * half * size) for dx, dy in _CORNERS]

        width = max(2, round(quarter / 5))
        for name in shown:
            one, light = hexes[name], _DIM if lit and name not in lit else 1
            base = self.colour(one.owner) if one.owner else COATS[one.ground].base
            ring = corners(name)
            pen.polygon(ring, entry(self.palette, _shaded(base, light)))
            pen.line(ring[:4], entry(self.palette, _shaded(base, light * _EDGE)), width)
        for name in shown:
            one = hexes[name]
            if one.mark:
                ring = corners(name, 0.86)
                pen.line([*ring, *ring[:2]], entry(self.palette, _RINGS[one.mark]), width)
            for side, there in enumerate(plates.beside(one)) if one.owner else ():
                if there not in self._names or hexes[self._names[there]].owner != one.owner:
                    ring = corners(name)
                    pen.line([ring[side], ring[(side + 1) % 6]], entry(self.palette, INK), width)
        return image

    def site(self, place: str) -> Site:
        one = self._scene.hexes[place]
        return Site(place, one.owner, tuple(map(Badge, one.icons)), always_named=bool(one.mark))

    def covers(self, place: str, point: Point) -> bool:
        x, y = self.spots[place]
        return abs(point[0] - x) <= 1.5 * _QUARTER and abs(point[1] - y) <= _HALF

    def held_by(self, seat: int) -> list[str]:
        return [name for name, one in self._scene.hexes.items() if one.owner == seat]

    def beside(self, place: str) -> Iterable[str]:
        around = plates.beside(self._scene.hexes[place])
        return [self._names[there] for there in around if there in self._names]

    def colour(self, seat: int) -> Rgb:
        return COATS[self._scene.paints[seat]].base

    def caption(self, seat: int) -> str:
        return f"{self._roster[seat].name} ({self._scene.meanings[self._scene.paints[seat]]})"
