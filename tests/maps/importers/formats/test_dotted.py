import pytest
from PIL import ImageDraw

from maps.custom import doubts
from maps.importers.survey import Hints
from tests.support.map_files import chart_of, refusal
from tests.support.paintings import (
    BLOCKS,
    blocks,
    borders_by_index,
    dotted,
    printed,
    saved,
    with_dots,
    world,
)


def read(image, **dots):
    return chart_of(saved(image), hints=Hints(with_dots(image, **dots)))


def test_borders_with_gaps_over_an_old_map_are_found_from_a_resized_jpeg_with_dots():
    shapes, borders = world()
    image = printed(shapes)
    picture = saved(image, "JPEG", quality=90)
    imported = chart_of(picture, hints=Hints(dotted(image, shapes, width=700)))
    assert (len(imported.lands), imported.seas, imported.style) == (len(shapes), [], "lettered")
    assert borders_by_index(imported, shapes) == borders
    unaided = doubts.doubts(chart_of(picture))[0]
    assert unaided.startswith("This is probably wrong") and "dots" in unaided


def test_blue_dots_are_seas():
    image = blocks()
    for line in ([180, 0, 180, 40], [180, 200, 180, 240]):
        ImageDraw.Draw(image).line(line, "black")
    imported = read(image, seas=[(30, 120), (330, 120)])
    assert (len(imported.lands), len(imported.seas), len(imported.borders)) == (6, 2, 7 + 8 + 1)


def test_a_small_island_joins_the_nearest_land_and_a_large_one_stays_out_of_play():
    image = blocks()
    ImageDraw.Draw(image).ellipse([20, 70, 40, 90], "white", "black")
    ImageDraw.Draw(image).rectangle([315, 40, 350, 200], "white", "black")
    imported = read(image)
    assert [len(region.shape.geoms) for region in imported.regions.values()] == [2, 1, 1, 1, 1, 1]
    assert sorted(spare.kind for spare in imported.spares.values()) == ["land", "sea"]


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
