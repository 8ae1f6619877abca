"""Drawing a chain of command: each vassal indented under its lord, which suits a narrow screen."""

from collections import defaultdict
from collections.abc import Iterator

from PIL import Image, ImageDraw

from maps.drawing import lettering
from maps.drawing.canvas import WIDTH, Picture
from maps.drawing.describing import within_limit
from maps.hexes import paints
from maps.hexes.paints import NIGHT, PAPER, SOFT, Size
from rulesets.kernel.hexscene import ChainScene, Link
from rulesets.kernel.text import Roster, listing, plain

_MARGIN = 40
_HEADING = 130
_DEEPEST = 6
"""Lower links are not indented further, and say whom they serve instead."""


def draw(scene: ChainScene, roster: Roster) -> Picture:
    rows = list(_in_order(scene.links))
    columns, size = (1, 54) if len(rows) <= 20 else (2, 36) if len(rows) <= 80 else (3, 28)
    depth, pitch, width = -(-len(rows) // columns), size * 7 // 4, (WIDTH - _MARGIN) // columns
    image = Image.new("RGB", (WIDTH, _HEADING + depth * pitch + _MARGIN), NIGHT)
    title = paints.words(lettering.drawable(plain(scene.title, roster)), 60, WIDTH - 2 * _MARGIN)
    paints.stamp(image, title, _MARGIN + title.width / 2, _HEADING / 2, PAPER)
    pen, swatch = ImageDraw.Draw(image), Size.of(size * 2 // 5)
    spots: dict[int, tuple[int, int, int]] = {}
    for number, (link, level) in enumerate(rows):
        column, row = divmod(number, depth)
        x = _MARGIN + column * width + min(level, _DEEPEST) * size * 3 // 2 + 2 * swatch.quarter
        y = _HEADING + row * pitch + pitch // 2
        spots[link.seat] = column, x, y
        unjoined = link.above
        if 0 < level <= _DEEPEST and spots[link.above[0]][0] == column:
            (_, stem, top), unjoined = spots[link.above[0]], link.above[1:]
            pen.line([(stem, top + swatch.half), (stem, y), (x, y)], SOFT, size // 9)
        tile = paints.tile(link.paint, swatch)
        image.paste(tile, (x - tile.width // 2, y - tile.height // 2), tile)
        note = link.note if columns > 1 else f"{link.paint.title()}, {link.note}"
        if unjoined:
            lords = listing((roster[lord].tag for lord in unjoined), most=3)
            note = f"{'serves' if unjoined == link.above else 'also serves'} {lords}; {note}"
        left, right = x + 2 * swatch.quarter + size // 4, (column + 1) * width
        name = f"{paints.name_of(link.seat, roster)} ({roster[link.seat].tag})"
        for text, ink, share in ((name, PAPER, 0.55), (lettering.drawable(note), SOFT, 1)):
            words = paints.words(text, size, int((right - left) * share))
            paints.stamp(image, words, left + words.width / 2, y, ink)
            left += words.width + size // 3
    return Picture(paints.png(image), _alt(scene, rows, roster))


def _in_order(links: list[Link]) -> Iterator[tuple[Link, int]]:
    """Each link with its depth, straight after the one above it. Those with no bonds come last."""
    under: defaultdict[int, list[Link]] = defaultdict(list)
    for link in links:
        under[link.above[0] if link.above else 0].append(link)
    heads = sorted(under[0], key=lambda head: head.seat not in under)
    stack = [(head, 0) for head in reversed(heads)]
    while stack:
        link, level = stack.pop()
        yield link, level
        stack += [(vassal, level + 1) for vassal in reversed(under.get(link.seat, []))]


def _alt(scene: ChainScene, rows: list[tuple[Link, int]], roster: Roster) -> str:
    sentences = [f"{plain(scene.title, roster)}."]
    for link, _ in rows:
        lords = listing(roster[lord].name for lord in link.above) or "nobody"
        sentences.append(f"{roster[link.seat].name} ({link.paint.title()}) serves {lords}.")
    return within_limit(sentences)
