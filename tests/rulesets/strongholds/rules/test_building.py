import pytest

from rulesets.strongholds import RULESET
from rulesets.strongholds.model.actions import Build, Cancel, Construct
from tests.support.games.strongholds import War


def rich(**options):
    war = War({"a": [100], "b": [100]}, {"d": [750, 100]}, **options)
    war.realm(1).bank, war.state.forts["b"] = 5000, ["stronghold"]
    return war


def works(war):
    realm = war.realm(1)
    return repr((war.state.forts, war.state.roads, realm.boats, realm.siege, war.army(1)))


@pytest.mark.clause("C6")
def test_each_territory_pays_100_and_the_bank_keeps_the_rest():
    war = War({"a": [100, 100], "b": [100, 100]}, {"g": [100]})
    war.act(1, Build("earthworks", "a"))
    assert (
        war.refused(1, Build("earthworks", "b"))
        == "That costs 200 points, and you have 0 to spend."
    )
    war.move(1, "b", "c", "1x100")
    war.close()
    assert (war.realm(1).bank, war.realm(2).bank) == (300, 200)
    war.close()
    assert war.realm(1).bank == 600


@pytest.mark.clause("C7", "R12")
@pytest.mark.parametrize(
    ("order", "cost", "days", "result"),
    [
        (Build("stronghold", "a"), 2000, 10, "'a': ['stronghold']"),
        (Build("watch_tower", "a"), 1000, 6, "'a': ['watch_tower']"),
        (Build("boat", "a"), 750, 5, "{'a': 1}, {}"),
        (Build("road", "b", "a"), 500, 4, "{'a': ['b'], 'b': ['a']}"),
        (Construct("road", "a|b"), 500, 4, "{'a': ['b'], 'b': ['a']}"),
        (Build("siege_weapon", "b"), 400, 3, "{}, {'b': 1}"),
        (Build("earthworks", "a"), 200, 2, "'a': ['earthworks']"),
        (Build("mini", "b", value=230, count=2), 460, 1, "'b': [100, 230, 230]"),
    ],
)
def test_each_build_has_its_cost_and_its_days(order, cost, days, result):
    war = rich()
    war.state.day, before = 3, works(war)
    assert f"Ready on day {3 + days}. You have {5000 - cost} left." in war.act(1, order)
    for _ in range(days):
        assert works(war) == before
        war.close()
    assert war.state.day == 3 + days and result in works(war)
    assert war.realm(1).bank == 5000 - cost + 200 * days


@pytest.mark.clause("R12", "R13")
@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (Build("earthworks", "c"), "You do not hold C. You could build it at A or B."),
        (Build("road", "b", "c"), "You do not hold C"),
        (Build("road", "b"), "Give its other end"),
        (Build("road", "b", "b"), "does not touch"),
        (Build("boat", "b"), "B has no port. You could build it at A."),
        (Build("stronghold", "b"), "already built"),
        (Build("earthworks", "a", count=2), "only one"),
        (Build("mini", "a"), "A has no stronghold"),
        (Build("siege_weapon", "a"), "A has no stronghold"),
        (Build("mini", "b", value=137), "steps of 10"),
        (Build("mini", "b", size="huge"), "table game"),
        (Build("boat", "a", value=200), "Only a mini"),
        (Build("mini", "b", value=750, count=7), "costs 5250 points, and you have 5000"),
    ],
)
def test_an_illegal_build_is_refused_with_its_reason(order, cause):
    assert cause in rich().refused(1, order)


@pytest.mark.clause("R12")
def test_one_project_of_a_kind_and_a_cancelled_one_costs_nothing():
    war = rich()
    war.act(1, Build("road", "a", "b"))
    assert "already building" in war.refused(1, Build("road", "b", "a"))
    war.act(1, Cancel("all"))
    war.close()
    assert (war.realm(1).bank, war.realm(1).projects) == (5200, [])


@pytest.mark.clause("R13", "R2")
def test_recruiting_anywhere_with_a_role_and_a_size():
    war = rich(recruit="anywhere", battles="table")
    war.act(1, Build("mini", "a", value=500, role="raider", size="small"))
    war.act(1, Build("mini", "a", value=50, count=3))
    war.close()
    assert (war.mini(1, 500).kind, war.mini(1, 500).size) == ("Razorwing", "small")
    assert len({mini.role for mini in war.realm(1).minis.values() if mini.value == 50}) == 3


@pytest.mark.clause("R12")
def test_an_empty_site_pauses_its_project():
    war = rich()
    war.move(1, "a", "b")
    assert "building there will stop" in war.act(1, Build("earthworks", "a"))
    war.close(days=3)
    assert "earthworks at A: stopped" in RULESET.briefing(war.view(1)).position[-1]
    war.move(1, "b", "a", "1x100")
    war.close()
    assert "a" not in war.state.forts
    war.close()
    assert war.state.forts["a"] == ["earthworks"]


@pytest.mark.clause("R12", "R16")
def test_an_enemy_wrecks_projects_and_takes_over_finished_works():
    war = rich()
    war.act(1, Build("road", "a", "b"))
    war.move(2, "d", "c", "750")
    war.close()
    war.move(2, "c", "b")
    war.close()
    assert "wrecked your work on a road" in war.told(1) and "road" not in war.told(2)
    assert (war.realm(1).projects, war.realm(1).bank) == ([], 5000 - 500 + 200 + 100)
    assert "Ready on day 4" in war.act(2, Build("mini", "b"))


@pytest.mark.clause("R16")
def test_a_tower_counts_the_points_next_door_for_its_holder_alone():
    war = War({"c": [100]}, {"d": [750, 100], "e": [200]}, {"b": [50], "a": [100]})
    war.state.forts["c"] = ["watch_tower"]
    war.close()
    assert war.view(1).realm(1).sightings == {"b": 50, "d": 850, "n": 0, "s": 0}
    assert not war.view(2).realm(1).sightings and not war.view(1).realm(2).minis
    assert "850" in [badge.text for badge in RULESET.scene(war.view(1)).areas["d"].badges]
