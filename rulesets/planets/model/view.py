"""What one viewer may know."""

from msgspec.structs import replace

from rulesets.kernel.context import Table
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.model.options import PlanetsOptions
from rulesets.planets.model.state import State


def view(state: State, viewer: int | None, table: Table[PlanetsOptions]) -> Galaxy:
    """Others' standing orders are always hidden, and their orders of the day if secret."""
    secret = table.options.orders == "secret"
    realms = {
        seat: realm
        if seat == viewer
        else replace(realm, fallback="defend", fill="nearest", plan=())
        for seat, realm in state.realms.items()
    }
    turns = {
        seat: replace(turn, order=None, bonus=0, bonuses=()) if secret and seat != viewer else turn
        for seat, turn in state.turns.items()
    }
    return Galaxy(replace(state, realms=realms, turns=turns), table.board, table.options, viewer)
