"""Where a capital may go, and what comes with it."""

from rulesets.deluxe.model.geography import geography_of
from rulesets.deluxe.model.options import DeluxeOptions
from rulesets.deluxe.model.state import GARRISON, LossOrder, Piece, Position
from rulesets.deluxe.model.units import WORKS
from rulesets.deluxe.rules import combat, odds
from rulesets.kernel.context import Table
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire
from rulesets.kernel.wording import Phrase, say, sentences


def free_sites(position: Position, table: Table[DeluxeOptions]) -> list[str]:
    """The territories that can still be a capital. The gap narrows if it would leave none."""
    geography = geography_of(table.board)
    for gap in range(table.options.capital_gap, 0, -1):
        sites = [
            land
            for land in geography.lands
            if all(
                geography.marches(capital).get(land, gap) >= gap for capital in position.capitals
            )
        ]
        if sites:
            return sites
    return []


def check_site(position: Position, table: Table[DeluxeOptions], land: str) -> None:
    name = table.board.name(land)
    if table.board[land].kind == "sea":
        raise Refusal(f"{name} is a sea. A capital stands on land.")
    if land in position.capitals:
        raise Refusal(f"{name} is already the capital of {empire(position.capitals[land])}.")
    if land not in free_sites(position, table):
        gap = table.options.capital_gap
        raise Refusal(f"{name} is too near another capital. They must be {gap} steps apart.")


def warning(position: Position, table: Table[DeluxeOptions], land: str) -> Phrase | None:
    geography, name, said = geography_of(table.board), table.board.name(land), []
    if rivals := [table.board.name(c) for c in geography.lands_by[land] if c in position.capitals]:
        chance = _storming_chance(table.options)
        said.append(say("deluxe.site_borders", place=name, capitals=rivals, chance=chance))
    if geography.is_island(land):
        said.append(say("deluxe.site_island", place=name, price=table.options.transport_cost))
    elif not geography.seas_by[land] and geography.seas:
        said.append(say("deluxe.site_inland", place=name))
    return sentences(*said) if said else None


def _storming_chance(options: DeluxeOptions) -> int:
    """In percent, that one starting army takes the capital of another."""
    army = [Piece(kind, GARRISON) for kind in options.starting_units if kind not in WORKS]
    attackers, defenders = (
        combat.form_line(options, army, (), LossOrder(), attacking=attacking, at_sea=False)
        for attacking in (True, False)
    )
    flak = options.aa_hits_on * options.starting_aa
    matchup = odds.Matchup(attackers, defenders, flak=flak, sides=options.die_sides)
    return round(100 * odds.chances(matchup).capture)


def found(position: Position, seat: int, land: str, options: DeluxeOptions) -> None:
    position.capitals[land] = position.owners[land] = seat
    position.pieces[land] = [Piece(kind, seat) for kind in options.starting_units]


def post_garrisons(position: Position, table: Table[DeluxeOptions]) -> None:
    for land in geography_of(table.board).lands:
        if table.options.garrison and land not in position.capitals:
            position.pieces[land] = [
                Piece("infantry", GARRISON) for _ in range(table.options.garrison)
            ]
