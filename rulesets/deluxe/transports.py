"""Finding the transport, and its voyage, for troops that must cross the sea."""

from typing import NamedTuple

from rulesets.deluxe.routes import Route, sailings
from rulesets.deluxe.state import Piece
from rulesets.deluxe.units import HOLD, UNITS
from rulesets.deluxe.war import War

SEALIFT_REACH = 4
"""One step to board, two at sea and one to land."""


class Lift(NamedTuple):
    piece: Piece
    origin: str
    """The land that it boards from, or the sea where it is already aboard."""
    ship: Piece
    route: Route
    first: bool = True
    """The ship makes its voyage once, however many units it takes."""


def room_in(ship: Piece) -> int:
    return HOLD - ship.unloaded - sum(UNITS[piece.kind].load for piece in ship.cargo)


def landing_seas(war: War, beach: str) -> list[str]:
    """The seas from which troops have been ordered ashore."""
    return [sea for sea in war.chart.seas_by[beach] if any(p.beach == beach for p in war.mine(sea))]


class Convoy:
    """The transports that one order uses. Nothing moves until the order is carried out."""

    def __init__(self, war: War, target: str, via: str | None, attacking: bool) -> None:
        self.war, self.target, self.via, self.attacking = war, target, via, attacking
        self.lifts: list[Lift] = []
        self._voyages: dict[int, list[Route]] = {}
        self._taken: dict[int, int] = {}
        self.ships = [
            (sea, ship)
            for sea in war.chart.within(target, SEALIFT_REACH - 1)
            if war.is_sea(sea)
            for ship in war.mine(sea, ["transport"])
            if not ship.fought and (ship.beach == target and attacking if ship.beach else True)
        ]

    def carry(self, piece: Piece, sea: str, ship: Piece) -> bool:
        """Take a unit that is already aboard."""
        usable = any(ship is other for _, other in self.ships) and not piece.beach
        routes = self._routes(sea, ship) if usable else []
        if routes:
            self._commit(Lift(piece, sea, ship, routes[0]))
        return bool(routes)

    def fetch(self, piece: Piece, land: str) -> bool:
        """Pick a unit up from the shore, on the way or at a call made earlier this turn."""
        load = UNITS[piece.kind].load
        quays = {sea for sea in self.war.chart.seas_by[land] if not self.war.defended(sea)}
        options = [
            (self._drawbacks(route), room, len(route), number, route)
            for number, (sea, ship) in enumerate(self.ships if quays else ())
            if (room := room_in(ship) - self._taken.get(id(ship), 0)) >= load
            for route in self._routes(sea, ship)
            if not quays.isdisjoint(ship.route + route)
        ]
        if options:
            *_, number, route = min(options)
            ship = self.ships[number][1]
            self._taken[id(ship)] = self._taken.get(id(ship), 0) + load
            self._commit(Lift(piece, land, ship, route))
        return bool(options)

    def _commit(self, lift: Lift) -> None:
        self.lifts.append(lift._replace(first=all(o.ship is not lift.ship for o in self.lifts)))
        # The voyage may yet bend to call for more troops, so long as these are still met.
        quays = self.war.chart.seas_by[lift.origin]
        self._voyages[id(lift.ship)] = [lift.route] + [
            route
            for route in self._voyages[id(lift.ship)]
            if route != lift.route
            and route[-1] == lift.route[-1]
            and (
                self.war.is_sea(lift.origin)
                or any(s in quays and not self.war.defended(s) for s in lift.ship.route + route)
            )
        ]
        self.lifts = [
            each._replace(route=lift.route) if each.ship is lift.ship else each
            for each in self.lifts
        ]

    def _routes(self, sea: str, ship: Piece) -> list[Route]:
        if id(ship) not in self._voyages:
            war = self.war
            ends = (self.target,) if war.is_sea(self.target) else war.chart.seas_by[self.target]
            routes = [
                route
                for route in sailings(war, sea, 0 if ship.unloaded else war.moves_left(ship))
                if route[-1] in ends
                and (self.attacking or not war.defended(route[-1]))
                and (self.via is None or self.via in (route[-1:] if self.via in ends else route))
            ]
            self._voyages[id(ship)] = sorted(routes, key=self._drawbacks)
        return self._voyages[id(ship)]

    def _drawbacks(self, route: Route) -> tuple[bool, bool]:
        """A quiet sea is best, and then one where the fleet already is."""
        here = self.war.mine(route[-1])
        joins = any(piece.beach == self.target or piece.kind == "battleship" for piece in here)
        return self.war.defended(route[-1]), not joins
