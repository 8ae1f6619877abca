"""One round of battle. The game and the odds both fight by these rules."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from rulesets.deluxe.model.options import DeluxeOptions
from rulesets.deluxe.model.state import LossOrder, Piece
from rulesets.deluxe.model.units import AIRCRAFT, SHIPS, TROOPS, Kind, Tech


class Combatant(NamedTuple):
    kind: Kind
    hits_on: int
    dice: int
    number: int
    """Its position among the pieces that the line was formed from."""


Line = tuple[Combatant, ...]
"""One side, in the order in which it takes losses."""
Die = Callable[[int], int]
"""Rolls for a unit that hits at or under a number."""


def form_line(
    rules: DeluxeOptions,
    pieces: Iterable[Piece],
    techs: Collection[Tech],
    losses: LossOrder,
    *,
    attacking: bool,
    at_sea: bool,
) -> Line:
    order = losses.sea if at_sea else losses.land
    ranked = sorted(
        enumerate(pieces),
        key=lambda p: order.index("loaded transport" if p[1].cargo else p[1].kind),
    )
    line = [
        Combatant(p.kind, rules.attack(p.kind, techs), rules.attack_dice(p.kind, techs), index)
        if attacking
        else Combatant(p.kind, rules.defence(p.kind, techs), 1, index)
        for index, p in ranked
    ]
    troops = [unit for unit in line if unit.kind in TROOPS]
    if attacking and losses.keep_one and troops:
        line.remove(troops[-1])
        line.append(troops[-1])
    return tuple(line)


def lose(line: Line, hits: int, among: Collection[Kind] | None = None) -> Line:
    """What is left after hits that can fall only `among` some kinds, or on anything."""
    if among is None or not hits:
        return line[hits:]
    fallen = [unit for unit in line if unit.kind in among][:hits]
    return tuple(unit for unit in line if unit not in fallen)


def torpedoes(line: Line) -> list[int]:
    """The number that each of the submarines' dice needs. Their hits fall on ships alone."""
    return [unit.hits_on for unit in line if unit.kind == "submarine"]


def guns(line: Line) -> list[int]:
    """The number that each of the other dice needs."""
    firing = (unit for unit in line if unit.hits_on and unit.kind != "submarine")
    return [unit.hits_on for unit in firing for _ in range(unit.dice)]


def flak(line: Line, hits_on: int) -> list[int]:
    return [hits_on for unit in line if unit.kind in AIRCRAFT]


def volley(needs: Iterable[int], die: Die) -> int:
    return sum(die(need) <= need for need in needs)


def afloat(line: Line) -> bool:
    return any(unit.kind in SHIPS for unit in line)


def can_hit(line: Line, enemy: Line) -> bool:
    return bool(guns(line) or (torpedoes(line) and afloat(enemy)))


def without_submarines(line: Line) -> Line:
    return tuple(unit for unit in line if unit.kind != "submarine")


def run_flak(attackers: Line, hits_on: int, die: Die) -> Line:
    return lose(attackers, volley(flak(attackers, hits_on), die), AIRCRAFT)


def fight_round(
    attackers: Line, defenders: Line, attack_die: Die, defence_die: Die, shells: Iterable[int] = ()
) -> tuple[Line, Line]:
    """Attacking submarines fire first, and their victims never reply. All other losses do."""
    if afloat(defenders):
        defenders = lose(defenders, volley(torpedoes(attackers), attack_die), SHIPS)
    hits = volley([*shells, *guns(attackers)], attack_die) if defenders else 0
    sunk = volley(torpedoes(defenders), defence_die) if afloat(attackers) else 0
    replies = volley(guns(defenders), defence_die)
    return lose(lose(attackers, sunk, SHIPS), replies), lose(defenders, hits)
