"""Maps as libraries, exports and games hold them. They must open for ever: never edit one."""

import json
from io import BytesIO
from pathlib import Path

import msgspec
import pytest
from PIL import Image

from maps import render
from maps.atlas import Atlas, unpack
from maps.importers.formats.margrave import dump
from rulesets.kernel.scene import Area, MapScene
from tests.support.map_files import chart_of
from tests.support.pictures import roster

STORED = Path(__file__).with_name("stored")


def test_a_map_of_version_1_opens_with_all_that_it_says():
    stored = (STORED / "map-1.json").read_bytes()
    imported = chart_of(stored)
    assert (imported.lands, imported.seas, imported.crossings) == (
        ["1", "2", "3"],
        ["4", "5"],
        {("2", "3")},
    )
    assert imported.regions["1"].shape.area == 100 * 100 - 20 * 20
    assert json.loads(dump(imported)) == json.loads(stored)


def test_a_games_atlas_of_format_1_opens_and_is_drawn():
    atlas = msgspec.json.decode((STORED / "atlas-1.json").read_bytes(), type=Atlas)
    assert (atlas.board["2"].neighbours, atlas.board["2"].traits) == (
        ("1", "3", "4"),
        {"port": "yes"},
    )
    assert unpack(atlas.shapes["3"]).area == 60 * 100 + 20 * 20
    assert (atlas.wraps, unpack(atlas.wilds).bounds) == (True, (360, 0, 400, 60))
    assert atlas.groups["Oros"].globe.radius == 40
    scene = MapScene("Day 1", {"2": Area(1, changed=True)}, [(1, "1")])
    assert "Ulgård (Aurelia)" in render.draw(scene, render.bake(atlas), roster(1)).alt


def test_a_map_of_version_2_opens_with_its_artwork_and_spare_areas():
    stored = (STORED / "map-2.json").read_bytes()
    imported = chart_of(stored)
    assert (len(imported.lands), len(imported.borders), imported.style) == (5, 5, "lettered")
    assert [spare.kind for spare in imported.spares.values()] == ["land", "sea"]
    assert json.loads(dump(imported)) == json.loads(stored)


def test_a_games_atlas_of_format_2_is_drawn_on_its_artwork():
    atlas = msgspec.json.decode((STORED / "atlas-2.json").read_bytes(), type=Atlas)
    png = render.draw(MapScene("Day 1", {}, []), render.bake(atlas), roster(1)).png
    sea = Image.open(BytesIO(png)).convert("RGB").getpixel((40, 40))
    assert sea == pytest.approx((0x70, 0x42, 0x14), abs=4)
