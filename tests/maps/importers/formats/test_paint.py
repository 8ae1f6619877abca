import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from maps.custom import doubts
from maps.importers.survey import Hints
from tests.support.map_files import chart_of, named, refusal
from tests.support.paintings import (
    BLOCKS,
    HEIGHT,
    WIDTH,
    blocks,
    borders_by_index,
    distinct,
    painting,
    political,
    saved,
    with_dots,
    world,
)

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


def test_paper_left_along_the_edge_is_no_part_of_a_region_in_its_colour():
    image = Image.new("RGB", (182, 240), distinct(9))
    image.paste(squares((180, 120), 3, 2, distinct, None))
    ImageDraw.Draw(image).line([0, 120, 182, 120], "black")
    assert counted(chart_of(saved(image), hints=Hints(water=[]))) == (7, 0, 7 + 3, 0)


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


def counted(imported):
    return tuple(map(len, (imported.lands, imported.seas, imported.borders, imported.crossings)))


def test_a_sea_with_land_all_round_it_is_a_sea():
    def fill(number):
        return "#c3dceb" if number in (5, 6, 9, 10) else distinct(number)

    imported = chart_of(saved(squares((320, 240), 4, 4, fill, "black")))
    assert counted(imported) == (12, 4, 24, 0)


def test_a_thick_line_among_thin_ones_is_a_border_too():
    image = blocks(distinct)
    ImageDraw.Draw(image).line([140, 40, 140, 200], "black", 7)
    assert counted(chart_of(saved(image))) == (6, 0, 7, 0)


def test_a_chequered_frame_is_no_territories():
    image = ImageOps.expand(blocks(sea="tan"), 40, "tan")
    frame = squares(image.size, 22, 16, lambda n: ("white", "sienna")[(n + n // 22) % 2], None)
    frame.paste(image.crop((6, 6, 434, 314)), (6, 6))
    assert counted(chart_of(saved(frame))) == (6, 0, 7, 0)


def test_a_line_that_stops_short_still_parts_two_territories():
    image = blocks()
    ImageDraw.Draw(image).line([140, 70, 140, 80], "white")
    assert counted(chart_of(saved(image))) == (6, 0, 7, 0)


@pytest.mark.parametrize(("dash", "end", "linked"), [(6, 80, True), (12, 130, False)])
def test_a_dashed_lane_is_a_link_and_a_line_of_a_grid_is_a_doubt(dash, end, linked):
    image = Image.new("RGB", (600, 240), "#c3dceb")
    image.paste(blocks(), (0, 0))
    pen = ImageDraw.Draw(image)
    pen.rectangle([480, 40, 560, 200], "white", "black")
    start = 170 if linked else end
    for x in range(300, 480, 12):
        ends = [(at, start + (end - start) * (at - 300) / 180) for at in (x, x + dash)]
        pen.line(ends, "black")
    imported = chart_of(saved(image))
    assert counted(imported) == (7, 0, 7 + linked, not linked)
    assert ("lane is drawn" if linked else "lane may be drawn") in " ".join(imported.notes)


KEYS = {
    "Paradox's": ("province;red;green;blue;name;type", "{n};{0};{1};{2};{name};{kind}"),
    "typed": ("My map\n\nNAME,Colour,Kind", "{name},#{0:02X}{1:02X}{2:02X},{kind}"),
}


@pytest.mark.parametrize(("header", "line"), KEYS.values(), ids=KEYS)
def test_a_table_names_the_colours_of_a_picture(header, line):
    names = ["Ashby", "Brook", "Cole", "Dunn", "Eastwater", "Farwater", "Lost"]
    rows = [
        line.format(*distinct(n), n=n + 1, name=name, kind="sea" if "water" in name else "plains")
        for n, name in enumerate(names)
    ]
    picture = saved(squares((180, 120), 3, 2, distinct, None))
    imported = chart_of(picture, "\n".join([header, *rows]).encode(), b"Thanks for playing")
    assert [imported.regions[sea].name for sea in imported.seas] == names[4:6]
    assert {"Cole", "Farwater"} in named(imported, imported.borders)
    assert imported.notes == ["In file1.dat but not in the picture: Lost.", "Not used: file2.dat."]


def test_the_main_colours_are_offered_and_any_may_be_called_water():
    picture = saved(blocks(lambda n: "#b4dc96" if n == 2 else "white"))
    colours = chart_of(picture).source.colours
    offered = [(colour.code, colour.is_water) for colour in colours]
    assert offered == [("#c3dceb", True), ("#ffffff", False), ("#b4dc96", False)]
    flooded = chart_of(picture, hints=Hints(water=["#c3dceb", "#b4dc96"]))
    assert (len(flooded.lands), len(flooded.spares)) == (5, 2)
    assert len(chart_of(picture, hints=Hints(water=[])).lands) == 7


def test_an_expected_count_picks_a_reading_or_is_said_to_be_missed():
    image = blocks()
    ImageDraw.Draw(image).ellipse([90, 70, 110, 90], outline="black")
    assert len(chart_of(saved(image)).lands) == 7
    assert counted(chart_of(saved(image), hints=Hints(expect=6))) == (6, 0, 7, 0)
    first = doubts.doubts(chart_of(saved(image), hints=Hints(expect=42)))[0]
    assert first.startswith("This is probably wrong: you expected 42") and "dots" in first


def test_a_corner_that_a_name_cuts_off_is_a_doubt_and_dots_give_it_back():
    image, font = blocks(line=2), ImageFont.load_default(11)
    pen = ImageDraw.Draw(image)
    for x, y in BLOCKS:
        pen.text((x, y + 14), "Harrow", "black", font, anchor="mm")
    pen.line([110, 40, 110, 62, 140, 62], "black")
    assert "Lettering may have cut 1 small territory" in " ".join(chart_of(saved(image)).notes)
    dotted = chart_of(saved(image), hints=Hints(with_dots(image)))
    areas = [region.shape.area for region in dotted.regions.values()]
    assert counted(dotted) == (6, 0, 7, 0) and max(areas) < 1.1 * min(areas)


@pytest.mark.parametrize(("halo", "ink"), [(1, "black"), (2, "white")], ids=["bold", "haloed"])
def test_a_name_that_reaches_both_borders_does_not_halve_its_territory(halo, ink):
    image = blocks("wheat", line=2).resize((720, 480), Image.Resampling.NEAREST)
    pen, style = ImageDraw.Draw(image), {"anchor": "mm", "stroke_fill": ink}
    for number, (x, y) in enumerate(BLOCKS):
        name = "Harrowmoorundermarsh" if number == 1 else "Harrow"
        pen.text((2 * x, 2 * y), name, "black", font_size=16, stroke_width=halo, **style)
    imported = chart_of(saved(image))
    assert counted(imported) == (6, 0, 7, 0)
    assert "names touch the borders" in " ".join(imported.notes)


def test_a_name_across_a_narrow_cape_does_not_make_a_territory_of_its_tip():
    image = blocks("wheat", line=2).resize((720, 480), Image.Resampling.NEAREST)
    pen = ImageDraw.Draw(image)
    pen.rectangle([188, 10, 213, 83], "wheat", "black", 3)
    pen.rectangle([191, 70, 210, 90], "wheat")
    for number, (x, y) in enumerate([*BLOCKS, (100, 30)]):
        name = "Harrowmoorundermarsh" if number == 1 else "Harrow"
        pen.text((2 * x, 2 * y), name, "black", font_size=16, stroke_width=1, anchor="mm")
    assert counted(chart_of(saved(image))) == (6, 0, 7, 0)


def test_rivers_are_a_doubt_and_an_expected_count_leaves_them_out():
    image = blocks(line=2)
    assert "count" not in " ".join(chart_of(saved(image)).notes)
    ImageDraw.Draw(image).line([95, 41, 110, 120, 90, 199], "#4678c8", 2)
    assert "rivers or roads may have been" in " ".join(chart_of(saved(image)).notes)
    assert counted(chart_of(saved(image), hints=Hints(expect=6))) == (6, 0, 7, 0)


def test_a_grid_in_the_ink_of_the_borders_is_a_doubt():
    image = painting(world()[0])
    for at in (1, 2):
        ImageDraw.Draw(image).line([0, at * HEIGHT // 3, WIDTH, at * HEIGHT // 3], "black")
        ImageDraw.Draw(image).line([at * WIDTH // 3, 0, at * WIDTH // 3, HEIGHT], "black")
    assert "a grid may have been" in " ".join(chart_of(saved(image)).notes)


def test_a_border_that_is_half_missing_is_a_doubt():
    image = blocks()
    ImageDraw.Draw(image).line([140, 42, 140, 60], "white")
    ImageDraw.Draw(image).line([140, 108, 140, 118], "white")
    imported = chart_of(saved(image.resize((720, 480), Image.Resampling.NEAREST)))
    assert len(imported.lands) == 5 and "stops short in 1 territory" in " ".join(imported.notes)


def test_a_small_island_among_seas_is_a_doubt():
    image = squares((360, 240), 2, 2, lambda _: "#c3dceb", "black")
    image.paste(blocks().crop((60, 40, 301, 201)), (60, 40))
    ImageDraw.Draw(image).ellipse([12, 50, 42, 90], "white", "black")
    (doubt,) = (each for each in doubts.doubts(chart_of(saved(image))) if "merge any" in each)
    assert doubt.count("(") == 1


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_only_a_jpeg_is_called_one(kind):
    near_shades = blocks(lambda n: (200 + 3 * n, 180, 120), line=2)
    assert ("JPEG" in " ".join(chart_of(saved(near_shades, kind)).notes)) == (kind == "JPEG")
