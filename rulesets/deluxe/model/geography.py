"""What follows from a board alone: coasts, islands, canals and distances."""

from functools import lru_cache

from rulesets.kernel.board import CANAL, Board, walk

_DISTANCES_KEPT = 500_000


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
        self._near: dict[tuple[str, int], list[str]] = {}
        remembered = lru_cache(max(1, _DISTANCES_KEPT // max(1, len(places))))
        self.steps = remembered(self._steps)
        self.marches = remembered(self._marches)

    def _steps(self, place: str) -> dict[str, int]:
        """Distances as an aircraft flies, nearest first."""
        return self.board.steps_from([place])

    def _marches(self, land: str) -> dict[str, int]:
        """Distances overland, to all of one landmass."""
        return self.board.steps_from([land], lambda p: p not in self.seas)

    def within(self, place: str, most: int) -> list[str]:
        """Nearest first. It looks no further than it must, since a board can be very large."""
        if (place, most) not in self._near:
            self._near[place, most] = list(walk([place], self.around.__getitem__, limit=most))
        return self._near[place, most]

    def is_island(self, land: str) -> bool:
        """Whether an army would soon need a transport to get anywhere."""
        around = self.lands_by[land]
        return len(around) <= 1 and all(len(self.lands_by[other]) == 1 for other in around)


def geography_of(board: Board) -> Geography:
    return board.derived(Geography)
