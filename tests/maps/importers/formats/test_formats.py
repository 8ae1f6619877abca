import json

import pytest
from PIL import Image, ImageDraw

from tests.support import map_files
from tests.support.map_files import (
    BORDERS,
    CELLS,
    chart_of,
    collection,
    feature,
    named,
    refusal,
    region,
    square,
)
from tests.support.paintings import saved


def board(fill, ground, outline=None, cells=CELLS):
    image = Image.new("RGB", (350, 250), ground)
    for number, (x, y) in enumerate(cells.values(), 1):
        box = [x * 50 + 50, y * 50 + 100, x * 50 + 100, y * 50 + 150]
        ImageDraw.Draw(image).rectangle(box, fill(number), outline)
    return image


def is_square(shape):
    return shape.area > 0.95 * shape.envelope.area


def test_conquest_floods_its_picture_from_each_point():
    picture = board(lambda _: "white", "tan", "black")
    for kind in ("BMP", "JPEG"):
        imported = chart_of(map_files.conquest(), saved(picture, kind))
        assert (
            all(is_square(each.shape) for each in imported.regions.values()) and not imported.notes
        )


def test_conquest_draws_plots_when_its_picture_is_another_maps():
    imported = chart_of(map_files.conquest(), saved(Image.new("RGB", (400, 300), "white")))
    assert "does not match" in imported.notes[0] and len(imported.borders) == 7


def test_a_one_way_border_is_made_two_way_and_reported():
    imported = chart_of(
        map_files.conquest().replace(b"Isle,275,75,Main", b"Isle, 275, 75, Main, fen ,")
    )
    assert (
        frozenset(("Isle", "Fen")) in named(imported, imported.borders) and not imported.crossings
    )
    assert "One-way borders, made two-way: Isle to Fen." in imported.notes


def test_plots_touch_only_where_there_is_a_border_even_with_no_positions():
    ring = [f"T{n},0,0,Main,T{(n + 1) % 9},T{(n - 1) % 9}" for n in range(9)]
    imported = chart_of("\n".join(["[Territories]", *ring]).encode())
    shapes = {place: each.shape for place, each in imported.regions.items()}
    touching = {(a, b) for a in shapes for b in shapes if a < b and shapes[a].dwithin(shapes[b], 2)}
    assert touching == imported.borders and len(touching) == 9


def test_a_border_between_the_far_edges_makes_the_map_wrap():
    row = {f"T{n}": (n, 0) for n in range(12)}
    assert not chart_of(map_files.conquest(row)).wraps
    assert chart_of(map_files.conquest(row).replace(b"Main,T1\n", b"Main,T1,T11\n")).wraps


def test_domination_finds_its_picture_of_numbers_among_others():
    numbers, art = board(lambda n: (n, n, n), "white"), board(lambda _: "tan", "teal", "black")
    imported = chart_of(saved(art, "JPEG"), map_files.domination(), saved(numbers, "GIF"))
    assert all(is_square(each.shape) for each in imported.regions.values())
    assert (imported.name, imported.regions["7"].group) == ("Grid", "Main")
    assert imported.notes == ["Not used: file0.dat."]


def test_triplea_keeps_impassable_land_out_of_play():
    crag = '<attachment attachTo="Bel"><option name="isImpassable" value="true"/></attachment>'
    imported = chart_of(map_files.triplea_game(more=crag), map_files.triplea_polygons())
    assert [spare.name for spare in imported.spares.values()] == ["Bel"] and imported.wilds.area
    assert named(imported, imported.borders) == {b for b in map_files.BORDERS if "Bel" not in b}


def test_a_place_that_is_named_by_a_number_gets_that_number():
    imported = chart_of(map_files.own({"Ash": (0, 0), "Bel": (1, 0), "1 Sea Zone": (2, 0)}))
    assert imported.regions["1"].name == "1 Sea Zone"


def test_triplea_reads_seas_and_canals_in_their_old_spelling_and_closes_cracks():
    canal = "".join(
        f'<attatchment attatchTo="{sea}"><option name="CanalName" value="Cut"/>'
        '<option name="LandTerritories" value="Dun:Elm"/></attatchment>'
        for sea in ("Ash", "Bel")
    )
    imported = chart_of(
        map_files.triplea_game(seas=("Ash", "Bel"), more=canal), map_files.triplea_polygons()
    )
    assert imported.seas == ["1", "2"]
    assert [imported.regions[sea].traits for sea in "12"] == [
        {"canal:2": "4,5"},
        {"canal:1": "4,5"},
    ]
    assert region(imported, "Dun").shape.touches(region(imported, "Elm").shape)


@pytest.mark.parametrize(
    "alone", [map_files.triplea_game(), map_files.triplea_polygons()], ids=["x", "p"]
)
def test_half_of_a_triplea_map_is_read_and_the_rest_asked_for(alone):
    imported = chart_of(alone)
    assert named(imported, imported.borders) == BORDERS and "together" in imported.notes[0]


def test_azgaar_gives_ports_and_wilds_and_states_as_another_layer():
    imported = chart_of(map_files.azgaar())
    assert [each.name for each in imported.regions.values() if each.traits] == ["Bel"]
    assert imported.wilds.area == pytest.approx(region(imported, "Ash").shape.area, rel=0.01)
    states = chart_of(map_files.azgaar(), layer="states")
    assert named(states, states.borders) == {frozenset(("North", "South"))}
    assert "provinces or states" in refusal(map_files.azgaar(), layer="biomes")


def test_an_azgaar_export_without_outlines_takes_them_from_the_geojson():
    world = json.loads(map_files.azgaar())
    vertices, cells = world["pack"].pop("vertices"), world["pack"].pop("cells")
    features = [
        feature("", [vertices[v]["p"] for v in c["v"]], id=c["i"], height=c["h"] - 20, state=1)
        for c in cells
    ]
    for each, cell in zip(features, cells, strict=True):
        each["properties"] |= {"province": cell["province"], "neighbors": cell["c"]}
    assert "full JSON" in refusal(json.dumps(world).encode())
    imported = chart_of(json.dumps(world).encode(), collection(features))
    assert named(imported, imported.borders) == BORDERS
    assert len(chart_of(collection(features)).borders) == 7


@pytest.mark.parametrize("shape", [{"inset": 0.003}, {"inset": -0.003}, {"side": 50_000}])
def test_geojson_may_have_gaps_overlaps_or_metres(shape):
    imported = chart_of(map_files.geojson(**shape))
    assert named(imported, imported.borders) == BORDERS
    assert region(imported, "Ash").shape.intersects(region(imported, "Bel").shape)


def test_geojson_borders_need_no_shared_corners_and_enclaves_no_hole():
    wide = feature("Wide", [[0, 0], [4, 0], [4, 2], [0, 2]])
    others = [feature("Cap", square(1, 2)), feature("Dot", square(2, 1, 0.5))]
    imported = chart_of(collection([*others, wide, feature("Tip", square(4, 2))]))
    assert named(imported, imported.borders) == {
        frozenset(("Wide", "Cap")),
        frozenset(("Wide", "Dot")),
    }
    assert not region(imported, "Wide").shape.contains(region(imported, "Dot").shape.centroid)


def test_geojson_names_are_found_gathered_and_told_apart():
    def county(x, name, code):
        return feature(None, square(x, 0), ISO=f"X{code}", NAME_0="Land", NAME_2=name)

    listed = [(0, "Ash", 1), (1, "Bel, East", 2), (2, "Ash", 3), (5, "Cor", 4), (7, "Cor", 4)]
    lines = [json.dumps(county(*each)) for each in listed]
    imported = chart_of("\n".join([*lines, '{"type": "Feature", "geometry": null}']).encode())
    assert [each.name for each in imported.regions.values()] == ["Ash", "Bel East", "Ash 2", "Cor"]
    assert len(region(imported, "Cor").shape.geoms) == 2


def test_geojson_mends_a_bow_tie_keeps_a_speck_and_reads_seas_and_ports():
    bow = feature("Bow", [[0, 0], [10, 10], [10, 0], [0, 10], [0, 0]], port=True)
    sea, speck = feature("Gulf", square(1, 0, 10), type="Sea"), feature("Dot", square(9, -9, 1e-5))
    imported = chart_of(collection([bow, sea, speck]))
    assert (imported.seas, imported.borders) == (["2"], {("1", "2")})
    assert imported.regions["1"].traits == {"port": "yes"} and "Bow" in imported.notes[0]
    assert all(each.shape.is_valid and each.shape.area for each in imported.regions.values())


def test_land_across_the_antimeridian_stays_in_one_piece():
    across = feature("Across", [[175, 0], [-175, 0], [-175, 5], [175, 5]])
    imported = chart_of(collection([across, feature("East", square(-35, 0, 5))]))
    whole, east = (region(imported, name).shape for name in ("Across", "East"))
    assert len(whole.geoms) == 1 and whole.area == pytest.approx(2 * east.area, rel=0.01)
    assert len(imported.borders) == 1 and not imported.wraps


def test_a_whole_world_wraps_and_is_crossed_the_short_way():
    belt = [feature(f"L{x + 8}", square(x, 0, 20)) for x in range(-8, 9)]
    imported = chart_of(collection([*belt, feature("Isle", square(-179, 5))]))
    assert imported.wraps and named(imported, imported.crossings) == {frozenset(("Isle", "L16"))}


def test_the_documented_example_is_read(pytestconfig):
    page = (pytestconfig.rootpath / "docs/own-maps.md").read_text("utf-8")
    imported = chart_of(page.split("```json\n")[-1].split("```")[0].encode())
    assert (len(imported.lands), len(imported.seas), len(imported.borders)) == (3, 1, 4)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"borders": [["Ash", "Oak"]]}, "“Oak”, but has no such place"),
        ({"place": []}, "unknown field place"),
        ({"places": [{"id": 1}, {"id": 1}]}, "used twice"),
        ({"places": [{"name": "A", "shape": [[square(0, 0)]]}, {"name": "B"}]}, "B has no shape"),
    ],
)
def test_a_slip_in_our_own_format_is_named(change, cause):
    assert cause in refusal(json.dumps(json.loads(map_files.own()) | change).encode())


def test_triplea_outlines_that_meet_at_a_corner_share_no_border():
    assert not chart_of(map_files.triplea_polygons({"Ash": (0, 0), "Bel": (1, 1)})).borders


def test_one_misspelt_neighbour_in_a_whole_conquest_file_is_only_a_doubt():
    imported = chart_of(map_files.conquest().replace(b"Main,Bel,Dun\n", b"Main,Bel,Dnu\n"))
    assert named(imported, imported.borders) == BORDERS and "Dnu" in imported.notes[0]


def test_topojson_says_what_it_left_out_and_is_lenient_about_spelling():
    topology = json.loads(map_files.topojson())
    ash, *_, isle = topology["objects"]["lands"]["geometries"]
    ash |= {"type": "polygon", "arcs": [[0.0]]}
    isle["type"] = None
    imported = chart_of(json.dumps(topology).encode())
    assert named(imported, imported.borders) == BORDERS
    assert "Left out 1 feature with no area." in imported.notes


def test_regions_that_are_named_by_numbers_keep_those_numbers():
    imported = chart_of(map_files.conquest({"3": (0, 0), "1": (1, 0), "20": (2, 0)}))
    assert [str(each) for each in imported.regions.values()] == ["3 (3)", "1 (1)", "20 (20)"]


def test_no_water_is_put_beyond_a_polar_cap():
    cap = feature("Cap", [[x, -70] for x in range(-180, 181, 60)] + [[180, -90], [-180, -90]])
    imported = chart_of(collection([cap, feature("Isle", square(0, 0, 30))]))
    assert region(imported, "Cap").shape.bounds[3] == pytest.approx(imported.size[1], abs=1)
