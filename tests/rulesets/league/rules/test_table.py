from datetime import timedelta

import pytest

from rulesets.kernel.dice import Rng
from rulesets.kernel.engine.autoplay import Playout, random_action
from rulesets.kernel.forms import MASTER, Done
from rulesets.league import RULESET
from rulesets.league.model.actions import Attack, Contest, Muster, Report, SetTerritory
from rulesets.league.rules.table import DESK
from rulesets.shared.table_battles import forms
from tests.conformance.test_secrets import compare_forks
from tests.support.games.league import GRID, Match, row

Confirm, Auto = DESK.form(forms.BattleConfirm), DESK.form(forms.BattleAuto)


def at_war(*targets, size=200, **options):
    """Aurel attacks Borea, and orders have closed."""
    match = Match(row("b") + row("a"), row("c", 1, 5), ["g1"], battles="table", **options)
    match.attack(1, *targets, size=size)
    match.close(1)
    return match


def settle(match, number, winner):
    attacker, defender = match.state.battles.numbered(number).sides
    match.act(attacker, Report(number, winner))
    return match.act(defender, Confirm(number))


@pytest.mark.clause("C1", "R1")
def test_a_table_day_is_a_week_with_two_days_for_orders_and_a_dice_day_has_one_deadline():
    playout = Playout(RULESET, GRID, 3, 1, {"battles": "table"}, people=(1, 2, 3))
    game = playout.game
    while game.summary().day < 2:
        playout.wait()
    spans = {key: timer.due - timer.began for key, timer in game.ledger.timers.items()}
    assert spans == {"pacts:2": timedelta(1), "orders:2": timedelta(2), "close:2": timedelta(7)}
    assert (game.table.options.length, game.table.options.grace) == (8, 0)
    assert [wait.label for wait in Match().deadlines() if not wait.minor] == ["Day 5 closes"]


@pytest.mark.clause("C25", "C26", "R1")
def test_the_attackers_list_is_secret_until_the_defender_has_mustered():
    match = at_war("c3")
    opening = match.told(None)
    assert "Size 200. Aurel picks the map. A tie goes to Borea. Take 10 minutes" in opening
    assert "Pikeman" not in opening + repr(match.view(None).state)
    assert "10 Gate Pikeman" not in match.page(2)
    assert "allows 200" in match.refused(2, Muster(1, "21 Levy"))
    assert "costs 300 EP, and you have 250" in match.refused(2, Muster(1, "5 Tollroad Lancer"))
    assert "already locked" in match.refused(1, Muster(1, "20 Levy"))
    assert "orders have closed" in match.refused(1, Attack("c4"))
    assert "after the close" in match.refused(MASTER, SetTerritory("c4", "Wild", "Fey"))
    match.act(2, Muster(1, "3 Levy"))
    assert "Aurel: 10× Gate Pikeman (200 points).\nBorea: 3× Levy (30 points)." in match.told(None)


@pytest.mark.clause("C18", "R8")
def test_what_one_muster_spends_is_gone_for_the_other_defence():
    match = at_war("c2", "c5")
    match.act(2, Muster(2, "plain 200"))
    assert str(match.state.battles.numbered(1).lists[2].words).endswith("(50 points).")
    assert "you have 50" in match.refused(2, Muster(1, "6 Levy"))
    assert "(50 points)" in match.fire("battle:1")


@pytest.mark.clause("R8")
@pytest.mark.parametrize("how", ["done", "late"])
def test_a_defender_with_nothing_left_forfeits(how):
    match = at_war("c2", "c5", size=300)
    match.act(2, Muster(1, "25 Levy"))
    said = match.act(2, Done()) if how == "done" else match.fire("battle:2")
    assert "Aurel takes C5 from Borea" in said


@pytest.mark.clause("C29", "R1", "R25")
@pytest.mark.parametrize(("winner", "owner"), [("attacker", 1), ("defender", 2), ("tie", 2)])
def test_a_tie_goes_to_the_defender_and_the_map_changes_only_at_the_close(winner, owner):
    match = at_war("c3")
    match.act(2, Muster(1))
    settle(match, 1, winner)
    assert (match.world.owner("c3"), match.state.day) == (2, 5)
    match.fire("close")
    assert (match.world.owner("c3"), match.state.day) == (owner, 6)


@pytest.mark.clause("C29")
def test_scores_must_bear_out_the_report():
    match = at_war("c3")
    match.act(2, Muster(1))
    assert "both scores, or neither" in match.refused(1, Report(1, "attacker", 200))
    for report in (
        Report(1, "attacker", 90, 90),
        Report(1, "defender", 91, 90),
        Report(1, "tie", 1, 2),
    ):
        assert "cannot be that result" in match.refused(1, report)
    assert "Aurel won, 200 to 140." in match.act(1, Report(1, "attacker", 200, 140))
    assert "Aurel takes C3 from Borea" in match.act(2, Report(1, "attacker"))


@pytest.mark.clause("R1")
def test_a_day_whose_time_is_up_closes_with_its_last_battle():
    match = at_war("c1")
    assert "as soon as its battles are settled" in match.fire("close")
    match.act(2, Done())
    assert "Borea becomes the vassal of Aurel" in settle(match, 1, "attacker")
    assert match.state.day == 6


@pytest.mark.clause("C11", "C12", "R5")
def test_the_first_list_contests_unclaimed_land_and_the_rest_is_taken_when_the_window_shuts():
    match = Match(row("b"), row("c"), row("e"), ["g1"], battles="table").ally(1, 2)
    match.attack(1, "a1", "a5")
    assert "24 hours after attacks are revealed" in match.refused(3, Contest("a1"))
    match.close()
    assert "allies, lord and vassals cannot" in match.refused(2, Contest("a1"))
    assert "Play for 30 minutes" in match.act(4, Contest("a1", "elite"))
    assert match.refused(3, Contest("a1")) == "You can contest A5."
    assert "Aurel marches into A5 unopposed" in match.fire("contests")
    settle(match, 1, "tie")
    match.fire("close")
    assert (match.world.owner("a1"), match.world.owner("a5")) == (None, 1)


@pytest.mark.clause("R5")
def test_the_window_shuts_as_soon_as_everybody_has_declined():
    match = Match(battles="table")
    match.attack(1, "a1")
    match.close()
    assert "unopposed" not in match.act(2, Done())
    assert "unopposed" in match.act(3, Done())


@pytest.mark.clause("C13", "R6", "R23")
def test_a_bracket_is_played_round_by_round_with_three_days_for_the_later_ones():
    match = Match(["c4"], ["d3"], ["d5"], battles="table")
    for seat in (1, 2, 3):
        match.attack(seat, "d4")
    match.close(seeding=[17, 4, 9])
    assert [roll.seat for roll in match.dice.rolls if roll.purpose == "map"] == [2, 3]
    assert "waiting for an opponent" in match.page(1)
    assert "Corvin knocks Borea out" in settle(match, 1, "tie")
    (final,) = (wait for wait in match.deadlines() if wait.key.startswith("battle"))
    assert (final.waiting, final.after) == ((3, 1), timedelta(hours=72))
    settle(match, 2, "attacker")
    match.fire("close")
    assert match.world.owner("d4") == 3


def test_the_dice_fight_by_agreement_and_always_against_the_computer():
    match = at_war("c3")
    match.act(2, Muster(1))
    match.act(1, Auto(1))
    assert "Borea holds C3 against Aurel, 200 v 200" in match.act(2, Auto(1), lucky=[2])
    assert "Aurel takes C3 from Borea, 200 v 200" in at_war("c3", computers=[2]).told(None)
    assert "The dice fight this game's battles" in Match().refused(1, Muster(1))


@pytest.mark.parametrize("seed", range(2))
def test_people_pressing_anything_or_nothing_finish_the_game_and_learn_no_secret(seed):
    seats, rng, compared = (1, 2, 3, 4), Rng(b"table", str(seed)), 0
    options = {"battles": "table", "length": 3, "unplayed": ("auto", "defender")[seed % 2]}
    playout = Playout(RULESET, GRID, 5, seed, options, people=seats)
    game = playout.game
    while not game.ledger.result:
        assert game.ledger.moves < 2000 and game.next_deadline()
        seat = rng.choice(game.table.seats)
        if rng.chance(4):
            playout.wait()
        elif 5 in game.awaited():
            playout.act(5, RULESET.computer(game.view(5), rng))
        else:
            compared += compare_forks(playout, rng) if rng.chance(8) else 0
            assert playout.act(seat, random_action(RULESET, game.view(seat), rng)).events
        assert all((c.purse.points if c.purse else 0) >= 0 for c in game.state.councils.values())
    assert compared and game.state.battles.opened
