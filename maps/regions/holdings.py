"""An empire's connected pieces of land, which each get its tag."""

from collections import defaultdict

from maps.drawing.ramps import MATERIALS
from maps.regions import colouring
from maps.regions.baking import Bake
from rulesets.kernel.board import walk
from rulesets.kernel.scene import MapScene

_TAGGED_HOLDINGS = 8


def largest(scene: MapScene, bake: Bake) -> dict[int, list[list[int]]]:
    """For each seat, its largest connected holdings, each as its few roomiest places."""
    seats = colouring.owners(scene, bake)
    here, there = bake.pairs
    joined = (here < there) & (seats[here] == seats[there]) & (seats[here] != colouring.NOBODY)
    beside = defaultdict(list)
    for one, other in (bake.pairs[:, joined].T - MATERIALS).tolist():
        beside[one].append(other)
        beside[other].append(one)
    members, held = defaultdict(list), seats[MATERIALS:].tolist()
    parts: dict[int, int] = {}
    for number in bake.roomiest:
        if held[number] != colouring.NOBODY:
            if number not in parts:
                parts |= dict.fromkeys(walk([number], beside.__getitem__), number)
            members[held[number], parts[number]].append(number)
    holdings = defaultdict[int, list[list[int]]](list)
    for (seat, _), numbers in sorted(members.items(), key=lambda item: -len(item[1])):
        if len(holdings[seat]) < _TAGGED_HOLDINGS:
            holdings[seat].append(numbers[:12])
    return holdings
