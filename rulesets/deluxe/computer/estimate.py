"""A quick guess at a battle. The exact odds are too slow to ask a hundred times a turn."""

from collections.abc import Collection, Mapping
from math import exp, log, sqrt

from rulesets.deluxe.model.options import DeluxeOptions
from rulesets.deluxe.model.units import Kind, Tech

Force = Mapping[Kind, int]
_FALLING: tuple[Kind, ...] = (
    "infantry",
    "armour",
    "transport",
    "submarine",
    "fighter",
    "bomber",
    "carrier",
    "battleship",
)


def strength(
    rules: DeluxeOptions, force: Force, techs: Collection[Tech], *, attacking: bool
) -> tuple[int, int]:
    """Lanchester's measure, in which a unit fires until its turn to fall; and the size."""
    total = size = 0
    for kind in _FALLING:
        if number := force.get(kind):
            fire = (
                rules.attack(kind, techs) * rules.attack_dice(kind, techs)
                if attacking
                else rules.defence(kind, techs)
            )
            total += fire * (number * size + number * (number + 1) // 2)
            size += number
    return total, size


def chance(attacking: tuple[int, int], defending: tuple[int, int]) -> float:
    """That the attacker wins, from the two strengths."""
    if not attacking[1] or not defending[1] or not attacking[0]:
        return float(attacking[1] > 0 and not defending[1])
    edge = log(attacking[0] / defending[0]) * sqrt(attacking[1] + defending[1])
    return 1 / (1 + exp(-max(-30, min(30, 0.9 * edge))))
