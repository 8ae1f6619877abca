import pytest

from rulesets.kernel.forms import Done
from rulesets.strongholds import RULESET
from rulesets.strongholds.model.actions import Cancel, Move, Sail, Sheet, WholeDay
from rulesets.strongholds.rules import marches
from tests.support.games.strongholds import TABLE, War

FAR = {"i": [100]}


@pytest.mark.clause("C8", "R1")
def test_a_march_crosses_one_border_at_the_close():
    war = War({"b": [100, 200]}, FAR)
    assert war.refused(1, Move("b", ("all",), "d")) == (
        "D cannot be reached from B in a day. In reach by land: A and C."
    )
    assert "no minis at C. Yours are at B" in war.refused(1, Move("c", ("all",), "d"))
    assert war.move(1, "b", "c", "1x200") == "B → C: 1×200."
    assert "without orders" in war.refused(1, Move("b", ("1x200",), "a"))
    assert war.army(1) == {"b": [100, 200]}
    war.close()
    assert war.army(1) == {"b": [100], "c": [200]}


@pytest.mark.clause("C9", "R5", "R4")
def test_four_borders_by_road_but_not_five_nor_a_step_off_it():
    war = War({"a": [100, 100]}, FAR)
    war.pave("abcdef")
    for beyond in "fn":
        assert "cannot be reached" in war.refused(1, Move("a", ("1x100",), beyond))
    war.move(1, "a", "e", "1x100")
    war.close()
    assert war.land(1) == "ae"


@pytest.mark.clause("R5")
def test_columns_stop_where_they_meet_and_miss_those_who_have_left():
    war = War({"a": [300]}, {"e": [200]}, {"b": [100]}, **TABLE)
    war.pave("abcde")
    war.move(1, "a", "e")
    war.move(3, "b", "a")
    war.close()
    assert war.battles() == [("b", 1, 3)]
    war = War({"a": [300]}, {"e": [200]}, **TABLE)
    war.pave("abcde")
    war.move(1, "a", "e")
    war.move(2, "e", "a")
    war.close()
    assert war.battles() == [("c", 2, 1)] and "met the enemy at C" in war.told(1)
    war = War({"a": [300]}, {"b": [200]}, **TABLE)
    war.move(1, "a", "b")
    war.move(2, "b", "c")
    war.close()
    assert (war.land(1), war.land(2)) == ("b", "c")


@pytest.mark.clause("R6")
@pytest.mark.parametrize(
    ("ours", "initiative", "field"),
    [([200, 200], (2, 1), "c"), ([200], (1, 2), "b"), ([300], (1, 2), "c"), ([300], (2, 1), "b")],
)
def test_head_on_the_larger_pushes_into_the_smaller_ones_territory(ours, initiative, field):
    war = War({"b": ours}, {"c": [300]}, **TABLE)
    war.initiative = initiative
    for value in ours:
        war.move(1, "b", "c", str(value))
    war.move(2, "c", "b")
    war.close()
    assert [place for place, *_ in war.battles()] == [field]


@pytest.mark.clause("C5", "R4")
def test_land_is_held_only_by_a_mini_of_100_and_leaving_it_is_warned_of():
    war = War({"b": [100, 50, 50]}, FAR)
    war.state.forts["b"] = ["stronghold"]
    leave = Move("b", ("1x100",), "c")
    warning = (
        "Careful: no mini of 100 points stays to hold B. You will lose it, stronghold and all."
    )
    assert str(RULESET.preview(war.view(1), leave)) == warning
    assert RULESET.preview(war.view(1), Move("b", ("2x50",), "c")) is None
    assert warning in war.act(1, leave) and warning in war.act(1, Done())
    assert (
        str(RULESET.preview(war.view(1), Done()))
        == warning
        == RULESET.briefing(war.view(1)).orders[1]
    )
    war.close()
    assert war.land(1) == "c" and war.army(1)["b"] == [50, 50]


@pytest.mark.clause("R4")
def test_no_warning_when_a_relief_is_on_its_way():
    war = War({"a": [100, 100], "b": [100]}, FAR)
    war.move(1, "a", "b", "1x100")
    assert "Careful" not in war.move(1, "b", "c")
    relief = RULESET.choices(war.view(1), Cancel, "order", {})[0]
    assert "Careful" in war.act(1, Cancel(relief.value))
    assert "no such order" in war.refused(1, Cancel(relief.value))
    war.act(1, Cancel("all"))
    war.close()
    assert war.army(1) == {"a": [100, 100], "b": [100]}


def test_a_whole_day_with_one_bad_order_changes_nothing():
    war = War({"b": [100, 100]}, FAR)
    war.move(1, "b", "a", "1x100")
    assert war.refused(1, WholeDay((Move("b", ("half",), "c"), Move("b", ("all",), "g"))))


@pytest.mark.clause("C10", "R14")
def test_a_boat_takes_its_passengers_along_one_lane():
    war = War({"a": [100, 500, 500], "b": [100]}, {"d": [100]})
    assert "need 1 boat, and you have none" in war.refused(1, Move("a", ("500",), "g"))
    war.realm(1).boats["a"] = 1
    assert "cannot be reached" in war.refused(1, Move("b", ("all",), "g"))
    assert "to a port that you hold" in war.refused(1, Sail("a", "g"))
    assert war.move(1, "a", "g", "500") == "A → G: 1×500 and 1 boat."
    assert "none free" in war.refused(1, Move("a", ("500",), "i"))
    war.close()
    assert (war.land(1), war.realm(1).boats) == ("abg", {"g": 1})
    assert "cannot be reached" in war.refused(1, Move("g", ("all",), "i"))
    war.act(1, Sail("g", "a"))
    war.close()
    assert war.realm(1).boats == {"a": 1}


@pytest.mark.clause("R14")
def test_boats_pass_each_other_at_sea():
    war = War({"a": [500]}, {"g": [100]})
    war.realm(1).boats["a"] = war.realm(2).boats["g"] = 1
    war.move(1, "a", "g")
    war.move(2, "g", "a")
    war.close()
    assert (war.land(1), war.land(2)) == ("g", "a")


@pytest.mark.clause("C11", "R14")
@pytest.mark.parametrize(
    ("load", "siege"),
    [("10x200", 0), ("5x500", 0), ("20x100", 0), ("3x500 2x200 4x100", 0), ("8x200", 1)],
)
def test_a_full_boat_has_no_room_for_one_more_small_mini(load, siege):
    war = War({"a": [500] * 5 + [200] * 10 + [100] * 21}, {"d": [100]})
    war.realm(1).boats["a"] = war.realm(1).siege["a"] = 1
    assert "count as 10.5" in war.refused(1, Move("a", (load, "1x100"), "g", siege))
    assert "1 boat" in war.move(1, "a", "g", load, siege=siege)


@pytest.mark.clause("R2")
def test_only_a_table_group_resizes_a_mini_and_only_on_the_first_day():
    assert "table game" in War({"a": [100]}, FAR).refused(1, Sheet("1", size="huge"))
    war = War({"a": [100]}, FAR, **TABLE)
    war.act(1, Sheet("1", size="huge", role="archer"))
    giant = war.mini(1, 100)
    assert (giant.kind, marches.bulk(war.world, [giant], 0) / 2) == ("Slinger", 4)
    assert marches.boats_needed(war.world, [giant] * 5) == 3
    war.close()
    assert "After the first day" in war.refused(1, Sheet("1", size="small"))


@pytest.mark.clause("R14")
def test_siege_weapons_move_only_with_minis_hold_nothing_and_are_captured_alone():
    war = War({"a": [100, 100, 100]}, {"b": [100]}, {"g": [100]})
    war.realm(1).siege["a"], war.realm(1).boats["a"] = 2, 2
    assert "names nobody" in war.refused(1, Move("a", (), "b", 1))
    assert "2 siege weapons free" in war.refused(1, Move("a", ("100",), "b", 3))
    assert "2 siege weapons" in war.move(1, "a", "i", "all but one")
    war.act(1, Cancel("all"))
    war.move(1, "a", "i", siege=1)
    war.close()
    assert (war.land(1), war.realm(1).siege) == ("i", {"a": 1, "i": 1})
    war.move(2, "b", "a")
    war.close()
    assert (war.realm(2).siege, war.realm(2).boats) == ({"a": 1}, {"a": 1})
    assert (war.realm(1).siege, war.realm(1).boats) == ({"i": 1}, {"i": 1})
    assert "siege" in war.told(1) and "siege" in war.told(2) and "siege" not in war.told(3)
