from collections import Counter
from fractions import Fraction
from itertools import repeat
from math import sqrt

import pytest

from rulesets.deluxe import RULESET
from rulesets.deluxe.model.actions import Attack, Fight, Losses, Odds
from rulesets.deluxe.model.options import DeluxeOptions
from rulesets.deluxe.model.units import SHIPS
from rulesets.deluxe.rules import odds
from rulesets.deluxe.rules.shorthand import read_numbers
from rulesets.deluxe.ui import forecast
from rulesets.kernel.dice import Rng
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import plain
from tests.support.games.deluxe import ROSTER, Front


def chances(attacker, defender):
    return odds.chances(
        forecast.typed_matchup(DeluxeOptions(), read_numbers(attacker), read_numbers(defender))
    )


@pytest.mark.parametrize(
    ("attacker", "defender", "exactly"),
    [
        ("1 inf", "1 inf", Fraction(1, 4)),
        ("1 tank", "1 inf", Fraction(1, 2)),
        ("2 inf", "1 inf", Fraction(157, 232)),
        ("1 inf 1 tank", "1 inf", Fraction(47, 52)),
        ("2 inf 1 tank", "1 inf", Fraction(8507, 8632)),
        # It sinks the ship unanswered 1/3 of the time, or misses and is sunk 2/3 * 2/3.
        ("1 sub", "1 battleship", Fraction(1, 3) / (Fraction(1, 3) + Fraction(4, 9))),
        # It hits and is missed in 5/12 of rounds, and 7/12 decide something.
        ("1 fighter", "1 transport", Fraction(5, 7)),
    ],
)
def test_the_chance_to_capture_is_exact(attacker, defender, exactly):
    assert chances(attacker, defender).capture == pytest.approx(float(exactly), abs=1e-12)


def test_starting_armies_match_the_printed_figures():
    assert round(chances("2i 1a", "2i 1a").capture, 4) == 0.4532
    assert round(chances("2i 1a", "2i").capture, 4) == 0.8106


def test_aircraft_alone_can_clear_land_but_never_capture_it():
    # 5/6 get past the gun, and then hit before or as they are hit: 1/2 of the 2/3 decided.
    found = chances("1 fighter", "1 inf 1 aa")
    assert (found.capture, found.cleared) == (0, pytest.approx(5 / 6 * 3 / 4))


FIGHTS = {
    "landing": (
        "C",
        {"B": "1: inf, fighter, bomber", "S2": "1: tr, bb + tank", "C": "2: 3 inf, fighter, aa"},
    ),
    "fleets": (
        "S2",
        {"B": "1: 2 fighters", "S1": "1: 2 subs, tr", "S2": "2: 2 subs, carrier, fighter, tr"},
    ),
}


def engine_against_odds(name, fights):
    """Each outcome's exact chance and its share of battles fought on the map, by the rules."""
    place, stacks = FIGHTS[name]
    game, rng = Front(**stacks), Rng(name.encode())
    game.do(Attack(place))
    war, ordered, seen = game.view().my_turn(), game.position, Counter()
    exact = odds.chances(forecast.matchup_at(war, war.battle_at(place), forecast.USUAL))
    dice = (rng.below(6) + 1 for _ in repeat(None))
    for _ in range(fights):
        game.state.position = ordered.copy()
        game.play(Fight("to_the_end"), dice)
        war = game.view().my_turn()
        won = war.owns(place) or (war.is_sea(place) and war.attackers(place))
        fell_back = any(at != place and place in ship.route for at, ship in war.everywhere(SHIPS))
        kept = war.defended(place) or fell_back
        seen["held" if kept else "capture" if won else "cleared"] += 1
    return {
        end: (getattr(exact, end), seen[end] / fights) for end in ("capture", "cleared", "held")
    }


@pytest.mark.parametrize("name", FIGHTS)
def test_the_odds_agree_with_thousands_of_the_engines_fights(name, full):
    fights = 20_000 if full else 4_000
    for exact, seen in engine_against_odds(name, fights).values():
        assert 0.01 < exact < 0.99
        assert abs(seen - exact) < 3.5 * sqrt(exact * (1 - exact) / fights)


@pytest.mark.parametrize(
    ("attacker", "defender"),
    [("10i 10a 6f 4b", "25i 5f 1aa"), ("8s 8f 4b 5c 5bb", "8s 6tr 8f 4c 4bb")],
)
def test_30_against_30_is_exact_and_accounts_for_every_outcome(attacker, defender):
    found = chances(attacker, defender)
    assert not found.samples
    assert found.capture + found.cleared + found.held == pytest.approx(1, abs=1e-9)


def ask(game, attacker, defender):
    return plain(RULESET.answer(game.view(), Odds(attacker, defender)).text, ROSTER)


def test_past_the_stated_size_the_odds_are_sampled_and_say_so(monkeypatch):
    monkeypatch.setattr(odds, "_SAMPLED_UNITS", 20_000)
    assert "sampled" not in ask(Front(), "60 tanks", "60 inf")
    assert "sampled from 163 battles" in ask(Front(), "61 tanks", "60 inf")


def test_a_place_can_be_named_as_the_defender_with_its_technology_but_not_its_secrets():
    game = Front(B="2: fighter, inf", techs={2: ("jets",)})
    said = ask(game, "3 tanks", "B")
    assert said.startswith("3 armour against 1 infantry, 1 fighter")
    assert said != ask(game, "3 tanks", "inf, fighter")
    game.do(Losses(land="fighter"), seat=2)
    assert ask(game, "3 tanks", "B") == said


@pytest.mark.parametrize(
    ("attacker", "defender", "cause"),
    [
        ("2 inf", "1 sub", "never fight each other"),
        ("1 sub", "1 inf", "only battleships"),
        ("1 aa", "1 inf", "do not attack"),
        ("all", "1 inf", "how many"),
        ("999 inf 9 tanks", "1 inf", "999 units a side"),
        ("1 inf", "G", "Nobody defends"),
    ],
)
def test_a_battle_that_cannot_happen_is_refused(attacker, defender, cause):
    with pytest.raises(Refusal, match=cause):
        ask(Front(), attacker, defender)


def test_the_preview_counts_what_is_already_committed_and_changes_nothing():
    game = Front(A="1: inf, tank", B="0: inf")
    game.do(Attack("B", "inf"))
    assert "90% to capture" in RULESET.preview(game.view(), Attack("B", "tank"))
    assert game.at("B", 1) == "1 infantry"


def test_a_chance_is_never_rounded_to_a_certainty():
    shown = [forecast.percent(chance) for chance in (0, 0.001, 0.4532, 0.999, 1)]
    assert shown == ["0%", "under 1%", "45%", "over 99%", "100%"]
