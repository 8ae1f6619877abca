"""Fitting a scene's notes, badges and tags around the names, with nothing on anything else."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import compress, product
from math import inf

import numpy as np
from numpy.typing import NDArray

from maps.drawing import lettering, sprites
from maps.drawing.badges import Plate, plate, tag
from maps.drawing.canvas import WIDTH, Box, Canvas, Stamp
from maps.drawing.lettering import SMALLEST, Face
from maps.drawing.ramps import GREY, INK, MATERIALS, SEA, WHITE
from maps.regions import holdings, labels
from maps.regions.baking import Bake
from maps.regions.labels import Label
from rulesets.kernel.scene import Badge, MapScene
from rulesets.kernel.text import Roster, plain

_GAP = 2
_LONGEST_ROW = 4
_ON, _AFLOAT, _OFF = range(3)
_ASTRAY = 1.5
"""A badge off its place is as bad as hiding this many names."""
_FURTHER = sorted(product(range(-2, 3), repeat=2), key=lambda step: abs(step[0]) + abs(step[1]))
"""Half steps from a place's middle, for a first badge whose room a neighbour has taken."""
_CROWDED = 1000
"""Among more places than this, such a step would lead to another one, so none is tried."""
_REHOUSING = ((0, True), (28, True), *((gap, False) for gap in range(0, 100, 14)))
"""How far from its badges a name is tried, and whether it must then lie on its own place."""
_ROUND = np.array(
    [(shift, row) for shift in (0, 1, -1, 2, -2) for row in (-1, 1)]
    + [(side, shift) for shift in (0, 1, -1) for side in (1, -1)]
).T
_IS_BESIDE = np.arange(16) >= 10
"""Ten spots over and under a stack, and six beside it."""
_ANCHORS = np.array(
    [np.where(_IS_BESIDE, 2 * (_ROUND[0] > 0), 4), np.where(_IS_BESIDE, 5, 1 + 2 * (_ROUND[1] > 0))]
    * 2
)[:, None, None]
"""For each edge of each spot, which of a stack's four edges and its centre's x and y it follows."""


class Layout:
    """Everything that is written on one picture of a map."""

    def __init__(self, scene: MapScene, bake: Bake, roster: Roster) -> None:
        self._bake, self._roster = bake, roster
        self._size = max(SMALLEST, round(bake.text_size * 0.9))
        self._water = SEA if bake.atlas.theme == "sea" else GREY
        self._names, self._floor = bake.named.copy(), bake.floor.copy()
        self._is_land, self._height = bake.is_land.data, bake.window.height
        self._labels = dict(bake.labels)
        self._stacks = {number: box for box, number in bake.named.items()}
        self._rows: defaultdict[int, list[tuple[Box, list[Stamp]]]] = defaultdict(list)
        self.stamps: list[Stamp] = []
        """All but the names that the bake's pressing has."""
        self.tagged: set[int] = set()
        """The seats whose tag is on the map."""
        self._write_groups(scene)
        self._write_areas(scene)
        self.badged = {number for number, rows in self._rows.items() if rows}
        """The places that show a note or a badge."""
        self._write_tags(scene)
        for number in sorted(bake.labels.keys() - self.named):
            self._rehouse(number)
        self._pressed = self._write_names()

    @property
    def named(self) -> set[int]:
        """The places whose name is on the map."""
        return set(self._names.values())

    def paste(self, canvas: Canvas) -> None:
        self._bake.pressing.paste(canvas, self._pressed)
        canvas.paste(self.stamps)

    @property
    def boxes(self) -> list[Box]:
        """Round each thing that is written."""
        pressed = compress(self._bake.pressing.boxes, self._pressed)
        return [*(stamp.box for stamp in self.stamps), *pressed]

    def written_in(self, box: Box) -> list[Box]:
        return self._floor.under(box)

    def stack(self, number: int) -> Box:
        """The box round all that is written on a place."""
        x, y, _ = self._bake.spots[number]
        return self._stacks.get(number) or Box(x, y, x, y)

    def _write_groups(self, scene: MapScene) -> None:
        for label in self._bake.groups.values():
            self._floor.take(label.box)
        for name, label in self._bake.groups.items():
            _, face, box = label
            worn = self._water if face.italic else GREY
            self.stamps.append(Stamp(self._bake.lettered[label], box.left, box.top, worn))
            left, right = box.left - 8, box.right + 8
            for badge in scene.groups.get(name, ()):
                each = plate(badge, max(SMALLEST, round(face.size * 0.66)), self._roster)
                height, width = each.sprite.shape
                top = box.centre[1] - height // 2
                ends = [Box(x, top, x + width, top + height) for x in (right, left - width)]
                if right - box.right > box.left - left:
                    ends.reverse()
                if free := next(filter(self._floor.is_free, ends), None):
                    self._put([each], free)
                    left, right = min(left, free.left - _GAP), max(right, free.right + _GAP)

    def _write_areas(self, scene: MapScene) -> None:
        """Every place gets its note and first row before any gets a second."""
        waiting = []
        for place, area in scene.areas.items():
            number = self._bake.numbers[place]
            if (area.note or area.badges) and self._bake.spots[number].room:
                if note := area.note and lettering.drawable(plain(area.note, self._roster)):
                    self._write_note(number, note, area.emblem)
                if area.badges:
                    bare, first = self._stacks.get(number), len(self._rows[number])
                    waiting.append((number, area, bare, first, self._begin(number, area.badges)))
        for number, area, bare, first, done in waiting:
            done = self._go_on(number, area.badges, done)
            if area.brief and any(badge.text for badge in area.badges[done:]):
                self._wipe(number, bare, first)
                self._go_on(number, area.brief, self._begin(number, area.brief))

    def _write_note(self, number: int, note: str, emblem: str) -> None:
        face = Face(max(SMALLEST, self._size - 6), 75, italic=True)
        if not emblem:
            self._add_row(number, [Plate(sprites.words(note, face))])
            return
        narrow = Face(SMALLEST, lettering.NARROWEST, italic=True)
        for words, style in ((note, face), (note, narrow), (f"{note[:4]}.", narrow), ("", narrow)):
            if self._add_row(number, [Plate(sprites.emblazoned(emblem, words, style))]):
                return

    def _plates(self, badges: Iterable[Badge]) -> list[Plate]:
        return [plate(badge, self._size, self._roster) for badge in badges]

    def _begin(self, number: int, badges: tuple[Badge, ...]) -> int:
        """Write a first row; returns how many badges are in it."""
        plates = self._plates(badges[:_LONGEST_ROW])
        return self._add_row(number, plates) or self._insist(number, plates[0])

    def _go_on(self, number: int, badges: tuple[Badge, ...], done: int) -> int:
        while 0 < done < len(badges) and (
            more := self._add_row(number, self._plates(badges[done:]))
        ):
            done += more
        return done

    def _wipe(self, number: int, bare: Box | None, first: int) -> None:
        """Take a place's rows off again from the `first` on, back to its `bare` stack."""
        for box, stamps in self._rows[number][first:]:
            self._floor.release(box)
            gone = set(map(id, stamps))
            self.stamps = [stamp for stamp in self.stamps if id(stamp) not in gone]
        del self._rows[number][first:]
        self._stacks.pop(number, None)
        if bare and (first or bare in self._names):
            self._stacks[number] = bare

    def _write_tags(self, scene: MapScene) -> None:
        """One tag on each of an empire's larger holdings, where there is most room."""
        for seat, pieces in holdings.largest(scene, self._bake).items():
            each = Plate(sprites.plate("", tag(seat, self._roster), self._size, INK, WHITE))
            for holding in pieces:
                bare_first = sorted(holding, key=self._is_badged)
                if any(self._add_row(number, [each]) for number in bare_first[:3]) or (
                    seat not in self.tagged and any(self._insist(n, each) for n in bare_first)
                ):
                    self.tagged.add(seat)

    def _rehouse(self, number: int) -> None:
        """Find a name whose room a badge took another spot, round what the place shows now.

        Failing that it is written smaller, and at last over a neighbour, but by the badge.
        """
        text, face, _ = self._labels[number]
        small = Face(SMALLEST, lettering.NARROWEST, face.italic)
        foldings = lettering.foldings(text.replace("\n", " "))
        wordings = [(text, face), *((each, small) for each in foldings)]
        wordings.append((text.removesuffix("Sea").strip() or text, small))
        boxes = _round(self.stack(number), tuple(labels.size_of(*wording) for wording in wordings))
        for index, box in self._floor.free_among(boxes):
            way, wording = divmod(index // len(_IS_BESIDE), len(wordings))
            is_strict = _REHOUSING[way][1]
            if not is_strict or self._is_on(number, *box.centre) or self._fit(number, box) != _OFF:
                self._floor.take(box)
                self._names[box], self._labels[number] = number, Label(*wordings[wording], box)
                return

    def _write_names(self) -> list[bool]:
        """Which of the pressing's are still where they were baked."""
        bake, unmoved = self._bake, set()
        for box, number in self._names.items():
            label = self._labels[number]
            is_baked, is_pale = label is bake.labels[number], bake.is_pale(label)
            if is_baked and not is_pale:
                unmoved.add(box)
            else:
                sprite = bake.lettered[label] if is_baked else bake.letter(label)
                self.stamps.append(Stamp(sprite, *box[:2], self._water if is_pale else GREY))
        return [box in unmoved for box in bake.pressing.boxes]

    def _is_badged(self, number: int) -> bool:
        return number in self._stacks and self._stacks[number] not in self._names

    def _add_row(self, number: int, plates: list[Plate]) -> int:
        """Put as many as fit under or over what the place has already; returns how many."""
        stack, step = self.stack(number), self._size * 2 // 3
        x, middle = stack.centre
        height = len(plates[0].sprite)
        rows = [stack.bottom + height // 2, stack.top - (height + 1) // 2]
        # Rows may follow each other out from a small island, but not off a planet.
        adrift = self._water != SEA and self._is_badged(number)
        # A picture's own names are spared if they can be, but a badge matters more.
        fallback: tuple[int, int, Box] | None = None
        for count in range(min(len(plates), _LONGEST_ROW), 0, -1):
            width = sum(each.sprite.shape[1] + _GAP for each in plates[:count]) - _GAP
            for y, dx in product(rows if number in self._stacks else [middle], (0, -step, step)):
                box = Box.around(x + dx, y, width, height)
                fit = self._fit(number, box)
                if fit > (_ON if adrift else _AFLOAT) or (fallback and fallback[0] <= fit):
                    continue
                if self._floor.is_free(box):
                    fit += _OFF * bool(self._bake.words and self._bake.print.under(box))
                    if fit == _ON:
                        self._put(plates[:count], box, number)
                        return count
                    if not fallback or fit < fallback[0]:
                        fallback = fit, count, box
        if not fallback:
            return 0
        _, count, box = fallback
        self._put(plates[:count], box, number)
        return count

    def _fit(self, number: int, box: Box) -> int:
        """Whether a row would be taken for this place's: `_ON` it, or `_AFLOAT` off its coast."""
        left, top, right, bottom = box
        if left < 0 or top < 0 or right > WIDTH or bottom > self._height:
            return _OFF
        y, inset, fit = (top + bottom) // 2, min(bottom - top, right - left) // 3, _ON
        for x in (left + inset, right - 1 - inset):
            if (under := self._bake.place_at(x, y)) != number:
                if self._is_land[MATERIALS + under] or not self._is_land[MATERIALS + number]:
                    return _OFF
                fit = _AFLOAT
        return fit

    def _insist(self, number: int, each: Plate) -> int:
        """A first badge or an only tag matters more than names, and takes their room if it must."""
        x, y, _ = self._bake.spots[number]
        height, width = each.sprite.shape
        stack = self.stack(number)
        above, below = stack.top - (height + 1) // 2, stack.bottom + height // 2
        left, right = stack.left - (width + 1) // 2, stack.right + width // 2
        spots = [(x, y), (x, below), (x, above)]
        if self._is_badged(number):
            spots += [
                (right, y),
                (left, y),
                (right, below),
                (left, below),
                (right, above),
                (left, above),
            ]
        elif len(self._bake.spots) <= _CROWDED:
            spots += [(x + dx * width // 2, y + dy * height // 2) for dx, dy in _FURTHER]
        least, choice = inf, None
        for order, (at_x, at_y) in enumerate(spots):
            astray = _ASTRAY * (order > 0 and not self._is_on(number, at_x, at_y))
            if astray >= least:
                continue
            box = self._floor.nudged(Box.around(at_x, at_y, width, height))
            covered = set(self._floor.under(box))
            harm = len(covered) + astray
            if harm < least and self._bake.words:
                harm += len(set(self._bake.print.under(box)))
            if harm < least and self._floor.holds(box) and covered <= self._names.keys():
                least, choice = harm, (box, covered)
                if not harm:
                    break
        if choice is None:
            return 0
        box, covered = choice
        for name in covered:
            self._floor.release(name)
            if self._stacks.get(hidden := self._names.pop(name)) == name:
                del self._stacks[hidden]
        self._put([each], box, number)
        return 1

    def _is_on(self, number: int, x: int, y: int) -> bool:
        shown = 0 <= x < WIDTH and 0 <= y < self._height
        return shown and self._bake.place_at(x, y) == number

    def _put(self, row: list[Plate], box: Box, number: int | None = None) -> None:
        self._floor.take(box)
        left = box.left
        for sprite, worn in row:
            self.stamps.append(Stamp(sprite, left, box.top, worn))
            left += sprite.shape[1] + _GAP
        if number is not None:
            self._rows[number].append((box, self.stamps[-len(row) :]))
            old = self._stacks.get(number, box)
            self._stacks[number] = Box(*map(min, old[:2], box[:2]), *map(max, old[2:], box[2:]))


def _round(stack: Box, sizes: tuple[tuple[int, int], ...]) -> NDArray[np.int16]:
    """The edges of boxes round a stack: by way of rehousing, by size, and the nearest first."""
    anchors = np.array([*stack, *stack.centre], np.int16)[_ANCHORS]
    return np.asarray(_round_a_point(sizes) + anchors)


@lru_cache(maxsize=512)
def _round_a_point(sizes: tuple[tuple[int, int], ...]) -> NDArray[np.int16]:
    gap = np.array([gap for gap, _ in _REHOUSING])[:, None, None]
    width, height = np.array(sizes).T[..., None]
    across, down = _ROUND
    left = np.where(across > 0, gap, -gap - width)
    left = np.where(_IS_BESIDE, left, across * width // 4 - width // 2)
    top = np.where(down > 0, gap, -gap - height)
    top = np.where(_IS_BESIDE, down * height // 2 - height // 2, top)
    return np.stack([left, top, left + width, top + height]).astype(np.int16)
