from io import BytesIO

import pytest
from PIL import Image

from maps.custom import doubts, editing, preview
from maps.importers.formats.margrave import dump
from rulesets.kernel.refusal import Refusal
from tests.support import map_files
from tests.support.map_files import chart_of, collection, feature, named, region, square


@pytest.fixture
def imported():
    made = chart_of(map_files.own())
    yield made
    assert dump(chart_of(dump(made))) == dump(made)


def near(imported, name):
    return {other for link in named(imported, imported.links) if name in link for other in link} - {
        name
    }


def test_places_are_renamed_by_number_or_name_and_may_swap(imported):
    editing.rename(imported, "1, bel, #3", "Bel, Ash, Cór *")
    assert [imported.regions[place].name for place in "123"] == ["Bel", "Ash", "Cór *"]


def test_merging_joins_shapes_links_and_ports(imported):
    area = region(imported, "Cor").shape.area
    editing.mark(imported, "Cor", "port")
    editing.merge(imported, "2 3")
    bel = region(imported, "Bel")
    assert near(imported, "Bel") == {"Ash", "Elm", "Fen", "Isle"} and "3" not in imported.regions
    assert (len(bel.shape.geoms), bel.traits) == (1, {"port": "yes"})
    assert bel.shape.area == pytest.approx(2 * area, rel=0.01)


def test_an_unlinked_island_stays_so_until_it_is_linked(imported):
    editing.unlink(imported, "Isle", "Cor")
    editing.mark(imported, "Ash", "port")
    assert doubts.doubts(imported) == ["Cut off from the rest: Isle (7)."]
    editing.link(imported, "Isle", "Dun")
    assert near(imported, "Isle") == {"Dun"} and not doubts.doubts(imported)


def test_land_that_is_taken_out_strands_nobody(imported):
    editing.mark(imported, "Cor", "out of play")
    editing.mark(imported, "Ash", "open water")
    assert near(imported, "Isle") == {"Fen"}
    assert imported.wilds.area == pytest.approx(region(imported, "Bel").shape.area, rel=0.01)


def test_a_canal_follows_its_banks_and_goes_with_its_sea(imported):
    editing.mark(imported, "1, 2", "sea")
    imported.regions["1"].traits["canal:2"] = "4"
    editing.merge(imported, "5, 4")
    assert imported.regions["1"].traits == {"canal:2": "5"}
    editing.mark(imported, "2", "land")
    assert imported.regions["1"].traits == {}


@pytest.mark.parametrize(
    ("change", "words", "cause"),
    [
        (editing.rename, ("Ash", "bél"), "already means place 2"),
        (editing.rename, ("Ash", "5"), "already means place 5"),
        (editing.rename, ("Ash, Bel", "Oak"), "2 places and 1 name"),
        (editing.rename, ("Ash, Bel", "Oak, "), "1 to 60 characters"),
        (editing.merge, ("Ash, 1",), "two or more"),
        (editing.merge, ("1 2 3 4 5 6 7",), "fewer than 2"),
        (editing.link, ("Ash", "Bel"), "already linked"),
        (editing.link, ("Ash", "Fenn"), "Did you mean Fen"),
        (editing.unlink, ("Ash", "Fen"), r"linked to Bel \(2\) and Dun \(4\)"),
        (editing.mark, ("1 2 3 4 5 6", "sea"), "fewer than 2"),
    ],
)
def test_a_refused_change_helps_and_changes_nothing(imported, change, words, cause):
    before = dump(imported)
    with pytest.raises(Refusal, match=cause):
        change(imported, *words)
    assert dump(imported) == before


def test_a_speck_is_a_doubt_and_a_close_up_has_room_for_its_number():
    dots = [feature(f"Dot{n}", square(500 + n, -1, 0.1)) for n in range(9)]
    lands = [feature(f"L{n}", square(n, 0, 8)) for n in range(12)]
    imported = chart_of(collection(lands + dots))
    assert any(
        doubt.startswith("Specks, too small to see: Dot0") for doubt in doubts.doubts(imported)
    )
    assert preview.draw(imported)[1] > 0 == preview.draw(imported, "17")[1]


def test_the_preview_draws_a_crossing_until_it_is_unlinked(imported):
    def red():
        image = Image.open(BytesIO(preview.draw(imported)[0].png)).convert("RGB")
        colours = image.crop((0, 0, image.width, image.height - 100)).getcolors()
        return sum(count for count, (r, g, _) in colours if r > 190 and g < 50)

    assert red() > 1000
    editing.unlink(imported, "Cor", "Isle")
    assert red() == 0


def test_a_far_island_is_a_doubt_and_the_frame_closes_in_when_it_is_dropped():
    imported = chart_of(map_files.own(map_files.CELLS | {"Isle": (20, 9)}))
    assert any(d.startswith("Far-off") and "Isle (7)" in d for d in doubts.doubts(imported))
    editing.mark(imported, "Isle", "open water")
    assert region(imported, "Ash").shape.area > 0.85 * imported.size[0] * imported.size[1] / 6
    assert not doubts.doubts(imported) and dump(chart_of(dump(imported))) == dump(imported)
