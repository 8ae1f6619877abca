"""What long journeys cost an army, by land and sea."""

import heapq
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from rulesets.deluxe.model.geography import Geography

MARCH, SAIL, EMBARK = 2, 1, 7
"""The cost of one step."""
FAR = 10**6


class Roads(NamedTuple):
    """The ways open to one power. They seldom change, so journeys are kept from turn to turn."""

    geography: Geography
    shut: frozenset[tuple[str, str]]
    """The canals that it cannot use."""
    shunned: frozenset[str]
    """The land of its player's other army."""

    def step(self, start: str, end: str) -> int:
        seas = self.geography.seas
        if end not in seas:
            return 10 * MARCH if end in self.shunned else MARCH
        if start not in seas:
            return EMBARK
        return FAR if (start, end) in self.shut else SAIL

    def to(self, ends: Iterable[str], *, by_sea: bool = False) -> Mapping[str, int]:
        """The cost of reaching the nearest of `ends` from each place; `FAR` if there is no way."""
        return _journeys(self, tuple(sorted(ends)), by_sea)


@lru_cache(maxsize=128)
def _journeys(roads: Roads, ends: tuple[str, ...], by_sea: bool) -> dict[str, int]:
    around = roads.geography.seas_by if by_sea else roads.geography.around
    costs = dict.fromkeys(around, FAR)
    queue = [(0, end) for end in ends]
    while queue:
        cost, here = heapq.heappop(queue)
        if cost < costs[here]:
            costs[here] = cost
            for there in around[here]:
                if costs[there] == FAR:
                    heapq.heappush(queue, (cost + roads.step(there, here), there))
    return costs
