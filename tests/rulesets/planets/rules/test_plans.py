import pytest

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import plain
from rulesets.planets import RULESET
from rulesets.planets.model.actions import Attack, Defend, Expand, Plan, SetFallback, SetPlan
from tests.support.games.planets import DUBS, QUADS, ROSTER, TRIPS, Match, neighbours, span

pytestmark = pytest.mark.clause("R17")
WEST, EAST, BOREA, PACT = "expand:0:way:west", "expand:0:way:east", "attack:2", "attack:3"


def between(**options):
    """Aurel at a2 and a3, with two free regions to its west and Borea to its east."""
    return Match(["a2", "a3"], span("a", 4, 11)[::-1], ["c0"], **options)


def why(game):
    return plain("\n".join(event.working for event in game.ctx.events if event.working), ROSTER)


def test_points_go_down_the_plan_until_they_run_out():
    game = Match(["a2"], ["a7", "a6", "a5"], ["c0"])
    game.day(1, Plan((WEST, EAST, BOREA)), 9)
    assert game.land(1) == {"a0", "a1", "a2", "a3"}


def test_what_a_filled_step_leaves_goes_into_the_attack():
    game = between()
    game.day(1, Plan((WEST, BOREA)), DUBS)
    assert game.land(1) == set(span("a", 0, 5))


def test_a_step_that_is_out_of_reach_is_passed_over():
    game = between()
    assert "Out of reach: Iron Pact" in game.act(1, Plan((PACT, EAST, WEST)), 8)
    game.close()
    assert game.land(1) == set(span("a", 0, 3))
    assert "1. Attack Iron Pact: nothing in reach, so passed over." in why(game)


def test_the_target_blocks_only_the_points_that_reach_it():
    game = between()
    game.act(2, Defend(), TRIPS)
    game.day(1, Plan((WEST, BOREA)), DUBS)
    assert game.land(1) == set(span("a", 0, 3))
    assert (
        "Aurel had 4 points: 2 cancelled by Borea and 2 spent on land.\n"
        "1. Fill west: 2 on A1 and A0.\n2. Attack Borea: 2 cancelled."
    ) in why(game)


def test_an_attack_that_comes_first_has_the_whole_roll_behind_it():
    game = between()
    game.act(2, Defend(), 9)
    game.day(1, Plan(("attack:2:region:a4", WEST)), DUBS)
    assert game.land(1) == {"a2", "a3", "a4"}
    assert "2. Fill west: no points were left." in why(game)


def test_an_attack_that_no_point_reaches_breaks_no_pact():
    for number, stands in ((8, True), (9, False)):
        game = between().pact(1, 2)
        game.day(1, Plan((WEST, BOREA)), number)
        assert bool(game.state.pacts.between(1, 2)) == stands


def test_points_that_lose_their_land_to_a_rival_can_still_be_blocked():
    game = Match(["a2"], span("a", 3, 11)[::-1], ["a0"])
    game.act(3, Expand(), 5)
    game.act(2, Defend(), 5)
    game.act(1, Plan((WEST, BOREA)), 5)
    game.close(initiative=(3, 1, 2))
    assert game.land(1) == {"a2"}


def test_a_plan_blocks_first_unless_it_is_devoted():
    for devote, held in ((False, {"a2", "a3"}), (True, {"a0", "a1", "a2"})):
        game = between()
        game.act(2, Attack(1), 5 if devote else 8)
        game.day(1, Plan((WEST, BOREA), devote), 8)
        assert game.land(1) == held


def test_one_plan_can_attack_two_empires():
    game = Match(["a2"], span("a", 3, 11)[::-1], ["a0", "a1"])
    game.act(2, Defend(), 5)
    told = game.day(1, Plan(("attack:3:region:a1", BOREA)), 9)
    assert "takes A1 from Iron Pact, and takes A3 from Borea, who blocks 1" in told


def test_otherwise_counts_only_if_nothing_before_it_is_in_reach():
    game = between()
    game.day(1, Plan((WEST, "otherwise", BOREA)), TRIPS)
    assert game.land(1) == set(span("a", 0, 3))
    assert "2. Attack Borea: not needed." in why(game)
    game.day(1, Plan((WEST, "otherwise", BOREA)), 5)
    assert "a4" in game.land(1)


@pytest.mark.parametrize(("attacked", "gained"), [(True, "a4"), (False, "a1")])
def test_defend_if_attacked_retakes_first_only_on_the_day_of_an_attack(attacked, gained):
    game = between().give(1, "a4")
    game.day(2, Attack(1), 5)
    game.act(2, Attack(1) if attacked else Defend(), 5)
    game.day(1, Plan(("expand", "guard")), 8 if attacked else 5)
    assert game.land(1) == {"a2", "a3", gained}


def test_a_plan_with_nothing_in_reach_is_refused_before_the_roll():
    with pytest.raises(Refusal, match="No step of that plan is in your reach"):
        neighbours().act(1, Plan((WEST, PACT)))


@pytest.mark.parametrize("code", ["dance", "attack", "attack:9", "expand:0:region:zz", "expand:2"])
def test_a_step_that_names_nothing_is_refused(code):
    with pytest.raises(Refusal, match="not a step"):
        between().act(1, Plan((code,)))


def test_a_standing_plan_is_secret_and_is_rolled_on_a_missed_day():
    game = between()
    assert "fill west, then attack Borea" in game.act(1, SetPlan((WEST, BOREA)))
    assert game.view(2).state.realms[1].plan == ()
    game.close(9, absent=[1])
    assert game.land(1) == set(span("a", 0, 4))
    game.act(1, SetFallback("defend"))
    game.close(9, absent=[1])
    assert game.land(1) == set(span("a", 0, 4))


def test_a_standing_plan_never_attacks_a_partner():
    game = between()
    game.act(1, SetPlan((BOREA, WEST)))
    game.pact(1, 2).close(QUADS, absent=[1])
    assert game.land(1) == set(span("a", 0, 3))
    assert game.state.pacts.between(1, 2)


def test_the_target_is_shown_the_points_that_will_reach_it():
    game = between()
    game.act(1, Plan((WEST, BOREA)), TRIPS)
    assert "Aurel with 4" in plain("\n".join(RULESET.briefing(game.view(2)).position), ROSTER)


@pytest.mark.clause("R5")
def test_a_player_who_never_appears_gains_nothing_from_automatic_defences():
    game = Match()
    for _ in range(3):
        game.close(QUADS, absent=[1])
    assert game.land(1) == {"a0"}


@pytest.mark.clause("R13", "C17")
@pytest.mark.parametrize(("number", "taken"), [(DUBS, 1), (TRIPS, 6)])
def test_a_traitor_takes_one_region_unless_it_rolls_trips(number, taken):
    game = Match(["a0"], span("b", 0, 11), ["c0"]).teleporter(1).beacon(2, "b0", 1)
    game.day(1, Attack(2), number)
    assert sum(place[0] == "b" for place in game.land(1)) == taken
