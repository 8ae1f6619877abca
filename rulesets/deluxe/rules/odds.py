"""The chances of a battle fought to the end, by the rules in `combat`.

A side can only be reduced to so many lines, so a battle is a Markov chain over pairs of them.
Losses never come back, which lets the attacker's lines be settled one by one, longest first.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rulesets.deluxe.model.units import AIRCRAFT, SHIPS, TROOPS
from rulesets.deluxe.rules import combat
from rulesets.deluxe.rules.combat import Line
from rulesets.kernel.dice import Rng

EXACT_ON_LAND = 60
EXACT_AT_SEA = 30
"""With more units than these on a side, the odds are sampled."""
_SAMPLED_UNITS = 150_000
"""Sampling stops once this many units have fought, which bounds its time."""
_NEGLIGIBLE = 1e-17

Floats = NDArray[np.float64]


class Matchup(Struct, frozen=True):
    attackers: Line
    defenders: Line
    at_sea: bool = False
    flak: int = 0
    """The number that an AA gun needs, if there is one."""
    shells: tuple[int, ...] = ()
    """The number that each battleship offshore needs."""
    escape: bool = False
    """Defending submarines leave once they face only aircraft."""
    sides: int = 6
    """Of a die."""


class Chances(Struct, frozen=True):
    capture: float
    """The attacker takes the territory, or is left holding the sea."""
    cleared: float
    """Every defender is gone, but the attacker has nothing left that can take the place."""
    held: float
    attackers_left: float
    defenders_left: float
    samples: int = 0
    """How many battles were fought for an estimate; 0 when the figures are exact."""


@lru_cache(maxsize=256)
def chances(matchup: Matchup) -> Chances:
    if battles := _samples_for(matchup):
        return sample(matchup, battles)
    return _sum_up(matchup, _Chain(matchup).endings())


@lru_cache(maxsize=64)
def victors(matchup: Matchup) -> tuple[tuple[Line, float], ...]:
    """Each line with which the attacker may be left once all defenders are gone, and its chance."""
    battles = _samples_for(matchup)
    endings = _sampled(matchup, battles) if battles else _Chain(matchup).endings()
    return tuple((attackers, chance) for attackers, defenders, chance in endings if not defenders)


def _samples_for(matchup: Matchup) -> int:
    largest = max(len(matchup.attackers), len(matchup.defenders))
    exact = largest <= (EXACT_AT_SEA if matchup.at_sea else EXACT_ON_LAND)
    return 0 if exact else max(50, _SAMPLED_UNITS // (2 * largest))


def sample(matchup: Matchup, battles: int) -> Chances:
    return _sum_up(matchup, _sampled(matchup, battles), battles)


def _sampled(matchup: Matchup, battles: int) -> Iterable[tuple[Line, Line, float]]:
    rng = Rng(b"odds")
    endings = Counter(
        _fight(matchup, lambda need: rng.below(matchup.sides) + 1) for _ in range(battles)
    )
    return ((*end, n / battles) for end, n in endings.items())


def _fight(matchup: Matchup, die: combat.Die) -> tuple[Line, Line]:
    attackers, defenders, shells = matchup.attackers, matchup.defenders, matchup.shells
    if matchup.flak and defenders:
        attackers = combat.run_flak(attackers, matchup.flak, die)
    while attackers and defenders:
        attackers, defenders = combat.fight_round(attackers, defenders, die, die, shells)
        shells = ()
        if _escapes(matchup, attackers):
            defenders = combat.without_submarines(defenders)
        if not combat.can_hit(attackers, defenders):
            break
    return attackers, defenders


def _escapes(matchup: Matchup, attackers: Line) -> bool:
    return matchup.escape and bool(attackers) and not combat.afloat(attackers)


def _sum_up(
    matchup: Matchup, endings: Iterable[tuple[Line, Line, float]], samples: int = 0
) -> Chances:
    capture = cleared = held = attackers_left = defenders_left = 0.0
    for attackers, defenders, chance in endings:
        if defenders:
            held += chance
        elif any(matchup.at_sea or unit.kind in TROOPS for unit in attackers):
            capture += chance
        else:
            cleared += chance
        attackers_left += chance * len(attackers)
        defenders_left += chance * len(defenders)
    return Chances(capture, cleared, held, attackers_left, defenders_left, samples)


def _hits(needs: list[int], sides: int) -> Floats:
    """The chance of each number of hits."""
    spread = np.ones(1)
    for need in needs:
        spread = np.convolve(spread, (1 - need / sides, need / sides))
    return spread


class _Side:
    """Every line that one side can be reduced to, longest first."""

    def __init__(self, line: Line, losses: dict[str, Callable[[Line], Line]]) -> None:
        found = {line: None}
        waiting = [line]
        for current in waiting:
            for after in (loss(current) for loss in losses.values()):
                if after not in found:
                    found[after] = None
                    waiting.append(after)
        self.lines = sorted(found, key=len, reverse=True)
        self.size = len(self.lines)
        number = {each: index for index, each in enumerate(self.lines)}
        self._next = {
            name: np.array([number[loss(each)] for each in self.lines])
            for name, loss in losses.items()
        }
        self._tables: dict[str, list[NDArray[np.intp]]] = {}

    def after(self, loss: str, most: int) -> NDArray[np.intp]:
        """[hits, line]: what each line comes to after up to `most` hits."""
        rows = self._tables.setdefault(loss, [np.arange(self.size)])
        while len(rows) <= most:
            rows.append(self._next[loss][rows[-1]] if loss in self._next else rows[-1])
        return np.array(rows[: most + 1])

    def under_fire(self, loss: str, hits: Floats, first: int) -> Floats:
        """[line, line]: the chance that each line from `first` on comes to each other."""
        size = self.size - first
        cells = self.after(loss, len(hits) - 1)[:, first:] - first + np.arange(size) * size
        weights = np.bincount(cells.ravel(), np.repeat(hits, size), size * size)
        return weights.reshape(size, size).astype(float, copy=False)

    def fire(self, dice: Callable[[Line], list[int]], sides: int) -> Floats:
        """[line, hits]: the chance that each line scores each number of hits."""
        table = np.zeros((self.size, len(dice(self.lines[0])) + 1))
        for row, line in zip(table, self.lines, strict=True):
            hits = _hits(dice(line), sides)
            row[: len(hits)] = hits
        return table


def _losses(enemy: Line, flak: int = 0, escape: bool = False) -> dict[str, Callable[..., Line]]:
    losses: dict[str, Callable[[Line], Line]] = {"any": lambda line: combat.lose(line, 1)}
    if combat.torpedoes(enemy):
        losses["ship"] = lambda line: combat.lose(line, 1, SHIPS)
    if flak:
        losses["aircraft"] = lambda line: combat.lose(line, 1, AIRCRAFT)
    if escape:
        losses["escape"] = combat.without_submarines
    return losses


class _Chain:
    def __init__(self, matchup: Matchup) -> None:
        self.matchup = matchup
        self.attack = _Side(matchup.attackers, _losses(matchup.defenders, flak=matchup.flak))
        self.defence = _Side(matchup.defenders, _losses(matchup.attackers, escape=matchup.escape))
        self._hits = partial(_hits, sides=matchup.sides)
        sinking = self.defence.fire(combat.torpedoes, matchup.sides)
        shooting = self.defence.fire(combat.guns, matchup.sides)
        self._sunk = self.attack.after("ship", sinking.shape[1] - 1)
        self._shot = self.attack.after("any", shooting.shape[1] - 1)
        self._replies = (shooting[:, :, None] * sinking[:, None, :]).reshape(self.defence.size, -1)
        self._afloat = np.array([combat.afloat(line) for line in self.defence.lines])
        self.mass = np.zeros((self.attack.size, self.defence.size))
        """The chance of reaching each pair of lines, between two rounds."""

    def endings(self) -> Iterable[tuple[Line, Line, float]]:
        if not self.matchup.attackers or not self.matchup.defenders:
            return [(self.matchup.attackers, self.matchup.defenders, 1.0)]
        self._first_round()
        for number in range(self.attack.size):
            self._settle(number)
        return [
            (self.attack.lines[a], self.defence.lines[d], float(self.mass[a, d]))
            for a, d in zip(*np.nonzero(self.mass), strict=True)
        ]

    def _first_round(self) -> None:
        """Only this one has AA fire before it and shelling in it."""
        downed = self._hits(
            combat.flak(self.matchup.attackers, self.matchup.flak) if self.matchup.flak else []
        )
        starts = self.attack.after("aircraft", len(downed) - 1)[:, 0]
        for number, chance in zip(starts, downed, strict=True):
            line = self.attack.lines[number]
            facing = (
                self.defence.under_fire("ship", self._hits(combat.torpedoes(line)), 0)[0] * chance
            )
            needs = [*self.matchup.shells, *combat.guns(line)] if line else []
            shooting = self.defence.under_fire("any", self._hits(needs), 0)
            ends, replies = self._reply(number, 0)
            self.mass[ends] += (replies.T * facing) @ shooting

    def _settle(self, number: int) -> None:
        """Fight on from one attacking line until it loses a unit or the battle ends."""
        line, row = self.attack.lines[number], self.mass[number]
        if not line or row.max() < _NEGLIGIBLE:
            return
        first = int(np.argmax(row >= _NEGLIGIBLE))
        fighting = self._afloat[first:] & bool(combat.torpedoes(line)) | bool(combat.guns(line))
        fighting[-1] = False
        shooting = self.defence.under_fire("any", self._hits(combat.guns(line)), first)
        sinking = self.defence.under_fire("ship", self._hits(combat.torpedoes(line)), first)
        sinking *= fighting[:, None]
        ends, replies = self._reply(number, first)
        unscathed = shooting * (replies[:, :1] if ends[0] == number else 0)
        again = sinking @ unscathed if combat.torpedoes(line) else unscathed * fighting[:, None]
        arriving = row[first:].copy()
        if _escapes(self.matchup, line):
            leaving = self.defence.under_fire("escape", np.array([0.0, 1.0]), first)
            arriving, again = arriving @ leaving, again @ leaving
        visits = np.linalg.solve((np.eye(len(again)) - again).T, arriving)
        self.mass[ends, first:] += (replies.T * (visits @ sinking)) @ shooting
        row[first:] = visits * ~fighting

    def _reply(self, number: int, first: int) -> tuple[NDArray[np.intp], Floats]:
        """The lines that an attacking line can come to, and [defending line, those] the chances."""
        ends, which = np.unique(self._shot[:, self._sunk[:, number]], return_inverse=True)
        return ends, self._replies[first:] @ np.eye(len(ends))[which.ravel()]
