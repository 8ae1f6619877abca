from types import SimpleNamespace

import pytest

from rulesets.kernel.context import Context
from rulesets.kernel.engine.autoplay import EPOCH
from rulesets.kernel.forms import Done
from rulesets.kernel.refusal import Refusal
from rulesets.league import RULESET
from rulesets.league.model.actions import GiveGift
from rulesets.league.model.bestiary import BUILT_IN
from rulesets.league.rules import battles, draft, forecast
from rulesets.league.rules.forces import warbands
from tests.support.games.league import LoadedDice, Match, row

AS_WRITTEN = RULESET.options.presets["as written"]


@pytest.mark.parametrize(("paid", "left"), [("once", 150), ("each_battle", 50)])
def test_two_attacks_beside_one_station_cost_one_army_or_two(paid, left):
    match = Match(armies_paid=paid)
    match.attack(1, "a2", "c2")
    plan = forecast.forecast(match.world, 1)
    assert plan.purse.points == left


def test_as_written_orders_open_once_everybody_has_declared_their_allies():
    match = Match(**AS_WRITTEN).ally(1, 2)
    with pytest.raises(Refusal, match="Allies are declared first"):
        match.attack(1, "a2")
    assert [(w.key, w.waiting) for w in match.deadlines() if not w.minor] == [
        ("pacts:5", (1, 2, 3))
    ]
    told = [match.act(seat, Done()) for seat in (1, 2, 3)]
    assert "orders are open" in told[-1] and match.world.allies(1) == [2]
    assert [(w.key, w.waiting) for w in match.deadlines()] == [("orders:5", (1, 2, 3))]
    match.attack(1, "a2")


def test_as_written_orders_open_when_the_time_for_allies_is_up_and_late_pacts_wait_a_day():
    match = Match(**AS_WRITTEN)
    match.fire("pacts")
    match.ally(1, 2).attack(1, "a2")
    assert match.world.allies(1) == []


def test_as_written_a_gift_may_leave_less_than_the_minimum():
    match = Match(**AS_WRITTEN).ally(1, 2)
    match.fire("pacts")
    match.act(1, GiveGift(2, 250))
    assert (match.pool(1), match.pool(2)) == (0, 500)
    offered = [{prompt.label for prompt in RULESET.prompts(match.view(seat))} for seat in (1, 2)]
    assert ["Attack" in labels for labels in offered] == [False, True]


def test_income_and_tribute_follow_the_house():
    match = Match(income=80, least_income=300, tribute=15).swear(2, 1)
    assert (match.pool(1), match.pool(2)) == (400 + 75, 400 - 75)


def test_prices_and_power_follow_the_house():
    cards = Match(uncommon_price=125, rare_price=300, rare_power=200).world.figures
    lancer, arbalist = (cards[figure.name] for figure in BUILT_IN[1:3])
    assert (lancer.price(), arbalist.price(), arbalist.power) == (50, 120, 200)


def test_only_as_many_attacks_go_ahead_as_the_house_allows():
    match = Match(attacks=1, alternates=1, neutral="free")
    match.attack(1, "a1", "a2")
    with pytest.raises(Refusal, match="ranked 2 attacks"):
        match.attack(1, "a3")
    match.close()
    assert match.land(1) == {*row("b", 1, 5), "a1"}


def test_the_waits_of_a_table_battle_follow_the_house():
    match = Match(battles="table", list_hours=5, battle_days=14)
    match.attack(1, "c2")
    match.close()
    assert [w.after.total_seconds() for w in match.deadlines() if w.after] == [5 * 3600]
    assert "Play within 14 days" in match.fire("battle")


@pytest.mark.parametrize(
    ("chosen", "why"),
    [
        ({"first_land": 10, "territories_each": 8}, "at least 11"),
        ({"neutral_size": 150}, "steps of 100"),
        ({"smallest_attack": 200}, "No warband of size 100"),
        ({"income": 10, "least_income": 60}, "Nobody could pay"),
    ],
)
def test_rules_that_cannot_be_played_together_are_refused(chosen, why):
    with pytest.raises(Refusal, match=why):
        RULESET.options.settle(chosen)


def test_a_map_too_large_for_its_players_is_refused():
    with pytest.raises(Refusal, match="can be 15 at most"):
        RULESET.plan(RULESET.options(territories_each=16), 10)


def test_a_levy_costs_what_the_house_says_in_a_warband_and_in_unclaimed_land():
    match = Match(levy_cost=30)
    assert warbands.total(match.world, ("Levy",) * 3) == 90
    assert battles.army_of(match.world, SimpleNamespace(size=100), None) == ("Levy",) * 3
    with pytest.raises(Refusal, match="levy_cost"):
        Match(levy_cost=30, smallest_attack=100)


def test_the_map_and_the_order_are_rolled_for_with_the_dice_of_the_house():
    match, dice = Match(map_die_sides=8, order_die_sides=12), LoadedDice([1], {})
    ctx = Context(match.table, EPOCH, dice, b"")
    battles.roll_for_ground(SimpleNamespace(is_bracket=False, ground={}), 1, 2, ctx)
    draft.roll_off([1, 2], "draft", ctx)
    assert [roll.sides for roll in dice.rolls] == [8, 8, 8, 12, 12]
