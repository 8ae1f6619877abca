"""Turning a game's waits into times, and saying what falls due next."""

from datetime import datetime, timedelta

from msgspec import Struct

from rulesets.kernel.calendar import hour_of, next_close, usual_hour, wall_clock
from rulesets.kernel.engine.controls import Fire, Remind
from rulesets.kernel.engine.game import Game
from rulesets.kernel.engine.ledger import Timer
from rulesets.kernel.ruleset import Deadline

OUTAGE_GRACE = timedelta(hours=1)
NEGLIGIBLE = 1 / 20
"""The part of a period that can be lost without moving a deadline."""
UNWATCHED_PACE = timedelta(minutes=5)


class Think(Struct, frozen=True):
    """A computer seat is to choose its next action."""

    seat: int


class Due(Struct, frozen=True):
    at: datetime
    what: Fire | Remind | Think


def wind(game: Game, now: datetime, *, full: bool) -> None:
    """Start a timer for each new wait, and drop those whose wait is over."""
    ledger = game.ledger
    waits = [] if ledger.result else game.ruleset.deadlines(game.state, game.table)
    # A wait that begins during a pause must not be lengthened by the part already past.
    began = ledger.paused_at or now
    noted = full and not game.table.options.played_before(2)  # Its stored timers do not say.
    ledger.timers = {
        wait.key: ledger.timers.get(wait.key) or Timer(began, _due(game, wait, began, full), noted)
        for wait in waits
    }


def delay(game: Game, by: timedelta) -> None:
    for timer in game.ledger.timers.values():
        timer.due += by
        timer.reminded = False


def make_up(game: Game, since: datetime, now: datetime) -> bool:
    """After a pause or an outage. False if so little was lost that the deadline stands."""
    timers, first = game.ledger.timers, game.next_deadline()
    for timer in timers.values():
        timer.lost += max(timedelta(), now - max(since, timer.began))
    if first is None:
        return False
    soonest = now + grace(game)
    if timers[first.key].lost < _period(game) * NEGLIGIBLE and timers[first.key].due >= soonest:
        return False
    for_the_night = _around_the_night(game, soonest)
    for wait in game.deadlines():
        timer = timers[wait.key]
        later = max(timer.due + timer.lost, soonest)
        timer.due = for_the_night.get(wait.key) or _run_on(game, wait, later)
        timer.lost, timer.reminded = timedelta(), False
    return True


def _around_the_night(game: Game, soonest: datetime) -> dict[str, datetime]:
    """A club meets when it meets, so its night is put off only if it can no longer be kept."""
    timers, tied = game.ledger.timers, [wait for wait in game.deadlines() if wait.room]
    if not tied:
        return {}
    night = max((timers[wait.key] for wait in tied), key=lambda timer: timer.due)
    before = max(wait.before for wait in tied)
    if night.due - before / 2 >= soonest or night.lost < _period(game) * NEGLIGIBLE:
        return {wait.key: max(timers[wait.key].due, soonest) for wait in tied}
    since = soonest - grace(game)
    return {wait.key: max(_due(game, wait, since, False), soonest) for wait in tied}


def hasten(game: Game, by: timedelta, now: datetime, *, interested: bool) -> None:
    """Every deadline comes earlier, though none comes without notice."""
    soonest = (game.ledger.paused_at or now) + notice(game)
    for timer in game.ledger.timers.values():
        _move(game, timer, min(timer.due, max(timer.due - by, soonest)), interested)
        timer.hastened = True


def usual_times(game: Game) -> dict[str, datetime]:
    """When each wait would end by the timetable alone."""
    timed = ((wait, game.ledger.timers[wait.key]) for wait in game.deadlines())
    return {wait.key: _due(game, wait, timer.began, timer.full) for wait, timer in timed}


def retime(game: Game, usual: dict[str, datetime], now: datetime, *, interested: bool) -> list[int]:
    """Put the open waits on a new timetable, with any time that they had been given.

    `usual` is from the former one. Answers whose deadline came nearer.
    """
    soonest, hurried = (game.ledger.paused_at or now) + grace(game), set[int]()
    for wait in game.deadlines():
        timer = game.ledger.timers[wait.key]
        if _due(game, wait, timer.began, timer.full) != usual[wait.key]:
            due = _due(game, wait, timer.began + (timer.due - usual[wait.key]), False)
            due = due if due >= min(soonest, timer.due) else _run_on(game, wait, soonest)
            hurried.update(wait.waiting if due < timer.due else ())
            _move(game, timer, due, interested)
    return game.persons_among(sorted(hurried))


def welcome(game: Game, seat: int, now: datetime) -> None:
    """A substitute gets a whole turn, or some hours of a day, and answers for no wait under way."""
    now = game.ledger.paused_at or now
    for wait in game.deadlines():
        timer = game.ledger.timers[wait.key]
        timer.acted.discard(seat)
        timer.excused.add(seat)
        least = now + (wait.after or min(_longest_warning(game), _period(game) * wait.share))
        if seat in wait.waiting and timer.due < least:
            timer.due = _run_on(game, wait, least) if _is_tied_turn(game, wait) else least
            timer.reminded = False


def grace(game: Game) -> timedelta:
    """The least time that players get after the game has stood still."""
    return min(OUTAGE_GRACE, _period(game))


def notice(game: Game) -> timedelta:
    """The least time that is left when a deadline is moved earlier."""
    return min(OUTAGE_GRACE, _period(game) / 4)


def absentees(game: Game, wait: Deadline) -> list[int]:
    """Who has missed a wait that ends now."""
    if wait.minor or wait.excused:
        return []
    return [seat for seat in idlers(game, wait) if seat not in game.ledger.timers[wait.key].excused]


def early_absentees(game: Game, wait: Deadline, now: datetime) -> list[int]:
    """Who would miss a wait that is cut short now: once reminded, and once in a period at most.

    Otherwise two players who close one day after another could unseat a third in one night.
    """
    timer, last = game.ledger.timers[wait.key], game.ledger.missed_early
    if not (timer.reminded or (timer.warned is not None and timer.warned <= now)):
        return []
    missing = absentees(game, wait)
    return [seat for seat in missing if seat not in last or now - last[seat] >= _period(game)]


def idlers(game: Game, wait: Deadline) -> list[int]:
    """The people who have done nothing at all about a wait."""
    acted = game.ledger.timers[wait.key].acted
    return [seat for seat in game.persons_among(wait.waiting) if seat not in acted]


def stragglers(game: Game, wait: Deadline) -> list[int]:
    """Whom to remind. A day's orders count as they stand, but a turn has to be finished."""
    return idlers(game, wait) if wait.after is None else game.persons_among(wait.waiting)


def can_remind(game: Game, wait: Deadline) -> bool:
    """Ahead of the usual reminder, and once."""
    timer = game.ledger.timers[wait.key]
    return not (wait.minor or timer.reminded or timer.warned) and bool(stragglers(game, wait))


def next_due(game: Game) -> Due | None:
    """The next thing that happens if nobody acts."""
    if game.ledger.paused_at:
        return None
    agenda = [due for wait in game.deadlines() for due in _agenda(game, wait)]
    return min(agenda, key=lambda due: (due.at, not isinstance(due.what, Think)), default=None)


def _agenda(game: Game, wait: Deadline) -> list[Due]:
    timer = game.ledger.timers[wait.key]
    agenda = [Due(timer.due, Fire(wait.key))]
    if computers := game.ledger.computers.intersection(wait.waiting + wait.asked):
        # Computers taking turns with nobody left to wait for would flood the channel.
        unwatched = wait.after is not None and not game.people()
        at = timer.began + UNWATCHED_PACE if unwatched else timer.began
        agenda.append(Due(min(at, timer.due), Think(min(computers))))
    if wait.minor:
        return agenda
    if not timer.reminded and stragglers(game, wait):
        share = (timer.due - timer.began) * game.table.options.reminder_pct / 100
        warning = wait.remind or min(_longest_warning(game), share)
        agenda.append(Due(timer.due - warning, Remind(wait.key)))
    if game.table.options.early_close and wait.after is None and not wait.waiting and game.people():
        agenda.append(Due(timer.began, Fire(wait.key)))
    return agenda


def _due(game: Game, wait: Deadline, began: datetime, full: bool) -> datetime:
    options = game.table.options
    if wait.room:
        night = usual_hour(began + wait.room, options.period, game.ledger.close_at, options.zone)
        end = night - wait.before
    elif wait.after is None or _is_tied_turn(game, wait):
        end = next_close(began, options.period, game.ledger.close_at, options.zone, full=full)
    else:
        end = began + wait.after
    return began + (end - began) * wait.share


def _is_tied_turn(game: Game, wait: Deadline) -> bool:
    """A turn keeps to the wall clock as a day does, but only where a closing time was chosen."""
    options = game.table.options
    return bool(options.in_turns and options.close_at) and wait.after == _period(game)


def _longest_warning(game: Game) -> timedelta:
    return timedelta(minutes=game.table.options.reminder)


def _period(game: Game) -> timedelta:
    return timedelta(minutes=game.table.options.period)


def _run_on(game: Game, wait: Deadline, earliest: datetime) -> datetime:
    """On to the usual hour, for a day, or for a part of one that ends at that hour too."""
    options, close_at = game.table.options, game.ledger.close_at
    if wait.room:
        return _due(game, wait, earliest, False)
    if (wait.after is None and wait.share == 1) or _is_tied_turn(game, wait):
        return usual_hour(earliest, options.period, close_at, options.zone)
    ends = wall_clock(game.ledger.timers[wait.key].due, options.zone)
    if wait.after is None and not wait.minor and ends == hour_of(close_at):
        return usual_hour(earliest, options.period, ends, options.zone)
    return earliest


def _move(game: Game, timer: Timer, due: datetime, interested: bool) -> None:
    """Nobody misses a deadline that a rival brought forward, or that rival could unseat them."""
    if due < timer.due and interested:
        timer.excused.update(game.table.seats)
    timer.due, timer.reminded = due, timer.reminded and due <= timer.due
