import pytest

from rulesets.fealty import RULESET
from rulesets.fealty.model.actions import Abandon, Annex, Attack, Build, Cancel, Scout
from tests.support.games.fealty import Game, column


@pytest.mark.clause("C4", "R14", "R20")
def test_each_annexation_costs_five_more_and_three_use_up_a_round():
    game = Game("white M50", gold=100).do(1, Annex("M49"), Annex("M51"), Annex("N50"))
    assert "all of this round's actions" in game.refused(1, Annex("L50"))
    assert game.close().gold() == [100 - 25 - 30 - 35 + 40]


@pytest.mark.clause("R20")
def test_only_nature_that_touches_the_land_of_the_dawn_can_be_annexed():
    game = Game("white M50", "white M49").do(1, Annex("M51"))
    assert "does not touch your land. Nature in reach: L50," in game.refused(1, Annex("M52"))
    assert "belongs to Empire 2" in game.refused(1, Annex("M49"))
    assert "Nobody has seen" in game.refused(1, Annex("nowhere"))


@pytest.mark.clause("R20")
def test_rival_claims_go_by_initiative_and_the_loser_pays_nothing():
    game = Game("white M50", "white M52").do(1, Annex("M51")).do(2, Annex("M51"))
    game.close(initiative=(2, 1))
    assert (game.tile("M51").owner, game.gold()) == (2, [1010, 995])


@pytest.mark.clause("C5", "R20")
@pytest.mark.parametrize(
    ("terrain", "works", "income"),
    [("plains", "farm", 20), ("hills", "mine", 30), ("water", "fishery", 20)],
)
def test_works_add_ten_to_a_tile_once(terrain, works, income):
    game = Game("white M50")
    game.tile("M50").terrain = terrain
    assert f"a {works} at M50" in game.do(1, Build("works")).told(1)
    assert game.close().gold() == [950 + income]
    assert "has that already" in game.refused(1, Build("works", "M50"))


@pytest.mark.clause("R20")
def test_each_town_needs_seven_tiles_before_the_next():
    game = Game(f"white {column('M', 50, 55)}")
    game.tile("M50").town = True
    assert "needs 7 tiles, and you hold 6" in game.refused(1, Build("town"))
    game.do(1, Annex("M56")).close().do(1, Build("town"))
    assert "needs 14 tiles" in game.refused(1, Build("town"))
    assert game.close().gold() == [1000 - 50 + 100 - 200 + 130]


@pytest.mark.clause("C5", "R20")
def test_two_factories_cost_150_and_300_and_each_adds_an_action():
    game = Game("white M50").do(1, Build("factory"), Build("factory"))
    assert "2 factories at most" in game.refused(1, Build("factory"))
    assert (game.close().gold(), game.view(1).actions_left) == ([560], 5)


@pytest.mark.clause("C5", "R20")
def test_armies_fight_from_the_next_round_and_go_home_unpaid():
    game = Game("grey M50", gold=150).do(1, Build("army", count=5))
    assert "0 armies free" in game.refused(1, Attack("M51", 1))
    assert (game.close().armies(), game.gold()) == ([3], [1])


@pytest.mark.clause("C9")
@pytest.mark.parametrize("weapon", ["army", "trap", "ships", "tanks", "aircraft"])
def test_white_builds_walls_but_no_weapons(weapon):
    game = Game("white M50")
    assert "no weapons" in game.refused(1, Build(weapon))
    assert "never attacks" in game.refused(1, Attack("M51", 1))
    assert game.do(1, Build("wall", count=2)).close().tile("M50").walls == 2


@pytest.mark.clause("C5", "R20")
def test_gold_and_armies_are_secret_until_scouted():
    game = Game("white M50", "grey M60", armies=4).do(1, Scout(2)).close()
    assert "Empire 2 has 998 gold and 4 armies" in game.told(1)
    assert "998" not in game.told(None) and "Scouts" not in game.told(2)
    assert game.gold()[0] == 990


@pytest.mark.clause("R17")
def test_an_abandoned_tile_goes_wild_and_the_last_must_be_kept():
    game = Game("white M50 M51 M52")
    game.tile("M51").works = True
    game.do(1, Abandon("M51")).close()
    assert (game[1].land, game.tile("M51").owner, game.tile("M51").works) == (
        ["M50", "M52"],
        0,
        False,
    )
    assert "must keep it" in game.do(1, Abandon("M50")).refused(1, Abandon("M52"))


def test_an_order_taken_back_frees_its_gold_and_its_action():
    game = Game("white M50", gold=60).do(1, Build("works"))
    assert "costs 25 gold, and you have 10 left" in game.refused(1, Annex("M51"))
    (order,) = RULESET.choices(game.view(1), Cancel, "order", {})
    game.do(1, Cancel(order.value), Annex("M51")).close()
    assert (game.gold(), game.tile("M50").works) == ([55], False)
