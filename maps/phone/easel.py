"""Writing on a phone's picture, with nothing on anything else."""

from collections.abc import Iterator, Sequence
from itertools import product

import shapely
from PIL import Image, ImageDraw

from maps.drawing import badges, lettering
from maps.drawing.canvas import WIDTH, Box
from maps.drawing.occupancy import Floor
from maps.drawing.ramps import is_pale
from maps.phone import stickers
from maps.phone.camera import Point, Window
from maps.phone.ground import Ground, Site, entry
from maps.phone.stickers import NUMBER, SMALL, WORDS, Sticker
from rulesets.kernel.scene import Badge, Line
from rulesets.kernel.text import Roster, plain

_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_RINGS = sorted(product(range(-12, 13), repeat=2), key=lambda step: step[0] ** 2 + step[1] ** 2)
"""Half steps from a place, nearest first, for a number whose room is taken."""
_NEAR = 149
"""So many of those are within seven steps."""
_HEAD, _TICKET = 84, 72
_ROW, _MARGIN = 100, 24
_MAX_ROWS = 4


class Easel:
    def __init__(self, ground: Ground, window: Window, image: Image.Image, roster: Roster) -> None:
        self._ground, self._window, self._image, self._roster = ground, window, image, roster
        self._pen = ImageDraw.Draw(image)
        self._floor = Floor(window.height)
        corners = ((window.pixel(box[:2]), window.pixel(box[2:])) for box in ground.words)
        self._print = Floor(
            window.height,
            (
                Box(*a, *b)
                for a, b in corners
                if a[0] < b[0] and (window.shows(a) or window.shows(b))
            ),
        )
        self._lap = round(window.period * window.scale)
        self._ink, self._paper = entry(ground.palette, _BLACK), entry(ground.palette, _WHITE)
        self._stacks: dict[str, Box] = {}
        self._stuck: list[tuple[Sticker, Box]] = []
        self.numbers: dict[str, Box] = {}
        self.tickets: dict[Box, str] = {}
        self._shafts: list[tuple[complex, complex]] = []
        self.named: set[str] = set()
        self.icons: dict[str, None] = {}

    def pixel(self, place: str) -> Point:
        return self._window.pixel(self._ground.spots[place])

    def outline(self, places: Sequence[str]) -> None:
        hull = shapely.MultiPoint(self._together(places)).convex_hull.buffer(30, quad_segs=3)
        for shift in {-self._lap, 0, self._lap}:
            ring = [(x + shift, y) for x, y in hull.exterior.coords]
            self._pen.line(ring, self._ink, 20)
            self._pen.line(ring, self._paper, 10)

    def _together(self, places: Sequence[str]) -> list[Point]:
        """Their pixels, on the first one's side of the seam of a world that wraps."""
        pixels, lap = [self.pixel(place) for place in places], self._lap
        first = pixels[0][0]
        return [(x - round((x - first) / lap) * lap, y) for x, y in pixels] if lap else pixels

    def number(self, text: str, places: Sequence[str], *, picked: bool = False) -> None:
        """In the middle of its places or, where that is taken, nearby and tied to it."""
        x, y = (sum(axis) // len(places) for axis in zip(*self._together(places), strict=True))
        x = x % self._lap if self._lap else x
        if not self._window.shows((x, y)):
            return
        colours = (self._ink, self._paper) if picked else (self._paper, self._ink)
        sticker = stickers.plate("", text, NUMBER, *colours)
        width, height = sticker.image.size
        steps = ((x + dx * width // 2, y + dy * height // 2) for dx, dy in _RINGS)
        boxes = (self._floor.nudged(Box.around(*at, width, height)) for at in steps)
        box = next(filter(self._floor.is_free, boxes), Box.around(x, y, width, height))
        beside = self._off_the_print(places[0], box) if len(places) == 1 else box
        is_far = beside == box and not (box.left <= x <= box.right and box.top <= y <= box.bottom)
        box = beside
        if is_far:
            for colour, breadth in ((self._ink, 18), (self._paper, 8)):
                self._pen.line([(x, y), box.centre], colour, breadth)
                self._pen.circle((x, y), breadth + 4, colour)
        self._stick(sticker, box, places[0] if len(places) == 1 else "")
        self.numbers[text] = box

    def line(self, line: Line) -> None:
        start, end = self.pixel(line.start), self.pixel(line.end)
        if start == end or not (self._window.shows(start) or self._window.shows(end)):
            return
        tail, tip = complex(*start), complex(*end)
        if self._lap:
            tail -= round((tail - tip).real / self._lap) * self._lap
        if line.kind in ("road", "lane"):
            self._path(line, tail, tip)
        elif line.kind == "plan":
            self._arrow(tail, tip, 1, self._paper)
            self._shafts.append((tail, tip))
        else:
            self._arrow(tail, tip, 0.7, self._ink)

    def _path(self, line: Line, tail: complex, tip: complex) -> None:
        """A sea lane is dotted, and not drawn over the land that it would sail round."""
        dotted = line.kind == "lane"
        dots = round(abs(tip - tail) / 44) if dotted else 0
        for colour, breadth in ((self._ink, 11), (self._paper, 6)):
            for at in (tail + (tip - tail) * dot / dots for dot in range(1, dots)):
                point = self._window.point(round(at.real), round(at.imag))
                if any(self._ground.covers(end, point) for end in (line.start, line.end)):
                    self._pen.circle((at.real, at.imag), breadth, colour)
            if not dotted:
                self._pen.line([tail.real, tail.imag, tip.real, tip.imag], colour, 2 * breadth)

    def _arrow(self, tail: complex, tip: complex, size: float, fill: int) -> None:
        """It stops short of both middles, and its head keeps the writing off."""
        length = abs(tip - tail)
        unit, gap = (tip - tail) / length, min(length * 0.2, NUMBER)
        tail, tip, head = tail + unit * gap, tip - unit * gap, unit * _HEAD * size
        neck = tip - head
        tail = tail if abs(tip - tail) > 1.3 * abs(head) else neck - 0.3 * head
        side = [neck + 0.6j * head, neck + 0.2j * head, tail + 0.14j * head]
        side += [tail - 0.14j * head, neck - 0.2j * head, neck - 0.6j * head]
        points = [(corner.real, corner.imag) for corner in (tip, *side)]
        rim = self._ink if fill == self._paper else self._paper
        self._pen.line([*points, *points[:2]], rim, round(20 * size))
        self._pen.polygon(points, fill)
        if fill == self._paper:
            middle, reach = tip - 0.6 * head, round(_HEAD * 0.6)
            self._floor.take(Box.around(round(middle.real), round(middle.imag), reach, reach))

    def ticket(self, place: str, text: str) -> None:
        """In the nearest room that is left, off every order's arrow, and tied to its place."""
        if place not in self._ground.spots or not self._window.shows(at := self.pixel(place)):
            return
        for tail, tip in self._shafts:
            dots = max(1, round(abs(tip - tail) / _HEAD))
            for dot in (tail + (tip - tail) * n / dots for n in range(dots)):
                self._floor.take(Box.around(round(dot.real), round(dot.imag), _HEAD, _HEAD))
        self._shafts.clear()
        sticker = stickers.plate("", lettering.drawable(text), _TICKET, self._ink, self._paper)
        steps = ((at[0] + dx * _HEAD, at[1] + dy * _HEAD // 2) for dx, dy in _RINGS if dy or dx)
        boxes = (self._floor.nudged(Box.around(*spot, *sticker.image.size)) for spot in steps)
        corner = self._floor.nudged(Box.around(0, 0, *sticker.image.size))
        box = next(filter(self._floor.is_free, boxes), None if self.tickets else corner)
        if box is None:
            return  # The words above the picture have it too.
        edge = min(max(at[0], box.left + _HEAD), box.right - _HEAD), box.centre[1]
        for colour, breadth in ((self._paper, 16), (self._ink, 8)):
            self._pen.line([at, edge], colour, breadth)
        self._stick(sticker, box, "")
        self.tickets[box] = text

    def tag(self, place: str, seat: int) -> bool:
        return self._add(place, self._tag(seat))

    def name(self, place: str, site: Site, *, insist: bool = False) -> None:
        """To `insist` is to write it smaller if need be, and then over a neighbour."""
        if site.caption == "":
            self.named.add(place)
            return
        # Beside a menu's numbers, a caption that is a bare number would be taken for one.
        in_full = insist and self.numbers
        text = lettering.drawable(site.name if in_full else site.caption or site.name, place)
        ink, halo = (self._paper, self._ink) if site.at_sea else (self._ink, self._paper)
        ways = ((WORDS, False), (SMALL, False), (SMALL, True)) if insist else ((WORDS, False),)
        for (size, astray), wording in product(ways, lettering.foldings(text)):
            sticker = stickers.words(wording, ink, halo, size, italic=site.at_sea)
            if self._add(place, sticker, astray=astray):
                self.named.add(place)
                return

    def note(self, place: str, site: Site) -> None:
        text = lettering.drawable(plain(site.note, self._roster))
        if text:
            self._add(place, stickers.words(text, self._ink, self._paper, SMALL, italic=True))

    def badge(self, place: str, badge: Badge, *, insist: bool = False) -> bool:
        fill, ink = self._colours(badge.seat) if badge.seat else (self._paper, self._ink)
        text = lettering.drawable(plain(badge.text, self._roster))
        sticker = stickers.plate(badge.icon, text, WORDS, fill, ink)
        if added := self._add(place, sticker) or (
            insist and self._add(place, sticker, astray=True)
        ):
            self.icons[badge.icon] = None
        return added

    def finish(self, seats: Sequence[int]) -> Image.Image:
        """The picture, over a legend of these seats and the icons that were used."""
        for sticker, box in self._stuck:
            sticker.paste(self._image, box.left, box.top)
        items = [(self._tag(seat), self._ground.caption(seat)) for seat in seats]
        items += [
            (stickers.plate(icon, "", WORDS, self._paper, self._ink), meaning)
            for icon in self.icons
            if (meaning := self._ground.key.get(icon))
        ]
        placed, x, y = [], _MARGIN, self._window.height + _ROW * 2 // 3
        for sticker, caption in items:
            text = lettering.drawable(plain(caption, self._roster))[:32] or " "
            words = stickers.words(text[:1].upper() + text[1:], self._paper, self._ink)
            width = sticker.image.width + 8 + words.image.width
            if x + width > WIDTH - _MARGIN:
                if y > self._window.height + (_MAX_ROWS - 1) * _ROW:
                    break
                x, y = _MARGIN, y + _ROW
            placed += [(sticker, x, y), (words, x + sticker.image.width + 8, y)]
            x += width + 44
        if not placed:
            return self._image
        whole = Image.new("L", (WIDTH, y + _ROW * 2 // 3), self._ink)
        whole.paste(self._image)
        for sticker, left, middle in placed:
            sticker.paste(whole, left, middle - sticker.image.height // 2)
        return whole

    def _tag(self, seat: int) -> Sticker:
        return stickers.plate("", badges.tag(seat, self._roster), WORDS, *self._colours(seat))

    def _colours(self, seat: int) -> tuple[int, int]:
        colour = self._ground.colour(seat)
        return entry(self._ground.palette, colour), self._ink if is_pale(colour) else self._paper

    def _add(self, place: str, sticker: Sticker, *, astray: bool = False) -> bool:
        for box in self._boxes(place, *sticker.image.size):
            point = self._window.point(*box.centre)
            if self._floor.is_free(box) and (astray or self._ground.covers(place, point)):
                self._stick(sticker, self._off_the_print(place, box), place)
                return True
        return False

    def _off_the_print(self, place: str, box: Box) -> Box:
        """Moved within its place, as little as uncovers most of the picture's own names."""
        if not self._hidden(box):
            return box
        (x, y), width, height = box.centre, box.right - box.left, box.bottom - box.top
        spots = ((x + dx * height // 4, y + dy * height // 4) for dx, dy in _RINGS[1:_NEAR])
        near = (
            Box.around(*at, width, height)
            for at in spots
            if self._ground.covers(place, self._window.point(*at))
        )
        return min((box, *filter(self._floor.is_free, near)), key=self._hidden)

    def _hidden(self, box: Box) -> int:
        return sum(
            (min(box.right, word.right) - max(box.left, word.left))
            * (min(box.bottom, word.bottom) - max(box.top, word.top))
            for word in set(self._print.under(box))
        )

    def _boxes(self, place: str, width: int, height: int) -> Iterator[Box]:
        x, y = self.pixel(place)
        stack = self._stacks.get(place, Box(x, y, x, y))
        x, y = stack.centre
        rows = (stack.bottom + height // 2, stack.top - (height + 1) // 2)
        spots = [] if place in self._stacks else [(x, y)]
        spots += [(x + shift * width // 3, row) for shift in (0, 1, -1) for row in rows]
        spots += [(stack.right + width // 2, y), (stack.left - (width + 1) // 2, y)]
        return (self._floor.nudged(Box.around(*at, width, height)) for at in spots)

    def _stick(self, sticker: Sticker, box: Box, place: str) -> None:
        self._floor.take(box)
        self._stuck.append((sticker, box))
        old = self._stacks.get(place, box)
        self._stacks[place] = Box(*map(min, old[:2], box[:2]), *map(max, old[2:], box[2:]))
