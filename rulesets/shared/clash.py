"""Clash: a battle between two lines of figures, fought with dice."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from rulesets.kernel.ruleset import Clause
from rulesets.kernel.wording import Phrase, say
from rulesets.shared.battle_options import BattleOptions

Role = Literal["guard", "raider", "archer"]
Roll = Callable[[str, int, int], int]
"""A die for a purpose, with so many sides, for a seat: `Context.roll`."""

BEATS: dict[Role | None, Role] = {"guard": "raider", "raider": "archer", "archer": "guard"}

LINES = Clause(
    "D1",
    "Clash: figures",
    "Each side stands in a line. A figure has hit points, a power and perhaps a role. Guard beats "
    "raider, raider beats archer and archer beats guard: a figure gains {role_bonus} power while "
    "it beats the enemy's front figure.",
)
ROUNDS = Clause(
    "D2",
    "Clash: rounds",
    "Each side rolls a d{fortune_die} of fortune once, and a d{clash_die} every round. Its "
    "strength is the sum of hit points × power, and it deals strength × d{clash_die} × (fortune + "
    "1) ÷ {damage_divisor|thousands}, rounded up. Both strike at once. Damage falls on the front "
    "figure and spills on to the next.",
)
FORTS = Clause(
    "D3",
    "Clash: forts",
    "A fort takes its points, as a percentage, off the attacker's damage until it is breached. "
    "Before each round, every siege weapon knocks off {siege_damage|count('point')} on a d6 of "
    "{siege_hits_on} or more.",
)
ENDING = Clause(
    "D4",
    "Clash: the winner",
    "A battle ends when a side is wiped out or retreats, or after {clash_rounds|count('round')}. "
    "The side with more hit points left wins, and the defender wins a tie. A side with no figures "
    "loses without dice.",
)
CLAUSES = (LINES, ROUNDS, FORTS, ENDING)


class Figure(Struct, frozen=True):
    hp: int
    power: int
    role: Role | None = None


class Side(Struct, frozen=True):
    seat: int
    line: Sequence[Figure]
    """Front figure first."""
    retreat_below: int = 0
    """It gives up when it is the weaker side and has less than this percent of its hit points."""


class Round(Struct, frozen=True):
    """Each pair is the attacker's, then the defender's."""

    dice: tuple[int, int]
    strength: tuple[int, int]
    damage: tuple[int, int]
    breached: bool
    """The fort fell just before this round."""
    cover: int = 0
    """The percent that the fort took off the attacker's damage."""


class Fight(Struct, frozen=True):
    attacker_won: bool
    left: tuple[list[int], list[int]]
    """The hit points of every figure, in line order: the attacker's, then the defender's."""
    fortune: tuple[int, int] = (0, 0)
    rounds: Sequence[Round] = ()


def fight(
    attacker: Side,
    defender: Side,
    roll: Roll,
    options: BattleOptions,
    *,
    fort: int = 0,
    siege: int = 0,
) -> Fight:
    """`fort` is the defender's structure points, and `siege` the attacker's siege weapons."""
    ours, theirs = [f.hp for f in attacker.line], [f.hp for f in defender.line]
    if not ours or not theirs:
        return Fight(bool(ours), (ours, theirs))

    def throw(purpose: str, sides: int) -> tuple[int, int]:
        return roll(purpose, sides, attacker.seat), roll(purpose, sides, defender.seat)

    fortune = throw("fortune", options.fortune_die)
    rounds: list[Round] = []
    walls = fort
    while len(rounds) < options.clash_rounds:
        stood = walls > 0
        for _ in range(siege):
            if walls > 0 and roll("siege", 6, attacker.seat) >= options.siege_hits_on:
                walls -= options.siege_damage
        dice = throw("clash", options.clash_die)
        strength = (
            _strength(attacker, ours, _front(defender, theirs), options.role_bonus),
            _strength(defender, theirs, _front(attacker, ours), options.role_bonus),
        )
        cover = fort if walls > 0 else 0
        damage = (
            _damage(strength[0], dice[0], fortune[0], 100 - cover, options.damage_divisor),
            _damage(strength[1], dice[1], fortune[1], 100, options.damage_divisor),
        )
        _wound(theirs, damage[0])
        _wound(ours, damage[1])
        rounds.append(Round(dice, strength, damage, stood and walls <= 0, cover))
        if _beaten(attacker, sum(ours), sum(theirs)) or _beaten(defender, sum(theirs), sum(ours)):
            break
    return Fight(sum(ours) > sum(theirs), (ours, theirs), fortune, rounds)


def account(fought: Fight) -> Phrase:
    """How the dice fell, in a few words."""
    breach = next((n for n, each in enumerate(fought.rounds, 1) if each.breached), None)
    return say("shared.clash", rounds=len(fought.rounds), fortune=fought.fortune, breach=breach)


def working(
    fought: Fight, attacker: int, defender: int | Phrase, options: BattleOptions
) -> Phrase | None:
    """Each round's sums, as `ROUNDS` gives them. A phrase names a defender that has no seat."""
    if not fought.rounds:
        return None
    return say(
        "shared.clash_sums",
        seats=[attacker, defender],
        fortune=fought.fortune,
        rounds=fought.rounds,
        die=options.clash_die,
        divisor=options.damage_divisor,
    )


def _front(side: Side, left: list[int]) -> Role | None:
    return next(figure.role for figure, hp in zip(side.line, left, strict=True) if hp)


def _strength(side: Side, left: list[int], facing: Role | None, bonus: int) -> int:
    return sum(
        hp * (figure.power + (bonus if facing and BEATS.get(figure.role) == facing else 0))
        for figure, hp in zip(side.line, left, strict=True)
    )


def _damage(strength: int, die: int, fortune: int, percent: int, divisor: int) -> int:
    return -(-strength * die * (fortune + 1) * percent // (100 * divisor))


def _wound(left: list[int], damage: int) -> None:
    for index, hp in enumerate(left):
        left[index] = max(0, hp - damage)
        damage -= hp
        if damage <= 0:
            return


def _beaten(side: Side, left: int, enemy: int) -> bool:
    whole = sum(figure.hp for figure in side.line)
    return left == 0 or (left < enemy and left * 100 < whole * side.retreat_below)
