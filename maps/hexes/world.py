"""Drawing a world of hexes."""

from collections import Counter

from PIL import Image, ImageDraw

from maps.drawing import lettering
from maps.drawing.canvas import WIDTH, Box, Picture
from maps.drawing.describing import within_limit
from maps.hexes import paints, plates
from maps.hexes.frame import MARGIN, Frame, frame
from maps.hexes.paints import COATS, GOLD, INK, NIGHT, ORANGE, PAPER, SOFT, Size
from rulesets.kernel.hexscene import Hex, HexScene, Paint
from rulesets.kernel.text import Roster, count, plain

_ICONS_FROM = 7
_ROW = 62
_ARROW = (0.9, 0.65j, 0.26j, -0.65 + 0.26j, -0.65 - 0.26j, -0.26j, -0.65j)
_MARKS = {"changed": ("changed hands", GOLD), "planned": ("your order", ORANGE)}


def draw(scene: HexScene, roster: Roster, around: str | None = None) -> Picture:
    around = around or scene.around
    shown = frame(scene, around) if around else whole_frame(scene, roster)
    return Picture(
        paints.png(paint(scene, shown, roster, around)), _alt(scene, shown, roster, around)
    )


def whole_frame(scene: HexScene, roster: Roster) -> Frame:
    """Low enough for a phone, unless an empire would lose its name for it."""
    tall, low = frame(scene, None), frame(scene, None, low=True)
    if low.size == tall.size:
        return tall
    kept, wanted = (len(plates.place(scene, each, roster)) for each in (low, tall))
    return low if kept >= wanted else tall


def paint(scene: HexScene, shown: Frame, roster: Roster, around: str | None = None) -> Image.Image:
    named = set(shown.centres) if around else _worth_naming(scene)
    strip = _legend(scene, shown, roster, all_named=shown.named and bool(around))
    image = Image.new("RGB", (WIDTH, shown.height + strip.height), NIGHT)
    pen = ImageDraw.Draw(image)
    for name, (x, y) in shown.centres.items():
        tile = paints.tile(_paint_of(scene, scene.hexes[name]), shown.size)
        image.paste(tile, (x - tile.width // 2, y - tile.height // 2), tile)
    _outline(pen, scene, shown)
    for seam in shown.seams:
        pen.line(seam, SOFT, 3)
    for start, end in _attacks(scene, shown):
        # Names are written high in their hexes, and an arrow passes over them.
        lift = 0.3j * shown.size.half * shown.named
        tail, tip = (complex(*shown.centres[name]) - lift for name in (start, end))
        _arrow(pen, tail, tip, shown.size.half)
    labels = plates.place(scene, shown, roster)
    if shown.size.quarter >= _ICONS_FROM:
        for name in shown.centres:
            _furnish(image, scene, shown, name, labels, named=shown.named and name in named)
    for seat, words, box in labels:
        coat = COATS[scene.paints[seat]]
        pen.rounded_rectangle(box, 10, coat.ink, INK, 2)
        paints.stamp(image, words, *box.centre, PAPER if coat.ink == INK else INK)
    image.paste(strip, (0, shown.height))
    return image


def _worth_naming(scene: HexScene) -> set[str]:
    """Homes, what the news or an order speaks of, and the viewer's frontier."""
    own = (one for one in scene.hexes.values() if one.owner and one.owner == scene.viewer)
    frontier = {there for one in own for there in plates.beside(one)}
    return {*scene.homes.values(), *(end for _, end in scene.attacks)} | {
        name
        for name, one in scene.hexes.items()
        if one.mark or (one.owner != scene.viewer and (one.column, one.row) in frontier)
    }


def _paint_of(scene: HexScene, one: Hex) -> Paint:
    return scene.paints[one.owner] if one.owner else one.ground


def _outline(pen: ImageDraw.ImageDraw, scene: HexScene, shown: Frame) -> None:
    """A black line wherever an owner's land ends, and a ring inside each marked hex."""
    owners = {(one.column, one.row): one.owner for one in scene.hexes.values() if one.owner}
    width = min(9, max(2, shown.size.quarter // 3 + 1))
    dot = (width - 1) / 2
    for name, centre in shown.centres.items():
        one = scene.hexes[name]
        if one.mark:
            ring = shown.size.corners(*centre, 0.86)
            pen.line([*ring, *ring[:2]], _MARKS[one.mark][1], width, "curve")
        for side, there in enumerate(plates.beside(one)) if one.owner else ():
            if owners.get(there) != one.owner:
                corners = shown.size.corners(*centre)
                x, y = corners[side]
                pen.line([(x, y), corners[(side + 1) % 6]], INK, width)
                pen.ellipse((x - dot, y - dot, x + dot, y + dot), INK)


def _attacks(scene: HexScene, shown: Frame) -> list[tuple[str, str]]:
    return [ends for ends in scene.attacks if all(end in shown.centres for end in ends)]


def _arrow(pen: ImageDraw.ImageDraw, tail: complex, tip: complex, half: float) -> None:
    """Astride the border, where it hides least of either hex."""
    unit = (tip - tail) / abs(tip - tail) * min(max(half * 0.55, 14), 34)
    corners = [(tail + tip) / 2 + unit * corner for corner in _ARROW]
    points = [(corner.real, corner.imag) for corner in corners]
    pen.line([*points, *points[:2]], PAPER, 7, "curve")
    pen.polygon(points, INK)


def _furnish(
    image: Image.Image,
    scene: HexScene,
    shown: Frame,
    name: str,
    labels: list[plates.Plate],
    *,
    named: bool,
) -> None:
    """A hex's name above, and below it what stands there. Neither goes half under a plate."""
    one, (x, y), (quarter, half) = scene.hexes[name], shown.centres[name], shown.size
    ink = COATS[_paint_of(scene, one)].ink

    def write(mask: Image.Image, across: int, down: float) -> bool:
        box = Box.around(across, round(down), mask.width - 6, mask.height - 10)
        if clear := not any(plates.overlap(box, label.box) for label in labels):
            paints.stamp(image, mask, across, down, ink)
        return clear

    if named:
        words = paints.label(name, min(34, max(lettering.SMALLEST, quarter)), quarter * 3 - 2)
        # A plate that reaches out over a tile pushes its name down, where there is room.
        heights = (-0.55 if half > 60 else -0.3, *(() if one.icons else (0, 0.3, 0.55)))
        for height in heights:
            if write(words, x, y + half * height):
                break
    side = max(14, min(36, quarter + 2)) if named else min(quarter * 2, 56)
    row = [
        paints.icon(icon, side) for icon in one.icons[: 2 if named or side < quarter * 1.5 else 1]
    ]
    for index, icon in enumerate(row):
        write(icon, x + (2 * index - len(row) + 1) * (side + 4) // 2, y + named * half * 0.55)
    if _dotted(one, shown):
        dot, left = quarter * 0.3, x - quarter * 1.35
        fill = COATS[one.ground].base
        ImageDraw.Draw(image).ellipse((left - dot, y + 6 - dot, left + dot, y + 6 + dot), fill, INK)


def _dotted(one: Hex, shown: Frame) -> bool:
    """An owner's colour hides the ground, so all but the commonest gets a dot."""
    return bool(one.owner) and one.ground != "yellow" and shown.named


def _legend(scene: HexScene, shown: Frame, roster: Roster, *, all_named: bool) -> Image.Image:
    swatch = Size.of(16)
    keys = [(paints.tile(paint, swatch), meaning) for paint, meaning in scene.meanings.items()]
    for icon, meaning in scene.key.items() if shown.size.quarter >= _ICONS_FROM else ():
        picture = Image.new("RGBA", (40, 40), PAPER)
        picture.putalpha(paints.icon(icon, 40))
        keys.append((picture, meaning))
    for mark in sorted({scene.hexes[name].mark for name in shown.centres} - {""}):
        picture, ring = Image.new("RGBA", (60, 56)), swatch.corners(30, 28, 0.8)
        ImageDraw.Draw(picture).line([*ring, *ring[:2]], _MARKS[mark][1], 6, "curve")
        keys.append((picture, _MARKS[mark][0].capitalize()))
    if _attacks(scene, shown):
        picture = Image.new("RGBA", (60, 56))
        _arrow(ImageDraw.Draw(picture), 28j, 52 + 28j, 44)
        keys.append((picture, "Attack"))
    dotted = {
        scene.hexes[name].ground for name in shown.centres if _dotted(scene.hexes[name], shown)
    }
    for ground in sorted(dotted):
        picture = Image.new("RGBA", (28, 28))
        ImageDraw.Draw(picture).ellipse((2, 2, 25, 25), COATS[ground].base)
        keys.append((picture, f"Held {scene.meanings[ground].lower()}"))
    if shown.centres and not all_named:
        keys.append((Image.new("RGBA", (1, 1)), "Zoom in for the names of tiles"))
    title = paints.words(lettering.drawable(plain(scene.title, roster)), 46, WIDTH // 2)
    strip = Image.new("RGB", (WIDTH, (len(keys) + 2) * _ROW), NIGHT)
    x, y = MARGIN + title.width + 50, _ROW * 2 // 3
    paints.stamp(strip, title, MARGIN + title.width / 2, y, PAPER)
    for picture, meaning in keys:
        words = paints.words(lettering.drawable(meaning), 34, WIDTH // 3)
        width = picture.width + 8 + words.width
        if x + width > WIDTH - MARGIN:
            x, y = MARGIN, y + _ROW
        strip.paste(picture, (x, y - picture.height // 2), picture)
        paints.stamp(strip, words, x + width - words.width / 2, y, SOFT)
        x += width + 30
    return strip.crop((0, 0, WIDTH, y + _ROW * 2 // 3))


def _alt(scene: HexScene, shown: Frame, roster: Roster, around: str | None) -> str:
    sizes = Counter(scene.hexes[name].owner for name in shown.centres)
    sentences = [f"Map: {plain(scene.title, roster)}.", *[f"Close-up of {around}."] * bool(around)]
    for seat, home in scene.homes.items():
        if sizes[seat]:
            colour, tiles = scene.meanings[scene.paints[seat]], count(sizes[seat], "tile")
            sentences.append(f"{roster[seat].name} ({colour}): {tiles}, home {home}.")
    return within_limit(sentences)
