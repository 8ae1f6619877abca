"""An empire's connected pieces of land, which each get its tag."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from maps import colouring
from maps.baking import Bake
from maps.tones import MATERIALS
from rulesets.kernel.scene import MapScene

_TAGGED_HOLDINGS = 8


def largest(scene: MapScene, bake: Bake) -> dict[int, list[list[int]]]:
    """For each seat, its largest connected holdings, each as its few roomiest places."""
    seats = colouring.owners(scene, bake)
    here, there = bake.pairs
    joined = (here < there) & (seats[here] == seats[there])
    parts = _parts(len(seats), here[joined], there[joined])[MATERIALS:].tolist()
    members = defaultdict(list)
    held = seats[MATERIALS:].tolist()
    for number in bake.roomiest:
        if held[number] != colouring.NOBODY:
            members[held[number], parts[number]].append(number)
    holdings = defaultdict[int, list[list[int]]](list)
    for (seat, _), numbers in sorted(members.items(), key=lambda item: -len(item[1])):
        if len(holdings[seat]) < _TAGGED_HOLDINGS:
            holdings[seat].append(numbers[:12])
    return holdings


def _parts(count: int, here: NDArray[np.intp], there: NDArray[np.intp]) -> NDArray[np.intp]:
    """For each cell, the lowest that it is joined to. SciPy takes longer just to begin."""
    lowest = np.arange(count)
    while ((one := lowest[here]) != (other := lowest[there])).any():
        np.minimum.at(lowest, np.maximum(one, other), np.minimum(one, other))
        while ((higher := lowest[lowest]) != lowest).any():
            lowest = higher
    return lowest
