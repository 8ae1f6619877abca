"""Why points were left unspent at a close, and whose gifts they were."""

from collections import Counter
from typing import Literal

from msgspec.structs import replace

from rulesets.planets.rules import reach
from rulesets.planets.rules.forces import Force, Point
from rulesets.planets.rules.spending import Advance, spills

Reason = Literal["beachhead", "no_way", "beaten", "full", "no_spill"]
CLAUSES: dict[Reason, str] = {"beachhead": "C15", "no_way": "C12"}


def reasons(advance: Advance, force: Force) -> Counter[Reason]:
    found = Counter[Reason]()
    for point, number in Counter(force.points).items():
        found[_reason(advance, force, point)] += number
    return found


def idle_gifts(advance: Advance, force: Force) -> dict[int, Reason]:
    """The donors of whose gifts not one point was spent. A roll's own points count first."""
    left, idle = Counter(force.points), dict[int, Reason]()
    for donor, gift in reversed(force.gifts.items()):
        if left[gift[0]] >= len(gift):
            idle[donor] = _reason(advance, force, gift[0])
        left[gift[0]] -= len(gift)
    return idle


def _reason(advance: Advance, force: Force, point: Point) -> Reason:
    """The limit without which it would have taken a region."""
    galaxy = advance.galaxy

    def could_take(point: Point) -> bool:
        trial = replace(force, points=[point], capped=False, leg=0)
        return advance.next_for(trial, advance.open_to(trial))[1] is not None

    if force.capped and could_take(point):
        return "beachhead"
    if not force.site and could_take(frozenset(galaxy.planets)):
        return "no_way"
    border = reach.frontier(galaxy, force.seat).keys() | {force.site}
    wanted = [*force.assaults, *[None] * spills(galaxy, force)]
    if any(
        taken.taker != force.seat and taken.place in border and taken.loser in wanted
        for taken in advance.captures
    ):
        return "beaten"
    return "full" if spills(galaxy, force) else "no_spill"
