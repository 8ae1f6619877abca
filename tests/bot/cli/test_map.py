import json
from pathlib import Path

import pytest
from PIL import Image

from tests.support import map_files, paintings


@pytest.fixture
def files(margrave):
    Path("grid").mkdir()
    Path("grid/game.xml").write_bytes(map_files.triplea_game(seas=("Bel",)))
    Path("grid/polygons.txt").write_bytes(map_files.triplea_polygons())


def test_a_board_is_written_read_again_unchanged_and_played_on(margrave, files):
    status, out, _ = margrave("map import grid/game.xml grid/polygons.txt --out a --json")
    counts = {"territories": 6, "seas": 1, "borders": 7, "crossings": 1, "islands": 1}
    assert status == 0 and counts.items() <= json.loads(out).items()
    assert margrave("map import a --out b --preview b.png --json")[1] == out
    assert Path("a").read_bytes() == Path("b").read_bytes() and Image.open("b.png").width == 2048
    assert "Cut off from the rest: Isle" in margrave("map import grid --no-link-islands")[1]

    line = "simulate planets --map a --players 2 --days 2 --json"
    assert margrave(f"{line} --out film")[1] == margrave(line)[1]
    assert "Isle" in Path("film/campaign.json").read_text("utf-8")
    assert margrave("verify film/campaign.json")[0] == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("map import nothing.map", "Cannot read nothing.map"),
        ("map import grid --out grid/game.xml", "one of the map's own files"),
        ("map import grid --water blue", "“blue” is no colour"),
        ("map import grid --style artwork", "came with no picture"),
        ("map import grid --dots grid/game.xml", "Dots need two pictures"),
        ("map import grid --out grid", "Cannot write grid"),
        ("simulate planets --map grid", "needs 8 territories for 4 empires"),
        ("simulate fealty --map grid", "its own world"),
    ],
)
def test_bad_input_exits_2_with_the_cause(margrave, files, line, cause):
    status, out, err = margrave(line)
    assert (status, out) == (2, "") and cause in err


def test_a_picture_travels_with_its_board_and_with_the_game(margrave):
    picture = paintings.blocks(sea="#704214")
    picture.save("map.png")
    Path("dots.png").write_bytes(paintings.with_dots(picture)[1])
    out = margrave("map import map.png --dots dots.png --expect 6 --out a --sheet a.csv --json")[1]
    assert {"territories": 6, "borders": 7, "style": "artwork"}.items() <= json.loads(out).items()
    margrave("map import a --out b")
    assert Path("a").read_bytes() == Path("b").read_bytes()
    Path("a.csv").write_text("Number,Name\n1,Ashby\n")
    assert "a.csv changed 1 name" in margrave("map import a a.csv --out a")[1]
    margrave("simulate planets --map a --players 2 --days 1 --out film")
    drawn = Image.open("film/day-001.png").convert("RGB")
    assert drawn.getpixel((40, 40)) == pytest.approx((0x70, 0x42, 0x14), abs=4)
    artwork = json.loads(Path("a").read_bytes())["artwork"]["picture"]
    assert artwork in Path("film/campaign.json").read_text("utf-8")
    assert margrave("verify film/campaign.json")[0] == 0
