"""Who is winning, and the title of the auction or round."""

from msgspec.structs import replace

from rulesets.deluxe.model import economy
from rulesets.deluxe.model.options import armies_of
from rulesets.deluxe.model.view import View
from rulesets.kernel.prompts import Summary, day_title, ranked
from rulesets.kernel.text import count
from rulesets.kernel.wording import Phrase, say

_HEADLINES = (
    *("deluxe.victory", "deluxe.capital_fell", "deluxe.capital_freed", "deluxe.old_capital"),
    "deluxe.capital",
)


def summary(view: View) -> Summary:
    position, options, seats = view.position, view.table.options, view.table.seats
    rows = ranked(
        ((seat, economy.merit(position, seat, options), _detail(view, seat)) for seat in seats),
        out=(seat for seat in seats if economy.is_out(position, seat)),
    )
    sized = [replace(row, score=len(economy.lands_of(position, row.seat))) for row in rows]
    return Summary(
        position.round, title(view), sized, headlines=_HEADLINES, near_wins=_near_wins(view)
    )


def title(view: View) -> Phrase:
    if view.auction:
        return say("deluxe.auction", prize=view.auction.prize)
    return day_title(view.position.round, view.table.options.length, "Round")


def _near_wins(view: View) -> tuple[str, ...]:
    position, options = view.position, view.table.options
    players = sorted({armies_of(seat, options) for seat in view.table.seats})
    return tuple(
        str(say("deluxe.near_victory", seat=armies[0], held=held, of=len(position.capitals)))
        for armies in players
        if position.turn
        and (held := economy.capitals_held(position, armies)) >= economy.majority(position, options)
    )


def _detail(view: View, seat: int) -> str:
    position = view.position
    cash = f"{position.powers[seat].cash} IPC"
    if view.auction:
        home = economy.home_of(position, seat)
        return f"{view.table.board.name(home)}, {cash}" if home else cash
    capitals = count(economy.capitals_held(position, (seat,)), "capital")
    income = economy.income(position, seat, view.table.options)
    return f"{capitals}, income {income}, {cash} in hand"
