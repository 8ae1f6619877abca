"""An empire's connected pieces of land, which each get its tag."""

from collections import defaultdict

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from maps.drawing.ramps import MATERIALS
from maps.regions import colouring
from maps.regions.baking import Bake
from rulesets.kernel.scene import MapScene

_TAGGED_HOLDINGS = 8


def largest(scene: MapScene, bake: Bake) -> dict[int, list[list[int]]]:
    """For each seat, its largest connected holdings, each as its few roomiest places."""
    seats = colouring.owners(scene, bake)
    here, there = bake.pairs
    joined = (here < there) & (seats[here] == seats[there])
    # The pairs are sorted, so they are SciPy's own rows already, and it need convert nothing.
    rows = here[joined].searchsorted(np.arange(len(seats) + 1)).astype(np.int32)
    ends = there[joined].astype(np.int32)
    links = csr_array((np.ones(len(ends)), ends, rows), (len(seats), len(seats)))
    parts = connected_components(links, directed=False)[1][MATERIALS:].tolist()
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
