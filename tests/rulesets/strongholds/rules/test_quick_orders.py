import pytest

from rulesets.strongholds import RULESET
from rulesets.strongholds.model.actions import Cancel, Move, Reinforce, Spread
from tests.support.games.strongholds import TABLE, War

pytestmark = pytest.mark.clause("R20")
FAR = {"i": [100]}
ROW = {"a": [100, 200, 300], "b": [100], "c": [100], "d": [100]}


def test_spreading_leaves_a_garrison_and_shares_the_rest_evenly():
    war = War({"c": [100, 100, 200, 300, 50]}, {"b": [100]}, FAR)
    war.act(1, Spread())
    war.close()
    assert war.army(1) == {"c": [100], "d": [300], "n": [200], "s": [50, 100]}


def test_spreading_sends_no_party_too_weak_to_hold_and_none_where_orders_already_go():
    war = War({"c": [100, 100, 500, 50], "f": [100, 100]}, FAR)
    war.move(1, "c", "b", "500")
    assert war.act(1, Spread("c")) == "C → D: 1×100 1×50."
    assert "no spare mini at C" in war.refused(1, Spread("c"))
    assert war.act(1, Spread()) == "F → E: 1×100."


def test_reinforcements_march_on_by_themselves_and_take_the_roads():
    war = War(ROW, FAR)
    war.pave("bcd")
    war.realm(1).siege["a"] = 1
    assert "reinforce" in war.refused(1, Move("a", ("all but one",), "d"))
    assert war.act(1, Reinforce("a", "d")).endswith("bound for D. They arrive on day 3.")
    war.close()
    assert RULESET.briefing(war.view(1)).orders == ["B → C → D: 1×300 1×200 and 1 siege weapon"]
    war.close()
    assert war.army(1)["d"] == [100, 200, 300] and war.realm(1).siege == {"d": 1}
    assert not war.realm(1).orders


def test_reinforcements_keep_to_their_own_land_and_can_be_called_off():
    war = War(ROW | {"f": [100]}, FAR)
    for beyond in "aef":
        assert "from A they can go to B, C or D" in war.refused(1, Reinforce("a", beyond))
    war.act(1, Reinforce("a", "d"))
    war.close()
    war.act(1, Cancel("all"))
    war.close()
    assert war.army(1)["b"] == [100, 200, 300]


@pytest.mark.parametrize(("lost", "why"), [("b", "met the enemy"), ("c", "no longer leads there")])
def test_reinforcements_stop_at_a_battle_or_when_the_way_is_cut(lost, why):
    war = War(ROW, {"n": [100, 750]}, **TABLE)
    war.pave("ncb")
    war.act(1, Reinforce("a", "d"))
    war.move(1, "c", "s")
    war.move(2, "n", lost, "750")
    war.close()
    if lost == "b":
        war.settle(1, "all", "")
    assert why in war.told(1) and "Reinforcements" not in war.told(2)
    assert not war.realm(1).orders and 300 in war.army(1)["b"]


def test_a_veterans_goal_is_a_secret():
    seen = []
    for goal in "cd":
        war = War(ROW, FAR)
        war.mini(1, 300).revealed = True
        war.act(1, Reinforce("a", goal))
        seen.append((war.close(), war.view(2).state))
    assert seen[0] == seen[1]


def test_a_march_by_road_prefers_its_own_land():
    war = War({"a": [100, 200], "g": [100], "c": [100]}, {"b": [100]})
    war.pave("abc")
    war.pave("agc")
    assert war.move(1, "a", "c", "200") == "A → G → C: 1×200."


def test_a_lone_garrison_does_not_go_unless_it_is_named():
    war = War(ROW, FAR)
    assert "Only the garrison is free at B" in war.refused(1, Reinforce("b", "d"))
    assert "You will lose it" in war.act(1, Reinforce("b", "d", ("all",)))


def test_a_lone_mini_that_is_too_small_for_a_garrison_is_no_reinforcement():
    war = War({"a": [100, 50], "b": [100], "c": [100]}, FAR)
    assert "Reinforce" in [prompt.label for prompt in RULESET.prompts(war.view(1))]
    war.move(1, "a", "b", "1x100")
    assert "Reinforce" not in [prompt.label for prompt in RULESET.prompts(war.view(1))]
