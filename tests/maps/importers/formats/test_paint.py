import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw, ImageOps

from tests.support.map_files import chart_of, refusal
from tests.support.paintings import HEIGHT, WIDTH, distinct, painting, political, saved, world

CLEAR = (0, 0, 0, 0)
STYLES = {
    "plain": ("BMP", {}),
    "smoothed and named": ("PNG", {"fine": 2, "line": 1, "names": "black"}),
    "thick lines": ("GIF", {"line": 7, "land": "#c8c0b0"}),
    "white on white": ("PNG", {"sea": "white", "names": "red"}),
    "lines alone": ("PNG", {"sea": CLEAR, "land": CLEAR}),
    "sea as black as the lines": ("PNG", {"sea": "black"}),
    "a colour each": ("PNG", {"land": distinct, "line": 0}),
    "like colours, smoothed": (
        "PNG",
        {"land": lambda n: (90 + 5 * n, 150, 80), "line": 0, "fine": 3},
    ),
    "a few colours": ("PNG", {"land": political, "line": 0}),
    "rough JPEG": ("JPEG", {"names": "black", "line": 1}),
    "a colour each in JPEG": ("JPEG", {"land": distinct, "line": 0}),
    "lossy WebP": ("WEBP", {"land": political, "fine": 2}),
}


def borders_by_index(imported, shapes):
    """Each region is known by the drawn shape that it lies on, once both fill one frame."""
    found = [imported.regions[land].shape for land in imported.lands]
    drawn, read = (shapely.total_bounds(each).reshape(2, 2) for each in (shapes, found))
    scale = np.ptp(drawn, axis=0) / np.ptp(read, axis=0)
    middles = (shapely.get_coordinates(shapely.centroid(found)) - read[0]) * scale + drawn[0]
    nearest = shapely.STRtree(shapely.centroid(shapes)).nearest(shapely.points(middles))
    index = dict(zip(imported.lands, nearest.tolist(), strict=True))
    return {tuple(sorted(index[end] for end in link)) for link in imported.borders}


@pytest.mark.parametrize(("kind", "style"), STYLES.values(), ids=STYLES)
def test_a_painted_map_gives_the_regions_and_borders_that_were_drawn(kind, style):
    shapes, borders = world()
    if style.get("land") is political:
        style = style | {"land": political(shapes, borders)}
    imported = chart_of(saved(painting(shapes, **style), kind))
    assert (len(imported.lands), imported.seas) == (len(shapes), [])
    assert borders_by_index(imported, shapes) == borders


def test_a_frame_and_a_margin_are_no_regions():
    shapes, borders = world()
    framed = ImageOps.expand(ImageOps.expand(painting(shapes), 3, "black"), 50, "white")
    assert borders_by_index(chart_of(saved(framed)), shapes) == borders


def squares(size, across, down, fill, outline):
    image = Image.new("RGBA", size)
    width, height = size[0] // across, size[1] // down
    for number in range(across * down):
        x, y = number % across * width, number // across * height
        ImageDraw.Draw(image).rectangle([x, y, x + width, y + height], fill(number), outline)
    return image


@pytest.mark.parametrize(
    ("fill", "outline"), [(lambda _: "white", "black"), (lambda n: (n + 1,) * 3, None)]
)
def test_land_may_fill_the_picture_and_corners_are_no_borders(fill, outline):
    imported = chart_of(saved(squares((240, 180), 4, 3, fill, outline)))
    assert (len(imported.lands), len(imported.borders)) == (12, 3 * 3 + 4 * 2)


def test_pieces_of_one_colour_are_one_region():
    image = Image.new("RGBA", (300, 200), "white")
    image.paste(squares((180, 120), 3, 2, distinct, None), (20, 20))
    ImageDraw.Draw(image).rectangle([240, 150, 260, 170], distinct(0))
    imported = chart_of(saved(image))
    assert [len(each.shape.geoms) for each in imported.regions.values()] == [2, 1, 1, 1, 1, 1]


def test_a_sea_that_is_ruled_into_zones_gives_seas():
    shapes, _ = world()
    image = squares((WIDTH, HEIGHT), 2, 2, lambda _: "#9cc8f0", "black")
    image.alpha_composite(painting(shapes, sea=CLEAR))
    imported = chart_of(saved(image))
    assert (len(imported.lands), len(imported.seas), imported.crossings) == (len(shapes), 4, set())


@pytest.mark.parametrize("blots", [(4, 6), (20, 30)])
def test_a_photograph_is_no_map(blots):
    colours = np.random.default_rng(1).integers(0, 255, (*blots, 3), dtype=np.uint8)
    photograph = Image.fromarray(colours).resize((450, 300), Image.Resampling.BICUBIC)
    assert "one flat colour" in refusal(saved(photograph, "JPEG"))


def test_a_resized_picture_keeps_its_small_regions():
    image = squares((200, 150), 4, 3, lambda _: "#e0dcd8", "#604020")
    ImageDraw.Draw(image).rectangle([68, 68, 82, 82], outline="#604020", width=2)
    imported = chart_of(saved(image.resize((120, 90), Image.Resampling.LANCZOS)))
    assert (len(imported.lands), len(imported.borders)) == (13, 3 * 3 + 4 * 2 + 1)
