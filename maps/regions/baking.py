"""All the work on a board's picture that does not depend on who holds what."""

from collections.abc import Callable, Iterable
from functools import cached_property

import blosc
import deflate
import msgspec
import numpy as np
import shapely
from numpy.typing import NDArray
from scipy import ndimage

from maps.atlas import Atlas, unpack
from maps.drawing import lettering, sprites, tints
from maps.drawing.canvas import WIDTH, Box, Stamp
from maps.drawing.occupancy import Floor
from maps.drawing.pressing import Pressing, press
from maps.drawing.ramps import INK, MATERIALS, TONES, WHITE
from maps.drawing.sprites import Sprite
from maps.regions import labels, rasters, scenery
from maps.regions.labels import Label, Spot
from maps.regions.rasters import FAR, Piece
from maps.regions.window import Window, whole

_HEADER = b"margrave bake 11\n"
"""Raise the number with any change to what a bake holds or how it looks."""
COARSE = 16
_STRIPES = 28
_RIM = 0.4
"""How far stripes reach into a place, as a share of the room in a usual one."""
BLOCK = 8
"""Most rows of this many pixels occur again and again, so each is coloured only once."""
STRIPE = TONES * len(rasters.DEPTHS)
"""The mark of a pixel that hatching would cover."""
PALE = 50
"""The tone of a name on water."""

blosc.set_nthreads(1)
blosc.set_releasegil(True)


class Bake(msgspec.Struct, frozen=True, dict=True):
    """Places are known here by number: their order on the board."""

    atlas: Atlas
    window: Window = Window(0, 0, 1, 0)
    weight: float = 1
    """How heavy borders are, in pixels for each of `rasters.DEPTHS`."""
    text_size: int = lettering.SMALLEST
    spots: list[Spot] = []
    labels: dict[int, Label] = {}
    groups: dict[str, Label] = {}
    extra_font: str = ""
    pair_bytes: bytes = b""
    side_bytes: bytes = b""
    mark_bytes: bytes = b""
    couple_bytes: list[bytes] = []
    block_bytes: bytes = b""
    artwork_bytes: bytes = b""
    swatches: tints.Swatches | None = None
    words: list[Box] = []
    """Where the map's own picture has its names."""
    pressing: Pressing = Pressing()
    """The `labels` that are in ink. To letter them would cost more than all else in a draw."""
    sprite_bytes: bytes = b""
    """The pale ones, and the `groups`."""

    @cached_property
    def lettered(self) -> dict[Label, Sprite]:
        strokes, found = np.frombuffer(self.sprite_bytes, "<u2"), {}
        for label in (*filter(self.is_pale, self.labels.values()), *self.groups.values()):
            left, top, right, bottom = label.box
            size = (bottom - top) * (right - left)
            found[label], strokes = strokes[:size].reshape(bottom - top, -1), strokes[size:]
        return found

    def is_pale(self, label: Label) -> bool:
        """A sea's name is, unless it is on artwork, whose water may be pale too."""
        return label.face.italic and not self.swatches

    def letter(self, label: Label) -> Sprite:
        return sprites.words(label.text, label.face, PALE if self.is_pale(label) else INK)

    @cached_property
    def artwork(self) -> NDArray[np.uint8]:
        """For each kind of `BLOCK`, which of the `swatches` its pixels have in the picture."""
        return np.frombuffer(self.artwork_bytes, np.uint8)

    @cached_property
    def pairs(self) -> NDArray[np.intp]:
        """Two rows: a cell, and the cell across a border from it (or itself, far from any)."""
        return np.frombuffer(self.pair_bytes, "<u2").reshape(2, -1).astype(np.intp)

    @cached_property
    def sides(self) -> NDArray[np.uint32]:
        """For each kind of pixel, which of the `pairs` it is. A kind looks alike everywhere."""
        return np.frombuffer(self.side_bytes, "<u4")

    @cached_property
    def marks(self) -> NDArray[np.uint16]:
        """For each kind of pixel, its tone + `TONES` times its depth from a border + `STRIPE`."""
        return np.frombuffer(self.mark_bytes, "<u2")

    @cached_property
    def couples(self) -> list[NDArray[np.uint32]]:
        """Each kind of 2, 4 and 8 pixels in a row, as the kinds of its two halves."""
        return [np.frombuffer(level, "<u4") for level in self.couple_bytes]

    @cached_property
    def blocks(self) -> NDArray[np.uint32]:
        """The picture, as the kind of each `BLOCK` of pixels."""
        return np.frombuffer(self.block_bytes, "<u4").reshape(-1, WIDTH // BLOCK)

    @cached_property
    def coarse(self) -> NDArray[np.intp]:
        """The cell at every `COARSE`th pixel, across and down."""
        kinds = self.blocks[::COARSE, :: COARSE // BLOCK]
        for level in reversed(self.couples):
            kinds = level[2 * kinds]
        cells: NDArray[np.intp] = self.pairs[0][self.sides[kinds]]
        return cells

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {place: number for number, place in enumerate(self.atlas.board.places)}

    @cached_property
    def points(self) -> dict[str, tuple[int, int]]:
        """The roomiest point of each place in the picture."""
        spots = zip(self.numbers, self.spots, strict=False)
        return {place: (spot.x, spot.y) for place, spot in spots if spot.room}

    @cached_property
    def roomiest(self) -> list[int]:
        """The places in the picture, those with most room first."""
        shown = [number for number, spot in enumerate(self.spots) if spot.room]
        return sorted(shown, key=lambda number: -self.spots[number].room)

    @cached_property
    def named(self) -> dict[Box, int]:
        """The place that each label's box belongs to."""
        return {label.box: number for number, label in self.labels.items()}

    @cached_property
    def floor(self) -> Floor:
        """With the places' labels on it. To be copied, never changed."""
        return Floor(self.window.height, self.named)

    @cached_property
    def print(self) -> Floor:
        """With the `words` on it."""
        return Floor(self.window.height, self.words)

    @cached_property
    def is_land(self) -> NDArray[np.bool_]:
        """For each cell."""
        return _land_cells(self.atlas)

    @cached_property
    def nbytes(self) -> int:
        """Roughly the memory that it holds."""
        corners = sum(len(r) for shape in self.atlas.shapes.values() for p in shape for r in p)
        tables = (self.side_bytes, self.mark_bytes, *self.couple_bytes, self.block_bytes)
        own = len(self.atlas.artwork.picture) + len(self.artwork_bytes) if self.atlas.artwork else 0
        own += len(self.sprite_bytes) + len(self.pressing.plates) + len(self.pressing.rims)
        return sum(map(len, tables)) + own + 16 * corners + 900 * len(self.spots)

    def place_at(self, x: int, y: int) -> int:
        """The number of the place at a pixel, or less than 0."""
        blocks, twos, fours, eights, sides, cells = self._views
        kind = eights[2 * blocks[(y * WIDTH + x) >> 3] + (x >> 2 & 1)]
        return cells[sides[twos[2 * fours[2 * kind + (x >> 1 & 1)] + (x & 1)]]] - MATERIALS

    @cached_property
    def _views(self) -> list[memoryview]:
        """One number is read far sooner from a view than from an array."""
        tables = (self.blocks.ravel(), *self.couples, self.sides, self.pairs[0])
        return [table.data for table in tables]

    def dump(self) -> bytes:
        packed = msgspec.msgpack.encode(_with_tables(self, _squeezed))
        return _heading(packed) + packed


def _heading(packed: bytes | memoryview) -> bytes:
    return _HEADER + deflate.crc32(packed).to_bytes(4)


def _squeezed(table: bytes, width: int) -> bytes:
    """A bake is loaded for every dispatch, and nothing unpacks tables of numbers sooner."""
    return bytes(blosc.compress(table, width, 6, blosc.SHUFFLE, "lz4hc"))


def _with_tables(of: Bake, change: Callable[[bytes, int], bytes]) -> Bake:
    """`change` is given each large table, and the bytes in one of its items."""
    plates, rims = change(of.pressing.plates, 1), change(of.pressing.rims, 4)
    return msgspec.structs.replace(
        of,
        pressing=msgspec.structs.replace(of.pressing, plates=plates, rims=rims),
        side_bytes=change(of.side_bytes, 4),
        mark_bytes=change(of.mark_bytes, 2),
        couple_bytes=[change(level, 8) for level in of.couple_bytes],
        block_bytes=change(of.block_bytes, 4),
        artwork_bytes=change(of.artwork_bytes, 1),
        sprite_bytes=change(of.sprite_bytes, 2),
    )


def load_bake(data: bytes) -> Bake | None:
    """None if it is damaged, or was made by another version or with another font."""
    packed = memoryview(data)[len(_HEADER) + 4 :]
    if not packed or not data.startswith(_heading(packed)):
        return None
    try:
        loaded = msgspec.msgpack.decode(packed, type=Bake)
    except msgspec.DecodeError:
        return None
    if loaded.extra_font != lettering.extra_font():
        return None
    return _with_tables(loaded, lambda table, _: blosc.decompress(table))


def bake(atlas: Atlas) -> Bake:
    if not atlas.shapes:
        return Bake(atlas, extra_font=lettering.extra_font())
    window = whole(atlas)
    places = list(atlas.board.places.values())
    shapes = np.array([unpack(atlas.shapes.get(place.id, [])) for place in places], dtype=object)
    is_land = _land_cells(atlas)
    pieces = _pieces(shapes, window, is_land)
    cells = rasters.fill(pieces, window.height)

    found = labels.poles(cells)
    spots = [found.get(n) or _hidden(shape, window) for n, shape in enumerate(shapes)]
    rooms = [spot.room for n, spot in found.items() if is_land[MATERIALS + n]]
    room = float(np.median(rooms or [50]))
    weight = round(float(np.clip(room / 44, 0.4, 1.5)), 1)
    size = int(np.clip(room * 0.7, lettering.SMALLEST, 60))
    artwork, swatches, words = b"", None, []
    if atlas.artwork:
        picture = scenery.artwork(atlas, atlas.artwork, window)
        plane, swatches = tints.reduce(picture, is_land[cells])
        if atlas.captions:
            words = labels.words_on(picture, cells)
            spots = labels.clear_of_words(spots, cells, words)
    scribe = labels.Scribe(cells, is_land, size, room)
    groups = scribe.groups(atlas, window)
    names = scribe.places(places, spots, atlas.captions)

    depth, across = rasters.edges(pieces, cells, weight)
    if swatches:
        depth = _stepped(depth, weight)
    backdrop, tones = scenery.paint(atlas, window, is_land[cells])
    here = np.where(cells > 0, cells, backdrop)
    pairs, sides = _distinct(here.astype(np.uint32) << 16 | np.where(depth < FAR, across, here))
    marks = depth * np.uint16(TONES) + tones + _stripes(cells, room, names.values())
    kinds, pixels = _distinct(sides * np.uint32(2 * STRIPE) + marks.ravel())
    couples = []
    while len(pixels) > cells.size // BLOCK:
        halves, pixels = _distinct(pixels.view("<u8"))
        couples.append(halves.tobytes())
    if swatches:
        # Blocks are of one kind only where the picture under them is the same too.
        looks, look = _distinct(plane.view("<u8"))
        both, pixels = _distinct(pixels.astype("<u8") << np.uint64(32) | look)
        couples[-1] = halves[both >> np.uint64(32)].tobytes()
        artwork = looks[both.astype("<u4")].tobytes()
    bare = Bake(
        atlas,
        window,
        weight,
        size,
        spots,
        names,
        groups,
        lettering.extra_font(),
        np.array(divmod(pairs, 2**16), "<u2").tobytes(),
        (kinds // (2 * STRIPE)).astype("<u4").tobytes(),
        (kinds % (2 * STRIPE)).astype("<u2").tobytes(),
        couples,
        pixels.tobytes(),
        artwork,
        swatches,
        words,
    )
    return _with_lettering(bare)


def _with_lettering(bare: Bake) -> Bake:
    names = bare.labels.values()
    inked = [Stamp(bare.letter(name), *name.box[:2]) for name in names if not bare.is_pale(name)]
    written = [bare.letter(name) for name in names if bare.is_pale(name)]
    for text, face, _ in bare.groups.values():
        written.append(sprites.words(text, face, PALE if face.italic else WHITE - 4))
    strokes = b"".join(sprite.astype("<u2").tobytes() for sprite in written)
    return msgspec.structs.replace(bare, pressing=press(inked), sprite_bytes=strokes)


def _land_cells(atlas: Atlas) -> NDArray[np.bool_]:
    return np.array([False] * MATERIALS + [p.kind == "land" for p in atlas.board.places.values()])


def _pieces(shapes: NDArray[np.object_], window: Window, is_land: NDArray[np.bool_]) -> list[Piece]:
    """The polygons that show, in pixels."""
    pieces = []
    for laps in (-1, 0, 1) if window.period else (0,):
        parts, numbers = shapely.get_parts(window.project(shapes, laps), return_index=True)
        frame = shapely.box(-8, -8, WIDTH + 8, window.height + 8)
        cut = shapely.intersects(frame, shapely.envelope(parts))
        parts, numbers = parts[cut], numbers[cut]
        cut = ~shapely.contains(frame, shapely.envelope(parts))
        parts[cut] = shapely.intersection(shapely.make_valid(parts[cut], method="structure"), frame)
        parts, origins = shapely.get_parts(parts, return_index=True)
        for part, cell in zip(parts, (numbers[origins] + MATERIALS).tolist(), strict=True):
            if isinstance(part, shapely.Polygon) and not part.is_empty:
                pieces.append(Piece(cell, part, bool(is_land[cell])))
    return pieces


def _hidden(shape: shapely.MultiPolygon, window: Window) -> Spot:
    """Where lines aim for a place that is out of the picture, or a mere speck in it."""
    if shape.is_empty:
        return Spot(-WIDTH, -WIDTH, 0)
    middle = max(shape.geoms, key=lambda piece: piece.area).centroid
    x, y = window.point((middle.x, middle.y))
    return Spot(x, y, int(0 <= x < WIDTH and 0 <= y < window.height))


def _distinct(raster: NDArray[np.unsignedinteger]) -> tuple[NDArray[np.unsignedinteger], ...]:
    """The values that occur, and each pixel's index into them. Sorting only runs is quicker."""
    keys = raster.ravel()
    starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
    values, runs = np.unique(keys[starts], return_inverse=True)
    return values, runs.astype("<u4").repeat(np.diff(starts, append=len(keys)))


def _stepped(depth: NDArray[np.uint8], weight: float) -> NDArray[np.uint8]:
    """Lines on artwork have hard edges, so the depths between two of those are all one kind."""
    steps = np.zeros(len(rasters.DEPTHS), np.uint8)
    edges = np.searchsorted(rasters.DEPTHS, tints.Widths.at(weight))
    steps[edges] = edges
    return np.maximum.accumulate(steps)[depth]


def _stripes(cells: rasters.Cells, room: float, names: Iterable[Label]) -> NDArray[np.uint16]:
    """Only round each place's rim, and never under a name, which they would make unreadable."""
    reach = 2 * round(min(max(room * _RIM, 8), 30)) + 1
    rim = ndimage.maximum_filter(cells, reach) != ndimage.minimum_filter(cells, reach)
    for left, top, right, bottom in (name.box for name in names):
        rim[max(top, 0) : bottom, max(left, 0) : right] = False
    line = np.arange(WIDTH + len(cells)) % _STRIPES < _STRIPES // 2
    diagonal = np.lib.stride_tricks.sliding_window_view(line, WIDTH)[: len(cells)]
    stripes: NDArray[np.uint16] = (diagonal & rim & (cells > 0)) * np.uint16(STRIPE)
    return stripes
