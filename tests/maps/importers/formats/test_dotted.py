from io import BytesIO

import numpy as np
import pytest
from PIL import ImageDraw, ImageFilter

from maps.custom import doubts
from maps.importers.files import File
from maps.importers.pictures import claims, dots
from maps.importers.survey import Hints
from tests.support.map_files import chart_of, refusal
from tests.support.paintings import (
    BLOCKS,
    blocks,
    borders_by_index,
    dotted,
    painting,
    printed,
    saved,
    with_dots,
    world,
)


def read(image, **spots):
    return chart_of(saved(image), hints=Hints(with_dots(image, **spots)))


def test_borders_with_gaps_over_an_old_map_are_found_from_a_resized_jpeg_with_dots():
    shapes, borders = world()
    image = printed(shapes)
    picture = saved(image, "JPEG", quality=90)
    imported = chart_of(picture, hints=Hints(dotted(image, shapes, width=700)))
    assert (len(imported.lands), imported.seas, imported.style) == (len(shapes), [], "lettered")
    assert borders_by_index(imported, shapes) == borders
    unaided = doubts.doubts(chart_of(picture))[0]
    assert unaided.startswith("This is probably wrong") and "dots" in unaided


@pytest.mark.parametrize(("width", "quality"), [(900, 45), (420, 60)])
def test_what_a_jpeg_does_to_strong_colours_and_lettering_is_no_dot(width, quality):
    shapes, _ = world()
    image = painting(shapes, lambda n: ("red", "navy", "lime")[n % 3], names="black")
    name, copy = dotted(image, shapes, "white", [(20, 300)], width, quality)
    found = dots.find(image, File(name, lambda: BytesIO(copy)))
    assert [dot.is_sea for dot in found] == [False] * len(shapes) + [True]


def test_the_picture_and_its_copy_may_be_sent_the_wrong_way_round():
    copy = with_dots(blocks(), lands=BLOCKS[:5])[1]
    imported = chart_of(copy, hints=Hints(("plain.png", saved(blocks()))))
    assert len(imported.lands) == 5 and "plain.png was taken for the map" in imported.notes[-1]


def test_blue_dots_are_seas():
    image = blocks()
    for line in ([180, 0, 180, 40], [180, 200, 180, 240]):
        ImageDraw.Draw(image).line(line, "black")
    imported = read(image, seas=[(30, 120), (330, 120)])
    assert (len(imported.lands), len(imported.seas), len(imported.borders)) == (6, 2, 7 + 8 + 1)


def test_a_dot_for_land_that_lies_mostly_over_the_coast_is_still_on_the_land():
    imported = read(blocks(), lands=[(59, 80), *BLOCKS[1:]], seas=[(330, 120)])
    areas = [imported.regions[land].shape.area for land in imported.lands]
    assert len(imported.borders) == 7 + 6 and max(areas) < 1.1 * min(areas)


def test_a_headland_behind_a_thick_line_goes_to_the_land_and_not_to_the_sea():
    image = blocks(line=4)
    ImageDraw.Draw(image).rectangle([30, 62, 63, 92], "white", "black", 6)
    imported = read(image, seas=[(330, 120)])
    first, second = (imported.regions[land].shape.area for land in imported.lands[:2])
    assert first > 1.1 * second


def test_a_small_island_joins_the_nearest_land_and_a_large_one_stays_out_of_play():
    image = blocks()
    ImageDraw.Draw(image).ellipse([20, 70, 40, 90], "white", "black")
    ImageDraw.Draw(image).rectangle([315, 40, 350, 200], "white", "black")
    imported = read(image)
    assert [len(region.shape.geoms) for region in imported.regions.values()] == [2, 1, 1, 1, 1, 1]
    assert sorted(spare.kind for spare in imported.spares.values()) == ["land", "sea"]


def test_an_island_with_no_outline_in_a_dotted_sea_joins_the_land():
    image = blocks("green", line=2)
    ImageDraw.Draw(image).ellipse([20, 70, 40, 90], "green")
    ImageDraw.Draw(image).rectangle([60, 150, 61, 170], "green")
    assert len(read(image, seas=[(330, 120)]).regions["1"].shape.geoms) == 2


def test_land_whose_coast_fades_into_a_sea_does_not_run_out_over_it():
    image = blocks(line=2)
    for lane in ([0, 70, 60, 70], [300, 70, 360, 70]):
        ImageDraw.Draw(image).line(lane, "black", 2)
    mist = blocks(ink="white").filter(ImageFilter.GaussianBlur(6))
    image.paste(mist.crop((90, 20, 100, 60)), (90, 20))
    areas = [region.shape.area for region in read(image).regions.values()]
    assert max(areas) < 1.3 * min(areas)


def test_a_dot_holds_what_a_road_cuts_off_but_no_neighbour_and_nothing_that_two_dots_share():
    image, seeds = blocks(line=2), np.zeros((240, 360), np.int32)
    ImageDraw.Draw(image).line([62, 72, 138, 72], "#96281e", 2)
    for dot, (x, y) in enumerate([*BLOCKS[:5], (190, 180)], 1):
        seeds[y, x] = dot
    held = claims.find(np.asarray(image.convert("RGB")), seeds)
    assert [held[y - 25, x] for x, y in BLOCKS] == [1, 2, 3, 4, 0, 0]


def test_two_dots_in_one_territory_are_a_doubt():
    imported = read(blocks(), lands=[(80, 80), (120, 80), *BLOCKS[1:]])
    assert len(imported.lands) == 7 and "one dot may be too many" in " ".join(imported.notes)


def test_a_copy_that_is_sent_as_a_second_file_is_known_by_its_dots():
    imported = chart_of(with_dots(blocks(), lands=BLOCKS[:5])[1], saved(blocks()))
    assert len(imported.lands) == 5 and "file0.dat for a copy" in " ".join(imported.notes)


@pytest.mark.parametrize(
    ("copy", "cause"),
    [
        (blocks(), "Found 0 dots"),
        (blocks().crop((0, 0, 300, 240)), "cropped or turned"),
        (blocks("green", "black"), "differs from the picture nearly everywhere"),
    ],
)
def test_a_wrong_copy_is_refused_with_the_cause(copy, cause):
    assert cause in refusal(saved(blocks()), hints=Hints(("copy.png", saved(copy))))
