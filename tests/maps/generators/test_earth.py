from functools import cache

import pytest

from maps import boards, render
from maps.atlas import unpack
from maps.generators import cells
from maps.regions.layout import Layout
from rulesets.deluxe import RULESET
from rulesets.deluxe.model.geography import geography_of
from rulesets.deluxe.rules import capitals
from rulesets.kernel.board import BoardPlan
from rulesets.kernel.engine.autoplay import Playout
from tests.support.pictures import roster

both_maps = pytest.mark.parametrize("name", ["world", "small"])


@cache
def atlas(name):
    return boards.build(BoardPlan("earth", {"map": name}), 0)


@pytest.mark.parametrize(("name", "lands", "seas"), [("world", 70, 55), ("small", 35, 13)])
def test_each_map_has_its_size_and_distinct_names(name, lands, seas):
    chart = geography_of(atlas(name).board)
    assert (len(chart.lands), len(chart.seas)) == (lands, seas)
    assert len({place.name for place in chart.board.places.values()}) == lands + seas


@both_maps
def test_borders_run_both_ways_and_ships_can_reach_every_sea_and_island(name):
    chart = geography_of(atlas(name).board)
    assert all(p in chart.around[other] for p in chart.around for other in chart.around[p])
    sailed = chart.board.steps_from([min(chart.seas)], chart.seas.__contains__)
    assert sailed.keys() == chart.seas
    assert chart.steps(chart.lands[0]).keys() == chart.around.keys()


@both_maps
def test_territories_are_neighbours_exactly_where_they_are_seen_to_touch(name):
    chart = geography_of(atlas(name).board)
    shapes = [unpack(atlas(name).shapes[land]).buffer(0) for land in chart.lands]
    seen = {(chart.lands[a], chart.lands[b]): n for (a, b), n in cells.borders(shapes, 1).items()}
    linked = {
        (land, other) for land in chart.lands for other in chart.lands_by[land] if land < other
    }
    assert {pair for pair, length in seen.items() if length > 20} <= linked <= seen.keys()


def test_the_world_wraps_across_the_pacific():
    world = atlas("world")
    assert world.wraps and world.board.steps_from(["ALA"])["KAM"] == 2
    assert world.board.steps_from(["HAW"])["JAP"] <= 4


def test_suez_needs_two_banks_and_panama_one():
    chart = geography_of(atlas("world").board)
    canals = {tuple(map(chart.board.name, banks)) for banks in chart.canals.values()}
    assert canals == {("Egypt", "Syria"), ("Panama",)}
    for (one, other), banks in chart.canals.items():
        assert all({one, other} <= set(chart.seas_by[bank]) for bank in banks)


@both_maps
def test_every_place_is_named_in_words_beside_its_garrison(name):
    board, bake = atlas(name).board, render.bake(atlas(name))
    game = Playout(RULESET, board, 2, 1).game
    capitals.post_garrisons(game.state.position, game.table)
    layout = Layout(RULESET.scene(game.view(None)), bake, roster(2))
    assert layout.named == set(range(len(board.places)))
    assert not {label.text for label in bake.labels.values()} & board.places.keys()


@both_maps
def test_every_army_and_fleet_of_a_crowded_game_is_on_the_map(name):
    bake = render.bake(atlas(name))
    playout = Playout(RULESET, atlas(name).board, 6, 2, {"length": 14})
    for outcome in playout.run():
        if outcome.dawned and playout.game.state.position.round % 7 == 0:
            layout = Layout(RULESET.scene(playout.game.view(None)), bake, roster(6))
            occupied = {bake.numbers[place] for place in playout.game.state.position.pieces}
            assert occupied <= layout.badged
