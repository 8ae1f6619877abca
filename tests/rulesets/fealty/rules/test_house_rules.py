import pytest

from rulesets.fealty import RULESET
from rulesets.fealty.model import land
from rulesets.fealty.model.actions import Abandon, Align, Annex, Attack, Build, Demand, Swear
from rulesets.kernel.refusal import Refusal
from tests.support.games.fealty import Game

AS_WRITTEN = RULESET.options.presets["as written"]


def test_as_written_a_conversion_dodges_an_attack_and_can_be_made_again():
    game = Game("red M50", "grey M51", "blue M52", armies=10, **AS_WRITTEN)
    game.do(2, Attack("M50", 10))
    game.do(1, Align("grey"))
    assert game.colours() == ["grey", "grey", "blue"]
    assert game.close().tile("M50").owner == 1
    game.do(1, Align("green"), Align("grey"))
    assert game[1].colour == "grey"


def test_as_written_an_oath_binds_when_accepted_and_its_fee_is_tithed_at_the_close():
    game = Game("grey M40", "red M50", "red M60", "red M70", **AS_WRITTEN).bind((2, 3))
    game[3].delegates = True
    game.sworn(1, Swear(2))
    assert (game[1].colour, game[1].lords, game.gold()[:2]) == ("red", [2], [900, 1100])
    game.close()
    # Each harvests 10. The second also gained the fee of 100 and a tithe of 1, and passes 11 up.
    assert game.gold() == [909, 1100, 1021, 1010]


def test_as_written_vassals_follow_at_once_and_open_offers_lapse():
    game = Game("red M50", "red M60", "blue M51", **AS_WRITTEN).bind((2, 1))
    game.do(3, Demand(1)).do(1, Align("green"))
    assert game.colours() == ["green", "green", "blue"]
    assert game.world.offers == [] and "lapsed" in game.told()


def test_as_written_tiles_that_are_given_up_go_before_the_conversion():
    game = Game("white M49 M50", "red M51", **AS_WRITTEN)
    game.do(1, Abandon("M50"), Align("red"))
    assert (game[1].colour, game[1].land, game[1].lords) == ("red", ["M49"], [])


def test_prices_yields_and_tithes_follow_the_house():
    house = {"annex_price": 7, "annex_step": 1, "works_price": 12, "plains_yield": 45}
    game = Game("red M50", "red M60", tithe_pct=20, **house).bind((1, 2))
    game.do(1, Annex("M51"), Build("works")).close()
    assert game.gold() == [1000 - 8 - 12 + 100 - 20, 1000 + 45 + 20]


def test_a_battle_follows_the_house():
    house = {"tile_defence": 12, "winner_loss": 50, "tank_bonus": 100}
    game = Game("red M50", "blue M51 M52", **house)
    game.vaults[1].armies, game[1].vehicles = 8, ["tanks"]
    game.do(1, Attack("M51", 8)).close()
    assert (game.tile("M51").owner, game.armies()[0]) == (1, 4)


def test_a_world_that_yields_nothing_is_refused():
    with pytest.raises(Refusal, match="town_yield"):
        RULESET.options.settle({"town_yield": 0, "plains_yield": 0})


def test_aircraft_of_a_longer_range_reach_as_far_as_the_map_shows():
    game = Game("grey M50", "red M60", armies=30, aircraft_range=4)
    game.do(1, Build("aircraft")).close().do(1, Build("ships")).close()
    assert "Nobody has seen" in game.refused(1, Attack("M55", 30))
    assert game.do(1, Attack("M54", 30)).close().tile("M54").owner == 1
    seen = land.in_sight(game.world, game.table.options)
    assert "M46" in seen and "M45" not in seen and set(seen) <= set(game.world.tiles)
