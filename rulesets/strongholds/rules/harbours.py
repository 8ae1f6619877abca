"""Ports and sea lanes, worked out for any board so that every island can be reached."""

from itertools import product
from math import dist

from rulesets.kernel.board import Board
from rulesets.kernel.dice import Rng
from rulesets.strongholds.model.options import StrongholdsOptions
from rulesets.strongholds.model.world import land_borders, steps_from

_FAR_BY_LAND = 6
_NOT_A_PORT = ("", "no", "false", "0")


def sea_lanes(board: Board, options: StrongholdsOptions, rng: Rng) -> dict[str, tuple[str, ...]]:
    """Each port, with those that it has a lane to. A board's own `port` traits come first."""
    harbours = _Harbours(board)
    marked = [
        p for p in harbours.borders if board[p].traits.get("port", "").lower() not in _NOT_A_PORT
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
        self.seas = {p: set(board[p].neighbours) - self.borders.keys() for p in self.borders}
        self.lanes: dict[str, list[str]] = {}

    def reach_every_island(self) -> None:
        marked = set(self.lanes)

        def awkwardness(pair: tuple[str, str]) -> tuple[int, bool, int, float]:
            inland = sum(not self.seas[place] for place in pair)
            return len(set(pair) - marked), not self._share_a_sea(*pair), inland, self._gap(*pair)

        while True:
            reached = steps_from([min(self.borders)], self.borders, self.lanes)
            if not (beyond := [place for place in self.borders if place not in reached]):
                return
            self._join(*min(product(reached, beyond), key=awkwardness))

    def open_ports(self, territories_each: int, rng: Rng) -> None:
        """Each new port lies as far as it can from the others."""
        coast = rng.shuffled(place for place in self.borders if self.seas[place])
        while len(self.lanes) < min(len(coast), len(self.borders) // territories_each):
            steps = steps_from(self.lanes, self.borders)
            free = (place for place in coast if place not in self.lanes)
            self.lanes[max(free, key=lambda p: min(steps.get(p, _FAR_BY_LAND), 2))] = []

    def lay_lanes(self, most: int) -> None:
        """The best lanes are short by sea and long by land."""
        by_land = {port: steps_from([port], self.borders) for port in self.lanes}

        def merit(pair: tuple[str, str]) -> float:
            return self._gap(*pair) ** 2 / min(by_land[pair[0]].get(pair[1], 99), _FAR_BY_LAND)

        pairs = [
            (one, other)
            for one, other in product(self.lanes, repeat=2)
            if one < other and other not in self.borders[one]
        ]
        afloat = sorted((pair for pair in pairs if self._share_a_sea(*pair)), key=merit)
        for one, other in afloat:
            if max(len(self.lanes[one]), len(self.lanes[other])) < most:
                self._join(one, other)
        for one, other in (*afloat, *sorted(pairs, key=merit)):
            if not (self.lanes[one] and self.lanes[other]):
                self._join(one, other)

    def _join(self, one: str, other: str) -> None:
        if other not in self.lanes.setdefault(one, []):
            self.lanes[one].append(other)
            self.lanes.setdefault(other, []).append(one)

    def _share_a_sea(self, one: str, other: str) -> bool:
        return bool(self.seas[one] & self.seas[other])

    def _gap(self, one: str, other: str) -> float:
        return round(dist(self.board[one].at, self.board[other].at))
