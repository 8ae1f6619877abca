"""One small continent whose borders are known, painted in the ways that people paint maps."""

from functools import cache
from io import BytesIO

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFont

from maps.atlas import unpack
from maps.generators import continent

WIDTH, HEIGHT = 900, 630
BLOCKS = [(100 + 80 * (n % 3), 80 + 80 * (n // 3)) for n in range(6)]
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


def printed(shapes, scale=1, pen_colour="#7a1010", seed=1):
    """Borders drawn by hand, with gaps, over an old map: stained paper, woods, rivers and names."""
    rng, size = np.random.default_rng(seed), (WIDTH * scale, HEIGHT * scale)

    def clouds(across):
        bumps = rng.uniform(-1, 1, (across * HEIGHT // WIDTH, across)).astype(np.float32)
        return np.asarray(Image.fromarray(bumps).resize(size, Image.Resampling.BICUBIC))

    plain = painting(shapes, "#e3d3a8", "#a9c4c4", line=0).convert("RGB").resize(size)
    pixels = np.asarray(plain).astype(np.float32)
    is_land = pixels[..., 0] > 200
    pixels[is_land & (clouds(22) + clouds(90) / 2 > 0.6)] = (150, 170, 115)
    pixels[is_land & (np.abs(clouds(6) + clouds(40) / 8) < 0.012)] = (95, 130, 165)
    pixels += (9 * clouds(9) + 6 * clouds(120) + 7 * clouds(WIDTH // 2))[..., None]
    image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(13 * scale)
    for x in range(0, size[0], 150 * scale):
        pen.line([x, 0, x, size[1]], "#998f78")
    for number, shape in enumerate(shapes):
        pen.line((np.array(shape.exterior.coords) * scale).ravel().tolist(), pen_colour, 2 * scale)
        x, y = np.array(middle(shape)) * scale
        pen.text((x, y + 6 * scale), f"Harrow {number + 1}", "#30281c", font, anchor="mm")
    for shape in shapes[::3]:
        x, y = np.array(shape.exterior.interpolate(0.3, normalized=True).coords[0]) * scale
        box = [round(edge) for edge in (x - 3 * scale, y - 3 * scale, x + 3 * scale, y + 3 * scale)]
        image.paste(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).crop(box), box)
    return image


def middle(shape):
    return shapely.maximum_inscribed_circle(shape).coords[0]


def borders_by_index(imported, shapes):
    """Each region is known by the drawn shape that it lies on, once both fill one frame."""
    found = [imported.regions[land].shape for land in imported.lands]
    drawn, read = (shapely.total_bounds(each).reshape(2, 2) for each in (shapes, found))
    scale = np.ptp(drawn, axis=0) / np.ptp(read, axis=0)
    middles = (shapely.get_coordinates(shapely.centroid(found)) - read[0]) * scale + drawn[0]
    nearest = shapely.STRtree(shapely.centroid(shapes)).nearest(shapely.points(middles))
    index = dict(zip(imported.lands, nearest.tolist(), strict=True))
    ashore = (link for link in imported.borders if index.keys() >= set(link))
    return {tuple(sorted(index[end] for end in link)) for link in ashore}


def blocks(fill="white", sea="#c3dceb", ink="black", line=1):
    """Six territories of 80 pixels, three across from (60, 40), with seven borders."""
    image = Image.new("RGB", (360, 240), sea)
    for number, (x, y) in enumerate(BLOCKS):
        colour = fill(number) if callable(fill) else fill
        ImageDraw.Draw(image).rectangle([x - 40, y - 40, x + 40, y + 40], colour, ink, line)
    return image


def with_dots(image, lands=BLOCKS, seas=()):
    copy = image.convert("RGB")
    for spots, fill in ((lands, "red"), (seas, "blue")):
        for spot in spots:
            ImageDraw.Draw(copy).circle(spot, 5, fill)
    return "dotted.png", saved(copy)


def dotted(image, shapes, colour="#ff20c0", seas=(), width=None, quality=75):
    """A copy as a phone's editor saves it: perhaps resized, and a JPEG."""
    copy, scale = image.convert("RGB"), image.width / WIDTH
    for spots, fill in (([middle(shape) for shape in shapes], colour), (seas, "#1040ff")):
        for x, y in spots:
            ImageDraw.Draw(copy).circle((x * scale, y * scale), 6 * scale, fill)
    width = width or image.width
    copy = copy.resize((width, round(width * image.height / image.width)), Image.Resampling.LANCZOS)
    return "dotted.jpg", saved(copy, "JPEG", quality=quality)


def saved(image, kind="PNG", **options):
    file = BytesIO()
    (image if kind in ("PNG", "WEBP") else image.convert("RGB")).save(file, kind, **options)
    return file.getvalue()
