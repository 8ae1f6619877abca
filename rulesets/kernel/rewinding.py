"""Going back to an earlier dawn. The pieces go back; the seats, the clock and the dice do not."""

from typing import Any

from msgspec.structs import replace

from rulesets.kernel import clauses
from rulesets.kernel.context import Context
from rulesets.kernel.forms import CLOCK, Joined
from rulesets.kernel.game import Game, load
from rulesets.kernel.text import bold


def rewind(game: Game, document: bytes | str, ctx: Context[Any]) -> None:
    then, state = load(game.ruleset, document)
    ledger, table = game.ledger, game.table
    ctx.table = replace(table, seats=table.seats[: then.seats])
    title = game.ruleset.summary(game.ruleset.view(state, None, ctx.table)).title
    ctx.emit(
        f"The game master rewound the game to the start of {bold(title)}. Give your orders "
        "again: the dice are new.",
        clauses.POWERS.id,
        ping=table.seats,
    )
    for latecomer in table.seats[then.seats :]:
        ctx.table = replace(table, seats=table.seats[:latecomer])
        game.ruleset.apply(state, CLOCK, Joined(latecomer), ctx)
    game.state = state
    ledger.timers, ledger.acted, ledger.news = {}, {}, then.news
    ledger.absences = {
        seat: min(missed, then.absences[seat])
        for seat, missed in ledger.absences.items()
        if seat in then.absences
    }
    ctx.dawn()
