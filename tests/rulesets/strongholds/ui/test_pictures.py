from math import dist

import pytest
from msgspec.structs import replace

from maps import boards, render
from rulesets.kernel.engine.autoplay import Playout
from rulesets.kernel.scene import Badge, Line
from rulesets.strongholds import RULESET
from tests.support.pictures import roster

SHRUNK = (550 / 2048) ** 2


@pytest.fixture(scope="module")
def crowded():
    """Eight sides' map with a force on every territory, and its shortest borders."""
    atlas = boards.build(RULESET.plan(RULESET.options(), 8), 1)
    board, view = atlas.board, Playout(RULESET, atlas.board, 8, 1).game.view(None)
    scene, force = RULESET.scene(view), Badge("veteran", "1200", 1)
    areas = {p: replace(area, badges=(*area.badges, force)) for p, area in scene.areas.items()}
    pairs = [(a, b) for a in view.borders for b in view.borders[a] if a < b]
    pairs.sort(key=lambda pair: dist(*(board[place].at for place in pair)))
    return replace(scene, areas=areas, lines=()), render.bake(atlas), pairs[:10]


@pytest.mark.parametrize("kind", ["road", "plan"])
def test_labels_leave_a_road_or_a_plan_to_be_seen_on_a_phone(crowded, kind):
    scene, bake, pairs = crowded
    bare = render.paint(scene, bake, roster(8)).pixels
    drawn = (replace(scene, lines=(Line(a, b, kind, 2),)) for a, b in pairs)
    shown = [(render.paint(each, bake, roster(8)).pixels != bare).sum() * SHRUNK for each in drawn]
    assert min(shown) >= 40, shown
