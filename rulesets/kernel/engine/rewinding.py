"""Going back to an earlier dawn. Pieces and house rules go back; seats, clock and dice do not."""

from typing import Any

from msgspec.structs import replace

from rulesets.kernel import clauses
from rulesets.kernel.context import Context, Table
from rulesets.kernel.engine import amending
from rulesets.kernel.engine.game import Game, load
from rulesets.kernel.forms import CLOCK, Joined
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.text import empire
from rulesets.kernel.wording import Phrase, say


def moment_of(ruleset: AnyRuleset, state: Any, table: Table[Any]) -> Phrase:
    """What a dawn is the start of: a day, or one empire's turn in a round."""
    options, summary = table.options, ruleset.summary(ruleset.view(state, None, table))
    awaited = {seat for wait in ruleset.deadlines(state, table) for seat in wait.waiting}
    seat = min(awaited) if options.in_turns and len(awaited) == 1 else None
    return say("kernel.moment", seat=seat, day=summary.heading)


def rewind(game: Game, document: bytes | str, ctx: Context[Any]) -> None:
    then, state = load(game.ruleset, document)
    amending.go_back(game, then)
    ledger, table = game.ledger, game.table
    ctx.options, ledger.conceded = table.options, then.conceded
    ctx.table = replace(table, seats=table.seats[: then.seats])
    moment = moment_of(game.ruleset, state, ctx.table)
    ctx.emit(
        say("kernel.rewound", moment=moment),
        clauses.POWERS.id,
        ping=table.seats,
    )
    ctx.foundings = ledger.latecomers or {}
    for latecomer in table.seats[then.seats :]:
        ctx.table = replace(table, seats=table.seats[:latecomer])
        try:
            game.ruleset.apply(state, CLOCK, Joined(latecomer), ctx)
        except Refusal as refusal:
            raise Refusal(
                f"{empire(latecomer)} has joined since, and there was no room for a newcomer "
                "then, so nothing was rewound. Choose another day."
            ) from refusal
    game.state = state
    ledger.timers, ledger.acted, ledger.news = {}, {}, then.news
    ledger.absences = {
        seat: min(missed, then.absences[seat])
        for seat, missed in ledger.absences.items()
        if seat in then.absences
    }
    ctx.dawn()
