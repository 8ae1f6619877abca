"""One small continent whose borders are known, painted in the ways that people paint maps."""

from functools import cache
from io import BytesIO

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFont

from maps.atlas import unpack
from maps.generators import continent

WIDTH, HEIGHT = 900, 630
PASTELS = ["#f3e3b5", "#b4dc96", "#f2a894", "#d0b4ea", "#e6e050", "#c8965a"]


@cache
def world(seed=1, territories=24):
    """Shapes in pixels, and the borders between them by index."""
    atlas = continent.generate(seed, territories)
    lands = [place.id for place in atlas.board.places.values() if place.kind == "land"]
    scale = WIDTH * 0.92 / atlas.size[0]
    shapes = [
        shapely.transform(unpack(atlas.shapes[land]).geoms[0], lambda xy: xy * scale + (36, 25))
        for land in lands
    ]
    borders = {
        (one, lands.index(other))
        for one, land in enumerate(lands)
        for other in atlas.board[land].neighbours
        if other in lands and one < lands.index(other)
    }
    return shapes, borders


def distinct(number):
    return (60 + number * 53 % 190, 60 + number * 101 % 190, 20 + number * 29 % 90)


def political(shapes, borders):
    """A few colours, of which no two neighbours share one."""
    colours = []
    for number in range(len(shapes)):
        worn = [colours[one] for one, other in borders if other == number]
        turn = number % len(PASTELS)
        colours.append(min(PASTELS[turn:] + PASTELS[:turn], key=worn.count))
    return colours.__getitem__


def painting(shapes, land="white", sea="#9cc8f0", ink="black", line=2, fine=1, names=None):
    """`land` is a colour or gives one by index. `fine` above 1 smooths the lines."""
    image = Image.new("RGBA", (WIDTH * fine, HEIGHT * fine), sea)
    pen = ImageDraw.Draw(image)
    rings = [(np.array(shape.exterior.coords) * fine).ravel().tolist() for shape in shapes]
    for number, ring in enumerate(rings):
        pen.polygon(ring, fill=land(number) if callable(land) else land)
    for ring in rings if line else ():
        pen.line(ring, fill=ink, width=line * fine, joint="curve")
    if names:
        font = ImageFont.load_default(15 * fine)
        for shape in shapes:
            x, y = shapely.maximum_inscribed_circle(shape).coords[0]
            pen.text((x * fine, y * fine), "Bodø 8", names, font, anchor="mm")
        pen.text((8 * fine, 2 * fine), "OCEAN", names, ImageFont.load_default(34 * fine))
    return image.reduce(fine)


def saved(image, kind="PNG", **options):
    file = BytesIO()
    (image if kind in ("PNG", "WEBP") else image.convert("RGB")).save(file, kind, **options)
    return file.getvalue()
