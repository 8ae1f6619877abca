"""Finding the transport, and its voyage, for troops that must cross the sea."""

from typing import NamedTuple

from rulesets.deluxe.model.state import Piece
from rulesets.deluxe.model.war import War
from rulesets.deluxe.rules.moving.routes import Route, sailings


class Lift(NamedTuple):
    piece: Piece
    origin: str
    """The land that it boards from, or the sea where it is already aboard."""
    ship: Piece
    route: Route
    first: bool = True
    """The ship makes its voyage once, however many units it takes."""


def room_in(war: War, ship: Piece) -> int:
    aboard = sum(war.rules.load(piece.kind) for piece in ship.cargo)
    return war.rules.transport_hold - ship.unloaded - aboard


def landing_seas(war: War, beach: str) -> list[str]:
    """The seas from which troops have been ordered ashore."""
    return [
        sea for sea in war.geography.seas_by[beach] if any(p.beach == beach for p in war.mine(sea))
    ]


class Convoy:
    """The transports that one order uses. Nothing moves until the order is carried out."""

    def __init__(self, war: War, target: str, via: str | None, attacking: bool) -> None:
        self.war, self.target, self.via, self.attacking = war, target, via, attacking
        self.lifts: list[Lift] = []
        self.ships: list[tuple[str, Piece]] = []
        """Those that can get there."""
        self._voyages: dict[int, list[Route]] = {}
        self._room: dict[int, int] = {}
        self._drawbacks: dict[str, tuple[bool, bool]] = {}
        """Of each sea in which a voyage can end."""
        stations = war.stations("transport")
        for sea in war.geography.within(target, war.rules.sealift_reach - 1) if stations else ():
            if sea in stations:
                self._enlist(sea)

    def carry(self, piece: Piece, sea: str, ship: Piece) -> bool:
        """Take a unit that is already aboard."""
        routes = [] if piece.beach else self._voyages[id(ship)]
        if routes:
            self._commit(Lift(piece, sea, ship, routes[0]))
        return bool(routes)

    def fetch(self, piece: Piece, land: str) -> bool:
        """Pick a unit up from the shore, on the way or at a call made earlier this turn."""
        load = self.war.rules.load(piece.kind)
        quays = {sea for sea in self.war.geography.seas_by[land] if not self.war.defended(sea)}
        options = [
            (self._drawbacks[route[-1]], room, len(route), number, route)
            for number, (_, ship) in enumerate(self.ships if quays else ())
            if (room := self._room[id(ship)]) >= load
            for route in self._voyages[id(ship)]
            if not quays.isdisjoint(ship.route + route)
        ]
        if options:
            *_, number, route = min(options)
            ship = self.ships[number][1]
            self._room[id(ship)] -= load
            self._commit(Lift(piece, land, ship, route))
        return bool(options)

    def quays(self) -> set[str]:
        """The coasts at which any of the ships could call."""
        seas = {
            sea
            for _, ship in self.ships
            for route in self._voyages[id(ship)]
            for sea in ship.route + route
        }
        return {land for sea in seas for land in self.war.geography.lands_by[sea]}

    def _commit(self, lift: Lift) -> None:
        self.lifts.append(lift._replace(first=all(o.ship is not lift.ship for o in self.lifts)))
        # The voyage may yet bend to call for more troops, so long as these are still met.
        quays = self.war.geography.seas_by[lift.origin]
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

    def _enlist(self, sea: str) -> None:
        war, by_moves = self.war, dict[int, list[Route]]()
        for ship in war.mine(sea, ["transport"]):
            same_coast = ship.beach == self.target and (self.attacking or not war.revision_1)
            if ship.fought or (ship.beach and not same_coast):
                continue
            if (moves := 0 if ship.unloaded else war.moves_left(ship)) not in by_moves:
                by_moves[moves] = self._routes(sea, moves)
            if routes := by_moves[moves]:
                self.ships.append((sea, ship))
                room = 0 if ship.beach and not self.attacking else room_in(war, ship)
                self._voyages[id(ship)], self._room[id(ship)] = routes, room

    def _routes(self, sea: str, moves: int) -> list[Route]:
        """A quiet sea is best, and then one where the fleet already is."""
        war = self.war
        ends = (self.target,) if war.is_sea(self.target) else war.geography.seas_by[self.target]
        routes = [
            route
            for route in sailings(war, sea, moves)
            if route[-1] in ends
            and (self.attacking or not war.defended(route[-1]))
            and (self.via is None or self.via in (route[-1:] if self.via in ends else route))
        ]
        for end in {route[-1] for route in routes} - self._drawbacks.keys():
            joins = any(p.beach == self.target or p.kind == "battleship" for p in war.mine(end))
            self._drawbacks[end] = war.defended(end), not joins
        return sorted(routes, key=lambda route: self._drawbacks[route[-1]])
