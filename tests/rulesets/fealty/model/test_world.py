from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulesets.fealty import RULESET
from rulesets.fealty.model import hexes, land
from rulesets.fealty.model.actions import Align, Attack, Give
from rulesets.kernel.board import Board
from rulesets.kernel.engine.autoplay import Playout
from rulesets.kernel.engine.controls import Admit
from rulesets.kernel.forms import CLOCK, Joined
from tests.support.games.fealty import VETERAN, Game

anywhere = st.integers(-100_000, 100_000)


@pytest.mark.clause("C2")
@given(anywhere, anywhere)
def test_every_hex_has_a_name_of_its_own_and_six_neighbours_that_know_it(column, row):
    tile = hexes.name(column, row)
    assert hexes.position(tile) == (column, row)
    assert len(set(hexes.neighbours(tile))) == 6
    assert all(tile in hexes.neighbours(other) for other in hexes.neighbours(tile))
    assert {hexes.distance(tile, other) for other in hexes.ring(tile, 3)} == {3}


@pytest.mark.clause("R20")
def test_terrain_is_three_fifths_plains_and_is_the_same_whenever_it_is_found():
    game = Game()
    tiles = [hexes.name(column, row) for column in range(50) for row in range(50)]
    found = [land.terrain(game.world, tile, game.context()) for tile in tiles]
    assert found[::-1] == [land.terrain(game.world, t, game.context()) for t in reversed(tiles)]
    shares = {kind: round(n / 250) for kind, n in Counter(found).items()}
    assert shares == {"plains": 6, "hills": 2, "water": 2}


@pytest.mark.clause("C2", "C4", "C9", "R1")
@pytest.mark.parametrize("spawn", [4, 7])
def test_everybody_starts_white_with_one_town_on_land_near_another(spawn):
    playout = Playout(RULESET, Board({}), 30, 1, {"spawn": spawn})
    playout.act(CLOCK, Admit())
    state = playout.game.state
    homes = [home for empire in state.world.empires.values() for home in empire.land]
    assert len(homes) == 31
    for seat, home in enumerate(homes, 1):
        ground, nearest = state.world.tiles[home], sorted(hexes.distance(home, h) for h in homes)[1]
        assert ground.town and ground.terrain != "water" and spawn <= nearest <= spawn + 2
        assert (state.world.empires[seat].colour, state.vaults[seat].gold) == ("white", 100)


@pytest.mark.clause("R1")
def test_where_every_town_is_deep_inside_its_land_a_newcomer_settles_just_beyond():
    game = Game("grey M50 " + " ".join(t for far in range(1, 9) for t in hexes.ring("M50", far)))
    game.tile("M50").town = True
    assert hexes.distance("M50", game.do(CLOCK, Joined(2))[2].land[0]) == 10


@pytest.mark.clause("R1")
def test_a_newcomer_is_safe_and_gives_nothing_for_five_rounds():
    game = Game("black M50", "white M51", armies=1)
    game[2].joined = VETERAN
    for _ in range(5):
        assert "safe until round 15" in game.refused(1, Attack("M51", 1))
        assert "before round 15" in game.refused(2, Give(1, 10))
        game.close()
    game.do(1, Attack("M51", 1)).do(2, Give(1, 10))


@pytest.mark.clause("R1")
def test_a_newcomer_who_leaves_white_is_safe_no_longer():
    game = Game("black M50", "white M51", armies=1)
    game[2].joined = VETERAN
    assert game.do(2, Align("grey")).close().do(1, Attack("M51", 1)).vaults[1].orders
