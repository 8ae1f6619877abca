import pytest

from rulesets.deluxe.model.actions import Advance, Attack, Fight, Move, Retreat
from rulesets.kernel.forms import Done
from tests.support.games.deluxe import Front, board_of

ROAD = board_of("A-B B-C C-D D-E E-K K-L L-M M-N N-O O-F")
ALONG = "ABCDEKLMNO"


@pytest.mark.clause("A3", "A4", "A11", "A12")
@pytest.mark.parametrize(
    ("kind", "techs", "steps"),
    [
        ("infantry", (), 1),
        ("aa", (), 1),
        ("armour", ("long_range",), 2),
        ("fighter", (), 4),
        ("bomber", (), 6),
        ("fighter", ("long_range",), 6),
        ("bomber", ("long_range",), 8),
    ],
)
def test_each_unit_moves_its_distance_and_no_further(kind, techs, steps):
    game = Front(board=ROAD, techs={1: techs}, **dict.fromkeys(ALONG, "1:") | {"A": f"1: {kind}"})
    assert f"can move {steps}" in game.refused(Move(ALONG[steps + 1], kind))
    game.do(Move(ALONG[steps], kind))
    assert "already moved" in game.refused(Move(ALONG[steps + 1], kind))


@pytest.mark.clause("A12")
@pytest.mark.parametrize("kind", ["transport", "submarine", "carrier", "battleship"])
def test_ships_sail_two_seas_and_stay_off_the_land(kind):
    game = Front(S1=f"1: {kind}")
    assert "too far" in game.refused(Move("S4", kind))
    assert "stay at sea" in game.refused(Move("A", kind))
    game.do(Move("S3", kind))


@pytest.mark.clause("A3")
def test_an_order_that_cannot_all_be_done_is_refused_whole_and_says_what_can():
    game = Front(A="1: 2 inf, tank, aa", B="0: inf")
    assert game.refused(Attack("B", "3 inf 1 tank")) == (
        "Only 2 infantry can reach B. You have no more. In reach: 2 infantry, 1 armour."
    )
    assert "Factories never move" in game.refused(Attack("B", "1 inf 1 factory"))
    assert "after the battles" in game.refused(Attack("B", "1 inf 1 aa"))


@pytest.mark.clause("A3")
def test_units_come_from_the_nearest_places_unless_one_is_named():
    game = Front(A="1: tank", B="1: tank", G="1:", C="0: inf", D="1: 2 inf")
    assert game.do(Attack("C", "1 tank")).endswith("1 armour from B.")
    game.do(Attack("C", "all", "A", via="G"))
    game.do(Attack("C", "all inf"))
    assert game.position.turn.battles[0].origins == ("B", "G", "D")


@pytest.mark.clause("A3")
def test_armour_blitzes_through_empty_land_and_takes_it_with_its_works():
    game = Front(A="1: tank, inf", G="1:", B="2: aa, factory", C="2: inf")
    assert "2 steps away and can move 1" in game.refused(Attack("C", "inf"))
    game.do(Attack("C", "tank"))
    assert (game.owner("B"), game.at("B", 1)) == (1, "1 AA gun, 1 factory")
    assert game.at("C", 1) == "1 armour"


@pytest.mark.clause("A3", "R6")
def test_a_garrison_stops_a_blitz_but_not_an_aircraft():
    game = Front(A="1: tank, fighter", B="0: inf", G="0: inf", C="0: inf")
    assert "blocked" in game.refused(Attack("C", "tank"))
    game.do(Attack("C", "fighter"))
    game.do(Attack("B", "tank"))
    assert "already moved" in game.refused(Attack("C", "tank"))


@pytest.mark.clause("A3", "C12", "R9")
def test_after_combat_units_enter_only_their_own_land_and_seas_without_others():
    game = Front(3, A="1: tank", B="3:", C="1:", S1="1: bb", S2="3: tr")
    assert "not yours" in game.refused(Move("B", "tank"))
    assert "not yours" in game.refused(Move("G", "tank"))
    assert "blocked" in game.refused(Move("C", "tank"))
    assert "Enemy ships hold S2" in game.refused(Move("S2", "bb"))
    assert "clear of enemy ships" in game.refused(Move("S3", "bb"))


@pytest.mark.clause("A3")
def test_fresh_units_may_move_into_a_conquest_but_aircraft_may_not_land_there():
    game = Front(A="1: 2 inf, fighter")
    game.do(Attack("B", "1 inf"))
    game.do(Move("B", "1 inf"))
    assert "held since your turn began" in game.refused(Move("B", "fighter"))


@pytest.mark.clause("A3")
def test_a_territory_holds_one_aa_gun():
    assert "holds one" in Front(A="1: aa", B="1: aa").refused(Move("B", "aa"))
    assert "holds one" in Front(B="1: aa", G="1: aa").refused(Move("A", "2 aa"))


@pytest.mark.clause("R9")
def test_a_canal_opens_only_to_one_who_began_the_turn_with_both_banks():
    game = Front(A="1: inf", S1="1: sub")
    game.do(Attack("G"))
    assert "hold A and G" in game.refused(Move("S0", "sub"))
    game.do(Done())
    game.do(Done())
    game.do(Move("S0", "sub"))


@pytest.mark.clause("A4")
def test_an_aircraft_that_could_not_land_is_refused_and_left_out_of_all():
    game = Front(A="1: fighter, bomber", D="0: inf")
    assert "could not land afterwards" in game.refused(Attack("D", "fighter"))
    assert "1 bomber from A" in game.do(Attack("D", "all"))
    assert game.at("A") == "1 fighter, 1 factory"


@pytest.mark.clause("A4")
def test_aircraft_cannot_take_empty_land():
    assert "cannot capture" in Front(A="1: fighter").refused(Attack("B", "fighter"))


@pytest.mark.clause("A4", "A8")
def test_fighters_may_count_on_a_carrier_that_can_come_but_only_two_to_a_deck():
    game = Front(A="1: 3 fighters", S4="1: carrier", D="0: inf")
    assert "Only 2 fighters" in game.refused(Attack("D", "3 fighters"))
    game.do(Attack("D", "2 fighters"))
    game.do(Fight(), "11 6")
    assert "nowhere to land" in game.refused(Move("S5", "carrier"))
    game.do(Done())
    assert game.at("S3") == "2 fighters, 1 carrier"


@pytest.mark.clause("A4", "A8")
def test_carriers_share_out_the_fighters_so_that_all_can_land():
    game = Front(A="1: 3 fighters", S2="1: carrier", S4="1: carrier", D="0: inf")
    game.do(Attack("D", "3 fighters"))
    game.do(Done(), "111 6")
    assert game.at("S3") == "3 fighters, 2 carriers"


@pytest.mark.clause("A4")
def test_a_fighter_whose_carrier_is_sunk_is_lost():
    game = Front(H="1: fighter", S2="1: carrier", S3="2: sub")
    game.do(Attack("S3"))
    game.do(Fight(), "16 1")
    assert "Red lost 1 fighter with nowhere to land" in game.do(Done())


@pytest.mark.clause("A8")
def test_a_carrier_takes_two_fighters_and_no_bomber():
    game = Front(A="1: 3 fighters, bomber", S1="1: carrier")
    assert "Only 2 fighters" in game.refused(Move("S1", "3 fighters"))
    assert "cannot land on carriers" in game.refused(Move("S1", "bomber"))
    assert "Move a carrier there first" in game.refused(Move("S2", "fighter"))


@pytest.mark.clause("A8")
def test_fighters_keep_up_with_their_carrier_on_their_own_range():
    game = Front(S1="1: carrier, 2 fighters", E="1:", J="1:")
    game.do(Move("S3", "carrier"))
    assert game.at("S3") == "2 fighters, 1 carrier"
    assert "can move 2" in game.refused(Move("J", "fighter"))
    game.do(Move("E", "fighter"))


@pytest.mark.clause("A6")
def test_a_transport_is_found_for_troops_and_takes_2_infantry_or_1_armour():
    game = Front(A="1: 3 inf, tank", S1="1: tr", I="1:")
    assert "Only 2 infantry" in game.refused(Move("I", "3 inf"))
    assert "needs another transport" in game.refused(Move("I", "1 inf 1 tank"))
    game.do(Move("I", "2 inf 1 transport"))
    assert (game.at("I"), game.at("S2"), game.aboard("S2")) == (
        "2 infantry",
        "1 transport",
        "nothing",
    )


@pytest.mark.clause("A6")
def test_unloading_ends_the_voyage_and_the_move_of_the_troops():
    game = Front(A="1: tank", S1="1: tr", I="1:", C="1:", D="1:")
    game.do(Move("I", "tank"))
    assert "already moved" in game.refused(Move("S3", "transport"))
    assert "already moved" in game.refused(Move("C", "tank"))


@pytest.mark.clause("A6")
def test_troops_that_have_marched_cannot_board():
    game = Front(A="1: tank", B="1:", S1="1: tr")
    game.do(Move("B", "tank"))
    assert "cannot board one after marching" in game.refused(Move("S1", "tank"))


@pytest.mark.clause("A6")
def test_cargo_stays_aboard_from_turn_to_turn():
    game = Front(A="1: aa", S1="1: tr", J="1:")
    game.do(Move("S3", "aa"))
    game.do(Done())
    game.do(Done())
    assert game.aboard("S3") == "1 AA gun"
    game.do(Move("J", "aa"))
    assert (game.at("J"), game.at("S5")) == ("1 AA gun", "1 transport")


@pytest.mark.clause("A6")
@pytest.mark.parametrize("orders", [["2 inf"], ["1 inf", "1 inf"]])
def test_a_transport_calls_at_two_coasts_on_its_way(orders):
    game = Front(A="1: inf", I="1: inf", S1="1: tr", E="0: inf")
    game.do(Attack("E", orders[0], "A" if orders[1:] else None))
    for units in orders[1:]:
        game.do(Attack("E", units, "I"))
    assert (game.at("S3"), game.aboard("S3")) == ("1 transport", "2 infantry")


@pytest.mark.clause("A6")
def test_a_transport_lands_on_one_coast_in_combat_but_on_two_afterwards():
    game = Front(S2="1: tr + 2 inf", C="0: inf", I="0: inf")
    game.do(Attack("C", "1 inf"))
    assert "No infantry can reach I" in game.refused(Attack("I", "1 inf"))
    game = Front(S2="1: tr + 2 inf", C="1:", I="1:")
    game.do(Move("C", "1 inf"))
    game.do(Move("I", "1 inf"))


@pytest.mark.clause("A6")
def test_a_battleship_shells_the_beach_once_and_its_victim_fires_back():
    game = Front(A="1: 2 inf", S1="1: tr, bb", I="2: 2 inf")
    assert "Order the troops ashore first" in game.refused(Attack("I", "bb"))
    game.do(Attack("I", "2 inf, bb"))
    game.do(Fight(), "4 66  26")
    assert (game.at("I", 1), game.at("I", 2)) == ("1 infantry", "1 infantry")
    game.do(Fight(), "1 6")
    assert "has fought" in game.refused(Move("S1", "bb"))


@pytest.mark.clause("A6")
def test_nobody_retreats_from_a_landing_even_those_who_marched_or_flew():
    game = Front(B="1: inf, fighter", S2="1: tr + inf", C="2: inf")
    game.do(Attack("C", stop_at=9))
    game.do(Fight(), "666 6")
    assert "Nobody retreats" in game.refused(Retreat())
    game.do(Fight("to_the_end"), "666 6  166 6")
    assert game.owner("C") == 1


def opposed_landing():
    game = Front(A="1: 2 inf", S1="1: tr, bb", S2="2: sub", I="2: inf")
    assert "S2 must be cleared first" in game.do(Attack("I"))
    return game


@pytest.mark.clause("A6")
def test_the_sea_is_cleared_first_cargo_does_not_fight_and_then_there_is_no_shelling():
    game = opposed_landing()
    game.do(Fight("every_battle"), "4 6  16 6")
    assert game.at("I") == "2 infantry"


@pytest.mark.clause("A6")
def test_a_fleet_that_retreats_takes_its_troops_with_it():
    game = opposed_landing()
    game.do(Fight(), "6 6")
    game.do(Retreat())
    assert "never reached I" in game.do(Fight())
    assert (game.aboard("S1"), game.owner("I")) == ("2 infantry", 2)


@pytest.mark.clause("A6")
def test_an_unopposed_landing_needs_no_dice():
    game = Front(A="1: tank", S1="1: tr", I="2:")
    game.do(Attack("I"))
    assert (game.owner("I"), game.at("I")) == (1, "1 armour")
    game.do(Advance())
