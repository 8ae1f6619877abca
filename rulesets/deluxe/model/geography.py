"""What follows from a board alone: coasts, islands, canals and distances."""

from rulesets.kernel.board import Board, walk

CANAL = "canal:"
"""A sea's trait `canal:<other sea>` lists, with commas, the land that controls the passage."""
_KEPT = 16


class Geography:
    def __init__(self, board: Board) -> None:
        self.board = board
        places = board.places
        self.lands = tuple(sorted(p.id for p in places.values() if p.kind == "land"))
        self.seas = frozenset(places).difference(self.lands)
        self.around = {p.id: tuple(sorted(p.neighbours)) for p in places.values()}
        self.lands_by = {p: tuple(n for n in self.around[p] if n not in self.seas) for p in places}
        self.seas_by = {p: tuple(n for n in self.around[p] if n in self.seas) for p in places}
        self.canals = {
            (place.id, trait.removeprefix(CANAL)): tuple(banks.split(","))
            for place in places.values()
            for trait, banks in place.traits.items()
            if trait.startswith(CANAL)
        }
        self._steps: dict[str, dict[str, int]] = {}
        self._near: dict[tuple[str, int], list[str]] = {}
        self._marches: dict[str, dict[str, int]] = {}

    def steps(self, place: str) -> dict[str, int]:
        """Distances as an aircraft flies, nearest first."""
        if place not in self._steps:
            self._steps[place] = self.board.steps_from([place])
        return self._steps[place]

    def marches(self, land: str) -> dict[str, int]:
        """Distances overland, to all of one landmass."""
        if land not in self._marches:
            self._marches[land] = self.board.steps_from([land], lambda p: p not in self.seas)
        return self._marches[land]

    def within(self, place: str, most: int) -> list[str]:
        """Nearest first. It looks no further than it must, since a board can be very large."""
        if (place, most) not in self._near:
            self._near[place, most] = list(walk([place], self.around.__getitem__, limit=most))
        return self._near[place, most]

    def is_island(self, land: str) -> bool:
        """Whether an army would soon need a transport to get anywhere."""
        around = self.lands_by[land]
        return len(around) <= 1 and all(len(self.lands_by[other]) == 1 for other in around)


_geographies: dict[int, Geography] = {}


def geography_of(board: Board) -> Geography:
    # A board cannot be hashed. Its geography keeps it alive, so its id is not reused meanwhile.
    if (geography := _geographies.get(id(board))) is None:
        if len(_geographies) >= _KEPT:
            _geographies.clear()
        geography = _geographies[id(board)] = Geography(board)
    return geography
