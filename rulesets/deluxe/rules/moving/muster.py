"""Choosing the units for an order, and a way for each. Nothing on the map changes."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Literal

from rulesets.deluxe.model.state import Piece
from rulesets.deluxe.model.units import AIRCRAFT, SHIPS, TROOPS, Kind
from rulesets.deluxe.model.war import War
from rulesets.deluxe.rules.moving.aircraft import Leg, airfield, deck_room, plan_landings
from rulesets.deluxe.rules.moving.routes import Route, flight, march, sailings
from rulesets.deluxe.rules.moving.transports import Convoy, landing_seas
from rulesets.shared.counts import ALL

Purpose = Literal["battle", "raid", "move"]
Obstacle = Literal["no landing", "strands fighters"]

# Troops go first so that ships can follow them, and carriers before the fighters that need them.
_SEQUENCE: tuple[Kind, ...] = ("armour", "infantry", "aa", *SHIPS, *AIRCRAFT)


class Muster:
    def __init__(
        self,
        war: War,
        purpose: Purpose,
        target: str,
        origin: str | None = None,
        via: str | None = None,
    ) -> None:
        self.war, self.purpose, self.target = war, purpose, target
        self.origin, self.via = origin, via
        self.attacking = purpose != "move"
        self.at_sea = war.is_sea(target)
        self.legs: list[Leg] = []
        self.found: Counter[Kind] = Counter()
        self.obstacles: dict[Kind, Obstacle] = {}
        self._routes: dict[tuple[str, Kind, int], Route | None] = {}

    @cached_property
    def convoy(self) -> Convoy:
        return Convoy(self.war, self.target, self.via, self.attacking)

    def gather(self, wanted: Mapping[Kind, int]) -> "Muster":
        """Find as many of the wanted units as can go, the nearest first."""
        for kind in _SEQUENCE:
            number = wanted.get(kind, 0)
            if number and self.suits(kind, named=number != ALL):
                for _ in zip(range(number), self._find(kind), strict=False):
                    self.found[kind] += 1
        return self

    def possible(self) -> bool:
        """Whether anything at all can go."""
        kinds = (kind for kind in _SEQUENCE if self.suits(kind, named=kind not in SHIPS))
        return any(True for kind in kinds for _ in self._find(kind))

    def sources(self) -> Iterator[tuple[str, Piece]]:
        """The chosen units, each with where it is now."""
        yield from ((leg.route[0], leg.piece) for leg in self.legs)
        yield from ((lift.origin, lift.piece) for lift in self.convoy.lifts)

    def suits(self, kind: Kind, named: bool) -> bool:
        """Whether this kind has any business there. Some go only when they are named."""
        war, target = self.war, self.target
        if self.purpose == "raid":
            return kind == "bomber"
        if kind in AIRCRAFT:
            if self.attacking:
                return war.defended(target)
            return kind == "fighter" if self.at_sea else target in war.held
        if kind in SHIPS:
            return self.at_sea or (self.attacking and (named or kind == "battleship"))
        if kind == "aa" and (self.attacking or (not self.at_sea and war.has(target, "aa"))):
            return False
        return not self.at_sea or (not self.attacking and (named or self.origin is not None))

    def _find(self, kind: Kind) -> Iterator[None]:
        """Each step adds one unit to the order."""
        if kind in AIRCRAFT:
            return self._fly(kind)
        if kind in SHIPS:
            return self._sail(kind)
        return self._march(kind)

    def _ready(self, kind: Kind, reach: int) -> Iterator[tuple[str, Piece, int]]:
        war, stations = self.war, self.war.stations(kind)
        for place in [self.origin] if self.origin else war.geography.within(self.target, reach):
            if place in stations and place != self.target:
                free = [piece for piece in war.mine(place, (kind,)) if not piece.halted]
                # Those with the least movement left go first, which leaves the others free.
                free.sort(key=lambda piece: -len(piece.route))
                yield from ((place, piece, war.moves_left(piece)) for piece in free)

    def _march(self, kind: Kind) -> Iterator[None]:
        steps = self._overland(kind), self._afloat(kind), self._ashore(kind)
        for step in (step for way in steps for step in way):
            yield step
            if kind not in TROOPS and not self.at_sea:
                return

    def _overland(self, kind: Kind) -> Iterator[None]:
        if self.at_sea or (self.via and self.war.is_sea(self.via)):
            return
        for place, piece, left in self._ready(kind, self.war.rules.movement(kind)):
            if (key := (place, kind, left)) not in self._routes:
                via = None if self.via == self.target else self.via
                self._routes[key] = march(self.war, place, self.target, left, via, self.attacking)
            if route := self._routes[key]:
                self.legs.append(Leg(piece, route))
                yield

    def _afloat(self, kind: Kind) -> Iterator[None]:
        for sea, ship in self.convoy.ships:
            for piece in ship.cargo if self.origin in (None, sea) and sea != self.target else ():
                if piece.kind == kind and self.convoy.carry(piece, sea, ship):
                    yield

    def _ashore(self, kind: Kind) -> Iterator[None]:
        marching, quays = {id(leg.piece) for leg in self.legs}, self.convoy.quays()
        for land, piece, _ in self._ready(kind, self.war.rules.sealift_reach) if quays else ():
            if land in quays and not piece.route and id(piece) not in marching:
                if self.convoy.fetch(piece, land):
                    yield
                else:
                    quays.remove(land)

    def _sail(self, kind: Kind) -> Iterator[None]:
        war, lifts = self.war, self.convoy.lifts
        busy = {id(lift.ship) for lift in lifts}
        yield from (None for _ in busy if kind == "transport")
        ends = {self.target}
        if not self.at_sea:
            ends = {*landing_seas(war, self.target), *(lift.route[-1] for lift in lifts)}
        reach = war.rules.movement(kind) + (not self.at_sea)
        for sea, ship, left in self._ready(kind, reach) if ends else ():
            if id(ship) in busy or ship.unloaded:
                continue
            via = self.via if self.via and war.is_sea(self.via) else sea
            routes = (r for r in sailings(war, sea, left) if r[-1] in ends and via in r)
            if not (route := next(routes, None)):
                continue
            if kind != "carrier" or self._safe(Leg(ship, route)):
                self.legs.append(Leg(ship, route))
                yield
            else:
                self.obstacles[kind] = "strands fighters"

    def _fly(self, kind: Kind) -> Iterator[None]:
        war, target = self.war, self.target
        for place, piece, left in self._ready(kind, war.rules.movement(kind, war.power.techs)):
            distance = war.geography.steps(place).get(target, left + 1)
            if distance > left or (self.attacking and piece.route):
                continue
            route = self._flight(place, kind, left)
            if route and self._can_land(Leg(piece, route), left - len(route) + 1):
                self.legs.append(Leg(piece, route))
                yield
            else:
                self.obstacles[kind] = "no landing"

    def _flight(self, place: str, kind: Kind, left: int) -> Route | None:
        """Round AA guns on the way to an attack, if there is fuel for that and for getting home."""
        if (key := (place, kind, left)) not in self._routes:
            war, steps = self.war, self.war.geography.steps(self.target)
            home = airfield(war, self.target, left) if self.attacking else None
            most = max(steps[place], left - steps[home] if home else 0)
            self._routes[key] = flight(war, place, self.target, most)
        return self._routes[key]

    def _can_land(self, leg: Leg, left: int) -> bool:
        if self.attacking:
            if airfield(self.war, self.target, left):
                return True
            return leg.piece.kind == "fighter" and self._safe(leg)
        if not self.at_sea:
            return True
        room = (
            deck_room(self.war, self.target) + self.war.rules.carrier_deck * self.found["carrier"]
        )
        return room > self.found["fighter"] and self._safe(leg)

    def _safe(self, leg: Leg) -> bool:
        """Whether this move leaves a landing for every aircraft that had one."""
        after = plan_landings(self.war, [*self.legs, leg], halting=self.attacking)
        return len(after.lost) <= self._doomed

    @cached_property
    def _doomed(self) -> int:
        return len(plan_landings(self.war).lost)
