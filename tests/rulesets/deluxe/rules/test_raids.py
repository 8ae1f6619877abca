import pytest

from rulesets.deluxe.model.actions import Attack, Fight, Losses, Move, Research
from rulesets.kernel.forms import Done
from tests.support.games.deluxe import Front

RAID, ROCKET = Attack("B", mission="raid"), Attack("D", mission="rocket")


@pytest.mark.clause("A5")
def test_aa_rolls_once_at_each_aircraft_and_what_it_hits_never_fires():
    game = Front(A="1: inf, fighter, bomber", B="2: inf, aa")
    assert "AA will fire in B" in game.do(Attack("B"))
    game.do(Fight("to_the_end"), "2 1  66 6  46 6")
    assert game.at("B", 1) == "1 infantry, 1 bomber, 1 AA gun"


@pytest.mark.clause("A5", "R12")
def test_the_owner_of_the_aircraft_chooses_which_aa_hits():
    game = Front(A="1: fighter, bomber", B="2: inf, aa")
    game.do(Losses(land="bomber"))
    game.do(Attack("B"))
    game.do(Fight(), "1 2  6 6")
    assert game.at("B", 1) == "1 fighter"


@pytest.mark.clause("A5")
def test_aircraft_are_routed_round_guns_when_they_have_the_fuel():
    game = Front(A="1: fighter", B="2: aa", C="2: inf")
    assert "AA" not in game.do(Attack("C"))
    game.do(Fight(), "1 6")


@pytest.mark.clause("A5")
@pytest.mark.parametrize(("dice", "left"), [("1", "1 factory"), ("2  1 6", "1 fighter, 1 factory")])
def test_guns_fire_at_aircraft_on_the_way_in_but_not_on_the_way_home(dice, left):
    game = Front(A="1: fighter", B="2: aa", G="2: aa", C="2: inf")
    game.do(Attack("C"))
    game.do(Fight(), dice)
    game.do(Done())
    assert game.at("A") == left


@pytest.mark.clause("A9")
def test_each_bomber_past_the_gun_destroys_a_die_of_ipc_and_does_nothing_else():
    game = Front(A="1: 3 bombers, inf", B="2: inf, aa, factory")
    game.do(RAID)
    assert "No bomber can reach B" in game.refused(Attack("B", "bomber"))
    game.do(Attack("B", "inf"))
    game.do(Fight(), "1 2 3  6 5  6 6")
    assert (game.cash(1), game.cash(2)) == (30, 19)
    assert game.at("B", 1) == "1 infantry, 2 bombers"


@pytest.mark.clause("A9", "A11")
def test_heavy_bombers_raid_with_three_dice_and_cash_stops_at_0():
    game = Front(cash=10, techs={1: ("heavy_bombers",)}, A="1: bomber", B="2: factory")
    game.do(RAID)
    assert "attacks come first" in game.refused(Move("A", "bomber"))
    assert "costing Blue 10 IPC" in game.do(Fight(), "6 6 6")
    assert game.cash(2) == 0


@pytest.mark.clause("A9")
def test_only_bombers_raid_and_only_factories():
    assert "no factory" in Front(A="1: bomber", B="2: inf").refused(RAID)
    game = Front(A="1: fighter", B="2: factory")
    assert "Only bombers" in game.refused(Attack("B", "fighter", mission="raid"))


@pytest.mark.clause("A11")
def test_one_rocket_a_turn_hits_a_factory_within_3_of_a_gun():
    stacks = {"A": "1: aa", "D": "2: factory", "E": "2: factory"}
    assert "no rockets" in Front(**stacks).refused(ROCKET)
    game = Front(techs={1: ("rockets",)}, **stacks)
    assert "within 3" in game.refused(Attack("E", mission="rocket"))
    game.do(ROCKET)
    assert "one rocket a turn" in game.refused(ROCKET)
    game.do(Fight(), "4")
    assert game.cash(2) == 26


@pytest.mark.clause("A11")
def test_each_6_is_a_breakthrough_and_a_technology_already_known_is_rolled_again():
    game = Front(techs={1: ("jets",)})
    game.do(Research(3), "6 5 6  1 5  5 6")
    assert game.position.powers[1].techs == ("jets", "industry", "heavy_bombers")
    assert game.cash() == 15
    assert "have done so" in game.refused(Research())


@pytest.mark.clause("A11", "R11")
def test_research_is_paid_for_comes_first_and_can_be_turned_off():
    assert "35 IPC, and you have 30" in Front().refused(Research(7))
    assert "turned off" in Front(options={"tech": False}).refused(Research())
    game = Front(A="1: inf")
    game.do(Attack("B"))
    assert "comes first" in game.refused(Research())
