"""Territories as ground: the board's one bake, coloured, cut and enlarged."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np
from PIL import Image

from maps.drawing import ramps
from maps.drawing.canvas import WIDTH, Box, Canvas
from maps.drawing.palette import Rgb, colour
from maps.drawing.ramps import MATERIALS, Bytes
from maps.phone.camera import Extent, Point, Window
from maps.phone.ground import Site
from maps.regions import colouring
from maps.regions.baking import Bake
from rulesets.kernel.scene import Area, Badge, MapScene
from rulesets.kernel.text import Roster

_ROOMS_ACROSS = 10
"""The closest view is this many times as wide as the room in a usual place."""
_CLOSEST = 256
_BARE = Area()


class Regions:
    def __init__(self, scene: MapScene, bake: Bake, roster: Roster) -> None:
        self._scene, self._bake, self._roster = scene, bake, roster
        self._board = bake.atlas.board
        self._palette = colouring.palette_for(bake, roster, dims=True)
        self.palette, self.is_artwork = self._palette.rgb, self._palette.is_artwork
        self.lines = scene.lines
        self.words: Sequence[Box] = bake.words
        self.key: Mapping[str, str] = scene.key
        self.spots: Mapping[str, Point] = bake.points
        rooms = bake.roomiest
        room = bake.spots[rooms[len(rooms) // 2]].room if rooms else 0
        closest = min(max(room * _ROOMS_ACROSS, _CLOSEST), WIDTH // 2)
        box = Box(0, 0, WIDTH, max(1, bake.window.height))
        self.extent = Extent(box, closest, round(bake.window.period))

    def paint(self, window: Window, lit: Collection[str]) -> Image.Image:
        bake = self._bake
        rows = slice(max(window.top, 0), window.top + window.down)
        canvas = Canvas(len(bake.blocks[rows]), self._palette)
        shone = np.zeros(len(bake.is_land), bool) if lit else None
        if shone is not None:
            shone[[MATERIALS + bake.numbers[place] for place in lit]] = True
        colouring.colour(canvas, self._scene, bake, self._roster, rows, shone)
        part = Image.fromarray(self._cut(canvas.pixels, window))
        # Pillow goes pixel by pixel, so it only widens. Whole rows are repeated far sooner.
        wide = np.asarray(part.resize((WIDTH, part.height), Image.Resampling.NEAREST))
        sources = (2 * np.arange(window.height) + 1) * len(wide) // (2 * window.height)
        return Image.fromarray(wide.take(sources, axis=0))

    def _cut(self, pixels: Bytes, window: Window) -> Bytes:
        if window.left >= 0 and window.left + window.across <= WIDTH and not window.period:
            return pixels[:, window.left : window.left + window.across]
        columns = np.arange(window.left, window.left + window.across)
        if window.period:
            first = (WIDTH - window.period) // 2
            columns = (columns - first) % window.period + first
        part: Bytes = pixels.take(columns, axis=1, mode="clip")
        part[:, (columns < 0) | (columns >= WIDTH)] = ramps.INK
        return part

    def site(self, place: str) -> Site:
        area, here = self._scene.areas.get(place, _BARE), self._board[place]
        badges = (*area.badges, *[Badge(area.emblem)] * bool(area.emblem))
        site = Site(here.name, area.owner, badges, area.brief, here.kind == "sea", note=area.note)
        return site._replace(caption=self._bake.atlas.captions.get(place))

    def covers(self, place: str, point: Point) -> bool:
        bake, (x, y) = self._bake, point
        if not (0 <= x < WIDTH and 0 <= y < bake.window.height):
            return False
        number, under = bake.numbers[place], bake.place_at(x, y)
        off_its_coast = bake.is_land[MATERIALS + number] and not bake.is_land[MATERIALS + under]
        return under == number or bool(off_its_coast)

    def held_by(self, seat: int) -> list[str]:
        return [place for place, area in self._scene.areas.items() if area.owner == seat]

    def beside(self, place: str) -> Iterable[str]:
        return self._board[place].neighbours

    def colour(self, seat: int) -> Rgb:
        return colour(self._roster[seat].colour).rgb

    def caption(self, seat: int) -> str:
        return self._roster[seat].name
