import pytest

from rulesets.kernel.adjustments import Adjust, make
from rulesets.kernel.context import Context
from rulesets.kernel.forms import CLOCK, MASTER, Joined
from rulesets.shared.table_battles.forms import BattleConfirm, NightOver
from rulesets.strongholds import RULESET
from rulesets.strongholds.model.actions import DESK, EnterResult
from rulesets.strongholds.rules import veterans
from tests.support.games.strongholds import TABLE, War


def on_the_night(**options):
    war = War({"a": [100], "b": [100, 300]}, {"c": [200], "d": [100]}, **TABLE, **options)
    war.state.table.night = "coming"
    war.move(1, "b", "c", "1x300")
    war.close()
    return war


@pytest.mark.clause("T6", "T7")
def test_a_result_kills_nobody_until_the_night_is_over_so_it_can_be_corrected():
    war = on_the_night(close_at="Thursday 22:00")
    war.act(MASTER, EnterResult(1, 2, ("all",)))
    war.act(MASTER, EnterResult(1, 1, (), ("all",)))
    assert war.state.day == 1
    war.act(CLOCK, NightOver())
    assert (war.state.day, war.land(1), war.army(2)) == (2, "abc", {"d": [100]})


@pytest.mark.clause("T7")
def test_whoever_confirms_a_correction_is_shown_what_it_costs():
    war = on_the_night(close_at="Thursday 22:00")
    war.settle(2, "all")
    war.act(MASTER, EnterResult(1, 1, (), ("all",)), holds=(1,))
    warning = RULESET.preview(war.view(2), DESK.form(BattleConfirm)(1))
    assert "You would lose C, with 1 of your 1 mini dead." in warning


def test_a_march_that_was_carried_over_can_be_read_after_a_retreat_has_killed_its_minis():
    war = War({"a": [100], "b": [100, 300]}, {"c": [200]}, **TABLE)
    war.move(1, "b", "c", "all")
    war.state.phase = "battles"
    del war.realm(1).minis[war.mini(1, 300).id]
    assert RULESET.briefing(war.view(1)).orders == ["B → C: 1×100"]


def test_a_battle_that_is_carried_over_is_fought_the_next_week():
    war = on_the_night(close_at="Thursday 22:00", unplayed="carry", results_hours=0)
    war.act(CLOCK, NightOver())
    assert (war.state.day, war.army(1), war.points(2)) == (2, {"a": [100], "b": [100, 300]}, 0)
    war.close()
    assert war.battles() == [("c", 1, 2)]


@pytest.mark.clause("T8")
def test_full_fog_keeps_perks_to_their_holders():
    war = War({"b": [100, 300]}, {"c": [200], "g": [100]}, **TABLE, fog="full")
    war.state.table.perks = {"g": "Cannon"}
    war.move(1, "b", "c", "1x300")
    war.close()
    assert "Cannon" in war.told(2) and "Cannon" not in war.told(1)


@pytest.mark.clause("R21")
def test_a_newcomer_starts_far_away_or_on_granted_land():
    war = War({"a": [100]}, {"b": [100], "c": [300]})
    war.act(CLOCK, Joined(3))
    assert war.land(3) == "g" and len(war.realm(3).minis) == 39
    ctx = Context(war.table, None, None, b"")
    make(RULESET.adjustments, war.state, Adjust("grant", place="c"), ctx)
    war.act(CLOCK, Joined(4))
    war.initiative = (1, 2, 3, 4)
    war.close()
    assert (war.land(4), war.army(2)) == ("c", {"b": [100, 300]})
    assert war.world.has("c", "stronghold")


@pytest.mark.clause("T8", "R18")
@pytest.mark.parametrize(
    ("sizes", "attackers", "fielded"),
    [
        ("100 to 400 by 50", 250, (250, 100)),
        ("500 to 2000 by 250", 250, (1250, 500)),
        ("1000 to 4000 by 500", 250, (2500, 1000)),
        ("500 to 2000 by 250", 450, (2000, 500)),
    ],
)
def test_a_territorys_income_buys_the_clubs_smallest_army(sizes, attackers, fielded):
    """Every amount is in one unit, so scaling the table alone scales income and prices with it."""
    war = War({"b": [100, attackers]}, {"c": [100], "g": [100]}, **TABLE, sizes=sizes)
    options = war.world.options
    assert options.income == options.picket == 100
    war.move(1, "b", "c", f"1x{attackers}")
    war.close()
    assert [tuple(battle.points) for battle in war.state.table.open] == [fielded]
    rule = next(clause for clause in RULESET.clauses if clause.id == "R18")
    assert f"income or prices stand for {fielded[1]} on the table" in options.word(rule.text)


@pytest.mark.clause("T8")
def test_the_dice_fight_a_free_list_as_plain_troops():
    for lists, plain in (("free", True), ("figures", False)):
        war = War({"b": [300]}, {"c": [100]}, **TABLE, lists=lists)
        (mini,) = war.realm(1).minis.values()
        assert (veterans.fighter(war.world, mini).role is None) == plain
