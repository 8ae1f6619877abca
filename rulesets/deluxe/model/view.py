"""What one viewer may know. Secret are bids, wishes, casualty orders and orders not yet final."""

from msgspec import Struct
from msgspec.structs import replace

from rulesets.deluxe.model.options import DeluxeOptions, armies_of
from rulesets.deluxe.model.state import Aftermath, Auction, Position, Secrets, State
from rulesets.deluxe.model.superseded import as_revision_1
from rulesets.deluxe.model.war import War
from rulesets.kernel.context import Table


class View(Struct, frozen=True):
    table: Table[DeluxeOptions]
    seat: int | None
    position: Position
    auction: Auction | None
    aftermath: Aftermath | None
    secrets: Secrets

    def my_turn(self) -> War | None:
        turn = self.position.turn
        return War(self.position, self.table) if turn and turn.seat == self.seat else None


def view(state: State, seat: int | None, table: Table[DeluxeOptions]) -> View:
    secrets = state.secrets[seat] if seat else Secrets()
    position, options = state.position, table.options
    playing = armies_of(position.turn.seat, options) if position.turn else ()
    if state.checkpoint and seat not in playing and not as_revision_1(options):
        position = state.checkpoint
    position = _without_stop_rules(position, seat)
    return View(table, seat, position, state.auction, state.aftermath, secrets)


def _without_stop_rules(position: Position, seat: int | None) -> Position:
    """How many losses an attacker will bear is for the attacker to know."""
    turn = position.turn
    if turn is None or turn.seat == seat:
        return position
    battles = [replace(battle, stop_at=None) for battle in turn.battles]
    skirmishes = [replace(battle, stop_at=None) for battle in turn.skirmishes]
    return replace(position, turn=replace(turn, battles=battles, skirmishes=skirmishes))
