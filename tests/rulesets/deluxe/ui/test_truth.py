"""What the panel shows is what happens, and whatever is legal is on it."""

import pytest

from rulesets.deluxe import RULESET
from rulesets.deluxe.model.actions import (
    Attack,
    Bid,
    Buy,
    Capital,
    Fight,
    Move,
    Place,
    Retreat,
    Sweep,
    TimeUp,
    Undo,
)
from rulesets.kernel.forms import Done
from rulesets.kernel.text import plain
from tests.support.games.deluxe import ROSTER, Front, Match, board_of


def preview(game, action, seat=1):
    return plain(str(RULESET.preview(game.view(seat), action) or ""), ROSTER)


def warning(game, action):
    return plain(str(RULESET.warning(game.view(), action) or ""), ROSTER)


def menu(game, form, field, **filled):
    return {c.label: c.detail for c in RULESET.choices(game.view(), form, field, filled)}


@pytest.mark.clause("A6")
def test_a_landing_that_a_fleet_must_stop_has_no_chance_and_its_aircraft_turn_back():
    game = Front(A="1: 2 inf, fighter", S1="1: tr", S2="2: bb", I="0: inf")
    assert menu(game, Attack, "units", target="I")["2 infantry"] == "all, 0% to capture"
    assert "0% to capture" in preview(game, Attack("I", "2 inf"))
    game.position.owners["C"], game.position.turn.held = 1, ("A", "C")
    game.position.pieces["C"] = [game.position.pieces["A"].pop(2)]
    game.do(Attack("I", "2 inf, fighter"))
    assert "No troops can get through S2 to I" in warning(game, Fight("every_battle"))
    assert "1 fighter turned back" in game.do(Fight("every_battle"), "1")
    assert game.at("I", 1) == "1 fighter" and game.position.turn.phase == "move"


def test_the_odds_of_a_landing_count_the_battle_at_sea():
    """The battleship hits 4 in 6 and is lost first, and the enemy transport hits 1 in 6.

    The troops get through if it hits no later than it is hit: 4/6 / (1 - 2/6 * 5/6), or 12 in 13.
    One infantry then beats one 1 time in 4, which makes 3 in 13.
    """
    game = Front(S1="1: tr, bb + inf", S2="2: tr", I="0: inf")
    game.do(Attack("S2", "bb"))
    assert "23% to capture, counting the battle in S2" in preview(game, Attack("I", "inf"))


def test_quick_attacks_reckon_with_jets():
    stacks = {"A": "1: 5 inf, 3 tanks", "B": "2: fighter"}
    assert "2 infantry, 2 armour" in Front(**stacks).do(Sweep(("B",)))
    assert "3 infantry, 3 armour" in Front(techs={2: ("jets",)}, **stacks).do(Sweep(("B",)))


def test_a_preview_does_not_tell_of_a_fall_as_if_it_had_happened():
    said = preview(Front(E="1: inf"), Attack("F"))
    assert "Blue would lose its capital, and hand over 30 IPC" in said and "fallen" not in said


def test_a_preview_says_when_aircraft_die_before_the_infantry():
    said = preview(Front(A="1: inf, fighter", B="0: inf"), Attack("B"))
    assert "lose 1 fighter before your last infantry" in said


@pytest.mark.clause("R3")
def test_a_maximum_for_a_capital_is_not_spent_on_the_turn_order():
    game = Match()
    for seat, land in ((1, "A"), (2, "F")):
        game.do(Capital(land), seat=seat)
    game.do(Bid(11), seat=1)
    game.do(Bid(0), "61", seat=2)
    game.do(Bid(8), seat=2)
    game.do(TimeUp(), "16")
    assert (game.cash(1), game.cash(2)) == (10, 10)


def test_infantry_are_offered_for_a_landing_though_armour_would_fill_the_transport():
    game = Front(A="1: 2 inf, tank", S1="1: tr", I="0: inf")
    assert set(menu(game, Attack, "units", target="I")) == {"1 armour", "1 infantry", "2 infantry"}


def test_the_way_of_a_blitz_can_be_chosen_by_taps():
    game = Front(A="1: tank", C="0: inf")
    game.position.turn.phase = "attack"
    assert any("via" in prompt.ask for prompt in RULESET.prompts(game.view()))
    assert set(menu(game, Attack, "via", target="C", units="1 armour")) == {"B", "G"}


@pytest.mark.clause("A4")
def test_a_fighter_may_attack_a_sea_where_a_carrier_would_meet_it():
    game = Front(A="1: 1 f", S3="1: 1 c", S4="2: 1 tr")
    assert "can land only if you win there" in game.do(Attack("S4", "1 f"))
    game.do(Fight(), "6 6")
    assert "lose 1 fighter" in warning(game, Retreat())
    game.do(Fight(), "1 6")
    game.do(Done())
    assert game.at("S4") == "1 fighter, 1 carrier"


@pytest.mark.clause("A10")
@pytest.mark.parametrize("step", [1, -1])
def test_two_factories_on_one_sea_share_the_ships_in_either_order(step):
    board = board_of("A-B B-C C-D D-F S2-C S2-D")
    game = Front(board=board, cash=99, C="1: 1 ic", D="1: 1 ic")
    game.do(Buy("3 sub 4 inf"))
    for order in [Place("S2", "3 sub"), Place("C", "3 inf")][::step]:
        game.do(order)
    assert game.position.turn.built == {"C": 3, "D": 3}
    assert "No infantry can be placed in D" in game.refused(Place("D", "1 inf"))


@pytest.mark.clause("A6")
def test_troops_left_aboard_follow_a_landing_ashore_but_on_no_other_coast():
    game = Front(S2="1: 1 tr + 2 inf", I="2: 1 inf", C="1:")
    game.do(Attack("I", "1 inf"))
    game.do(Fight(), "1 6")
    assert "unloads on no other coast" in game.refused(Move("C", "1 inf", "S2"))
    game.do(Move("I", "1 inf"))
    assert game.at("I") == "2 infantry"


def test_an_emptied_capital_is_warned_of_before_the_dice():
    game = Front(A="1: 4 inf", B="2: 2 tanks", G="0: inf")
    assert "take A" not in preview(game, Attack("G", "1 inf"))
    assert "enough in reach to take A" in preview(game, Attack("G"))
    game.do(Attack("G"))
    assert "enough in reach to take A" in warning(game, Fight())


def test_ending_a_turn_says_when_that_hands_a_rival_the_game():
    assert not warning(Front(3, A="1: 9 inf"), Done())
    game = Front(3, A="1: 9 inf", H="2: inf")
    assert "Blue wins as soon as this turn ends" in warning(game, Done())
    game.do(Done())
    assert game.ctx.result.winners == (2,)


@pytest.mark.clause("C11")
def test_whoever_loses_their_capital_is_pinged():
    game = Front(3, E="1: inf")
    game.do(Attack("F"))
    game.do(Done())
    assert [
        event.ping for event in game.ctx.events if event.posted and "has fallen" in event.text
    ] == [(2,)]


@pytest.mark.clause("R13")
def test_rivals_learn_of_orders_only_once_they_are_final():
    game = Front(A="1: 2 inf", B="0: inf")
    before = RULESET.scene(game.view(2))
    for action in (Attack("G"), Undo(), Attack("B")):
        game.do(action)
        assert not game.heard(2) and not game.heard(None)
        assert RULESET.scene(game.view(2)) == RULESET.scene(game.view(None)) == before
    assert RULESET.scene(game.view(1)) != before
    game.do(Fight(), "66 6")
    assert "Attack B with 2 infantry" in game.heard(2) and "Attack G" not in game.heard(2)
    assert RULESET.scene(game.view(2)) == RULESET.scene(game.view(1))


def test_the_way_of_a_move_can_be_chosen_by_taps_when_quick_attacks_are_over():
    game = Front(A="1: tank", B="1:", G="1:", C="1:", D="0:")
    game.position.turn.phase = "move"
    assert any(p.form is Move and "via" in p.ask for p in RULESET.prompts(game.view()))
    assert set(menu(game, Move, "via", to="C", units="1 armour")) == {"B", "G"}
    game = Front(A="1: 9 inf", B="0: inf")
    assert menu(game, Sweep, "targets")
    game.position.turn.phase = "move"
    assert not menu(game, Sweep, "targets")


def test_the_origin_of_a_landing_names_the_infantry_that_could_sail_instead_of_armour():
    game = Front(S1="1: 1 tr", B="1: 2 inf 1 arm", C="1: 1 f", I="2: 1 inf")
    origins = RULESET.choices(game.view(), Attack, "origin", {"target": "I"})
    assert {c.value: c.detail for c in origins}["B"] == "1 armour, or 2 infantry"


def test_odds_that_begin_a_sentence_have_a_capital():
    game = Front(A="1: 6 tank", B="0: inf")
    assert "against 1 infantry. Over 99% to capture" in preview(game, Attack("B"))
