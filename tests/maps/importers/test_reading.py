import gzip
import json
import zipfile
from contextlib import suppress
from io import BytesIO
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from maps.custom import doubts
from maps.importers import limits
from maps.importers.formats.margrave import dump
from rulesets.kernel.refusal import Refusal
from tests.support import map_files
from tests.support.map_files import (
    BORDERS,
    CELLS,
    FORMATS,
    chart_of,
    named,
    refusal,
    region,
    zipped,
)
from tests.support.paintings import saved

every_format = pytest.mark.parametrize("write", FORMATS.values(), ids=FORMATS)


@every_format
def test_each_format_gives_the_same_map_the_right_way_up(write):
    imported = chart_of(*write())
    assert [each.name for each in imported.regions.values()] == list(CELLS)
    assert named(imported, imported.borders) == BORDERS
    assert named(imported, imported.crossings) == {frozenset(("Cor", "Isle"))}
    ash, fen = (region(imported, name).shape.centroid for name in ("Ash", "Fen"))
    assert ash.x < fen.x and ash.y < fen.y and not imported.wraps
    assert dump(chart_of(dump(imported))) == dump(imported)


@every_format
def test_islands_are_left_alone_when_told(write):
    imported = chart_of(*write(), link_islands=False)
    assert not imported.crossings
    assert "Cut off from the rest: Isle (7)." in doubts.doubts(imported)
    assert not chart_of(dump(imported)).crossings


@every_format
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-le"])
def test_text_is_read_as_windows_saves_it(write, encoding):
    texts = [data.decode().replace("Ash", "Åsa’s").replace("\n", "\r\n") for data in write()]
    imported = chart_of(*(text.encode(encoding) for text in texts))
    assert (imported.regions["1"].name, len(imported.borders)) == ("Åsa’s", 7)


@every_format
def test_files_may_come_zipped_in_folders_among_others(write):
    files = {f"map/data/{n}.bin": data for n, data in enumerate(write())}
    files |= {"__MACOSX/._0.bin": b"{", "readme.txt": b"Enjoy", "map.yml": b"name: x"}
    files |= {"package.json": b'{"a": 1}', "flag.png": saved(Image.new("RGB", (9, 9)))}
    files |= {"readme.rtf": rb"{\rtf1 Enjoy}"}
    assert len(chart_of(zipped({"inner.zip": zipped(files)})).borders) == 7
    assert len(chart_of(*map(gzip.compress, write())).borders) == 7


@pytest.mark.parametrize("wrapping", [b"var lands = %s;\n", b"```json\n%s\n```", b"// Ours\r\n%s"])
def test_json_may_be_wrapped_as_web_pages_and_chats_leave_it(wrapping):
    assert dump(chart_of(wrapping % map_files.geojson())) == dump(chart_of(map_files.geojson()))


@every_format
@pytest.mark.parametrize("share", [0.55, 0.8])
def test_a_truncated_file_is_said_to_be_cut_short(write, share):
    *rest, last = write()
    assert "cut short" in refusal(*rest, last[: int(len(last) * share)])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"name,cost\nOrc,12\n", "is not a map"),
        (b"%PDF-1.7", "is a PDF"),
        (b"<!DOCTYPE html><html>", "a web page"),
        (b'<svg xmlns="x"/>', "SVG"),
        (b"1.97|File can be loaded in azgaar.github.io|", "full JSON"),
        (b'{"type": "FeatureCollection",\n "features": [,], "more": 1}', "line 2, column 15"),
        (b'{"type": "FeatureCollection", "features": [],}', "not valid JSON at line 1"),
        (b'{"type": "FeatureCollection", "features": []}', "no polygons"),
        (b'{"margrave_map": null, "places": []}', "at $.margrave_map"),
        (map_files.triplea_polygons().replace(b"(199,1)", b"(199,l)"), "Line 2"),
        (b'{"type": "Polygon", "coordinates": [[1, 2]]}', "Feature 1"),
        (b'{"margrave_map": 3}', "Update Margrave"),
        (b'{"a":' * 100 + b"1" + b"}" * 100, "nested more than 64"),
        (b"<game>" + b"<a>" * 100, "nested more than 64"),
        (b'<!DOCTYPE game [<!ENTITY a "b">]><game>&a;</game>', "entities"),
        (map_files.triplea_game()[:-30], "cut short"),
        (map_files.geojson({"Ash": (0, 0)}), "at least 2 territories"),
        (zipped({}), "no files"),
        (zipped({"a.json": map_files.own()})[:-30], "cut short or damaged"),
        (zipped({"a": zipped({"b": zipped({"c": zipped({"d": b"x"})})})}), "more than 3 zips"),
        (saved(Image.effect_noise((99, 99), 50))[:2000], "cut short or damaged"),
        (saved(Image.new("RGB", (99, 99), "white")), "Fewer than 2 regions"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused_with_the_cause(data, cause):
    assert cause in refusal(data)


def test_a_locked_zip_is_refused_with_the_cause():
    data = bytearray(zipped({"a.json": map_files.own()}))
    data[data.index(b"PK\1\2") + 8] |= 1
    assert "password" in refusal(bytes(data))


def test_limits_are_held_against_what_a_file_claims_before_it_is_unpacked():
    bitmap = bytearray(saved(Image.new("RGB", (4, 4)), "BMP"))
    bitmap[18:26] = (9000).to_bytes(4, "little") * 2
    assert "64,000,000 pixels" in refusal(bytes(bitmap))
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        opened.writestr("a.txt", b"x")
        opened.getinfo("a.txt").file_size = limits.UNPACKED + 1
    assert "limit of 500 MB" in refusal(archive.getvalue())
    many = b"[Territories]\n" + b"".join(b"T%d,1,1,A\n" % n for n in range(limits.REGIONS + 1))
    assert "6,001 regions" in refusal(many)


@pytest.mark.parametrize(
    ("limit", "value", "data", "cause"),
    [
        ("UPLOAD", 99, map_files.own(), "the limit is"),
        ("UPLOAD", 500, gzip.compress(b" " * 900 + map_files.own()), "unpacks to more"),
        ("ZIP_ENTRIES", 1, zipped({"a": b"a", "b": b"b"}), "limit of 1 files"),
        ("CORNERS", 20, map_files.topojson(), "20 corners"),
        ("BORDERS", 6, map_files.conquest(), "7 borders"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_limit_is_held(monkeypatch, limit, value, data, cause):
    monkeypatch.setattr(limits, limit, value)
    assert cause in refusal(data)


@every_format
@settings(max_examples=8)
@given(st.sets(st.tuples(st.integers(0, 5), st.integers(0, 3)), min_size=3, max_size=14))
@pytest.mark.long
def test_any_grid_keeps_its_borders_and_ends_in_one_piece(write, spots):
    cells = {f"Land{chr(65 + n)}": at for n, at in enumerate(sorted(spots))}
    imported = chart_of(*write(cells))
    assert named(imported, imported.borders) == map_files.grid_borders(cells)
    assert len(imported.pieces()) == 1
    assert len(imported.crossings) == len(imported.pieces(imported.borders)) - 1


def is_sound(imported):
    shapes = [each.shape for each in imported.regions.values()]
    assert all(shape.is_valid and shape.area for shape in shapes)
    assert {end for link in imported.links for end in link} <= imported.regions.keys()
    assert dump(chart_of(dump(imported))) == dump(imported)


@every_format
@settings(max_examples=25)
@given(st.integers(0, 2**32).map(Random))
@pytest.mark.long
def test_a_damaged_file_is_read_soundly_or_refused(write, random):
    files = [bytearray(data) for data in write()]
    for _ in range(random.randint(1, 3)):
        data = random.choice(files)
        at = random.randrange(len(data))
        scrap = random.choice([b"", b"-", b"0", b"9999", b",", b"\n", b"\xff", b"[", b"e9", b" "])
        data[at : at + random.choice([0, 1, 1, 9])] = scrap
    try:
        imported = chart_of(*map(bytes, files))
    except Refusal:
        return
    is_sound(imported)


@pytest.mark.parametrize("kind", ["geojson", "topojson", "azgaar", "own"])
@settings(max_examples=40)
@given(st.integers(0, 2**32).map(Random))
@pytest.mark.long
def test_json_with_any_value_in_any_place_is_read_soundly_or_refused(kind, random):
    document = node = json.loads(FORMATS[kind]()[0])
    while True:
        key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not isinstance(node[key], dict | list) or not node[key] or random.random() < 0.15:
            break
        node = node[key]
    node[key] = random.choice([None, [], {}, "x", "\ud800", -1, 10**30, 1e11, float("nan"), [[]]])
    imported = None
    with suppress(Refusal):
        imported = chart_of(json.dumps(document).encode())
    if imported:
        is_sound(imported)
