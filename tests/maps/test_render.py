from concurrent.futures import ThreadPoolExecutor
from functools import cache
from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
import shapely
from msgspec.structs import replace
from PIL import Image

from maps import render
from maps.atlas import Atlas, pack
from maps.drawing import icons, legend
from maps.drawing.icons import units
from maps.drawing.lettering import SMALLEST
from maps.drawing.palette import COLOURS
from maps.phone import shots
from maps.regions.layout import Layout
from rulesets.kernel.board import Board, Place
from rulesets.kernel.scene import Area, Badge, Line, MapScene
from rulesets.kernel.text import Empire
from tests.support.pictures import KEY, baked_planets, campaign, continent, planets, roster

RED, SKY = COLOURS[0].rgb, COLOURS[1].rgb
ROSTER = roster(2)


@cache
def strip():
    """A world that wraps, one unit to a pixel: four squares of land over a sea."""
    lake = shapely.box(1100, 40, 1200, 120)
    shapes = {
        "lake": lake,
        "a": shapely.box(0, 0, 512, 400),
        "b": shapely.box(512, 0, 1024, 400),
        "c": shapely.box(1024, 0, 1536, 400) - lake,
        "d": shapely.box(1536, 0, 2048, 400) | shapely.box(100, 600, 160, 660),
        "sea": shapely.box(0, 0, 2048, 700),
    }
    places = {p: Place(p, f"Old {p}", (), "sea" if p == "sea" else "land") for p in shapes}
    packed = {place: pack(shape) for place, shape in shapes.items()}
    return render.bake(Atlas(Board(places), (2048, 700), packed, wraps=True))


@cache
def baked(name):
    if name == "planets":
        return baked_planets(7)
    makers = {
        "galaxy": (planets, 21, 11),
        "world": (continent, 70, 55),
        "shires": (continent, 600, 0),
    }
    make, *arguments = makers[name]
    return render.bake(make(*arguments))


def seen(picture):
    return np.asarray(Image.open(BytesIO(picture.png)).convert("RGB")).astype(int)


def look(areas, lines=(), around=None):
    return seen(render.draw(MapScene("Day 1", areas, [], lines), strip(), ROSTER, around))


def share(pixels, colour):
    return (pixels == colour).all(axis=-1).mean()


def dark(pixels):
    return int((pixels.sum(axis=-1) < 90).sum())


def overlapping(boxes):
    boxes = [shapely.box(*box) for box in boxes]
    near = shapely.STRtree(boxes).query(boxes, predicate="intersects").T
    return [(a, b) for a, b in near if a < b and not boxes[a].touches(boxes[b])]


def test_a_place_wears_its_owners_colour_in_every_piece_but_not_in_its_holes():
    pixels = look({"c": Area(1), "d": Area(2)})
    assert tuple(pixels[350, 1300]) == RED
    assert tuple(pixels[350, 1800]) == tuple(pixels[630, 130]) == SKY
    assert tuple(pixels[108, 1112]) == tuple(pixels[350, 100]) not in (RED, SKY)


def test_an_empire_is_outlined_but_not_divided():
    pixels = look({"a": Area(1), "b": Area(1), "c": Area(2)})
    assert dark(pixels[350, 500:524]) == 0
    assert share(pixels[350, 500:524], RED) < 1
    assert dark(pixels[350, 1012:1036]) >= 5


def test_hatching_stripes_a_places_rim_and_leaves_its_name_clear():
    pixels = look({"a": Area(1, hatch=2)})
    left, top, right, bottom = strip().labels[0].box
    assert share(pixels[200:400, 488], RED) > 0.35 and share(pixels[200:400, 488], SKY) > 0.35
    assert share(pixels[top - 20 : bottom + 20, left:right], SKY) == 0


def test_a_crowd_of_badges_costs_no_place_its_name():
    bake = baked("world")
    badges = (Badge("capital", "1000", 1), Badge("unit-armour", "12", 1))
    land = [place for place, number in bake.numbers.items() if number in bake.labels]
    scene = MapScene("Day 7", dict.fromkeys(land[::2], Area(1, badges=badges)), [])
    assert Layout(scene, bake, ROSTER).named == bake.labels.keys()


def test_units_differ_on_a_map_that_is_shown_550_wide():
    def shrunk(name):
        mask = Image.fromarray(icons.for_plate(name, SMALLEST))
        plate = Image.new("L", (60, 44))
        plate.paste(mask, (30 - mask.width // 2, 22 - mask.height // 2))
        return np.asarray(plate.resize((16, 12), Image.Resampling.BOX)) > 127

    for one, other in combinations(map(shrunk, units.FORCES), 2):
        assert (one ^ other).sum() >= 12


def test_a_place_that_changed_hands_has_a_white_rim_on_its_own_side():
    row = look({"a": Area(1, changed=True), "b": Area(1)})[350]
    assert (row[495:512].min(axis=1) > 240).sum() >= 4
    assert (row[512:530].min(axis=1) > 240).sum() == 0


@pytest.mark.parametrize("kind", ["road", "lane", "attack", "plan"])
def test_a_line_takes_the_short_way_round_the_world(kind):
    drawn = (look({}, (Line("a", "d", kind, 1),)) != look({})).any(axis=(0, 2))
    assert drawn[:20].any() and drawn[-20:].any()
    assert not drawn[400:1650].any()


@pytest.mark.parametrize("kind", ["attack", "plan"])
def test_an_arrow_is_broadest_at_its_target(kind):
    breadth = (look({}, (Line("b", "a", kind, 1),)) != look({})).any(axis=2).sum(axis=0)
    assert 256 < breadth.argmax() < 450


@pytest.mark.parametrize(("place", "x"), [("b", 768), ("sea", None)])
def test_notes_and_badges_are_drawn_in_their_place(place, x):
    bare = look({})
    for area in (Area(note="Desert"), Area(badges=(Badge("capital", "3", 1),))):
        rows, columns = np.nonzero((look({place: area}) != bare).any(axis=2))
        assert len(rows) > 500
        assert rows.min() > 400 if x is None else abs(columns.mean() - x) < 200 and rows.max() < 400


def test_an_emblem_goes_with_its_note_and_outlasts_words_that_have_no_room():
    def width(note, emblem):
        scene = MapScene("", {"A5": Area(note=note, emblem=emblem)}, [])
        return Layout(scene, baked("planets"), ROSTER).stamps[len(bake.groups)].sprite.shape[1]

    bake = baked("planets")
    assert width("Fey", "capital") >= width("Fey", "") + 28
    assert 28 <= width("Fey" * 40, "capital") < 2 * width("Fey", "capital")


def test_the_last_badges_are_the_ones_dropped():
    bake, badges = baked("planets"), tuple(Badge(text="8" * n) for n in range(1, 12))
    bare = len(Layout(MapScene("", {}, []), bake, ROSTER).stamps)
    stamps = Layout(MapScene("", {"A5": Area(badges=badges)}, []), bake, ROSTER).stamps
    assert 1 <= len(stamps) - bare < len(badges)
    assert stamps[len(bake.groups)].sprite.shape[1] < 50


@pytest.mark.parametrize(("figures", "briefly"), [(1, False), (11, True)])
def test_a_brief_form_stands_in_only_where_a_figure_would_be_dropped(figures, briefly):
    badges, brief = tuple(Badge(text="8" * (n + 1)) for n in range(figures)), (Badge("alert"),)

    def drawn(area):
        return render.draw(MapScene("", {"A5": area}, []), baked("planets"), ROSTER).png

    shown = brief if briefly else badges
    assert drawn(Area(badges=badges, brief=brief)) == drawn(Area(badges=shown))


@pytest.mark.parametrize("name", ["planets", "galaxy", "world", "shires"])
@pytest.mark.parametrize("badged", [0.1, 0.8])
def test_labels_and_badges_never_overlap(name, badged):
    bake = baked(name)
    scene = campaign(bake.atlas.board, 20, badged=badged)
    areas = {place: replace(area, note="Desert") for place, area in list(scene.areas.items())[::5]}
    boxes = Layout(replace(scene, areas=scene.areas | areas), bake, roster(20)).boxes
    assert len(boxes) > 40
    assert overlapping(boxes) == []
    assert all(box.left >= 0 and box.right <= 2048 and box.top >= 0 for box in boxes)
    assert max(box.bottom for box in boxes) <= bake.window.height


@pytest.mark.parametrize("name", ["planets", "galaxy", "world", "shires"])
def test_every_empire_has_its_tag_on_a_small_picture(name):
    bake, seats = baked(name), 6 if name == "planets" else 20
    scene = campaign(bake.atlas.board, seats, badged=0.05)
    assert Layout(scene, bake, roster(seats)).tagged == set(range(1, seats + 1))
    assert len(render.draw(scene, bake, roster(seats)).png) < 500_000


def test_every_region_of_a_usual_game_is_named_in_letters_that_read():
    bake = baked("planets")
    assert len(bake.groups) == 7
    for number, place in enumerate(bake.atlas.board.places.values()):
        label = bake.labels[number]
        assert (label.text, bake.place_at(*label.box.centre)) == (place.name, number)
        assert label.face.size >= 28


def test_a_close_up_names_what_the_whole_map_could_not():
    whole = baked("shires")
    place = next(
        p for n, p in enumerate(whole.numbers) if n in whole.labels and whole.labels[n].text == p
    )
    ground = render.ground(MapScene("Day 1", {}, []), whole, ROSTER)
    named = shots.paint(ground, ROSTER, render.Focus(around=place)).easel.named
    assert named >= {place, *whole.atlas.board[place].neighbours}


def test_a_crowded_panel_marks_capitals_before_it_names_other_places(monkeypatch):
    whole, starred = baked("planets"), []
    land = [p for p, place in whole.atlas.board.places.items() if place.kind == "land"]
    capitals = land[9::12]
    areas = {p: Area(1, badges=(Badge("capital"),) * (p in capitals)) for p in land}
    badge = shots.Easel.badge

    def noting(easel, place, *args, **more):
        starred.extend([place] * (added := badge(easel, place, *args, **more)))
        return added

    monkeypatch.setattr(shots.Easel, "badge", noting)
    ground = render.ground(MapScene("Day 1", areas, []), whole, ROSTER)
    named = shots.paint(ground, ROSTER, render.Focus(seat=1)).easel.named
    assert named >= {*capitals} and {*starred} == {*capitals}


def test_a_close_up_sees_across_the_wrap():
    pixels = look({"a": Area(1), "d": Area(2)}, around="a")
    assert share(pixels[:400, :900], SKY) > 0.2 and share(pixels[:400, 900:1200], RED) > 0.2
    with pytest.raises(ValueError, match="no place with the id 'z'"):
        look({}, around="z")


def test_the_legend_holds_twenty_long_names_and_a_long_key():
    empires = {n: Empire("W" * 80, "WWWW", n) for n in range(20)}
    key = dict.fromkeys(KEY, "a rather long meaning " * 9)
    laid = legend.lay_out("Day " * 99, [(n, "1234 regions " * 5) for n in empires], key, empires)
    assert len(laid.stamps) == 1 + 2 * len(key) + 3 * 20
    assert overlapping(stamp.box for stamp in laid.stamps) == []
    assert all(s.box.right <= 2048 and s.box.bottom <= laid.height for s in laid.stamps)


def test_alt_text_tells_the_scene_within_discords_limit():
    areas = {"a": Area(1), "b": Area(1, changed=True)}
    scene = MapScene("Day 4", areas, [(1, "2")], (Line("a", "b", "attack", 1),))
    assert render.draw(scene, strip(), ROSTER).alt == (
        "Map: Day 4. Aurelia holds 2 places. Changed hands: Old b (Aurelia). "
        "Attacks: Old a to Old b."
    )
    empires = {n: Empire("W" * 80, "W", n) for n in range(30)}
    crowded = replace(scene, legend=[(n, "") for n in empires])
    assert 900 < len(render.draw(crowded, strip(), empires).alt) <= 1024


def test_a_stored_bake_draws_the_same_and_a_spoilt_one_is_rebuilt():
    bake = baked("planets")
    scene, data = campaign(bake.atlas.board, 2), bake.dump()
    assert render.draw(scene, render.load_bake(data), ROSTER) == render.draw(scene, bake, ROSTER)
    assert len(data) < 1_500_000 and bake.nbytes < 8_000_000
    flipped = data[:5000] + bytes([data[5000] ^ 1]) + data[5001:]
    for spoilt in (b"", data[:-9], flipped, data.replace(b"bake ", b"bake 0", 1)):
        assert render.load_bake(spoilt) is None


def test_an_empty_atlas_bakes_to_nothing():
    bake = render.load_bake(render.bake(Atlas(Board({}))).dump())
    assert bake.nbytes == 0
    assert len(seen(render.draw(MapScene("Day 1", {}, [(1, "0")]), bake, ROSTER))) < 200


def test_threads_draw_what_one_thread_does():
    bake = baked("world")
    scenes = [campaign(bake.atlas.board, 5, seed) for seed in range(100, 106)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda scene: render.draw(scene, bake, roster(5)), scenes))
    assert together == [render.draw(scene, bake, roster(5)) for scene in scenes]


def test_icons_are_visible_and_unlike_each_other():
    masks = {name: icons.mask(name, 28) / 255 for name in icons.catalogue()}
    assert {"capital", "teleporter", "beacon", "orbit", "alert"} <= set(masks)
    assert all(0.08 < mask.mean() < 0.95 for mask in masks.values())
    assert not any(np.array_equal(*pair) for pair in combinations(masks.values(), 2))
    with pytest.raises(ValueError, match="No icon is called 'capitol'"):
        icons.mask("capitol", 28)


def test_twenty_colours_have_plain_and_different_names():
    assert len({c.name for c in COLOURS}) == len({c.rgb for c in COLOURS}) == len(COLOURS) >= 20
    assert all(colour.name.isalpha() and colour.name.islower() for colour in COLOURS)
