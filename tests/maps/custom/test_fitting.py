from io import BytesIO

import msgspec
import numpy as np
import pytest
from PIL import Image

from bot.manage.board_choice import OwnBoard
from bot.offline.simulation import Simulation
from maps import render
from maps.atlas import unpack
from maps.custom import editing
from maps.custom.fitting import fit
from rulesets.kernel.board import BoardNeeds
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.scene import MapScene
from tests.support import map_files
from tests.support.map_files import chart_of

ON_FOOT, BY_SHIP = BoardNeeds(1, "land"), BoardNeeds(1, "seas", 2)
ROW = {name: (x, 0) for x, name in enumerate(["Ash", "Gulf", "Bel", "Bay", "Deep", "Cor"])}


def neighbours(atlas):
    board = atlas.board
    return {p.name: {board.name(n) for n in p.neighbours} for p in board.places.values()}


@pytest.mark.parametrize(
    ("travel", "beside_bel"),
    [("land", {"Ash", "Cor"}), ("shores", {"Gulf", "Bay", "Cor"}), ("seas", {"Gulf", "Bay"})],
)
def test_crossings_are_added_only_where_a_games_armies_could_not_go(travel, beside_bel):
    game = map_files.triplea_game(ROW, seas=("Gulf", "Bay", "Deep"))
    atlas, _ = fit(chart_of(game, map_files.triplea_polygons(ROW)), BoardNeeds(1, travel))
    assert neighbours(atlas)["Bel"] == beside_bel
    assert len(atlas.crossings) == len(beside_bel & {"Ash", "Cor"})


def test_seas_are_made_for_ships_and_touch_every_coast_and_nothing_inland():
    cells = {f"L{x}{y}": (x, y) for x in range(3) for y in range(3)} | {"Isle": (6, 1)}
    imported = chart_of(map_files.own(cells), link_islands=False)
    editing.mark(imported, "L11, L01", "port")
    atlas, notes = fit(imported, BY_SHIP)
    assert [p.name for p in atlas.board.places.values() if p.traits] == ["L01"]
    assert "no port: L11." in notes[1]
    near = neighbours(atlas)
    inland = [name for name in cells if near[name] <= cells.keys()]
    assert inland == ["L11"] and "divided into" in notes[0]
    assert len(atlas.board.steps_from(["1"])) == len(atlas.board.places)
    with pytest.raises(Refusal, match=r"nobody could reach Isle \(10\)"):
        fit(imported, ON_FOOT)


def test_land_that_was_unlinked_no_longer_looks_joined():
    imported = chart_of(map_files.own())
    editing.unlink(imported, "Ash", "Bel")
    ash, bel, _, dun = (unpack(fit(imported, ON_FOOT)[0].shapes[place]) for place in "1234")
    assert not ash.intersects(bel) and ash.intersects(dun)


def test_a_games_picture_shows_crossings_and_wilds():
    def pixels(atlas):
        png = render.draw(MapScene("", {}, []), render.bake(atlas), {}).png
        return np.asarray(Image.open(BytesIO(png)).convert("L"))

    atlas, _ = fit(chart_of(map_files.azgaar()), ON_FOOT)
    changed = pixels(atlas) != pixels(msgspec.structs.replace(atlas, crossings=[], wilds=[]))
    scale = changed.shape[1] / atlas.size[0]
    for point in (np.mean(atlas.crossings[0], axis=0), unpack(atlas.wilds).centroid.coords[0]):
        x, y = (round(value * scale) for value in point)
        assert changed[y - 9 : y + 9, x - 9 : x + 9].any()


@pytest.mark.parametrize("game", ["planets", "league", "strongholds", "deluxe"])
def test_each_game_is_played_to_its_end_on_an_imported_map_or_says_it_is_too_small(game):
    cells = {f"L{x}{y}": (x, y) for x in (0, 1, 2, 4, 6) for y in range(3)}
    ruleset = discover()[game]
    atlas, notes = fit(chart_of(map_files.geojson(cells)), ruleset.own_maps)
    own = OwnBoard("Grid", msgspec.json.encode(atlas), len(cells), notes)
    report = Simulation(ruleset, 3, {"length": 5}, 1, own).play(1)
    assert report.winners and report.days > 1
    with pytest.raises(Refusal, match=r"has 5\. Play with fewer"):
        Simulation(ruleset, 3, {}, own=msgspec.structs.replace(own, territories=5))
