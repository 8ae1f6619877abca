import pytest

from rulesets.deluxe.model.actions import Attack, Buy, Fight, Move, Place, Research
from rulesets.kernel.forms import Done
from tests.support.games.deluxe import Front, board_of

COSTS = {
    "infantry": 3,
    "armour": 5,
    "fighter": 12,
    "bomber": 15,
    "aa": 5,
    "factory": 15,
    "transport": 8,
    "submarine": 8,
    "carrier": 18,
    "battleship": 24,
}


@pytest.mark.clause("A12")
@pytest.mark.parametrize("kind", COSTS)
def test_each_unit_has_its_price(kind):
    assert "you have" in Front(cash=COSTS[kind] - 1, B="1:").refused(Buy(kind))
    game = Front(cash=COSTS[kind], B="1:")
    game.do(Buy(kind))
    assert game.cash() == 0


@pytest.mark.clause("A11")
def test_industry_takes_1_off_every_unit_at_once():
    game = Front(cash=15)
    game.do(Research(), "6 5")
    assert "It rolled 6" in game.heard(1)
    game.do(Buy("3 inf 1 tank"))
    assert game.cash() == 0


@pytest.mark.clause("A10", "R11")
def test_the_first_factory_has_no_limit_and_others_build_what_their_land_is_worth():
    game = Front(3, cash=150, B="1: factory", H="1:")
    game.do(Buy("50 inf"))
    assert "only 3 more" in game.refused(Place("B", "4 inf"))
    game.do(Place("B"))
    game.do(Place("H"))
    game.do(Place("A"))
    assert [game.at(land).split()[0] for land in "BHA"] == ["3", "10", "37"]


@pytest.mark.clause("A10")
def test_a_factory_captured_or_built_this_turn_builds_nothing_and_new_land_takes_none():
    game = Front(A="1: 2 inf", B="2: factory", C="1:")
    game.do(Buy("factory, inf"))
    game.do(Attack("B", "inf"))
    game.do(Attack("G", "inf"))
    assert "held since your turn began" in game.refused(Place("B", "inf"))
    assert "Try C" in game.refused(Place("G", "factory"))
    assert "without one" in game.refused(Place("A", "factory"))
    game.do(Place("C", "factory"))
    assert "No infantry can be placed in C" in game.refused(Place("C", "inf"))


@pytest.mark.clause("A10")
def test_ships_go_to_a_free_sea_beside_a_factory_and_new_fighters_to_land():
    game = Front(cash=60, C="1: factory", S1="1: carrier", S2="2: sub")
    game.do(Buy("carrier, fighter"))
    assert "free of enemies" in game.refused(Place("S2", "carrier"))
    assert "Try S1" in game.refused(Place("S3", "carrier"))
    assert "No fighter can be placed" in game.refused(Place("S1", "fighter"))
    game.do(Place("S1", "carrier"))
    assert "too late to move" in game.refused(Move("S0", "carrier"))


@pytest.mark.clause("A10")
def test_what_could_not_be_placed_cannot_be_bought():
    inland = board_of("A-B B-F B-S1")
    assert "nowhere to place 1 transport" in Front(board=inland).refused(Buy("transport"))
    game = Front(cash=60, board=inland, B="1: factory, aa", A="1: aa")
    assert "nowhere to place 1 submarine" in game.refused(Buy("4 subs"))
    assert "nowhere to place 1 factory" in game.refused(Buy("factory"))
    assert "nowhere to place 1 AA gun" in game.refused(Buy("aa"))


@pytest.mark.clause("A10")
def test_troops_may_not_use_up_the_room_that_ships_need():
    game = Front(board=board_of("A-B B-F B-S1"), B="1: factory")
    game.do(Buy("2 subs, 3 inf"))
    assert "no room for 1 submarine" in game.refused(Place("B", "2 inf"))
    assert "Place 1 infantry" in game.do(Place("B"))


@pytest.mark.clause("A10")
@pytest.mark.parametrize(("dice", "afloat"), [("1 6", "1 submarine"), ("6 1", "1 transport")])
def test_ships_bought_under_blockade_are_lost_unless_the_sea_is_cleared(dice, afloat):
    game = Front(A="1: fighter", S1="2: tr")
    assert "Make room, or you lose 1 submarine" in game.do(Buy("sub"))
    game.do(Attack("S1"))
    game.do(Fight(), dice)
    game.do(Done())
    assert game.at("S1") == afloat
