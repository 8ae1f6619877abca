import pytest

from rulesets.deluxe import RULESET
from rulesets.deluxe.model.actions import Attack, Bid, Buy, Fight, Move, Odds, Research
from rulesets.kernel.forms import Done
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import plain
from tests.support.games.deluxe import Front, Match


def test_prices_and_income_follow_the_house():
    game = Front(options={"infantry_cost": 2, "territory_ipc": 5, "capital_ipc": 7}, B="1:")
    game.do(Buy("4 inf"))
    game.do(Done())
    assert game.cash() == 30 - 8 + 5 + 7


def test_the_dice_and_the_odds_go_by_the_same_values():
    game = Front(options={"infantry_attack": 3, "infantry_defence": 3}, A="1: 1 inf", B="0: 1 inf")
    told = RULESET.answer(game.view(), Odds("1 inf", "1 inf")).text
    assert "33.3% to capture" in plain(told, {})  # Hit and be missed: 1/4 of the 3/4 that end it.
    game.do(Attack("B"))
    game.do(Fight(), "3 4")
    assert game.owner("B") == 1


def test_a_larger_faster_transport_takes_more_and_further():
    house = {"transport_hold": 3, "transport_move": 3}
    game = Front(options=house, A="1: 4 inf", S1="1: 1 tr", F="1:")
    assert "Only 3 infantry can reach F" in game.refused(Move("F", "4 inf"))
    game.do(Move("F", "3 inf"))
    assert game.at("F") == "3 infantry, 1 factory"


def test_research_follows_the_house():
    game = Front(options={"research_cost": 2, "breakthrough": 4, "long_range": 3})
    assert "aircraft fly 3 further" in game.do(Research(2), "3 4 4")
    assert game.cash() == 26


def test_an_open_auction_starts_at_the_least_bid_and_keeps_it_back():
    game = Match(dice="6 1", auction="open", least_bid=3, starting_ipc=20)
    assert "open at 3" in game.refused(Bid(2))
    assert "17 IPC at most" in game.refused(Bid(18))


@pytest.mark.parametrize(
    ("chosen", "why"),
    [
        ({"least_bid": 7}, "at least 14"),
        ({"transport_hold": 1}, "at least 2"),
        ({"two_armies": True, "capitals_to_win": 2}, "at least 3"),
        ({"capitals_to_win": 5}, "4 at most"),
    ],
)
def test_rules_that_cannot_be_played_together_are_refused(chosen, why):
    with pytest.raises(Refusal, match=why):
        RULESET.plan(RULESET.options.settle(chosen), 4)


def test_a_larger_die_is_rolled_and_reckoned_with():
    game = Front(options={"die_sides": 10}, A="1: 1 inf", B="0: 1 inf")
    told = RULESET.answer(game.view(), Odds("1 inf", "1 inf")).text
    assert "28.6% to capture" in plain(told, {})  # Hit and be missed: 8 of the 28 in 100 that end.
    game.do(Research(1), "5")
    rolls = list(game.rolls)
    game.do(Attack("B"))
    game.do(Fight(), [1, 10])
    assert [roll.sides for roll in (*rolls, *game.rolls)] == [10, 10, 10]


@pytest.mark.parametrize(
    ("house", "named"),
    [
        ({"die_sides": 5}, "breakthrough"),
        ({"armour_attack": 7}, "armour_attack"),
        ({"aa_hits_on": 6}, "aa_hits_on"),
    ],
)
def test_a_number_must_suit_the_die(house, named):
    with pytest.raises(Refusal, match=named):
        RULESET.options.settle(house)
