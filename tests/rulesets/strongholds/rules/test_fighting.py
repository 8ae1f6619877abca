from datetime import timedelta

import pytest

from rulesets.kernel.forms import CLOCK, Done
from rulesets.strongholds import RULESET
from rulesets.strongholds.model.actions import BattleReport, Move, Tactics
from tests.support.games.strongholds import TABLE, War


def attack(ours, theirs, *others, **options):
    """Seat 1 marches from B on seat 2 in C."""
    war = War({"b": ours}, {"c": theirs, "g": [100]}, *others, **options)
    war.move(1, "b", "c")
    return war


@pytest.mark.clause("C12", "C13", "C17", "R19", "R16", "R10")
def test_the_worked_siege():
    war = War({"b": [300, 500]}, {"c": [100, 200, 200]})
    war.state.forts["c"], war.realm(1).siege["b"] = ["earthworks"], 1
    for seat in (1, 2):
        war.act(seat, Tactics(line="dearest"))
    war.move(1, "b", "c")
    told = war.close(3, 4, 2, 8, 6, 5, 7, 4)
    assert "C: Aurel (800) beats Borea (500) in earthworks. Aurel earns 50 VP." in told
    assert (war.points(1), war.points(2)) == (50, 0)
    assert (war.army(1), list(war.army(2).values())) == ({"c": [300, 500]}, [[100]])
    assert war.state.forts["c"] == ["earthworks"]


@pytest.mark.clause("R16")
@pytest.mark.parametrize(
    ("forts", "holder"), [([], 1), (["earthworks"], 1), (["earthworks", "stronghold"], 2)]
)
def test_only_the_best_fort_counts(forts, holder):
    war = attack([600], [500])
    war.state.forts["c"] = forts
    war.close()
    assert war.state.control["c"] == holder


@pytest.mark.clause("R19")
@pytest.mark.parametrize(
    ("tactics", "left"),
    [
        (Tactics(), []),
        (Tactics(retreat_below=100), [300]),
        (Tactics(retreat_below=100, line="dearest"), [100, 300]),
    ],
)
def test_tactics_set_who_dies_first_and_when_to_give_up(tactics, left):
    war = attack([100, 300], [700])
    war.act(1, tactics)
    war.close(3, 3, 6, 6, 6, 12)  # The first round costs 210 of their 400, and the next the rest.
    assert war.army(1).get("b", []) == left


@pytest.mark.clause("C12", "R10", "R8")
@pytest.mark.parametrize(("value", "points"), [(200, 20), (750, 75), (215, 21)])
def test_a_kill_earns_either_side_a_tenth_rounded_down_for_each_mini(value, points):
    war = attack([value, 100], [value, value, 100], **TABLE)
    war.close()
    war.settle(1, str(value), f"2x{value}")
    assert (war.points(1), war.points(2)) == (2 * points + 10, points)


@pytest.mark.clause("C13", "R8")
def test_five_who_retreat_give_50_and_a_draw_sends_the_attacker_back():
    war = attack([100] * 5, [500], **TABLE)
    war.close()
    war.settle(0)
    assert (war.points(2), war.points(1), war.army(1)) == (50, 0, {"b": [100] * 5})


@pytest.mark.clause("R7")
def test_the_holder_defends_or_else_the_first_to_arrive():
    war = War({"a": [100]}, {"d": [100]}, **TABLE)
    war.pave("abc")
    war.move(1, "a", "c")
    war.move(2, "d", "c")
    war.close()
    assert war.battles() == [("c", 1, 2)]
    war = War({"b": [100]}, {"c": [100], "e": [100]}, **TABLE)
    war.pave("cde")
    war.move(1, "b", "c")
    war.move(2, "c", "n")
    war.move(2, "e", "c")
    war.close()
    assert war.battles() == [("c", 1, 2)]


@pytest.mark.clause("R7", "C17", "R18")
def test_newcomers_fight_in_pairs_outside_the_fort_and_the_last_meets_the_defender():
    homes = dict(zip((1, 2, 3, 4), "bdns", strict=True))
    war = War(*({home: [200]} for home in homes.values()), {"c": [200]}, **TABLE)
    war.state.forts["c"], war.initiative = ["watch_tower"], (4, 3, 2, 1, 5)
    for seat, home in homes.items():
        war.move(seat, home, "c")
    assert "tower" not in war.close()
    for sides, winner in (((3, 4), 3), ((1, 2), 1), ((1, 3), 3)):
        assert war.battles() == [("c", *sides)]
        told = war.settle(winner)
    assert war.battles() == [("c", 3, 5)] and "4 sections of 40 points" in told
    assert RULESET.deadlines(war.state, war.table)[0].after == timedelta(hours=72)
    assert war.land(5) == "c", "the map waits for the last battle"
    war.settle(3)
    assert (war.land(3), war.mini(3, 200).wins, war.state.day) == ("c", 3, 2)


@pytest.mark.clause("C14", "R9")
@pytest.mark.parametrize(
    ("refuge", "goes_to"), [("origin", "b"), ("strongest", "n"), ("stronghold", "d")]
)
def test_the_beaten_fall_back_on_a_friend(refuge, goes_to):
    ours = {"b": [300, 100], "n": [500], "d": [100], "e": [100]}
    war = War(ours, {"c": [200]}, **TABLE)
    war.state.forts["e"] = ["stronghold"]
    war.act(1, Tactics(refuge=refuge))
    war.move(1, "b", "c", "300")
    war.close()
    war.settle(2)
    assert war.mini(1, 300).place == goes_to


@pytest.mark.clause("R9")
def test_a_friend_is_better_than_empty_land_which_is_better_than_an_enemy():
    for neighbours, goes_to in (({"s": [100]}, "s"), ({}, "b")):
        war = War({"b": [300], **neighbours}, {"c": [200], "n": [100]}, **TABLE)
        war.move(1, "b", "c")
        war.close()
        war.settle(2)
        assert war.land(1) == goes_to


def surrounded():
    war = War({"a": [300, 100], "c": [200]}, {"b": [200, 100], "i": [100]}, **TABLE)
    war.move(1, "a", "b", "300")
    war.close()
    assert "must fight there or die" in war.settle(1)
    assert war.battles() == [("a", 2, 1)]
    return war


@pytest.mark.clause("C14", "R9", "R8")
def test_the_surrounded_attack_the_weakest_enemy_and_die_if_they_lose():
    war = surrounded()
    war.settle(1)
    assert war.army(2) == {"i": [100]}
    assert [purse.points for purse in war.realm(1).purses] == [20, 30]


@pytest.mark.clause("R9")
def test_those_whom_they_beat_retreat_in_turn():
    war = surrounded()
    war.settle(2)
    assert (war.army(2)["a"], war.army(1)["b"]) == ([100, 200], [100, 300])


@pytest.mark.clause("R9")
def test_a_landing_re_embarks_but_islanders_without_a_boat_die():
    for winner, armies in ((2, ({"a": [300]}, {"i": [200]})), (1, ({"i": [300]}, {}))):
        war = War({"a": [300]}, {"i": [200]}, {"e": [100]}, **TABLE)
        war.realm(1).boats["a"] = 1
        war.move(1, "a", "i")
        war.close()
        told = war.settle(winner)
        assert (war.army(1), war.army(2)) == armies
        assert war.realm(1).boats == dict.fromkeys(armies[0], 1)
    assert "Aurel earns 20 VP" in told


@pytest.mark.clause("C14")
def test_a_beaten_landing_falls_back_to_a_friendly_neighbour_before_its_boats():
    war = War({"a": [100, 300], "f": [100]}, {"g": [200]}, **TABLE)
    war.realm(1).boats["a"] = 1
    war.move(1, "a", "g", "300")
    war.close()
    war.settle(2)
    assert war.army(1) == {"a": [100], "f": [100, 300]} and war.realm(2).boats == {"g": 1}


@pytest.mark.clause("R18")
@pytest.mark.parametrize(("ours", "on_table"), [(490, True), (500, False)])
def test_the_dice_fight_at_five_to_one(ours, on_table):
    war = attack([ours], [100], battles="table")
    war.close()
    assert bool(war.battles()) == on_table


@pytest.mark.clause("R18")
def test_an_impossible_report_is_refused_and_a_possible_one_shows_its_points():
    war = attack([300, 100], [200, 100], {"a": [100]}, **TABLE)
    war.close()
    assert "wait until the fighting is over at C" in war.refused(3, Move("a", ("all",), "b"))
    assert "not in the battle" in war.refused(3, BattleReport(1, 1))
    assert "Aurel or Borea" in war.refused(1, BattleReport(1, 3))
    assert "all its minis dead" in war.refused(1, BattleReport(1, 1, ("all",)))
    assert "all its minis dead" in war.refused(1, BattleReport(1, 0, (), ("all",)))
    assert "2 minis of 200" in war.refused(1, BattleReport(1, 1, (), ("2x200",)))
    told = war.act(2, BattleReport(1, 1, my_dead=("200",)))
    assert "Aurel · none dead · 2 held · 30 VP" in told and "(200) · 1 retreated · 0 VP" in told
    war.act(1, BattleReport(1, 1, their_dead=(war.mini(2, 200).name,)))
    assert war.state.day == 2


@pytest.mark.clause("R18")
def test_a_side_that_forfeits_retreats_unhurt():
    war = attack([100], [200, 100], **TABLE)
    war.close()
    war.act(1, Done())
    war.act(CLOCK, RULESET.deadlines(war.state, war.table)[0].action)
    assert (war.land(1), war.points(1), len(war.realm(2).minis)) == ("c", 20, 3)


@pytest.mark.clause("R15")
def test_a_side_without_minis_is_out_and_the_last_one_wins():
    war = War({"b": [750]}, {"c": [100]}, {"d": [50]})
    war.move(1, "b", "c")
    assert "Borea has no minis left" in war.close() and not war.result
    assert "you are out" in war.refused(2, Done())
    war.move(1, "c", "d")
    war.close()
    assert (war.result.winners, war.result.ended_by) == ((1,), "victory")


@pytest.mark.clause("R15")
@pytest.mark.parametrize(
    ("rival", "winners"),
    [({"f": [100], "g": [100]}, (2,)), ({"g": [200]}, (1,)), ({"g": [200, 100]}, (1, 2))],
)
def test_after_the_last_day_most_territories_win_and_then_the_dearest_army(rival, winners):
    war = War({"a": [300]}, rival, length=2)
    war.close()
    assert not war.result
    war.close()
    assert (war.result.winners, war.result.ended_by) == (winners, "time")
