import pytest

from rulesets.kernel.refusal import Refusal
from rulesets.shared.clash import Figure
from rulesets.strongholds import RULESET
from rulesets.strongholds.model.actions import Build, Promote, Sheet
from rulesets.strongholds.model.state import Purse
from rulesets.strongholds.rules import building, phrases, veterans
from tests.support.games.strongholds import War


def decorated(points, **options):
    """A war in which the first side's one mini, of 200, has these victory points to spend."""
    war = War({"a": [200]}, {"g": [100]}, **options)
    mini = war.mini(1, 200)
    mini.revealed, war.realm(1).purses = True, [Purse("a", points, (mini.id,))]
    return war, mini


def test_as_written_points_go_on_the_stat_that_is_named_and_the_dice_go_by_it():
    war, mini = decorated(50, **RULESET.options.presets["as written"])
    with pytest.raises(Refusal, match="two stats"):
        war.act(1, Promote(mini.id, 30, "speed"))
    war.act(1, Promote(mini.id, 30, "Power"))
    war.close()
    assert (mini.value, veterans.fighter(war.world, mini)) == (250, Figure(220, 110, "guard"))
    assert "VP spent: 20 on hit points, 30 on power" in str(phrases.sheet(war.world, 1, mini))


def test_at_a_table_points_go_on_any_stat_of_the_minis_own():
    war, mini = decorated(50, promotion="stats", battles="table")
    war.act(1, Sheet(mini.id, stats="Move 6, Armour: 3"))
    assert veterans.stats_of(war.world, mini) == ["hit points", "power", "move", "armour"]
    war.act(1, Promote(mini.id, stat="armour"))
    war.close()
    assert mini.bought == {"armour": 50}


def test_a_stat_cannot_be_named_where_points_only_add_value():
    war, mini = decorated(50)
    with pytest.raises(Refusal, match="add to a mini's value"):
        war.act(1, Promote(mini.id, stat="power"))


def test_income_prices_and_build_times_follow_the_house():
    war = War({"a": [100]}, {"g": [100]}, income=70, earthworks_cost=60, earthworks_days=1)
    war.act(1, Build("earthworks", "a"))
    war.close()
    assert (war.state.forts["a"], war.realm(1).bank) == (["earthworks"], 70 - 60 + 70)


def test_a_mini_under_the_house_garrison_holds_nothing():
    war = War({"a": [100, 300]}, {"g": [300]}, garrison=200)
    war.move(1, "a", "b", "1x100")
    war.close()
    assert war.land(1) == "a"


def test_a_longer_march_crosses_that_many_borders_without_a_road():
    war = War({"a": [100]}, {"g": [100]}, march_steps=2)
    war.move(1, "a", "c")
    war.close()
    assert war.land(1) == "c"


@pytest.mark.parametrize(
    ("chosen", "why"),
    [
        ({"garrison": 600, "tier_1_minis": 0}, "No starting mini"),
        ({"garrison": 300, "largest_mini": 200}, "at least 300"),
        ({"boat_room": 3}, "at least 4"),
    ],
)
def test_rules_that_cannot_be_played_together_are_refused(chosen, why):
    with pytest.raises(Refusal, match=why):
        RULESET.options.settle(chosen)


def test_the_starting_minis_have_the_values_of_the_house():
    house = {"tier_1_value": 905, "tier_2_value": 300, "tier_4_minis": 0, "tier_5_value": 60}
    war = War({"a": [300]}, {"g": [100]}, **house)
    building.raise_army(war.world, 1, "a")
    assert [mini.value for mini in war.realm(1).minis.values()] == [300, 905] + [300] * 8 + [
        60
    ] * 20


def test_a_recruits_value_goes_in_the_step_of_the_house_and_other_works_are_untouched():
    war = War({"a": [200]}, {"g": [100]}, value_step=35, income=1000, recruit="anywhere")
    building.pay(war.world)
    with pytest.raises(Refusal, match="Try 70 or 105"):
        war.act(1, Build("mini", "a", value=100))
    war.act(1, Build("mini", "a", value=105))
    war.act(1, Build("siege_weapon", "a"))
    war.close()
    assert war.mini(1, 105).value == war.world.options.picket
