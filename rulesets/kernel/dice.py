"""Dice that nobody can foresee or redo, and that anybody can check afterwards."""

import hashlib
import hmac
from collections.abc import Iterable, Sequence
from itertools import count
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")
_DIGESTS = 2**256
_WORD = 2**64
DICE = (4, 6, 8, 10, 12, 20)


class Roll(Struct, frozen=True, forbid_unknown_fields=True, array_like=True):
    seat: int
    purpose: str
    counter: int
    sides: int
    value: int


class Gauge(Struct, frozen=True):
    """What one roll was worth, beside the mean and variance of all that it could have been."""

    unit: str
    value: float
    mean: float
    variance: float


def by_face(roll: Roll) -> Gauge | None:
    """A die is worth its face. Any other draw is a lot, of which high is no luckier than low."""
    if roll.sides not in DICE:
        return None
    return Gauge(f"d{roll.sides}", roll.value, (roll.sides + 1) / 2, (roll.sides**2 - 1) / 12)


def message_of(campaign: str, seat: int, purpose: str, counter: int, trigger: str) -> str:
    return f"{campaign}|{seat}|{purpose}|{counter}|{trigger}"


def holds(roll: Roll, seed: bytes, campaign: str, trigger: str) -> bool:
    """Whether a recorded roll is the one that a seed gives."""
    message = message_of(campaign, roll.seat, roll.purpose, roll.counter, trigger)
    return 0 < roll.sides <= _DIGESTS and roll.value == draw(seed, message, roll.sides)


def commitment(seed: bytes) -> str:
    """What is published while a seed is still secret."""
    return hashlib.sha256(seed).hexdigest()


def draw(seed: bytes, message: str, sides: int) -> int:
    """A number from 1 to `sides`. Digests that would favour low faces are drawn again."""
    fair = _DIGESTS - _DIGESTS % sides
    digests = (hmac.digest(seed, f"{message}|{attempt}".encode(), "sha256") for attempt in count())
    return next(n for n in map(int.from_bytes, digests) if n < fair) % sides + 1


class Dice:
    """The rolls of one move. `counters` lasts the dice period and is advanced in place."""

    def __init__(self, seed: bytes, campaign: str, trigger: str, counters: dict[str, int]) -> None:
        self._seed = seed
        self._campaign = campaign
        self._counters = counters
        self.trigger = trigger
        self.rolls: list[Roll] = []

    def roll(self, purpose: str, sides: int, seat: int) -> int:
        key = f"{seat}|{purpose}"
        counter = self._counters.get(key, 0)
        self._counters[key] = counter + 1
        message = message_of(self._campaign, seat, purpose, counter, self.trigger)
        value = draw(self._seed, message, sides)
        self.rolls.append(Roll(seat, purpose, counter, sides, value))
        return value


class Rng:
    """A quick, repeatable stream (SplitMix64) for computer players and hidden terrain."""

    def __init__(self, seed: bytes, key: str = "") -> None:
        self._state = int.from_bytes(hmac.digest(seed, key.encode(), "sha256")[:8])

    def below(self, limit: int) -> int:
        self._state = word = (self._state + 0x9E3779B97F4A7C15) % _WORD
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % _WORD
        word = (word ^ word >> 27) * 0x94D049BB133111EB % _WORD
        return (word ^ word >> 31) * limit // _WORD

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.below(_WORD))
