"""The position, as the power whose turn it is sees and changes it."""

from collections.abc import Collection, Iterable

from rulesets.deluxe.model.geography import geography_of
from rulesets.deluxe.model.options import DeluxeOptions
from rulesets.deluxe.model.state import Battle, Piece, Position, Report
from rulesets.deluxe.model.units import UNITS, WORKS, Kind
from rulesets.kernel.context import Context, Table
from rulesets.kernel.wording import Phrase, say

Ctx = Context[DeluxeOptions]


class War:
    def __init__(
        self, position: Position, table: Table[DeluxeOptions], *, revision_1: bool = False
    ) -> None:
        assert position.turn is not None
        self.position, self.table, self.rules = position, table, table.options
        self.revision_1 = revision_1
        """An old move is being replayed: see `superseded`."""
        self.turn = position.turn
        self.seat = self.turn.seat
        self.power = position.powers[self.seat]
        self.held = frozenset(self.turn.held)
        self.geography = geography_of(table.board)
        self.name = table.board.name
        self._defended: dict[str, bool] = {}
        self._stations: dict[Kind, set[str]] | None = None
        self.voyages: dict[tuple[str, int], list[tuple[str, ...]]] = {}
        """Those already worked out. They hold until an enemy ship moves or sinks."""

    def copy(self) -> "War":
        return War(self.position.copy(), self.table, revision_1=self.revision_1)

    def at(self, place: str) -> list[Piece]:
        return self.position.pieces.get(place, [])

    def mine(self, place: str, kinds: Collection[Kind] | None = None) -> list[Piece]:
        here, seat = self.position.pieces.get(place), self.seat
        if not here:
            return []
        return [p for p in here if p.seat == seat and (not kinds or p.kind in kinds)]

    def everywhere(self, kinds: Collection[Kind]) -> list[tuple[str, Piece]]:
        """All of this power's pieces of some kinds, apart from cargo."""
        pieces, seat = self.position.pieces, self.seat
        return [
            (place, piece)
            for place in sorted(pieces)
            for piece in pieces[place]
            if piece.seat == seat and piece.kind in kinds
        ]

    def stations(self, kind: Kind) -> set[str]:
        """The places worth searching for this power's pieces of a kind. Some may have left."""
        if self._stations is None:
            self._stations = {kind: set() for kind in UNITS}
            for place, piece in self.everywhere(UNITS):
                self._stations[piece.kind].add(place)
        return self._stations[kind]

    def enemies(self, place: str) -> list[Piece]:
        """The units that would have to be beaten there."""
        return [p for p in self.at(place) if p.seat != self.seat and p.kind not in WORKS]

    def attackers(self, place: str) -> list[Piece]:
        return [p for p in self.mine(place) if not p.raiding and p.kind not in WORKS]

    def defended(self, place: str) -> bool:
        if (known := self._defended.get(place)) is None:
            known = self._defended[place] = bool(self.enemies(place))
        return known

    def has(self, place: str, kind: Kind) -> bool:
        return any(piece.kind == kind for piece in self.at(place))

    def owns(self, land: str) -> bool:
        return self.position.owners.get(land) == self.seat

    def is_sea(self, place: str) -> bool:
        return place in self.geography.seas

    def friendly(self, place: str) -> bool:
        return not self.defended(place) if self.is_sea(place) else self.owns(place)

    def moves_left(self, piece: Piece) -> int:
        if piece.halted:
            return 0
        return self.rules.movement(piece.kind, self.power.techs) - max(0, len(piece.route) - 1)

    def battle_at(self, place: str) -> Battle | None:
        return next((battle for battle in self.turn.battles if battle.place == place), None)

    def add(self, place: str, pieces: Iterable[Piece]) -> None:
        if arriving := list(pieces):
            self.position.pieces.setdefault(place, []).extend(arriving)
            self._notice(arriving)
            for piece in arriving if self._stations else ():
                self.stations(piece.kind).add(place)

    def remove(self, place: str, pieces: Collection[Piece]) -> None:
        self._notice(pieces)
        # Like pieces are equal, so only identity tells which of them is meant.
        leaving = set(map(id, pieces))
        if staying := [piece for piece in self.at(place) if id(piece) not in leaving]:
            self.position.pieces[place] = staying
        else:
            self.position.pieces.pop(place, None)

    def _notice(self, moving: Iterable[Piece]) -> None:
        if any(piece.seat != self.seat for piece in moving):
            self._defended.clear()
            self.voyages.clear()

    def travel(self, piece: Piece, route: tuple[str, ...]) -> None:
        """Move a piece from the first place of a route to the last."""
        if len(route) > 1:
            self.remove(route[0], [piece])
            self.add(route[-1], [piece])
            piece.route = piece.route[:-1] + route

    def report(self, said: Phrase, clause: str, *places: str) -> None:
        self.turn.reports.append(Report(said, clause, places))

    def capture(self, land: str) -> Phrase | None:
        """Take a territory with its works. Says what came of it, if it is a capital."""
        loser = self.position.owners.get(land)
        self.position.owners[land] = self.seat
        self.turn.taken.append(land)
        for piece in self.at(land):
            if piece.kind in WORKS:
                piece.seat, piece.halted = self.seat, True
                self.stations(piece.kind).add(land)
        founder, name = self.position.capitals.get(land), self.name(land)
        if founder is None:
            return None
        if founder == self.seat:
            return say("deluxe.capital_freed", seat=self.seat, place=name)
        if founder != loser:
            return say("deluxe.old_capital", seat=self.seat, place=name, other=founder)
        beaten = self.position.powers[founder]
        plunder, beaten.cash = beaten.cash, 0
        self.power.cash += plunder
        return say("deluxe.capital_fell", place=name, loser=founder, plunder=plunder)
