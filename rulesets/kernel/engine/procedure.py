"""The rules of procedure: what each of the kernel's own actions does."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

import msgspec

from rulesets.kernel import adjustments, clauses
from rulesets.kernel.calendar import DAY, spell_period
from rulesets.kernel.context import Context, Result
from rulesets.kernel.dice import Dice
from rulesets.kernel.engine import amending, conceding, controls, timekeeping
from rulesets.kernel.engine.game import Game
from rulesets.kernel.forms import CLOCK, MASTER, Action, Joined, tag_of
from rulesets.kernel.prompts import Prompt, leaders
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import AnyRuleset, Deadline
from rulesets.kernel.text import code
from rulesets.kernel.wording import say

MINUTE = timedelta(minutes=1)
NOTICEABLE = 30
"""Minutes by which a first day must differ from the period to be worth a word."""


def seat_offer(seat: int) -> Prompt:
    return Prompt(say("kernel.take_over", seat=seat), controls.Hand, {"seat": seat})


def open_seats(game: Game) -> list[int]:
    """The seats whose players have stayed away long enough for another to take over."""
    absences, enough = game.ledger.absences, game.table.options.absences_to_offer
    return sorted(seat for seat in game.people() if absences.get(seat, 0) >= enough)


def _wait(game: Game, key: str) -> Deadline:
    for wait in game.deadlines():
        if wait.key == key:
            return wait
    raise Refusal("That deadline has already passed.")


def _expire(game: Game, wait: Deadline, ctx: Context[Any]) -> None:
    """Run a wait's default, after any minor steps that come before it."""
    due = game.ledger.timers[wait.key].due
    for step in game.deadlines():
        if step.minor and step.key != wait.key and game.ledger.timers[step.key].due <= due:
            _default(game, step.key, ctx)
    _default(game, wait.key, ctx)


def _default(game: Game, key: str, ctx: Context[Any]) -> None:
    # Asked afresh, because an earlier step may have ended this wait.
    for wait in game.ruleset.deadlines(game.state, game.table):
        if wait.key == key and not ctx.result:
            game.ruleset.apply(game.state, CLOCK, wait.action, ctx)


def _fire(game: Game, action: controls.Fire, ctx: Context[Any]) -> None:
    wait = _wait(game, action.key)
    absent = timekeeping.absentees(game, wait)
    _expire(game, wait, ctx)
    if absent and not ctx.result:
        _mark_absent(game, absent, ctx)


def _mark_absent(game: Game, absent: list[int], ctx: Context[Any]) -> None:
    ledger, people = game.ledger, game.people()
    to_offer, to_pause = ctx.options.absences_to_offer, ctx.options.absences_to_pause
    for seat in absent:
        ledger.absences[seat] = ledger.absences.get(seat, 0) + 1
        if ledger.absences[seat] == to_offer and seat in people:
            ctx.emit(
                say("kernel.seat_offered", seat=seat, missed=to_offer),
                clauses.ABSENCE.id,
                ping=[seat],
                buttons=[seat_offer(seat)],
            )
    ledger.patience = max(0, ledger.patience - 1)
    deserted = people and all(ledger.absences.get(s, 0) >= to_pause for s in people)
    if deserted and not ledger.patience:
        ledger.paused_at = ctx.now
        ctx.emit(
            say("kernel.deserted", missed=to_pause),
            clauses.ABSENCE.id,
        )


def _force(game: Game, action: controls.Force, ctx: Context[Any]) -> None:
    """An early close is missed only after the reminder, and not by those who asked or agreed."""
    wait, present = _wait(game, action.key), ctx.holds + action.present
    missing = timekeeping.early_absentees(game, wait, ctx.now)
    call_time(game, action, ctx)
    if (absent := [seat for seat in missing if seat not in present]) and not ctx.result:
        game.ledger.missed_early |= dict.fromkeys(absent, ctx.now)
        _mark_absent(game, absent, ctx)


def call_time(game: Game, action: controls.Force, ctx: Context[Any]) -> None:
    wait = _wait(game, action.key)
    ctx.emit(say("kernel.called_time"), clauses.POWERS.id)
    _expire(game, wait, ctx)


def _remind(game: Game, action: controls.Remind, ctx: Context[Any]) -> None:
    wait = _wait(game, action.key)
    timer = game.ledger.timers[wait.key]
    if not action.early:
        timer.reminded, timer.warned = True, ctx.now
    elif timekeeping.can_remind(game, wait):
        # With notice, or a reminder and a close in one minute would unseat a rival.
        timer.warned = ctx.now + timekeeping.notice(game)
    else:
        raise Refusal("Everybody has acted, or has been reminded already.")
    phrase = say("kernel.not_acted" if wait.after is None else "kernel.waiting_for_you")
    ctx.emit(
        phrase, clauses.REMINDERS.id, ping=timekeeping.stragglers(game, wait), thread=wait.thread
    )


def _postpone(game: Game, action: controls.Postpone, ctx: Context[Any]) -> None:
    since = action.since or ctx.now
    moved = timekeeping.make_up(game, since, game.ledger.paused_at or ctx.now)
    phrase = say("kernel.outage", minutes=max(1, (ctx.now - since) // MINUTE), moved=moved)
    ctx.emit(phrase, clauses.OUTAGE.id, quiet=not moved)


def _admit(game: Game, action: controls.Admit, ctx: Context[Any]) -> None:
    seat = ctx.table.seats[-1]
    ctx.foundings = {seat: action.founding}
    game.ruleset.apply(game.state, CLOCK, Joined(seat), ctx)
    game.table = ctx.table
    game.ledger.admit(seat, action.founding)
    for timer in game.ledger.timers.values():
        if timer.warned:  # The reminder went out without them.
            timer.excused.add(seat)
    if action.computer:
        game.ledger.computers.add(seat)


def _hand(game: Game, action: controls.Hand, ctx: Context[Any]) -> None:
    if action.seat in game.ledger.conceded:
        raise Refusal("That empire has conceded, so nobody can play it again.")
    pass_seat(game, action, ctx)
    if not action.computer and not action.returning:
        timekeeping.welcome(game, action.seat, ctx.now)


def pass_seat(game: Game, action: controls.Hand, ctx: Context[Any]) -> None:
    game.ledger.absences.pop(action.seat, None)
    if action.computer:
        game.ledger.computers.add(action.seat)
        ctx.emit(
            say("kernel.computer_plays", seat=action.seat),
            clauses.SEATS.id,
            buttons=[seat_offer(action.seat)],
        )
    else:
        game.ledger.computers.discard(action.seat)
        game.ledger.levels.pop(action.seat, None)
        ctx.emit(say("kernel.new_player", seat=action.seat), clauses.SEATS.id)


def _halt(game: Game, action: controls.Halt, ctx: Context[Any]) -> None:
    game.ledger.paused_at = game.ledger.paused_at or ctx.now
    ctx.emit(say("kernel.halted", reason=action.reason), clauses.OUTAGE.id)


def _pause(game: Game, action: controls.Pause, ctx: Context[Any]) -> None:
    if game.ledger.paused_at:
        raise Refusal(f"The game is already paused. {code('/gm resume')} restarts the clock.")
    game.ledger.paused_at = ctx.now
    ctx.emit(say("kernel.paused"), clauses.POWERS.id)


def _resume(game: Game, action: controls.Resume, ctx: Context[Any]) -> None:
    moved = timekeeping.make_up(game, end_pause(game), ctx.now)
    ctx.emit(say("kernel.resumed", stands=not moved), clauses.POWERS.id)


def end_pause(game: Game) -> datetime:
    """Answers when it began."""
    since = game.ledger.paused_at
    if not since:
        raise Refusal("The game is not paused.")
    game.ledger.paused_at, game.ledger.patience = None, game.table.options.absences_to_pause
    return since


def _extend(game: Game, action: controls.Extend, ctx: Context[Any]) -> None:
    timekeeping.delay(game, timedelta(minutes=action.minutes))
    ctx.emit(
        say("kernel.extended", minutes=action.minutes),
        clauses.POWERS.id,
    )


def _hasten(game: Game, action: controls.Hasten, ctx: Context[Any]) -> None:
    wait, notice = _wait(game, action.key), timekeeping.notice(game)
    left = game.ledger.timers[wait.key].due - (game.ledger.paused_at or ctx.now)
    most = (left - notice) // MINUTE
    if not 0 < action.minutes <= most:
        room = f"at most {spell_period(most)} earlier" if most > 0 else "no earlier"
        raise Refusal(
            f"Players get {spell_period(notice // MINUTE)} of notice, so this deadline can come "
            f"{room}. {code('/gm close')} closes now."
        )
    timekeeping.hasten(game, action.minutes * MINUTE, ctx.now, interested=bool(ctx.holds))
    ctx.emit(
        say("kernel.hastened", minutes=action.minutes),
        clauses.POWERS.id,
        ping=game.persons_among(wait.waiting),
    )


def tell_first_day(game: Game, ctx: Context[Any]) -> None:
    """To reach the usual hour it may be far from a period long, and nobody expects that."""
    options, wait = game.table.options, game.next_deadline()
    if wait and not (wait.after or wait.room or options.period % DAY) and game.day() <= 1:
        minutes = round((game.ledger.timers[wait.key].due - ctx.now) / MINUTE)
        if abs(minutes - options.period * wait.share) >= NOTICEABLE:
            hours = round(minutes / 60)
            ctx.emit(say("kernel.first_day", hours=hours, day=game.day()), clauses.DAYS.id)


def _end(game: Game, action: controls.End, ctx: Context[Any]) -> None:
    ctx.emit(say("kernel.ended"), clauses.POWERS.id)
    ctx.result = Result(leaders(game.summary().standings), "master")
    ctx.dawn()


def _adjust(game: Game, action: adjustments.Adjust, ctx: Context[Any]) -> None:
    if any(row.out and row.seat == action.empire for row in game.summary().standings):
        raise Refusal(f"That empire is out of the game. Only {code('/gm rewind')} brings it back.")
    change = adjustments.make(game.ruleset.adjustments, game.state, action, ctx)
    places = [action.place] if action.place else []
    ctx.emit(say("kernel.adjusted", change=change), clauses.POWERS.id, places=places)


def _peek(game: Game, action: controls.Peek, ctx: Context[Any]) -> None:
    ctx.emit(say("kernel.peeked", seat=action.seat), clauses.POWERS.id)


def _unseal(game: Game, action: controls.Unseal, ctx: Context[Any]) -> None:
    ctx.emit(
        say("kernel.exported"),
        clauses.POWERS.id,
    )
    ctx.reseeded = True


def _imported(game: Game, action: controls.Imported, ctx: Context[Any]) -> None:
    game.ledger.paused_at = ctx.now
    game.ledger.timers, game.ledger.absences = {}, {}
    ctx.emit(
        say("kernel.imported"),
        clauses.POWERS.id,
    )
    ctx.reseeded = True


def _restored(game: Game, action: controls.Restored, ctx: Context[Any]) -> None:
    ctx.emit(say("kernel.restored"), clauses.DICE.id)
    ctx.reseeded = True


def requested(ruleset: AnyRuleset, request: controls.Request) -> Action:
    powers = {tag_of(form): form for form in ruleset.actions if form.by == "master"}
    powers |= {tag_of(form): form for form in controls.BY_CONSENT}
    return msgspec.convert(request.action, powers[request.action["type"]])


def _request(game: Game, action: controls.Request, ctx: Context[Any]) -> None:
    """It is tried on a copy, so that those who are asked can read what it would do."""
    trial = Context(ctx.table, ctx.now, Dice(b"", game.campaign, "", {}), b"", ctx.holds)
    copy, power = game.copy(), requested(game.ruleset, action)
    if procedure := PROCEDURE.get(type(power)):
        procedure(copy, power, trial)
    else:
        game.ruleset.apply(copy.state, MASTER, power, trial)
    changes = [event.phrase for event in trial.events if event.posted]
    ctx.emit(say("kernel.requested", changes=changes), clauses.POWERS.id)


PROCEDURE: dict[type[Action], Callable[[Game, Any, Context[Any]], None]] = {
    controls.Fire: _fire,
    controls.Force: _force,
    controls.Remind: _remind,
    controls.Postpone: _postpone,
    controls.Admit: _admit,
    controls.Hand: _hand,
    controls.Halt: _halt,
    controls.Pause: _pause,
    controls.Resume: _resume,
    controls.Extend: _extend,
    controls.Hasten: _hasten,
    controls.Amend: amending.amend,
    controls.Resign: conceding.resign,
    controls.End: _end,
    adjustments.Adjust: _adjust,
    controls.Peek: _peek,
    controls.Unseal: _unseal,
    controls.Imported: _imported,
    controls.Restored: _restored,
    controls.Request: _request,
}
