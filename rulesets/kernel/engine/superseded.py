"""The kernel's timekeeping in the first revision, so that its moves replay as they were made."""

from collections.abc import Callable
from typing import Any

from rulesets.kernel import clauses
from rulesets.kernel.calendar import usual_hour
from rulesets.kernel.context import Context
from rulesets.kernel.engine import controls, procedure, timekeeping
from rulesets.kernel.engine.game import Game
from rulesets.kernel.forms import Action
from rulesets.kernel.wording import say


def _postpone(game: Game, action: controls.Postpone, ctx: Context[Any]) -> None:
    """An outage gave players their grace, and no more."""
    for timer in game.ledger.timers.values():
        timer.due = max(timer.due, ctx.now + timekeeping.grace(game))
    ctx.emit(say("kernel.postponed"), clauses.OUTAGE.id)


def _resume(game: Game, action: controls.Resume, ctx: Context[Any]) -> None:
    """Any pause, however short, ran on to the usual hour."""
    ledger, options = game.ledger, game.table.options
    timekeeping.delay(game, ctx.now - procedure.end_pause(game))
    for wait in game.deadlines():
        timer = ledger.timers[wait.key]
        timer.due = max(timer.due, ctx.now + timekeeping.grace(game))
        if wait.after is None and wait.share == 1:
            timer.due = usual_hour(timer.due, options.period, ledger.close_at, options.zone)
    ctx.emit(say("kernel.resumed"), clauses.POWERS.id)


FIRST_PROCEDURE: dict[type[Action], Callable[[Game, Any, Context[Any]], None]] = {
    controls.Postpone: _postpone,
    controls.Resume: _resume,
    controls.Force: procedure.call_time,  # Nobody was absent from an early close.
    controls.Hand: procedure.pass_seat,  # A substitute got no time.
}
