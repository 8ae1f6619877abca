"""Ports and sea lanes, worked out for any board so that every island can be reached."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from math import dist

from rulesets.kernel.board import PORT, Board, walk
from rulesets.kernel.dice import Rng
from rulesets.strongholds.model.options import StrongholdsOptions
from rulesets.strongholds.model.world import land_borders, steps_from

_FAR_BY_LAND = 6
_NOT_A_PORT = ("", "no", "false", "0")


def sea_lanes(board: Board, options: StrongholdsOptions, rng: Rng) -> dict[str, tuple[str, ...]]:
    """Each port, with those that it has a lane to. A board's own `port` traits come first."""
    harbours = _Harbours(board)
    marked = [
        p for p in harbours.borders if board[p].traits.get(PORT, "").lower() not in _NOT_A_PORT
    ]
    harbours.lanes = {port: [] for port in marked}
    harbours.reach_every_island()
    if not marked:
        harbours.open_ports(options.territories_per_port, rng)
    harbours.lay_lanes(options.lanes_per_port)
    return {port: tuple(sorted(ends)) for port, ends in sorted(harbours.lanes.items())}


class _Harbours:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.borders = land_borders(board)
        self.seas = {p: set(board[p].neighbours) - set(near) for p, near in self.borders.items()}
        self.lanes: dict[str, list[str]] = {}

    def reach_every_island(self) -> None:
        """By the best crossing each time: between marked ports, over one sea, and then short."""
        marked = set(self.lanes)

        def awkwardness(shores: tuple[list[str], list[str]]) -> tuple[int, bool, int]:
            pair = shores[0][0], shores[1][0]
            inland = sum(not self.seas[place] for place in pair)
            return len(set(pair) - marked), not self._share_a_sea(*pair), inland

        while True:
            reached = steps_from([min(self.borders)], self.borders, self.lanes)
            if not (beyond := [place for place in self.borders if place not in reached]):
                return
            facing = list(product(self._shores(reached, marked), self._shores(beyond, marked)))
            least = min(map(awkwardness, facing))
            pairs = (p for both in facing if awkwardness(both) == least for p in product(*both))
            order = {place: number for number, place in enumerate((*reached, *beyond))}
            self._join(*min(pairs, key=lambda p: (self._gap(*p), order[p[0]], order[p[1]])))

    def open_ports(self, territories_each: int, rng: Rng) -> None:
        """No new port borders on another, as long as the coast has room."""
        coast = rng.shuffled(place for place in self.borders if self.seas[place])
        wanted = min(len(coast), len(self.borders) // territories_each)
        for crowded in (False, True):
            for place in coast:
                roomy = crowded or self.lanes.keys().isdisjoint(self.borders[place])
                if roomy and len(self.lanes) < wanted:
                    self.lanes.setdefault(place, [])

    def lay_lanes(self, most: int) -> None:
        """The best lanes are short by sea and long by land."""
        onward = self.borders.__getitem__
        by_land = {port: walk([port], onward, limit=_FAR_BY_LAND) for port in self.lanes}

        def merit(pair: tuple[str, str]) -> float:
            return self._gap(*pair) ** 2 / by_land[pair[0]].get(pair[1], _FAR_BY_LAND)

        pairs = [
            (one, other)
            for one, other in product(self.lanes, repeat=2)
            if one < other and other not in self.borders[one]
        ]
        afloat = sorted((pair for pair in pairs if self._share_a_sea(*pair)), key=merit)
        for one, other in afloat:
            if max(len(self.lanes[one]), len(self.lanes[other])) < most:
                self._join(one, other)
        for one, other in (*afloat, *sorted(filter(self._lacks_a_lane, pairs), key=merit)):
            if self._lacks_a_lane((one, other)):
                self._join(one, other)

    def _shores(self, places: Iterable[str], marked: set[str]) -> Iterable[list[str]]:
        """Places that are as good as each other to sail from, but for their distance."""
        alike = defaultdict(list)
        for place in places:
            alike[place in marked, frozenset(self.seas[place])].append(place)
        return alike.values()

    def _lacks_a_lane(self, pair: tuple[str, str]) -> bool:
        return not (self.lanes[pair[0]] and self.lanes[pair[1]])

    def _join(self, one: str, other: str) -> None:
        if other not in self.lanes.setdefault(one, []):
            self.lanes[one].append(other)
            self.lanes.setdefault(other, []).append(one)

    def _share_a_sea(self, one: str, other: str) -> bool:
        return bool(self.seas[one] & self.seas[other])

    def _gap(self, one: str, other: str) -> float:
        return round(dist(self.board[one].at, self.board[other].at))
