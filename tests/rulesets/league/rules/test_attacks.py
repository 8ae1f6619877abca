import pytest
from msgspec.structs import replace

from rulesets.kernel.board import Board
from rulesets.league import RULESET
from rulesets.league.model.actions import Attack, Cancel, Contest, Defend, Promote, Recaps, SaveArmy
from tests.support.games.league import Match, row


def crowd(count, **options):
    """Up to four empires around the unclaimed D4, each with one territory."""
    return Match(*([place] for place in ["c4", "d3", "d5", "e4"][:count]), ["g1"], **options)


def sandwich(**options):
    """Borea lies along row C, between Aurel and Corvin."""
    return Match(row("b"), row("c"), row("d"), **options)


@pytest.mark.clause("C7", "C8")
def test_three_of_five_ranked_attacks_go_ahead_and_nobody_else_hears_of_them():
    match = Match()
    match.attack(1, *row("a", 1, 5), army="5 Levy")
    assert not match.told(2) and not match.view(2).state.councils[2].attacks
    assert match.view(None).state.councils == {}
    assert "You have ranked 5 attacks" in match.refused(1, Attack("b6"))
    match.close(1)
    assert match.land(1) - set(row("b")) == {"a1", "a2", "a3"}


@pytest.mark.clause("C8")
def test_attacks_can_be_replaced_reranked_and_withdrawn():
    match = Match()
    match.attack(1, "a1", "a2", "a3", "a1")
    match.attack(1, "a4", rank=2)
    match.act(1, Promote("a3"))
    match.act(1, Cancel("attack a2"))
    assert [sortie.target for sortie in match.state.councils[1].attacks] == ["a3", "a1", "a4"]
    assert "Attack A3, Attack A1 and Attack A4" in match.refused(1, Cancel("attack a2"))


@pytest.mark.clause("C8", "C9", "R3")
def test_an_empire_is_attacked_twice_at_most_and_alternates_take_the_place_of_skips():
    match = sandwich()
    match.attack(1, "c2", "c3", "c4", "a1", "a8", army="5 Levy")
    match.attack(3, "c8")
    match.close(1)
    assert match.fought() == [("a1", 1), ("a8", 1), ("c2", 1, 2), ("c8", 3, 2)]
    assert "C3 was skipped. Borea had already been attacked twice." in match.told(1)
    assert "skipped" not in match.told(None) + match.told(2)


@pytest.mark.clause("R3")
@pytest.mark.parametrize(("size", "lucky", "attacker"), [(200, 1, 3), (100, 1, 1), (100, 3, 3)])
def test_within_a_rank_the_larger_size_goes_first_and_then_initiative(size, lucky, attacker):
    match = sandwich()
    match.attack(1, "c4")
    match.attack(3, "c4", size=size)
    match.close(lucky)
    assert match.fought() == [("c4", attacker, 2)]


@pytest.mark.clause("R3")
def test_a_first_choice_beats_a_larger_second_choice():
    match = sandwich()
    match.attack(1, "c4")
    match.attack(3, "e1")
    match.attack(3, "c4", size=300)
    match.close(3)
    assert ("c4", 1, 2) in match.fought()
    assert "Aurel got there first" in match.told(3)


@pytest.mark.clause("R4")
def test_reach_is_by_border_or_shared_sea_from_land_held_at_dawn():
    match = Match(["a1"], ["g1"])
    assert list(match.menu(1, Attack, "target")) == ["A2", "B1", "A8", "Isle"]
    match.attack(1, "a2")
    said = match.refused(1, Attack("a3"))
    assert said == "A3 does not touch your empire. In reach: A2, A8, B1 and Isle."
    assert "does not touch" in match.refused(1, Attack("g8"))


@pytest.mark.clause("R4")
def test_results_apply_together_so_territories_can_be_swapped():
    match = Match()
    match.attack(1, "c2", army="25 Levy")
    match.attack(2, "b5", army="25 Levy")
    assert match.close(1, 2).count("Nobody was left to defend it") == 2
    assert (match.world.owner("c2"), match.world.owner("b5")) == (1, 2)


@pytest.mark.clause("C12", "R5")
def test_unclaimed_land_is_attacked_with_100_points_and_held_by_levies_or_nobody():
    match = Match()
    assert "with 100 points, not 200" in match.refused(1, Attack("a2", 200))
    match.attack(1, "a2")
    assert "The levies of A2 throw back Aurel" in match.close(0)
    assert "The levies: 10× Levy." in match.recap("a2")
    match = Match(neutral="free")
    match.attack(1, "a2")
    assert "Aurel marches into A2 unopposed" in match.close(0)
    assert "a2" in match.land(1)


@pytest.mark.clause("C10", "C11", "R5")
def test_the_first_volunteer_contests_from_afar_beyond_its_two_defences_and_gains_nothing():
    match = Match(row("b"), row("c") + row("d"), ["g1"])
    match.act(2, Contest())
    match.act(3, Contest())
    match.act(2, Contest(army="elite"))
    match.attack(1, "a1", "c4", "c8")
    assert "Borea keeps Aurel out of A1" in match.close(2)
    assert match.fought() == [("a1", 1, 2), ("c4", 1, 2), ("c8", 1, 2)]
    assert match.world.owner("a1") is None
    assert "stayed at home: no territory needed it" in match.told(3)


@pytest.mark.clause("R5")
@pytest.mark.parametrize("bond", ["ally", "lord", "vassal", "cancelled", "broke"])
def test_an_attackers_friends_and_those_who_cannot_pay_do_not_contest(bond):
    match = Match()
    match.act(2, Contest())
    {
        "ally": lambda: match.ally(1, 2),
        "lord": lambda: match.swear(1, 2),
        "vassal": lambda: match.swear(2, 1),
        "cancelled": lambda: match.act(2, Cancel("contest")),
        "broke": lambda: match.attack(2, "b5", army="25 Levy"),
    }[bond]()
    match.attack(1, "a1")
    match.close(1)
    assert ("a1", 1) in match.fought()


@pytest.mark.clause("C13", "R6")
def test_vector_9_the_two_lowest_rolls_fight_first_and_nobody_contests_the_winner():
    match = crowd(3)
    match.act(4, Contest())
    for seat in (1, 2, 3):
        match.attack(seat, "d4")
    match.close(2, seeding=[17, 4, 9])
    assert [recap.sides for recap in match.state.recaps] == [(2, 3), (2, 1)]
    assert match.world.owner("d4") == 2


@pytest.mark.clause("C13", "R6")
@pytest.mark.parametrize(
    ("count", "bouts"),
    [
        (2, [(2, 1)]),
        (4, [(4, 1), (3, 2), (2, 1)]),
        (5, [(5, 4), (4, 1), (3, 2), (2, 1)]),
        (6, [(6, 3), (5, 4), (4, 1), (3, 2), (2, 1)]),
    ],
)
def test_a_bracket_gives_byes_and_ties_to_the_top_seeds(count, bouts):
    match = Match(*([place] for place in ["a2", "b1", "a8", "isle", "g1", "g8"][:count]))
    places = dict(match.table.board.places)
    places["north"] = replace(places["north"], neighbours=("a1", "a8", "isle", "g1", "g8"))
    places |= {shore: replace(places[shore], neighbours=("north",)) for shore in ("g1", "g8")}
    match.table = replace(match.table, board=Board(places))
    for seat in range(1, count + 1):
        match.attack(seat, "a1", army="5 Gate Pikeman")
    match.close(fortune=[6] * 10, clash=[12] * 10)
    assert [recap.sides for recap in match.state.recaps] == bouts
    assert "Both sides fell to the last" in match.told(None)
    assert match.world.owner("a1") == 1


@pytest.mark.clause("C25", "R8")
def test_a_defender_brings_the_strongest_warband_within_the_attackers_size():
    match = sandwich()
    match.attack(1, "c4", size=200)
    assert "Borea holds C4 against Aurel, 200 v 200" in match.close(2)
    assert "Borea: 4× Tollroad Lancer and Belfry Arbalist." in match.ask(1, Recaps())


@pytest.mark.clause("C23", "R8")
@pytest.mark.parametrize(("target", "defence"), [("c3", 200), ("c4", 200), ("c5", 50)])
def test_attacks_are_paid_first_and_their_armies_defend_only_next_door(target, defence):
    match = Match(row("b", 1, 5), row("c", 1, 5), row("d", 1, 5))
    match.attack(2, "d3", size=200)
    match.attack(1, target, size=200)
    assert f"takes {target.upper()} from Borea, 200 v {defence}" in match.close(1)


@pytest.mark.clause("R8")
def test_an_order_that_leaves_land_or_the_capital_bare_says_so():
    match, spree = Match(), Attack("c5", army="25 Levy")
    assert "Your capital is in a rival's reach, with nobody" in str(
        RULESET.preview(match.view(1), spree)
    )
    assert RULESET.preview(match.view(1), Attack("c5")) is None
    assert "nobody to defend B4 and B5" in match.attack(1, "c2", army="25 Levy")


@pytest.mark.clause("R8")
def test_two_defences_share_the_points_unless_one_is_of_the_capital():
    match = Match(row("b") + row("a"), row("c", 1, 5), row("d") + row("e"))
    match.attack(1, "c3", size=300)
    match.attack(3, "c5", size=200)
    said = match.close(1, 3)
    assert "C3 from Borea, 300 v 150" in said and "C5 from Borea, 200 v 100" in said
    match = Match(row("b") + row("a"), row("c", 1, 5), row("d") + row("e"))
    match.attack(1, "c5", size=400)
    match.attack(3, "c1", size=300)
    match.close(1, 3)
    assert "Borea: nobody." in match.recap("c5")


@pytest.mark.clause("R8")
def test_a_preferred_list_loses_who_cannot_come_and_is_trimmed_from_its_end():
    match = Match()
    match.act(2, SaveArmy("Wall", ("Moth Rider", "3 Levy", "Tollroad Lancer", "9 Gate Pikeman")))
    match.act(2, Defend("elsewhere", "Wall"))
    match.attack(1, "c3", "c1")
    match.close(2)
    assert "Borea: 3× Levy, Tollroad Lancer and Gate Pikeman." in match.recap("c3")
    assert "Belfry Arbalist" in match.recap("c1")


@pytest.mark.clause("C27", "R11")
def test_the_capitals_discount_is_for_its_defence_and_for_no_other_battle():
    match = Match(row("b"), row("c", 1, 5), row("d"))
    match.attack(1, "c1", size=200)
    match.attack(3, "c2", size=200)
    said = match.close(3, 2)
    assert "Borea: 4× Tollroad Lancer and Belfry Arbalist." in match.recap("c1")
    assert "C2 from Borea, 200 v 50" in said


@pytest.mark.clause("C26", "R23")
@pytest.mark.parametrize(
    ("rolls", "favoured"),
    [([12, 3, 13], "Borea"), ([12, 11, 3], "Aurel"), ([9, 9, 2, 5, 4, 1], "Aurel")],
)
def test_the_better_of_two_map_dice_defends_and_the_winner_gains_ten_power(rolls, favoured):
    match = Match()
    match.act(2, SaveArmy("Mob", ("10 Levy",)))
    match.act(2, Defend(army="Mob"))
    match.attack(1, "c3", army="10 Levy")
    match.close(map=rolls, fortune=[3, 3], clash=[10] * 16)
    # 100 hp * 100 power * 10 * 4 / 800,000 is 50, and at 90 power it is 45.
    assert f"{favoured}: 10× Levy. With fortune 3 and the better ground: 100 → 55" in match.recap(
        "c3"
    )
    assert "With fortune 3: 100 → 50" in match.recap("c3")


@pytest.mark.clause("R24")
def test_a_capital_is_safe_for_three_days_and_then_fights_as_a_fort_of_forty():
    match = Match()
    match.state.day = 3
    assert "safe until day 4" in match.refused(1, Attack("c1"))
    assert "capitals can be attacked" in match.close()
    match.attack(1, "c1", army="10 Levy")
    match.close(map=[1, 2, 2], fortune=[3, 3], clash=[10] * 16)
    assert "and walls: 100 → 73" in match.recap("c1")


def test_the_panel_names_who_could_attack_the_capital_and_with_how_much():
    match = Match(row("b", 1, 7), row("c", 1, 5), grace=4)
    assert "In reach of your capital: Aurel (350 EP)." in match.page(2)
    match.state.day = 4
    assert "In reach" not in match.page(2)


def test_the_dispatch_tells_of_capitals_first_and_levies_last():
    match = Match()
    match.attack(1, "a2", "c2", "c1")
    told = match.close(1)
    assert told.index("C1") < told.index("C2") < told.index("A2")
