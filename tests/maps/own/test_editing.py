from io import BytesIO

import pytest
from PIL import Image

from maps.importers.margrave import dump
from maps.own import doubts, editing, preview
from rulesets.kernel.refusal import Refusal
from tests.support import charts
from tests.support.charts import chart_of, collection, feature, named, region, square


@pytest.fixture
def chart():
    made = chart_of(charts.own())
    yield made
    assert dump(chart_of(dump(made))) == dump(made)


def near(chart, name):
    return {other for link in named(chart, chart.links) if name in link for other in link} - {name}


def test_places_are_renamed_by_number_or_name_and_may_swap(chart):
    editing.rename(chart, "1, bel, #3", "Bel, Ash, Cór *")
    assert [chart.regions[place].name for place in "123"] == ["Bel", "Ash", "Cór *"]


def test_merging_joins_shapes_links_and_ports(chart):
    area = region(chart, "Cor").shape.area
    editing.mark(chart, "Cor", "port")
    editing.merge(chart, "2 3")
    bel = region(chart, "Bel")
    assert near(chart, "Bel") == {"Ash", "Elm", "Fen", "Isle"} and "3" not in chart.regions
    assert (len(bel.shape.geoms), bel.traits) == (1, {"port": "yes"})
    assert bel.shape.area == pytest.approx(2 * area, rel=0.01)


def test_an_unlinked_island_stays_so_until_it_is_linked(chart):
    editing.unlink(chart, "Isle", "Cor")
    editing.mark(chart, "Ash", "port")
    assert doubts.doubts(chart) == ["Cut off from the rest: Isle (7)."]
    editing.link(chart, "Isle", "Dun")
    assert near(chart, "Isle") == {"Dun"} and not doubts.doubts(chart)


def test_land_that_is_taken_out_strands_nobody(chart):
    editing.mark(chart, "Cor", "out of play")
    editing.mark(chart, "Ash", "open water")
    assert near(chart, "Isle") == {"Fen"}
    assert chart.wilds.area == pytest.approx(region(chart, "Bel").shape.area, rel=0.01)


def test_a_canal_follows_its_banks_and_goes_with_its_sea(chart):
    editing.mark(chart, "1, 2", "sea")
    chart.regions["1"].traits["canal:2"] = "4"
    editing.merge(chart, "5, 4")
    assert chart.regions["1"].traits == {"canal:2": "5"}
    editing.mark(chart, "2", "land")
    assert chart.regions["1"].traits == {}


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
def test_a_refused_change_helps_and_changes_nothing(chart, change, words, cause):
    before = dump(chart)
    with pytest.raises(Refusal, match=cause):
        change(chart, *words)
    assert dump(chart) == before


def test_a_speck_is_a_doubt_and_a_close_up_has_room_for_its_number():
    dots = [feature(f"Dot{n}", square(500 + n, -1, 0.1)) for n in range(9)]
    lands = [feature(f"L{n}", square(n, 0, 8)) for n in range(12)]
    chart = chart_of(collection(lands + dots))
    assert any(doubt.startswith("Specks, too small to see: Dot0") for doubt in doubts.doubts(chart))
    assert preview.draw(chart)[1] > 0 == preview.draw(chart, "17")[1]


def test_the_preview_draws_a_crossing_until_it_is_unlinked(chart):
    def red():
        image = Image.open(BytesIO(preview.draw(chart)[0].png)).convert("RGB")
        colours = image.crop((0, 0, image.width, image.height - 100)).getcolors()
        return sum(count for count, (r, g, _) in colours if r > 190 and g < 50)

    assert red() > 1000
    editing.unlink(chart, "Cor", "Isle")
    assert red() == 0


def test_a_far_island_is_a_doubt_and_the_frame_closes_in_when_it_is_dropped():
    chart = chart_of(charts.own(charts.CELLS | {"Isle": (20, 9)}))
    assert any(d.startswith("Far-off") and "Isle (7)" in d for d in doubts.doubts(chart))
    editing.mark(chart, "Isle", "open water")
    assert region(chart, "Ash").shape.area > 0.85 * chart.size[0] * chart.size[1] / 6
    assert not doubts.doubts(chart) and dump(chart_of(dump(chart))) == dump(chart)
