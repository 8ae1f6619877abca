"""Dice are given as the attacker's and then the defender's, each in the order of their losses."""

import pytest

from rulesets.deluxe.model.actions import Attack, Fight, Losses, Move, Retreat
from rulesets.kernel.forms import Done
from tests.support.games.deluxe import Front

ROUND, TO_THE_END = Fight(), Fight("to_the_end")
LAND = {"infantry": (1, 2), "armour": (3, 2), "fighter": (3, 4), "bomber": (4, 1)}
SEA = {"transport": (0, 1), "submarine": (2, 2), "carrier": (1, 3), "battleship": (4, 4)}


def duel(kind, attacker, defender, **settings):
    """One of `kind` against one of `kind`: whether each is left after a round."""
    home, there = ("A", "B") if kind in LAND else ("S1", "S2")
    game = Front(**{home: f"1: {kind}", there: f"2: {kind}"}, **settings)
    game.do(Attack(there))
    game.do(ROUND, [face for face in (attacker, defender) if face])
    return game.at(there, 1) != "nothing", game.at(there, 2) != "nothing"


@pytest.mark.clause("C8", "A2", "A12", "R11")
@pytest.mark.parametrize("kind", LAND | SEA)
def test_each_unit_hits_at_or_under_its_value_and_one_hit_destroys_it(kind):
    attack, defence = (LAND | SEA)[kind]
    assert duel(kind, attack and attack + 1, defence + 1) == (True, True)
    assert duel(kind, attack and 6, defence) == (False, True)
    if attack:
        assert duel(kind, attack, 0 if kind == "submarine" else 6) == (True, False)


@pytest.mark.clause("A11")
def test_jets_defend_at_5_and_super_submarines_attack_at_3():
    assert duel("fighter", 4, 5, techs={1: ("jets",), 2: ("jets",)}) == (False, True)
    assert duel("submarine", 3, 0, techs={1: ("super_subs",)}) == (True, False)
    assert duel("submarine", 4, 3, techs={2: ("super_subs",)}) == (True, True)


@pytest.mark.clause("A11")
def test_a_heavy_bomber_attacks_with_three_dice_and_defends_with_one():
    heavy = {1: ("heavy_bombers",), 2: ("heavy_bombers",)}
    game = Front(A="1: bomber", B="2: 2 inf, bomber", techs=heavy)
    game.do(Attack("B"))
    game.do(ROUND, "445 666")
    assert game.at("B", 2) == "1 bomber"


@pytest.mark.clause("A2", "C9", "R6")
def test_a_garrison_fires_as_it_falls_and_the_bot_rolls_for_it():
    game = Front(A="1: inf, tank", B="0: inf")
    game.do(Attack("B"))
    assert game.owner("B") is None
    assert "Red took B from the garrison" in game.do(ROUND, "1 6  2")
    assert (game.owner("B"), game.at("B")) == (1, "1 armour")
    assert [roll.seat for roll in game.rolls] == [1, 1, 0]


@pytest.mark.clause("C9", "R6")
def test_garrisons_never_act_and_one_killed_from_the_air_leaves_empty_land_for_good():
    game = Front(A="1: fighter", B="0: inf", G="0: inf")
    game.do(Attack("B"))
    game.do(ROUND, "3 6")
    game.do(Done())
    game.do(Done())
    assert (game.owner("B"), game.at("B"), game.at("G")) == (None, "nothing", "1 infantry")
    assert game.at("A") == "1 fighter, 1 factory"


@pytest.mark.clause("A2")
def test_the_gun_and_the_factory_are_captured_with_the_territory():
    game = Front(A="1: tank", B="2: inf, aa, factory")
    game.do(Attack("B"))
    game.do(ROUND, "1 6")
    assert game.at("B", 1) == "1 armour, 1 AA gun, 1 factory"
    assert "already moved" in game.refused(Move("A", "aa"))


@pytest.mark.clause("A2", "A3")
def test_a_retreat_takes_everything_to_one_place_that_attackers_came_from():
    game = Front(B="1: inf, fighter", G="1: tank", D="1:", C="2: 2 inf")
    game.do(Attack("C"))
    assert "only after a round" in game.refused(Retreat())
    game.do(ROUND, "666 66")
    assert "G or B" in game.refused(Retreat("D"))
    assert "turn of Red" in game.refused(Retreat(), seat=2)
    game.do(Retreat("G"))
    assert game.at("G") == "1 infantry, 1 armour"
    assert "has fought" in game.refused(Move("A", "tank"))
    game.do(Move("A", "fighter"))
    assert (game.owner("C"), game.at("C")) == (2, "2 infantry")


@pytest.mark.clause("A2")
@pytest.mark.parametrize("given_with_the_attack", [True, False])
def test_a_stop_rule_retreats_once_few_enough_are_left(given_with_the_attack):
    game = Front(A="1: 4 inf", B="2: 2 inf")
    game.do(Attack("B", stop_at=2 if given_with_the_attack else None))
    game.do(TO_THE_END if given_with_the_attack else Fight(stop_at=2), "6666 16  666 16")
    assert game.at("A") == "2 infantry, 1 factory"


@pytest.mark.clause("A1")
def test_sea_battles_come_before_landings_and_landings_before_land():
    game = Front(
        A="1: 2 inf", S1="1: tr, sub", G="0: inf", C="0: inf", S0="2: tr", B="1: fighter, inf"
    )
    game.do(Attack("G", "1 inf", "A"))
    game.do(Attack("C", "1 inf", "A"))
    game.do(Attack("S0", "fighter"))
    assert "fight in S0 first" in game.refused(Fight(battle="C"))
    game.do(ROUND, "1 6")
    assert "fight in C first" in game.refused(Fight(battle="G"))
    assert "attacks come first" in game.refused(Move("A", "inf"))
    game.do(Fight("every_battle"), "1 6  1 6")
    assert game.owner("C") == game.owner("G") == 1


@pytest.mark.clause("A2")
def test_a_battle_that_has_begun_is_finished_before_another():
    game = Front(A="1: 2 inf", B="0: inf", G="0: inf")
    game.do(Attack("B", "1 inf"))
    game.do(Attack("G", "1 inf"))
    game.do(Fight(battle="G"), "6 6")
    assert "One battle at a time" in game.refused(Fight(battle="B"))
    assert "too late to attack" in game.refused(Attack("B"))


def after_two_hits(attacker, defender, *standing):
    game = Front(A=f"1: {attacker}", B=f"2: {defender}")
    for seat, order in standing:
        game.do(order, seat=seat)
    game.do(Attack("B"))
    game.do(ROUND, "116 116")
    return game.at("B", 1), game.at("B", 2)


@pytest.mark.clause("R12")
def test_the_cheapest_fall_first_but_an_attacker_keeps_one_land_unit():
    force = "inf, tank, bomber"
    assert after_two_hits(force, force) == ("1 armour", "1 bomber")
    assert after_two_hits(force, force, (1, Losses(keep_one=False)))[0] == "1 bomber"


@pytest.mark.clause("R12")
def test_a_standing_order_decides_for_the_absent_defender_and_a_place_may_have_its_own():
    force, general = "inf, tank, bomber", (2, Losses(land="bombers"))
    here, elsewhere = Losses(land="tank, bomber", at="B"), Losses(land="tank, bomber", at="F")
    forget = Losses(at="B", reset=True)
    assert after_two_hits(force, force, general, (2, elsewhere))[1] == "1 armour"
    assert after_two_hits(force, force, general, (2, here))[1] == "1 infantry"
    assert after_two_hits(force, force, general, (2, here), (2, forget))[1] == "1 armour"


@pytest.mark.clause("R12")
def test_a_casualty_order_is_secret_and_names_only_units_that_can_be_there():
    game = Front()
    assert "loaded transport, transport" in game.do(Losses(sea="loaded transports"), seat=2)
    assert not game.heard(1) and not game.heard(None)
    assert "infantry, armour, fighter, bomber" in game.refused(Losses(land="sub"))


@pytest.mark.clause("R12", "A6")
def test_at_sea_empty_transports_fall_first_and_loaded_ones_last_with_their_cargo():
    game = Front(S1="1: 2 bb", S2="2: 2 tr, bb + 2 inf")
    game.do(Attack("S2"))
    game.do(ROUND, "11 666")
    assert (game.at("S2", 2), game.aboard("S2")) == ("1 transport", "2 infantry")
    assert "destroyed 2 infantry, 2 transports, 1 battleship" in game.do(ROUND, "16 6")


@pytest.mark.clause("A7")
def test_what_an_attacking_submarine_sinks_never_fires_in_any_round():
    game = Front(S1="1: sub", S2="2: 2 bb")
    game.do(Attack("S2"))
    game.do(TO_THE_END, "6 66  2 6  2")
    assert game.at("S2") == "1 submarine"


@pytest.mark.clause("A7")
def test_a_defending_submarine_fires_with_the_rest_and_its_hit_falls_on_a_ship():
    game = Front(S1="1: bb, carrier, fighter", S2="2: sub")
    game.do(Attack("S2", "bb, fighter"))
    game.do(ROUND, "6 4  2")
    assert game.at("S2") == "1 fighter"


@pytest.mark.clause("A7", "A8")
def test_submarines_cannot_hit_aircraft_so_they_break_off():
    game = Front(S1="1: sub", S2="2: carrier, fighter")
    game.do(Attack("S2"))
    game.do(TO_THE_END, "1 6")
    assert (game.at("S1"), game.at("S2")) == ("1 submarine", "nothing")


@pytest.mark.clause("A7", "R12")
@pytest.mark.parametrize(
    ("habit", "attacker", "dice", "slips"),
    [
        ("when_helpless", "fighter", "6", True),
        ("when_helpless", "bb", "6 6", False),
        ("always", "bb", "6 6", True),
        ("never", "fighter", "6", False),
    ],
)
def test_defending_submarines_withdraw_by_standing_order(habit, attacker, dice, slips):
    game = Front(C="1: fighter", S1="1: bb", S2="2: sub", S3="2: tr")
    game.do(Losses(withdraw=habit), seat=2)
    game.do(Attack("S2", attacker))
    game.do(ROUND, dice)
    assert ("submarine" in game.at("S3")) == slips


@pytest.mark.clause("A7")
def test_a_submarine_with_no_free_sea_stays_and_aircraft_sink_it():
    game = Front(C="1: fighter", S1="1: tr", S3="1: tr", S2="2: sub")
    game.do(Attack("S2", "fighter"))
    game.do(TO_THE_END, "6 3")
    assert game.at("S2", 2) == "nothing"


@pytest.mark.clause("A7")
def test_attacking_submarines_may_withdraw_while_the_rest_fight_on():
    game = Front(S1="1: sub, bb", S2="2: tr")
    game.do(Attack("S2"))
    game.do(ROUND, "6 6 6")
    game.do(Retreat(submarines_only=True))
    game.do(ROUND, "4 6")
    assert (game.at("S1"), game.at("S2")) == ("1 submarine", "1 battleship")


@pytest.mark.clause("A8")
@pytest.mark.parametrize(("refuge", "saved"), [("I", "2 fighters"), ("C", "nothing")])
def test_fighters_of_a_sunk_carrier_reach_an_island_in_that_sea_but_no_mainland(refuge, saved):
    game = Front(S1="1: sub", S2="2: carrier, 2 fighters", **{refuge: "2:"})
    game.do(Attack("S2"))
    game.do(ROUND, "1  4 6")
    assert (game.at(refuge), game.at("S2")) == (saved, "nothing")


def test_a_stop_rule_is_not_promised_where_it_cannot_work():
    game = Front(A="1: 2 inf", S1="1: tr", I="0: inf", D="1: bomber")
    said = game.do(Attack("I", "2 inf", stop_at=1))
    assert "Nobody retreats from a landing" in said and "Retreat when" not in said
    assert "Leave out stop_at" in game.refused(Attack("F", mission="raid", stop_at=1))
