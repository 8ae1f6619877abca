import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from maps import render
from maps.atlas import Atlas
from maps.drawing import lettering
from rulesets.kernel.board import Board
from rulesets.kernel.scene import MapScene
from rulesets.kernel.text import Empire

EMPTY = Atlas(Board({}))


def legend_of(name, tag="TAG"):
    scene = MapScene("Day 1", {}, [(1, "3")])
    return render.draw(scene, render.bake(EMPTY), {1: Empire(name, tag, 0)}).png


@pytest.fixture
def dragon_font(tmp_path):
    """A font whose one character, 龍, is a triangle."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((400, 700))
    pen.lineTo((800, 0))
    pen.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "dragon": pen.glyph()}
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord("龍"): "dragon"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (900, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Dragon", "styleName": "Regular"})
    font.setupPost()
    font.save(tmp_path / "dragon.ttf")
    yield tmp_path / "dragon.ttf"
    render.use_extra_font(None)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("𝕽𝖔𝖒𝖊", "Rome"),
        ("Ｒｏｍｅ", "Rome"),
        ("🔥 Rome 🔥\ufe0f", "Rome"),
        ("Ro\u202eme\nNova", "Rome Nova"),
        ("Nguyễn Дмитрий Ελένη", "Nguyễn Дмитрий Ελένη"),
        ("龍の帝国", "TAG"),
        ("龍の帝国 2", "TAG"),
        ("🔥🔥", "TAG"),
    ],
)
def test_a_name_is_drawn_without_what_the_font_lacks(name, drawn):
    assert lettering.drawable(name, "TAG") == drawn
    assert legend_of(name) == legend_of(drawn) != legend_of("Other")


def test_a_tag_that_cannot_be_drawn_becomes_the_seat():
    assert legend_of("龍", tag="龍") == legend_of("1", tag="1")


def test_an_extra_font_draws_what_the_first_lacks(dragon_font):
    without, stored = legend_of("Red 龍"), render.bake(EMPTY).dump()
    render.use_extra_font(dragon_font)
    assert legend_of("Red 龍") != without == legend_of("Red")
    assert lettering.mask("龍", lettering.Face(40), 0).max() == 255
    assert render.load_bake(stored) is None


def test_a_bad_extra_font_is_refused_and_the_good_one_stays(dragon_font):
    render.use_extra_font(dragon_font)
    bad = dragon_font.with_name("bad.ttf")
    with pytest.raises(ValueError, match="no such file"):
        render.use_extra_font(bad)
    for content in (b"", b"plain text", dragon_font.read_bytes()[:200]):
        bad.write_bytes(content)
        with pytest.raises(ValueError, match=r"bad\.ttf .* not a readable"):
            render.use_extra_font(bad)
    assert lettering.drawable("龍") == "龍"
