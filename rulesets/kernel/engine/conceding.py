"""Giving up. The empire stays on the board under the computer, but it can no longer win."""

from typing import Any

from rulesets.kernel import clauses
from rulesets.kernel.context import Context, Result
from rulesets.kernel.engine.controls import Resign
from rulesets.kernel.engine.game import Game
from rulesets.kernel.prompts import leaders
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.wording import say


def resign(game: Game, action: Resign, ctx: Context[Any]) -> None:
    ledger, each = game.ledger, game.ruleset.seats_each(game.table.options)
    seats = [seat for seat in game.table.seats if (seat - 1) // each == (action.seat - 1) // each]
    if set(seats).isdisjoint(game.people()):
        raise Refusal("Your empire is out of the game, so there is nothing to concede.")
    for seat in seats:
        ledger.conceded.append(seat)
        ledger.computers.add(seat)
        ledger.absences.pop(seat, None)
    decide(game, ctx)
    if not ctx.result and not game.people():
        ctx.result = Result(leaders(game.summary().standings), "concession")
        ctx.dawn()
    ctx.emit(say("kernel.conceded", seats=seats, goes_on=not ctx.result), clauses.SEATS.id)


def decide(game: Game, ctx: Context[Any]) -> None:
    """The last player who has not conceded wins, and nobody who has."""
    standings, each = game.summary().standings, game.ruleset.seats_each(game.table.options)
    contenders = [row.seat for row in standings if not row.out]
    if ctx.result:
        winners = tuple(seat for seat in ctx.result.winners if seat not in game.ledger.conceded)
        ctx.result = Result(winners or leaders(standings), ctx.result.ended_by)
    elif len({(seat - 1) // each for seat in contenders}) <= 1:
        ctx.finish(contenders or leaders(standings), "victory")
