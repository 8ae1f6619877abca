import pytest

from rulesets.kernel.refusal import Refusal
from rulesets.planets import RULESET
from rulesets.planets.model.actions import Build, Expand, Invade
from tests.support.games.planets import TRIPS, Match, spacefarers


def test_trips_that_pay_seven_take_seven_regions_and_the_rules_say_so():
    game = Match(trips=7)
    game.day(1, Expand(), TRIPS)
    assert game.size(1) == 1 + 7
    assert "trips 7, a pali 6" in RULESET.clauses[0].under(game.table.options).text


def test_the_capital_bonus_is_earned_by_the_house_digits_and_worth_the_house_amount():
    game = Match(low_roll=3, capital_bonus=2, digit_3=0)
    game.day(1, Expand(), 3)
    game.day(1, Expand(), 9)
    assert game.size(1) == 1 + 3 + 2


def test_the_menu_gives_the_odds_of_the_roll_that_the_house_asks_for():
    game = Match(first_teleporter=5)
    view = RULESET.view(game.state, 1, game.table)
    assert "needs 5+ (55%)" in RULESET.choices(view, Build, "what", {})[0].detail
    game.day(1, Build("teleporter"), 5)
    assert game.state.teleporters == {"a0"}


def test_a_wider_beachhead_takes_that_many_regions_of_a_larger_roll():
    game = spacefarers(beachhead=2)
    game.day(1, Invade("Bel", "b5", escort=True), 9)
    assert game.size(1) == 1 + 2


@pytest.mark.parametrize(
    ("chosen", "why"),
    [
        ({"regions_each": 20, "players_per_planet": 3}, "40 regions at most"),
        (
            dict.fromkeys(["dubs", "trips", "pali_regions", "quads"], 0)
            | {f"digit_{digit}": 0 for digit in range(10)},
            "No roll would buy",
        ),
    ],
)
def test_rules_that_cannot_be_played_together_are_refused(chosen, why):
    with pytest.raises(Refusal, match=why):
        RULESET.options.settle(chosen)
