"""A game's state laid over its board: who holds what."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rulesets.kernel import text
from rulesets.kernel.board import CONTINENT, COUNTRIES, Board, walk
from rulesets.kernel.context import Context
from rulesets.planets.model import gets
from rulesets.planets.model.options import PlanetsOptions
from rulesets.planets.model.state import Beacon, Orbit, State

Ctx = Context[PlanetsOptions]
_WALKS_KEPT = 48
"""Each point of a close looks for the land nearest to a capital, or to what an order names."""


def grouped(board: Board, trait: str) -> dict[str, list[str]]:
    """The land under each name that a trait gives it."""
    groups: dict[str, list[str]] = {}
    for place in board.places.values():
        names = place.traits.get(trait, "") if place.kind == "land" else ""
        for name in filter(None, names.split(",")):
            groups.setdefault(name, []).append(place.id)
    return groups


def named_land(board: Board) -> dict[str, list[str]]:
    """Each region, country and continent, with its regions."""
    regions = {p.name: [p.id] for p in board.places.values() if p.kind == "land"}
    return grouped(board, CONTINENT) | grouped(board, COUNTRIES) | regions


class _Lie:
    """What follows from the board alone. Everybody shares it, so nobody may change it."""

    def __init__(self, board: Board) -> None:
        places = board.places
        self.planets: dict[str, list[str]] = {}
        for place in places.values():
            if place.kind == "land":
                self.planets.setdefault(place.group, []).append(place.id)
        self.continents = grouped(board, CONTINENT)
        self.borders = {
            place.id: [there for there in place.neighbours if places[there].kind == "land"]
            for place in places.values()
        }
        across = [place.at[0] for place in places.values()]
        width = max(across, default=0) - min(across, default=0)
        gaps = (abs(p.at[0] - places[n].at[0]) for p in places.values() for n in p.neighbours)
        wraps = len(self.planets) == 1 and max(gaps, default=0) > 0.8 * width
        self.girth = width * 21 // 20 if wraps else 0
        self.steps = lru_cache(_WALKS_KEPT)(self._walk)

    def _walk(self, starts: frozenset[str]) -> dict[str, int]:
        return walk(starts, self.borders.__getitem__)


class Galaxy(Struct, dict=True):
    state: State
    board: Board
    options: PlanetsOptions
    viewer: int | None = None

    @cached_property
    def _lie(self) -> _Lie:
        return self.board.derived(_Lie)

    @cached_property
    def planets(self) -> dict[str, list[str]]:
        """Each planet's regions. The sea is no part of this game."""
        return self._lie.planets

    @cached_property
    def continents(self) -> dict[str, list[str]]:
        return self._lie.continents

    @cached_property
    def areas(self) -> dict[str, list[str]]:
        """What a plan can name beside single regions: the planets, or one world's continents."""
        return self.continents if self.one_piece else self.planets

    @cached_property
    def girth(self) -> int:
        """The width of a world whose east edge meets its west, or else 0."""
        return self._lie.girth

    def bearing(self, start: str, place: str) -> tuple[int, int]:
        """How far east and south a place lies from another, the short way round."""
        (x, y), (to_x, to_y), girth = self.board[start].at, self.board[place].at, self.girth
        east = (to_x - x + girth // 2) % girth - girth // 2 if girth else to_x - x
        return east, to_y - y

    @property
    def one_piece(self) -> bool:
        return len(self.planets) == 1

    @property
    def last_day(self) -> bool:
        return self.state.day == self.options.length

    def sketch(self) -> "Galaxy":
        """A copy in which land and beacons can change hands, to try an order out."""
        state = replace(self.state, owners={**self.state.owners}, beacons=[*self.state.beacons])
        return replace(self, state=state)

    def is_land(self, place: str) -> bool:
        return self.board[place].kind == "land"

    def neighbours(self, place: str) -> list[str]:
        return self._lie.borders[place]

    def steps_from(self, places: Iterable[str]) -> dict[str, int]:
        return self._lie.steps(frozenset(places))

    def planet_of(self, place: str) -> str:
        return self.board[place].group

    def names(self, places: Iterable[str], last: str = "and") -> str:
        return text.listing(map(self.board.name, places), last)

    def living(self) -> list[int]:
        return sorted(seat for seat, realm in self.state.realms.items() if not realm.out)

    def sizes(self) -> dict[int, int]:
        """The regions of each living empire."""
        return dict(sorted(Counter(self.state.owners.values()).items()))

    def owner(self, place: str) -> int | None:
        return self.state.owners.get(place)

    def land(self, seat: int) -> list[str]:
        return sorted([place for place, owner in self.state.owners.items() if owner == seat])

    def footholds(self, seat: int) -> set[str]:
        """The planets on which a seat holds land."""
        places = self.board.places
        return {places[place].group for place, owner in self.state.owners.items() if owner == seat}

    def holders(self, planet: str) -> list[int]:
        owners = self.state.owners
        return sorted({owners[place] for place in self.planets[planet] if place in owners})

    def capital(self, seat: int) -> str:
        return self.state.realms[seat].capital

    def capitals(self) -> list[str]:
        return sorted(realm.capital for realm in self.state.realms.values())

    def capitals_held(self, seat: int) -> int:
        return sum(self.owner(capital) == seat for capital in self.capitals())

    def has_capital(self, seat: int) -> bool:
        return self.owner(self.capital(seat)) == seat

    def home(self, seat: int) -> str:
        return self.planet_of(self.capital(seat))

    def teleporter(self, seat: int) -> str | None:
        return next((p for p in sorted(self.state.teleporters) if self.owner(p) == seat), None)

    def beacons(self, seat: int) -> list[Beacon]:
        return [beacon for beacon in self.state.beacons if beacon.owner == seat]

    def gates(self, seat: int) -> list[Beacon]:
        """The beacons that a seat can teleport to."""
        open_to = [b for b in self.state.beacons if b.owner == seat or seat in b.guests]
        return open_to if open_to and self.teleporter(seat) else []

    def planets_in_reach(self, seat: int) -> set[str]:
        return self.footholds(seat) | {self.planet_of(gate.place) for gate in self.gates(seat)}

    def allied(self, one: int, other: int) -> bool:
        pact = self.state.pacts.between(one, other)
        return one == other or (pact is not None and pact.kind == "alliance")

    def on_alert(self, orbit: Orbit) -> bool:
        return orbit.alert_until >= self.state.day

    def lost(self, seat: int) -> list[str]:
        """The regions taken from a seat at the last close."""
        return [capture.place for capture in self.state.captures if capture.loser == seat]

    def get(self, number: int) -> gets.Get:
        return gets.read(number, self.options.pali)

    def odds(self, need: int) -> str:
        return gets.odds(need, self.options.pali)
