"""A board as rules know it: places and neighbours. Its shapes belong to `maps`."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, Literal, TypeVar

from msgspec import Struct

from rulesets.kernel.names import Choice

NodeT = TypeVar("NodeT", str, int)
T = TypeVar("T")
CONTINENT = "continent"
COUNTRIES = "countries"
"""Traits of a place: the continent that it is in, and its other names, with commas between."""
PORT = "port"
CANAL = "canal:"
"""A sea's trait `canal:<other sea>` lists, with commas, the land that holds the passage."""
BONUS = "bonus:"
"""Before a continent's folded name, the trait of its places that says what a map's author pays."""


class Place(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    id: str
    name: str
    neighbours: tuple[str, ...]
    kind: Literal["land", "sea"] = "land"
    group: str = ""
    """The name of the planet that it is part of."""
    at: tuple[int, int] = (0, 0)
    """Roughly where it lies within its group, x east and y south, for orders by compass."""
    traits: dict[str, str] = {}
    """What one game or another wants to know: a port, a keyword, a canal."""


class Board(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    places: dict[str, Place]

    def __getitem__(self, place: str) -> Place:
        return self.places[place]

    def name(self, place: str) -> str:
        return self.places[place].name

    def names(self, places: Iterable[str]) -> list[str]:
        return [self.name(place) for place in places]

    def steps_from(
        self, sources: Iterable[str], through: Callable[[str], bool] | None = None
    ) -> dict[str, int]:
        """The fewest steps to every place in reach, nearest first, entering only `through`."""
        return walk(sources, lambda here: self.places[here].neighbours, through)

    def derived(self, work: Callable[["Board"], T]) -> T:
        """What follows from the board alone, worked out once for as long as it is in memory."""
        if work not in self._derived:
            self._derived[work] = work(self)
        found: T = self._derived[work]
        return found

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}


def named_places(board: Board) -> list[Choice]:
    """Each answers to whatever a map may write on it: a narrow sea loses the word Sea."""
    taken = numbers_in_names(board)
    return [
        Choice(
            p.id,
            p.name,
            p.group,
            (
                *[p.id] * (p.id not in taken),
                *_numbers(p.name),
                *[p.name.removesuffix(" Sea")] * (p.kind == "sea"),
            ),
        )
        for p in board.places.values()
    ]


def numbers_in_names(board: Board) -> set[str]:
    """As in `15 Sea Zone`. Such a number means that place, whichever has it for an id."""
    return {number for place in board.places.values() for number in _numbers(place.name)}


def _numbers(name: str) -> list[str]:
    return [word for word in name.split() if word.isdecimal()]


def walk(
    sources: Iterable[NodeT],
    onward: Callable[[NodeT], Iterable[NodeT]],
    through: Callable[[NodeT], bool] | None = None,
    limit: int | None = None,
) -> dict[NodeT, int]:
    """`Board.steps_from` for a game's own ways `onward`, and for at most `limit` steps."""
    steps = dict.fromkeys(sorted(sources), 0)
    frontier = deque(steps)
    while frontier and steps[here := frontier.popleft()] != limit:
        for there in onward(here):
            if there not in steps and (through is None or through(there)):
                steps[there] = steps[here] + 1
                frontier.append(there)
    return steps


class BoardPlan(Struct, frozen=True):
    """The board that a game asks for: a module of `maps.generators` and its arguments.

    A game that takes late joiners may ask for a larger plan as seats are added. From the same
    seed, the generator must then keep every existing place's id, name and neighbours.
    """

    generator: str
    arguments: dict[str, int | str] = {}
    continents: Literal["joined", "apart"] | None = None
    """For a game without ships: the Earth as continents, and whether a map's are worlds apart."""


class BoardNeeds(Struct, frozen=True):
    """What a game needs of a map that its game master brought. See `maps.custom.fitting`."""

    land_each: int
    """The fewest territories for each seat."""
    travel: Literal["land", "shores", "seas"]
    """Armies cross no sea, or one sea from shore to shore, or any number of seas."""
    coast_per_sea: int = 0
    """Where seas are lacking, one is made for about this many coastal territories. 0 makes none."""
