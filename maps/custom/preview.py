"""The picture that a game master checks: every region numbered, and every link drawn."""

from io import BytesIO
from string import ascii_uppercase

import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from maps.drawing import backdrop, lettering
from maps.drawing.canvas import WIDTH, Picture
from maps.importers import crossings
from maps.importers.imported_map import ImportedMap, Region
from rulesets.kernel.board import PORT

_TALLEST = 2304
_FINE = 2
"""It is drawn this many times too large, and then reduced, to smooth its lines."""
_KEY, _SWATCHES = 84, 124
_SEEN_THROUGH = 0.4
_SPARE = "#6b6f78"
_SHORTEST_CROSSING = 44
_WATER, _SEA, _WILDS, _INK, _PAPER = "#b9d6e8", "#a3c8e0", "#c9c9c2", "#22262e", "#ffffff"
_LANDS = ("#f3e3b5", "#cfe3b4", "#f2cdb8", "#dcd0ea", "#f6f1de", "#bfe0d2", "#eccbd8")
_BORDER, _CROSSING, _BY_SEA, _NAVY = "#8a6a3c", "#d0122e", "#6f9fc4", "#17508a"
_NUDGES = [(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, 1), (1, -1), (-1, 1)]
Spot = tuple[float, float]


def draw(imported: ImportedMap, around: str | None = None) -> tuple[Picture, int]:
    """The whole map or a close-up, and how many regions in it had no room for their number."""
    sheet = _Sheet(imported, around)
    sheet.fill_regions()
    sheet.show_artwork()
    sheet.draw_links()
    image = sheet.image.reduce(_FINE)
    hidden = sheet.number(image)
    file = BytesIO()
    _in_few_colours(_with_key(image, imported), imported).save(file, "PNG", compress_level=4)
    part = f", around {imported.areas[around]}" if around else ""
    alt = f"Preview of {imported.name}{part}: numbered regions, with a line for each link."
    return Picture(file.getvalue(), alt), hidden


def _in_few_colours(image: Image.Image, imported: ImportedMap) -> Image.Image:
    """Those that mean something are kept exactly."""
    kept = [_BORDER, _CROSSING, _BY_SEA, _NAVY, _INK, _PAPER, _SPARE]
    kept += [colour.code for colour in imported.source.colours] if imported.source else []
    few = image.quantize(230 if imported.artwork else 128, Image.Quantize.FASTOCTREE)
    if not imported.artwork:
        return few
    few.putpalette(
        bytes(few.getpalette() or [])[:690] + bytes.fromhex("".join(c[1:] for c in kept))
    )
    return image.quantize(palette=few, dither=Image.Dither.NONE)


class _Sheet:
    def __init__(self, imported: ImportedMap, around: str | None) -> None:
        self.imported = imported
        corner, span = _window(imported, around)
        self.scale = min(WIDTH / span[0], _TALLEST / span[1])
        self.height = max(round(span[1] * self.scale), 1)
        self.corner = corner - (np.array([WIDTH / self.scale - span[0], 0])) / 2
        self.image = Image.new("RGB", (WIDTH * _FINE, self.height * _FINE), _WATER)
        self.pen = ImageDraw.Draw(self.image)
        frame = shapely.box(0, 0, WIDTH, self.height)
        self.areas = imported.areas
        self.shapes = {p: self._placed(area.shape) for p, area in self.areas.items()}
        self.shown = {p: s & frame for p, s in self.shapes.items() if s.intersects(frame)}
        self.shown = {place: shape for place, shape in self.shown.items() if shape.area}
        self.spots = {p: _middle(self.shown.get(p, shape)) for p, shape in self.shapes.items()}
        self.pieces = {
            place: sorted(shapely.get_parts(shape), key=shapely.area, reverse=True)
            for place, shape in self.shapes.items()
        }
        self.usual = float(np.median([shape.area for shape in self.shown.values()])) ** 0.5
        """The width of a usual region."""
        self.period = imported.size[0] * self.scale * imported.wraps

    def fill_regions(self) -> None:
        regions, colours = self.imported.regions, _colours(self.imported)
        shown = [place for place in self.shown if place in regions]
        layers = [(self.shapes[p], colours.get(p, _SEA), regions[p].kind) for p in shown]
        layers.append((self._placed(self.imported.wilds), _WILDS, "land"))
        pieces = [(p, fill, kind) for shape, fill, kind in layers for p in shapely.get_parts(shape)]
        # Seas go under land, and the larger outline under the smaller, which fills its hole.
        pieces.sort(key=lambda p: (p[2] == "land", -shapely.Polygon(p[0].exterior).area))
        for piece, fill, kind in pieces:
            for number, ring in enumerate(shapely.get_rings(piece)):
                corners = (shapely.get_coordinates(ring) * _FINE).ravel().tolist()
                self.pen.polygon(corners, fill=_WATER if number else fill)
                self.pen.line(corners, fill=_INK if kind == "land" else _PAPER, width=2 * _FINE)

    def show_artwork(self) -> None:
        """Through the regions' colours, so that its lines can be compared with those found."""
        if not (artwork := self.imported.artwork) or self.imported.style == "flat":
            return
        corner, span = self.corner, np.array(self.image.size) / _FINE / self.scale
        under = Image.new("RGB", self.image.size, _WATER)
        backdrop.lay(under, artwork, (*corner, *(corner + span)))
        self.image = Image.blend(self.image, under, _SEEN_THROUGH)
        self.pen = ImageDraw.Draw(self.image)

    def draw_links(self) -> None:
        imported, weight = self.imported, float(np.clip(self.usual / 40, 0.25, 1))
        for link in sorted(imported.borders):
            if self.shown.keys() & link:
                by_sea = any(imported.regions[place].kind == "sea" for place in link)
                colour, width = (_BY_SEA, 3) if by_sea else (_BORDER, 4)
                self._line(*self._ends(*link), colour, width * weight)
        shores = crossings.spans(imported, imported.crossings, touching=True)
        for start, end in (np.reshape([*shores.values()], (-1, 2, 2)) - self.corner) * self.scale:
            # Drawn on into both shores where the strait is too narrow to see.
            length = float(np.hypot(*(end - start)))
            way = (end - start) / length if length else np.array([1, 0])
            more = way * max(_SHORTEST_CROSSING - length, 0) / 2
            self._line(start - more, end + more, _CROSSING, 8)

    def _ends(self, one: str, other: str) -> tuple[np.ndarray, np.ndarray]:
        """The two numbers, or the middle of an outlying piece that has the border."""

        def end(place: str, beyond: str) -> np.ndarray:
            main, *outlying = self.pieces[place]
            if outlying and not shapely.dwithin(main, self.shapes[beyond], self.usual):
                for piece in outlying:
                    if shapely.dwithin(piece, self.shapes[beyond], 1):
                        return np.array(_middle(piece))
            return np.array(self.spots[place])

        start, stop = end(one, other), end(other, one)
        if self.period:
            stop[0] += round((start[0] - stop[0]) / self.period) * self.period
        return start, stop

    def _line(self, start: np.ndarray, end: np.ndarray, colour: str, width: float) -> None:
        for shift in {-self.period, 0, self.period}:
            line = (np.array([start, end]) + np.array([shift, 0])) * _FINE
            self.pen.line(line.ravel().tolist(), fill=colour, width=round(width * _FINE))

    def number(self, image: Image.Image) -> int:
        """The largest regions choose first, and names get what room is left."""
        taken = np.zeros((self.height, WIDTH), bool)
        spares = self.imported.spares
        order = sorted(self.shown, key=lambda place: (place in spares, -self.shown[place].area))
        face = lettering.Face(int(np.clip(self.usual / 3.5, lettering.SMALLEST, 44)), 85)
        boxes = {}
        for place in order:
            region, (x, y) = self.areas[place], self.spots[place]
            width, height = max(lettering.measure(place, face) + 14, face.size + 8), face.size + 8
            for dx, dy in _NUDGES:
                box = _claim(taken, x + dx * width * 0.6, y + dy * height * 0.6, width, height)
                if box:
                    _plate(image, box, region, face, place in spares)
                    boxes[place] = box
                    break
        for place, (left, _, right, bottom) in boxes.items():
            area = self.areas[place]
            if area.made_up and (place in spares or self.imported.style == "lettered"):
                continue
            name = lettering.drawable(area.name)
            self._name(image, taken, name, (left + right) / 2, bottom, self.shown[place])
        return len(order) - len(boxes)

    def _name(
        self,
        image: Image.Image,
        taken: np.ndarray,
        name: str,
        x: float,
        top: int,
        own: BaseGeometry,
    ) -> None:
        face = lettering.Face(lettering.SMALLEST, 75)
        width, height = lettering.measure(name, face) + 6, face.size + 6
        wanted = shapely.box(x - width / 2, top, x + width / 2, top + height)
        fits = name and (wanted & own).area > 0.7 * wanted.area
        if fits and (box := _claim(taken, x, top + height / 2 + 1, width, height)):
            _write(image, box, lettering.mask(name, face, 3, stroke=3), _PAPER)
            _write(image, box, lettering.mask(name, face, 3), _INK)

    def _placed(self, shape: BaseGeometry) -> BaseGeometry:
        moved = shapely.transform(shape, lambda points: (points - self.corner) * self.scale)
        return moved if moved.is_valid else moved.buffer(0)


def _window(imported: ImportedMap, around: str | None) -> tuple[np.ndarray, np.ndarray]:
    size = np.array(imported.size, float)
    if around is None:
        return np.zeros(2), size
    near = {around, *imported.neighbours()[around]}
    areas = imported.areas
    own = areas[around].shape
    usual = float(np.median([areas[place].shape.area for place in near]))
    span = np.minimum(np.array([6.0, 4.5]) * max(usual, own.area / 4, 400) ** 0.5, size / 1.5)
    return np.clip(_middle(own) - span / 2, 0, size - span), span


def _middle(shape: BaseGeometry) -> Spot:
    piece = max(shapely.get_parts(shape), key=shapely.area)
    grain = piece.area**0.5 / 20
    x, y = shapely.maximum_inscribed_circle(piece.simplify(grain / 2), grain).coords[0]
    return x, y


def _colours(imported: ImportedMap) -> dict[str, str]:
    """Neighbours differ, wherever there are colours enough."""
    near = imported.neighbours(imported.borders)
    colours: dict[str, str] = {}
    for number, land in enumerate(imported.lands):
        worn, turn = [colours.get(other) for other in near[land]], number % len(_LANDS)
        colours[land] = min(_LANDS[turn:] + _LANDS[:turn], key=worn.count)
    return colours


def _claim(taken: np.ndarray, x: float, y: float, width: int, height: int) -> list[int] | None:
    left = int(np.clip(x - width / 2, 0, taken.shape[1] - width))
    top = int(np.clip(y - height / 2, 0, max(taken.shape[0] - height, 0)))
    room = taken[top : top + height, left : left + width]
    if room.any():
        return None
    room[:] = True
    return [left, top, left + width, top + height]


def _plate(
    image: Image.Image, box: list[int], region: Region, face: lettering.Face, is_spare: bool
) -> None:
    fill, ink = (_PAPER, _INK) if region.kind == "land" else (_SEA, _NAVY)
    if PORT in region.traits:
        fill, ink = _NAVY, _PAPER
    if is_spare:
        fill, ink = _SPARE, _PAPER
    ImageDraw.Draw(image).rounded_rectangle(box, face.size // 2, fill, ink, 2)
    _write(image, box, lettering.mask(region.id, face, 0), ink)


def _write(image: Image.Image, box: list[int], mask: np.ndarray, ink: str) -> None:
    corner = ((box[0] + box[2] - mask.shape[1]) // 2, (box[1] + box[3] - len(mask)) // 2)
    ImageDraw.Draw(image).bitmap(corner, Image.fromarray(mask), ink)


def _with_key(picture: Image.Image, imported: ImportedMap) -> Image.Image:
    colours = imported.source.colours if imported.source else []
    image = Image.new("RGB", (WIDTH, picture.height + _KEY + _SWATCHES * bool(colours)), _PAPER)
    image.paste(picture)
    for number, (letter, swatch) in enumerate(zip(ascii_uppercase, colours, strict=False)):
        left, top = 40 + number * 248, picture.height + _KEY
        _write(
            image,
            [left, top, left + 70, top + 100],
            lettering.mask(letter, lettering.Face(80), 2),
            _INK,
        )
        ImageDraw.Draw(image).rectangle(
            (left + 80, top, left + 200, top + 100), swatch.code, _INK, 4
        )
    face, x, y = lettering.Face(38), 40, picture.height + _KEY // 2
    for meaning, colour, weight, occurs in (
        ("border", _BORDER, 6, imported.borders),
        ("added crossing", _CROSSING, 10, imported.crossings),
        ("by sea", _BY_SEA, 6, imported.seas),
        ("port", _NAVY, 40, any(PORT in region.traits for region in imported.regions.values())),
        ("out of play", _WILDS, 40, imported.wilds.area and not imported.spares),
        ("not in play", _SPARE, 40, imported.spares),
    ):
        if not occurs:
            continue
        ImageDraw.Draw(image).line((x, y, x + 70, y), colour, weight)
        end = x + 90 + lettering.measure(meaning, face)
        _write(image, [x + 90, y, end, y], lettering.mask(meaning, face, 2), _INK)
        x = end + 70
    return image
