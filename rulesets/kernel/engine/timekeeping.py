"""Turning a game's waits into times, and saying what falls due next."""

from datetime import datetime, timedelta

from msgspec import Struct

from rulesets.kernel.calendar import next_close, usual_hour
from rulesets.kernel.engine.controls import Fire, Remind
from rulesets.kernel.engine.game import Game
from rulesets.kernel.engine.ledger import Timer
from rulesets.kernel.ruleset import Deadline

LONGEST_WARNING = timedelta(hours=3)
OUTAGE_GRACE = timedelta(hours=1)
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
    ledger.timers = {
        wait.key: ledger.timers.get(wait.key) or Timer(began, _due(game, wait, began, full))
        for wait in waits
    }


def delay(game: Game, by: timedelta) -> None:
    for timer in game.ledger.timers.values():
        timer.due += by
        timer.reminded = False


def resume(game: Game, now: datetime) -> None:
    """Give back the time that was left, then run on to the usual hour."""
    delay(game, now - (game.ledger.paused_at or now))
    game.ledger.paused_at = None
    options = game.table.options
    for wait in game.deadlines():
        timer = game.ledger.timers[wait.key]
        timer.due = max(timer.due, now + grace(game))
        if wait.after is None and wait.share == 1:
            timer.due = usual_hour(timer.due, options.period, game.ledger.close_at, options.zone)


def grace(game: Game) -> timedelta:
    """The least time that players get after the game has stood still."""
    return min(OUTAGE_GRACE, timedelta(minutes=game.table.options.period))


def idlers(game: Game, wait: Deadline) -> list[int]:
    """The people who have done nothing at all about a wait."""
    acted = game.ledger.timers[wait.key].acted
    return [seat for seat in game.persons_among(wait.waiting) if seat not in acted]


def stragglers(game: Game, wait: Deadline) -> list[int]:
    """Whom to remind. A day's orders count as they stand, but a turn has to be finished."""
    return idlers(game, wait) if wait.after is None else game.persons_among(wait.waiting)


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
        warning = wait.remind or min(LONGEST_WARNING, (timer.due - timer.began) / 4)
        agenda.append(Due(timer.due - warning, Remind(wait.key)))
    if game.table.options.early_close and wait.after is None and not wait.waiting and game.people():
        agenda.append(Due(timer.began, Fire(wait.key)))
    return agenda


def _due(game: Game, wait: Deadline, began: datetime, full: bool) -> datetime:
    options = game.table.options
    if wait.after is None:
        end = next_close(began, options.period, game.ledger.close_at, options.zone, full=full)
    else:
        end = began + wait.after
    return began + (end - began) * wait.share
