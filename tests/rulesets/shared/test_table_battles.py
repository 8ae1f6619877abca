from datetime import timedelta

import pytest

from rulesets.kernel.engine import moves
from rulesets.kernel.engine.autoplay import EPOCH, Playout
from rulesets.kernel.engine.controls import Hand, Remind
from rulesets.kernel.engine.timekeeping import next_due
from rulesets.kernel.forms import CLOCK, MASTER, Done, fields_of
from rulesets.kernel.refusal import Refusal
from rulesets.shared.table_battles import Desk, Verdict, forms
from tests.support.games import duels, hills
from tests.support.games.duels import DESK, Muster, Report

Ready, Confirm, Dispute, Auto, Extend, Vote, Rule, _ = map(DESK.form, forms.COMMANDS)
DICE = Verdict()


def duel(people=(1, 2, 3, 4, 5), **options):
    return Playout(duels.RULESET, hills.RING, 5, 1, options, people)


def disputed(**options):
    table = duel(**options)
    table.act(1, Report(1, 1))
    table.act(2, Report(1, 2))
    return table


def verdict(table):
    return table.game.copy().state.verdict


def hours(table):
    return (table.now - EPOCH) / timedelta(hours=1)


def labels(table, seat):
    return [prompt.label for prompt in duels.RULESET.prompts(table.game.view(seat))]


def test_each_game_gets_the_commands_under_its_own_name():
    ready = Desk("league").form(forms.BattleReady)
    assert (ready.command, Ready.command) == ("league battle ready", "duels battle ready")
    assert list(fields_of(Vote)) == ["battle", "uphold"] and Rule.by == "master"


@pytest.mark.clause("T1")
@pytest.mark.parametrize(("follow_on", "limit"), [(False, 7 * 24), (True, 72)])
def test_a_battle_opens_a_thread_and_has_a_time_limit(follow_on, limit):
    table = duel(follow_on=follow_on)
    assert {event.thread.key for event in table.opening.events} == {"battle:1"}
    assert table.opening.events[0].ping == (1, 2)
    table.wait()
    assert hours(table) == limit


@pytest.mark.clause("T1")
def test_lists_are_secret_until_both_are_locked():
    table = duel(mustering=True)
    first = table.act(2, Muster(1, "ogres"))
    assert not any("ogres" in event.text for event in first.events if event.reaches(1))
    assert [("ogres" in repr(table.game.view(seat))) for seat in (None, 1, 2)] == [0, 0, 1]
    with pytest.raises(Refusal, match="once both lists are locked"):
        table.act(2, Report(1, 2))
    (shown,) = (event for event in table.act(1, Muster(1, "bows")).events if event.posted)
    assert "bows" in shown.text and "ogres" in shown.text
    with pytest.raises(Refusal, match="cannot change"):
        table.act(2, Muster(1, "giants"))


@pytest.mark.clause("T1")
def test_after_a_day_a_default_list_stands_and_a_side_without_one_forfeits():
    table = duel(mustering=True)
    table.act(2, Muster(1, "ogres"))
    assert "pikes" in table.wait().events[0].text and hours(table) == 24
    table = duel(mustering=True)
    table.wait()
    assert verdict(table) == Verdict(winner=1)


@pytest.mark.clause("T2")
@pytest.mark.parametrize("answer", [Confirm(1), Report(1, 1)])
def test_a_confirmation_or_the_same_report_makes_it_final(answer):
    table = duel()
    (told,) = table.act(1, Report(1, 1)).events
    offered = {prompt.key for prompt in duels.RULESET.prompts(table.game.view(2))}
    assert {button.key for button in told.buttons} <= offered
    with pytest.raises(Refusal, match="has not reported"):
        table.act(1, Confirm(1))
    with pytest.raises(Refusal, match="not in the battle"):
        table.act(3, answer)
    table.act(2, answer)
    assert verdict(table) == Verdict(report=1) and not table.game.deadlines()


@pytest.mark.clause("T2")
def test_silence_makes_it_final_after_48_hours_with_a_reminder_at_24():
    table = duel()
    table.act(1, Report(1, 1))
    due = next_due(table.game)
    assert isinstance(due.what, Remind) and due.at == EPOCH + timedelta(hours=24)
    (reminder,) = table.act(CLOCK, due.what).events
    assert (reminder.ping, reminder.thread.key) == ((2,), "battle:1")
    table.wait()
    assert (verdict(table), hours(table)) == (Verdict(report=1), 48)


@pytest.mark.clause("T2")
def test_one_correction_restarts_the_clock_and_retires_the_old_buttons():
    table = duel()
    (old,) = table.act(1, Report(1, 2)).events
    table.now += timedelta(hours=47)
    (new,) = table.act(1, Report(1, 1)).events
    assert not {b.key for b in old.buttons} & {b.key for b in new.buttons}
    with pytest.raises(Refusal, match="already corrected"):
        table.act(1, Report(1, 2))
    table.wait()
    assert (verdict(table), hours(table)) == (Verdict(report=1), 47 + 48)


@pytest.mark.clause("T3")
def test_only_a_game_master_outside_the_battle_may_rule():
    table = disputed()

    def rule(*holds):
        moves.play(table.game, moves.Move(MASTER, Rule(1, "defender"), EPOCH, "x", holds), b"")

    with pytest.raises(Refusal, match="You are in this battle"):
        rule(2)
    rule(3)
    assert verdict(table) == Verdict(report=2)


@pytest.mark.clause("T3", "T4")
@pytest.mark.parametrize(
    ("votes", "unplayed", "expected"),
    [
        ({3: "attacker", 4: "attacker", 5: "dice"}, "defender", Verdict(report=1)),
        ({3: "attacker"}, "auto", DICE),
        ({3: "attacker", 4: "defender"}, "defender", Verdict(winner=2)),
    ],
)
def test_without_a_ruling_it_takes_a_majority_of_the_other_players(votes, unplayed, expected):
    table = disputed(unplayed=unplayed)
    with pytest.raises(Refusal, match="outside this battle"):
        table.act(1, Vote(1, "attacker"))
    for seat, finding in votes.items():
        table.act(seat, Vote(1, finding))
    assert verdict(table) is None
    table.wait()
    assert (verdict(table), hours(table)) == (expected, 48)
    assert not table.game.ledger.absences


@pytest.mark.clause("T3")
def test_a_report_that_was_never_made_cannot_be_upheld_and_a_side_may_give_way():
    table = duel()
    table.act(1, Report(1, 1))
    table.act(2, Dispute(1))
    with pytest.raises(Refusal, match="made no report"):
        table.act(MASTER, Rule(1, "defender"))
    table.act(2, Confirm(1))
    assert verdict(table) == Verdict(report=1)


@pytest.mark.clause("T3")
def test_votes_for_a_report_do_not_pass_to_its_correction():
    table = disputed(people=(1, 2, 3))
    table.act(3, Vote(1, "attacker"))
    table.act(1, Report(1, 3))
    table.wait()
    assert verdict(table) == DICE


@pytest.mark.clause("T4")
@pytest.mark.parametrize(
    ("ready", "unplayed", "expected"),
    [
        ([1], "defender", Verdict(winner=1)),
        ([2], "auto", Verdict(winner=2)),
        ([1, 2], "auto", DICE),
        ([], "auto", DICE),
        ([], "defender", Verdict(winner=2)),
    ],
)
@pytest.mark.parametrize("word", [Ready(1), Done()])
def test_an_unplayed_battle(ready, unplayed, expected, word):
    table = duel(unplayed=unplayed)
    for seat in ready:
        table.act(seat, word)
    table.wait()
    assert verdict(table) == expected


@pytest.mark.clause("T5")
@pytest.mark.parametrize(("askers", "limit"), [([1], 7 * 24), ([1, 2], 9 * 24)])
def test_more_time_takes_both_sides_and_is_given_once(askers, limit):
    table = duel()
    for seat in askers:
        table.act(seat, Extend(1))
    while not verdict(table):
        with pytest.raises(Refusal, match=r"asked already|only once"):
            table.act(1, Extend(1))
        table.wait()
    assert hours(table) == limit


@pytest.mark.clause("T5")
def test_the_dice_take_both_sides():
    table = duel()
    table.act(1, Auto(1))
    assert verdict(table) is None and "Agree to dice: Varmark" in labels(table, 2)
    table.act(2, Auto(1))
    assert verdict(table) == DICE


@pytest.mark.clause("T5")
def test_a_computer_never_holds_up_a_battle():
    table = duel(people=(1,))
    assert verdict(table) == DICE and not any(event.posted for event in table.opening.events)
    table = duel()
    table.act(CLOCK, Hand(1, computer=True))
    table.step()
    assert verdict(table) == DICE
    table = duel()
    table.act(2, Report(1, 2))
    table.act(CLOCK, Hand(1, computer=True))
    table.step()
    assert verdict(table) == Verdict(report=2)


@pytest.mark.clause("T5")
def test_the_loser_cannot_take_up_an_offer_of_dice_made_before_the_report():
    table = duel()
    table.act(1, Auto(1))
    table.act(1, Report(1, 1))
    table.act(2, Auto(1))
    assert verdict(table) is None
    table.act(1, Auto(1))
    assert verdict(table) == DICE


def warning(table, seat, action):
    return DESK.warning(table.game.state.battles, seat, action)


@pytest.mark.clause("T3")
def test_a_dispute_leads_into_the_report_that_lets_it_be_won():
    table = duel()
    table.act(1, Report(1, 1))
    asked = table.act(2, Dispute(1)).events[-1]
    assert (asked.audience, [b.label for b in asked.buttons]) == ((2,), ["Report"])
    assert "give yours" in DESK.lines(table.game.state.battles, 2)[0]
    assert "has not given a report" in warning(table, None, Rule(1, "attacker"))
    assert warning(table, None, Rule(1, "defender")) is None
    (told,) = table.act(2, Report(1, 2)).events
    assert told.ping == (1, 3, 4, 5) and "Rule: Varmark" in [b.label for b in told.buttons]
    assert "2 won." in warning(table, None, Rule(1, "defender"))
    table.act(MASTER, Rule(1, "defender"))
    assert verdict(table) == Verdict(report=2)


def test_only_the_word_that_settles_a_battle_asks_first():
    table = duel()
    assert warning(table, 1, Auto(1)) is None
    table.act(1, Report(1, 1))
    assert "1 won." in warning(table, 2, Confirm(1))
    assert warning(table, 2, Dispute(1)) is None
    table.act(1, Auto(1))
    assert "in place of any report" in warning(table, 2, Auto(1))
