"""What one viewer may know. Only maximums, wishes and casualty orders are secret."""

from msgspec import Struct

from rulesets.deluxe.model.options import DeluxeOptions
from rulesets.deluxe.model.state import Aftermath, Auction, Position, Secrets, State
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
        return War(self.position, self.table.board) if turn and turn.seat == self.seat else None


def view(state: State, seat: int | None, table: Table[DeluxeOptions]) -> View:
    secrets = state.secrets[seat] if seat else Secrets()
    return View(table, seat, state.position, state.auction, state.aftermath, secrets)
