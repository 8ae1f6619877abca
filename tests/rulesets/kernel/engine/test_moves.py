from dataclasses import replace
from datetime import timedelta

import pytest

from rulesets.kernel.engine import controls
from rulesets.kernel.engine.autoplay import EPOCH, Playout
from rulesets.kernel.engine.game import NewerGameError, load
from rulesets.kernel.engine.procedure import open_seats
from rulesets.kernel.engine.timekeeping import Think, next_due
from rulesets.kernel.forms import CLOCK, MASTER, Done
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import Deadline
from tests.support.games.hills import RING, RULESET, Claim, Close

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def hills(people=(1, 2), **options):
    return Playout(RULESET, RING, 2, seed=1, options=options, people=people)


def deadline(playout):
    return playout.game.ledger.timers[playout.game.next_deadline().key].due


def test_the_first_day_lasts_a_whole_period():
    assert deadline(hills()) == EPOCH + DAY


def test_a_close_that_runs_late_keeps_the_usual_hour():
    playout = hills()
    playout.now = EPOCH + DAY + 3 * HOUR
    playout.wait()
    assert deadline(playout) == EPOCH + 2 * DAY


def test_an_early_close_neither_shortens_the_next_day_nor_moves_its_hour():
    playout = hills(early_close=True)
    playout.now += 5 * HOUR
    playout.act(1, Done())
    assert next_due(playout.game).at > playout.now
    playout.act(2, Done())
    due = next_due(playout.game)
    assert due.at <= playout.now
    playout.act(CLOCK, due.what)
    assert deadline(playout) == EPOCH + 2 * DAY


def test_without_early_close_the_day_runs_its_course():
    playout = hills()
    playout.act(1, Done())
    playout.act(2, Done())
    assert next_due(playout.game).at == EPOCH + DAY


def test_only_those_who_have_not_acted_are_reminded_and_only_once():
    playout = hills()
    playout.act(1, Claim("h0"))
    due = next_due(playout.game)
    assert due.at == EPOCH + DAY - 3 * HOUR
    assert playout.act(CLOCK, due.what).events[0].ping == (2,)
    assert next_due(playout.game).what == controls.Fire("close:1")


def test_a_turn_that_was_begun_and_left_is_still_reminded_of():
    turn = Deadline("turn:1", Close(), "The turn ends", waiting=(1,), after=DAY)
    in_turns = replace(RULESET, deadlines=lambda state, table: [turn])
    playout = Playout(in_turns, RING, 2, seed=1, people=(1, 2))
    playout.act(1, Claim("h0"))
    due = next_due(playout.game)
    assert due.what == controls.Remind("turn:1")
    assert playout.act(CLOCK, due.what).events[0].ping == (1,)


def test_a_person_with_two_seats_plays_the_one_that_is_awaited():
    playout = hills()
    assert playout.game.seat_to_play([2, 1]) == 1
    playout.act(1, Done())
    assert playout.game.seat_to_play([2, 1]) == 2
    playout.act(2, Done())
    assert playout.game.seat_to_play([2, 1]) == 1


def test_a_computer_seat_is_due_at_once():
    due = next_due(hills(people=(1,)).game)
    assert (due.at, due.what) == (EPOCH, Think(2))


def test_a_deadline_fires_once():
    playout = hills()
    playout.wait()
    with pytest.raises(Refusal, match="already passed"):
        playout.act(CLOCK, controls.Fire("close:1"))


def test_three_absences_open_a_seat_but_a_pass_is_not_an_absence():
    playout = hills()
    for _ in range(3):
        assert open_seats(playout.game) == []
        playout.act(1, Done())
        playout.wait()
    assert open_seats(playout.game) == [2]
    playout.act(2, Done())
    assert open_seats(playout.game) == []


def test_a_game_that_everybody_misses_twice_pauses_and_gets_two_more_days_after_a_resume():
    playout = hills()
    for _ in range(2):
        playout.wait()
        assert next_due(playout.game)
        playout.wait()
        assert next_due(playout.game) is None
        playout.act(MASTER, controls.Resume())


def test_a_group_chooses_how_many_absences_it_bears():
    playout = hills(absences_to_offer=1, absences_to_pause=3)
    for _ in range(3):
        assert next_due(playout.game)
        playout.wait()
        assert open_seats(playout.game) == [1, 2]
    assert next_due(playout.game) is None


def test_a_day_closed_by_the_game_master_is_nobodys_absence():
    playout = hills()
    for day in (1, 2, 3):
        playout.act(MASTER, controls.Force(f"close:{day}"))
    assert (playout.game.ledger.absences, playout.game.ledger.paused_at) == ({}, None)


def test_a_pause_gives_back_the_time_that_was_left():
    playout = hills(period=120)
    playout.now += HOUR / 2
    playout.act(MASTER, controls.Pause())
    playout.now += 7 * HOUR
    playout.act(MASTER, controls.Resume())
    assert deadline(playout) == playout.now + 1.5 * HOUR


def test_a_daily_game_resumes_at_its_usual_hour():
    playout = hills()
    playout.act(MASTER, controls.Pause())
    playout.now += 3 * DAY + HOUR
    playout.act(MASTER, controls.Resume())
    assert deadline(playout) == EPOCH + 5 * DAY


@pytest.mark.parametrize(
    ("actor", "action", "cause"),
    [
        (1, Close(), "Only the clock"),
        (1, controls.Pause(), "Only a game master"),
        (MASTER, Claim("h0"), "Only a player"),
        (3, Claim("h0"), "Only a player"),
        (1, Claim("Atlantis"), "no place called “Atlantis”"),
    ],
)
def test_an_action_needs_the_right_actor_and_real_places(actor, action, cause):
    with pytest.raises(Refusal, match=cause):
        hills().act(actor, action)


def test_a_close_rolls_the_same_however_it_is_fired():
    forced, timed = hills(), hills()
    for playout in (forced, timed):
        playout.act(1, Claim("h0"))
    assert forced.act(MASTER, controls.Force("close:1")).rolls == timed.wait().rolls


def test_an_older_state_is_upgraded_and_a_newer_one_refused(monkeypatch):
    playout = hills()
    old = playout.game.dump().replace(b'"day":1', b'"turn":4')
    monkeypatch.setitem(vars(RULESET), "upgrades", [lambda s: s.update(day=s.pop("turn"))])
    assert load(RULESET, old)[1].day == 4
    new = playout.game.dump()
    monkeypatch.undo()
    with pytest.raises(NewerGameError):
        load(RULESET, new)


def test_a_group_chooses_its_warning_up_to_a_quarter_of_the_day():
    assert next_due(hills(reminder=5 * 60).game).at == EPOCH + DAY - 5 * HOUR
    assert next_due(hills(reminder=12 * 60).game).at == EPOCH + DAY - 6 * HOUR


def test_a_group_chooses_the_share_of_the_day_that_is_left_at_the_reminder():
    assert next_due(hills(reminder=24 * 60, reminder_pct=50).game).at == EPOCH + 12 * HOUR
    assert next_due(hills(reminder_pct=5).game).at == EPOCH + DAY - 1.2 * HOUR
