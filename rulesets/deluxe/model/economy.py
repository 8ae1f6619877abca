"""What land is worth, and who is winning."""

from rulesets.deluxe.model.options import DeluxeOptions, armies_of
from rulesets.deluxe.model.state import Position

ROOMY_SITES = 4
"""The world has room for so many capitals. Any more are squeezed in between them."""


def worth(position: Position, land: str, options: DeluxeOptions) -> int:
    return options.capital_ipc if land in position.capitals else options.territory_ipc


def lands_of(position: Position, seat: int) -> list[str]:
    return sorted(land for land, owner in position.owners.items() if owner == seat)


def home_of(position: Position, seat: int) -> str | None:
    """The capital that a seat founded, whoever holds it now."""
    return next((land for land, founder in position.capitals.items() if founder == seat), None)


def holds_home(position: Position, seat: int) -> bool:
    return position.owners.get(home_of(position, seat) or "") == seat


def income(position: Position, seat: int, options: DeluxeOptions) -> int:
    if not holds_home(position, seat):
        return 0
    return sum(worth(position, land, options) for land in lands_of(position, seat))


def subsidy(position: Position, seat: int, options: DeluxeOptions) -> int:
    """What a late pick collects on top of its income. It is no part of the standings."""
    due = seat in position.late_picks and position.round <= options.late_pick_rounds
    return options.late_pick_ipc if due and holds_home(position, seat) else 0


def capitals_held(position: Position, seats: tuple[int, ...]) -> int:
    return sum(position.owners[land] in seats for land in position.capitals)


def majority(position: Position, options: DeluxeOptions) -> int:
    return options.capitals_to_win or len(position.powers) // 2 + 1


def merit(position: Position, seat: int, options: DeluxeOptions) -> tuple[int, int]:
    """What ranks a player: capitals, then income, over all of their armies."""
    armies = armies_of(seat, options)
    return capitals_held(position, armies), sum(income(position, army, options) for army in armies)


def is_out(position: Position, seat: int) -> bool:
    return (
        position.turn is not None
        and seat not in position.owners.values()
        and not any(piece.seat == seat for here in position.pieces.values() for piece in here)
    )
