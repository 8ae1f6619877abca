"""A state on its board, with the questions that rules ask of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from rulesets.kernel.board import Board, walk
from rulesets.kernel.context import Context
from rulesets.kernel.text import listing
from rulesets.strongholds.model.catalogue import FORTS, Fort
from rulesets.strongholds.model.options import StrongholdsOptions
from rulesets.strongholds.model.state import Mini, Order, Realm, State

Ctx = Context[StrongholdsOptions]
Links = Mapping[str, Sequence[str]]
OrderT = TypeVar("OrderT", bound=Order)


@dataclass
class World:
    """The whole truth while a move is played, or one viewer's part of it: see `view`."""

    state: State
    board: Board
    options: StrongholdsOptions
    viewer: int | None = None

    @cached_property
    def borders(self) -> Links:
        return land_borders(self.board)

    def name(self, place: str) -> str:
        return self.board.name(place)

    def names(self, places: Iterable[str], last: str = "and") -> str:
        return listing(self.sorted_names(places), last)

    def sorted_names(self, places: Iterable[str]) -> list[str]:
        return sorted(map(self.name, places))

    def realm(self, seat: int) -> Realm:
        return self.state.realms[seat]

    def living(self) -> list[int]:
        return [seat for seat, realm in self.state.realms.items() if not realm.out]

    def holds(self, seat: int, place: str) -> bool:
        return self.state.control.get(place) == seat

    def land(self, seat: int) -> list[str]:
        return sorted(place for place, owner in self.state.control.items() if owner == seat)

    def is_border(self, seat: int, place: str) -> bool:
        return not all(self.holds(seat, other) for other in self.borders[place])

    def has(self, place: str, fort: Fort) -> bool:
        return fort in self.state.forts.get(place, ())

    def best_fort(self, place: str) -> Fort | None:
        built = (fort for fort in FORTS if self.has(place, fort))
        return max(built, key=lambda fort: self.options.walls(fort).points, default=None)

    def spare(self, minis: Sequence[Mini]) -> list[Mini]:
        """All but the garrison, dearest first."""
        keeper = garrison_of(minis, self.options.garrison)
        return sorted((mini for mini in minis if mini is not keeper), key=lambda mini: -mini.value)

    def force(self, seat: int, place: str) -> list[Mini]:
        return [mini for mini in self.realm(seat).minis.values() if mini.place == place]

    def forces(self, seat: int) -> dict[str, list[Mini]]:
        found: dict[str, list[Mini]] = {}
        for mini in self.realm(seat).minis.values():
            found.setdefault(mini.place, []).append(mini)
        return dict(sorted(found.items()))

    def occupants(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for seat, realm in self.state.realms.items():
            for place in {mini.place for mini in realm.minis.values()}:
                found.setdefault(place, []).append(seat)
        return dict(sorted(found.items()))

    def orders(self, seat: int, kind: type[OrderT]) -> list[OrderT]:
        return [order for order in self.realm(seat).orders if isinstance(order, kind)]


def land_borders(board: Board) -> Links:
    return board.derived(_land_borders)


def _land_borders(board: Board) -> Links:
    land = {place.id: place for place in board.places.values() if place.kind == "land"}
    return {id: tuple(to for to in place.neighbours if to in land) for id, place in land.items()}


def steps_from(sources: Iterable[str], *networks: Links) -> dict[str, int]:
    """The fewest steps to every place in reach, nearest first."""
    return walk(sources, lambda here: [to for links in networks for to in links.get(here, ())])


def worth(minis: Iterable[Mini]) -> int:
    return sum(mini.value for mini in minis)


def garrison_of(minis: Iterable[Mini], least: int) -> Mini | None:
    """The cheapest mini that could hold a territory."""
    able = (mini for mini in minis if mini.value >= least)
    return min(able, key=lambda mini: mini.value, default=None)


def shares_of(minis: Sequence[Mini], number: int) -> list[list[Mini]]:
    """Parties of about equal points, each with some of the large and the small."""
    parties: list[list[Mini]] = [[] for _ in range(number)]
    for mini in sorted(minis, key=lambda mini: -mini.value):
        min(parties, key=worth).append(mini)
    return parties


def shift(stock: dict[str, int], number: int, start: str | None, end: str | None) -> None:
    """Move boats or siege weapons. With no `start` they are new, and with no `end` they go."""
    for place, change in ((start, -number), (end, number)):
        if place is not None and (left := stock.pop(place, 0) + change):
            stock[place] = left
