"""Other people's maps, which are no part of the project. The answers are their own lists'."""

from pathlib import Path

import pytest

from bot.cli.map import read_chart
from maps.importers.margrave import dump
from maps.own.doubts import counts
from tests.support.charts import chart_of

SAMPLES = Path(__file__).parents[4] / "shared/samples"
pytestmark = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the sample maps are absent")


@pytest.mark.parametrize(
    ("files", "answer", "wraps"),
    [
        ("triplea/*", {"territories": 70, "seas": 58, "borders": 309, "crossings": 0}, True),
        ("conquest/World.*", {"territories": 42, "seas": 0, "borders": 83}, True),
        ("conquest/Annys*", {"territories": 83, "seas": 0, "borders": 147}, True),
        ("domination/*", {"territories": 42, "seas": 0, "borders": 82}, True),
        ("paint/*", {"territories": 40, "seas": 0, "borders": pytest.approx(90, abs=2)}, False),
        ("topojson/*", {"territories": 177, "seas": 0, "borders": 313, "islands": 21}, True),
    ],
)
def test_each_sample_gives_its_answer(files, answer, wraps):
    chart = read_chart(sorted(SAMPLES.glob(files)))
    assert {name: counts(chart)[name] for name in answer} == answer
    assert (chart.wraps, len(chart.pieces())) == (wraps, 1)
    assert dump(chart_of(dump(chart))) == dump(chart)


def test_both_exports_of_one_azgaar_world_agree():
    one, other = (read_chart([path]) for path in SAMPLES.glob("azgaar/*"))
    assert len(one.lands) == len(other.lands) == 22 and one.borders == other.borders
