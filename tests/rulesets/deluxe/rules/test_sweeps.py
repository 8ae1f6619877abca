from rulesets.deluxe import RULESET
from rulesets.deluxe.model.actions import Sweep, Undo
from tests.support.games.deluxe import Front


def offered(game):
    return {c.value: c.detail for c in RULESET.choices(game.view(), Sweep, "targets", {})}


def test_each_target_gets_twice_its_defence_and_no_more():
    game = Front(A="1: 5 inf, 2 tanks", B="0: inf", G="0: inf")
    assert offered(game)["B"].startswith("with 1 infantry, 1 armour, 90% to capture")
    game.do(Sweep(("G", "B")))
    assert game.at("B", 1) == game.at("G", 1) == "1 infantry, 1 armour"
    assert game.at("A") == "3 infantry, 1 factory"


def test_a_target_is_skipped_once_the_troops_run_out():
    game = Front(A="1: 5 inf", B="0: inf", G="0: inf")
    assert "Too few troops are left in reach of G." in game.do(Sweep(("B", "G")))
    assert (game.at("B", 1), game.at("A")) == ("4 infantry", "1 infantry, 1 factory")
    assert "Too few troops" in game.refused(Sweep(("G",)))


def test_no_hard_target_and_no_landing_is_offered():
    game = Front(
        A="1: 4 inf", B="2: 2 inf", G="2:", I="0: inf", S1="1: tr + 1 inf", S2="1: tr + tank"
    )
    assert list(offered(game)) == ["G"]


def test_the_attacks_are_taken_back_one_by_one():
    game = Front(A="1: 2 inf, 2 tanks", B="0: inf", G="0: inf")
    game.do(Sweep(("B", "G")))
    game.do(Undo())
    assert [battle.place for battle in game.position.turn.battles] == ["B"]
