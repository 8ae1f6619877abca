from functools import cache
from io import BytesIO

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image, ImageDraw

from maps import render
from maps.custom import editing
from maps.custom.fitting import fit
from maps.drawing import timelapse
from maps.drawing.palette import colour
from maps.importers.pictures import artwork
from maps.importers.survey import Hints
from maps.regions import baking
from rulesets.kernel.board import BoardNeeds
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.scene import Area, Badge, MapScene
from tests.support.map_files import chart_of
from tests.support.paintings import BLOCKS, blocks, saved, with_dots
from tests.support.pictures import roster

PAPER, WOOD, SEA = (227, 211, 168), (120, 140, 95), (112, 66, 20)
SCENE = MapScene("", {"1": Area(1)}, [])


@cache
def baked(style, named=False):
    """Each territory has a wood in its north-west corner. The last has no name yet."""
    image = blocks(PAPER, SEA)
    for x, y in BLOCKS:
        ImageDraw.Draw(image).rectangle([x - 32, y - 32, x - 20, y - 20], WOOD)
        ImageDraw.Draw(image).text((x, y), "Harrow" * named, "black", anchor="mm", font_size=8)
    imported = chart_of(saved(image), hints=Hints(with_dots(image)))
    editing.rename(imported, "1 2 3 4 5", "Ash, Bel, Cor, Dun, Elm")
    editing.restyle(imported, style)
    return render.load_bake(render.bake(fit(imported, BoardNeeds(1, "land"))[0]).dump())


def colours(image):
    """By the pixels of the picture that was imported."""
    rgb, scale = image.convert("RGB"), image.width / 360
    return lambda x, y: np.array(rgb.getpixel((x * scale, y * scale)))


def whole(bake, empires):
    return Image.open(BytesIO(render.draw(SCENE, bake, empires).png))


def panel(bake, empires):
    focus = render.Focus(1, camera=render.Camera(1024, 680, 2048))
    shot = render.shoot(render.ground(SCENE, bake, empires), "", empires, focus)
    return Image.open(BytesIO(shot.picture.png))


def film(bake, empires):
    frame = timelapse.frame(render.draw(SCENE, bake, empires).png)
    return Image.open(BytesIO(timelapse.animate([frame, frame])))


@pytest.mark.parametrize(("draw", "seats"), [(whole, 2), (whole, 20), (panel, 20), (film, 6)])
def test_the_picture_shows_as_it_was_and_through_an_empire_s_tint(draw, seats):
    at = colours(draw(baked("lettered"), roster(seats)))
    for spot, own in (((20, 20), SEA), ((205, 55), PAPER), ((154, 54), WOOD)):
        assert at(*spot) == pytest.approx(own, abs=8)
    red, held = np.array(colour(roster(seats)[1].colour).rgb), at(125, 55)
    assert 10 < np.abs(held - red).max() < np.abs(held - PAPER).max()
    assert at(74, 54).sum() < held.sum() - 60
    assert at(138.3, 100) == pytest.approx(red, abs=8)


def test_nobody_s_land_is_not_taken_for_an_empire_s_nor_an_empire_s_for_water():
    water = colour(roster(2)[2].colour).rgb
    image = blocks((180, 0, 0), water)
    imported = chart_of(saved(image), hints=Hints(with_dots(image)))
    bake = render.bake(fit(imported, BoardNeeds(1, "land"))[0])
    drawn = render.draw(MapScene("", {"1": Area(2)}, []), bake, roster(2))
    at = colours(Image.open(BytesIO(drawn.png)))
    assert at(20, 20) == pytest.approx(water, abs=8)
    assert np.ptp(at(205, 55)) < 30
    assert np.linalg.norm(at(125, 55) - water) > 60


def test_a_bake_tells_apart_only_the_depths_that_a_line_on_artwork_ends_at(monkeypatch):
    lean = baked("artwork")
    monkeypatch.setattr(baking, "_stepped", lambda depth, _: depth)
    full = render.bake(lean.atlas)
    scene = MapScene("", {"1": Area(1), "2": Area(2, changed=True), "4": Area(1, hatch=2)}, [])
    one, other = (render.paint(scene, bake, roster(2)).pixels for bake in (lean, full))
    assert np.array_equal(one, other) and len(lean.marks) < 0.6 * len(full.marks)


def test_names_are_left_off_a_picture_that_has_its_own():
    written = {style: baked(style).labels for style in ("artwork", "lettered")}
    assert {"Ash", "Elm"} < {label.text for label in written["artwork"].values()}
    assert [label.text for label in written["lettered"].values()] == ["6"]


def test_the_flat_style_remains_a_choice():
    bake = baked("flat")
    assert not bake.atlas.artwork and bake.atlas.format == 1
    at = colours(whole(bake, roster(2)))
    assert (at(74, 54) == at(125, 55)).all()


def test_a_large_picture_is_kept_at_2048_pixels_and_a_damaged_one_is_refused():
    kept = chart_of(saved(blocks().resize((2160, 1440), Image.Resampling.NEAREST))).artwork
    assert Image.open(BytesIO(kept.picture)).size == (2048, 1365)
    with pytest.raises(Refusal, match="artwork is damaged"):
        artwork.check(replace(kept, picture=kept.picture[:40]))


@pytest.mark.parametrize("in_panel", [True, False])
def test_badges_and_numbers_keep_off_the_picture_s_own_names(in_panel):
    bake, empires = baked("lettered", named=True), roster(2)
    badged = MapScene("", {str(n): Area(badges=(Badge("", "12", 1),) * 2) for n in range(1, 6)}, [])

    def drawn(scene, marks):
        if not in_panel:
            return Image.open(BytesIO(render.draw(scene, bake, empires).png)).convert("RGB")
        focus = render.Focus(marks=marks, camera=render.Camera(1024, 680, 2048))
        shot = render.shoot(render.ground(scene, bake, empires), "", empires, focus)
        return Image.open(BytesIO(shot.picture.png)).convert("RGB")

    places = [(str(n),) for n in range(1, 6)]
    bare = drawn(MapScene("", {}, []), ())
    busy = drawn(badged, tuple(render.Mark(*place, place) for place in places))
    assert bare.crop((0, 0, 2048, 1300)) != busy.crop((0, 0, 2048, 1300))
    for x, y in BLOCKS[:5]:
        name = [round(at * 2048 / 360) for at in (x - 11, y - 2, x + 11, y + 2)]
        assert np.array_equal(bare.crop(name), busy.crop(name))
