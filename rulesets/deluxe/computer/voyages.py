"""Ferrying armies that have come to the sea."""

from rulesets.deluxe.computer.staff import Staff
from rulesets.deluxe.model.actions import Move
from rulesets.deluxe.model.state import Piece
from rulesets.deluxe.model.units import TROOPS, Kind, spell
from rulesets.deluxe.rules.moving.muster import Muster
from rulesets.deluxe.rules.moving.routes import sailings
from rulesets.shared.counts import ALL

_WARSHIPS: tuple[Kind, ...] = ("submarine", "carrier", "battleship")


def ports(staff: Staff) -> list[str]:
    """The coasts at which troops are waiting for transports."""
    war = staff.war
    manned = sorted({land for land, _ in war.everywhere(TROOPS)})
    return [land for land in manned if war.is_sea(staff.next_step(land))]


def sail(staff: Staff) -> None:
    war = staff.war
    seas = sorted({sea for sea, _ in war.everywhere(["transport"])})
    for sea in seas:
        if any(ship.cargo for ship in _free(staff, sea, ("transport",))):
            _ship(staff, sea, dict.fromkeys(TROOPS, ALL))
    quays = ports(staff) if seas else []
    for land in sorted(quays, key=lambda land: -len(war.at(land))):
        if idle := staff.idle(land):
            _ship(staff, land, idle)
    busiest = max(quays, key=lambda land: len(war.at(land)), default=staff.home)
    _gather(staff, ("transport",), list(staff.geography.seas_by[busiest]))
    convoys = [sea for sea, _ in war.everywhere(["transport"])]
    fleet = [max(convoys, key=convoys.count)] if convoys else []
    _gather(staff, _WARSHIPS, fleet)


def _free(staff: Staff, sea: str, kinds: tuple[Kind, ...]) -> list[Piece]:
    return [ship for ship in staff.war.mine(sea, kinds) if not (ship.halted or ship.route)]


def _ship(staff: Staff, origin: str, troops: dict[Kind, int]) -> None:
    """Take troops as near to the objective as transports can this turn, ashore if possible."""
    war, to_go = staff.war, staff.to_go
    ahead = [
        place
        for place in staff.geography.within(origin, war.rules.sealift_reach - war.is_sea(origin))
        if to_go[place] < to_go[origin] + 2 * war.is_sea(origin)
        and war.friendly(place)
        and staff.geography.seas_by[place]
        and (war.is_sea(place) or not war.is_sea(staff.next_step(place)))
    ]
    for place in sorted(ahead, key=lambda place: to_go[place] - 3 * war.owns(place))[:8]:
        if place == origin:
            return
        if found := Muster(war, "move", place, origin).gather(troops).found:
            staff.give(Move(place, spell(found), origin))
            return


def _gather(staff: Staff, kinds: tuple[Kind, ...], seas: list[str]) -> None:
    """Ships with nothing aboard and nothing to do make for one of these seas."""
    war = staff.war
    starts = sorted({sea for sea, _ in war.everywhere(kinds)})
    away = staff.roads.to(seas, by_sea=True)
    for sea in starts:
        ships = _free(staff, sea, kinds)
        moves = min(map(war.rules.movement, kinds))
        ends = [route[-1] for route in sailings(war, sea, moves) if not war.defended(route[-1])]
        end = min(ends, key=away.__getitem__, default=sea)
        if end != sea and (empty := [ship.kind for ship in ships if not ship.cargo]):
            staff.give(Move(end, spell(empty), sea))
