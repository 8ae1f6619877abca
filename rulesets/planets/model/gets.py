"""What the last digits of a post number are worth."""

from collections import Counter
from functools import cache
from typing import Literal

from msgspec import Struct

from rulesets.planets.model.options import PlanetsOptions

DIGITS = 8
Kind = Literal["quads", "trips", "pali", "dubs", "plain"]


class Get(Struct, frozen=True):
    kind: Kind
    digit: int

    def low(self, options: PlanetsOptions) -> bool:
        """Whether it earns the capital bonus."""
        return self.kind == "plain" and self.digit <= options.low_roll

    @property
    def trips_or_better(self) -> bool:
        return self.kind in ("quads", "trips", "pali")

    def passes(self, need: int) -> bool:
        return self.kind != "plain" or self.digit >= need

    def regions(self, options: PlanetsOptions, *, has_capital: bool) -> int:
        if self.kind != "plain":
            return int(getattr(options, "pali_regions" if self.kind == "pali" else self.kind))
        usable = has_capital or self.digit >= options.without_capital
        return options.digits[self.digit] if usable else 0


def spell(number: int) -> str:
    return f"{number:0{DIGITS}}"


def read(number: int, pali: int) -> Get:
    """The one best class of a number, given how many digits a palindrome takes."""
    digits = spell(number)
    run = DIGITS - len(digits.rstrip(digits[-1]))
    ending = digits[-pali:]
    kind: Kind
    if run >= 3:
        kind = "trips" if run == 3 else "quads"
    elif ending == ending[::-1]:
        kind = "pali"
    else:
        kind = "dubs" if run == 2 else "plain"
    return Get(kind, number % 10)


@cache
def spread(pali: int) -> Counter[tuple[Get, int]]:
    """How many possible endings give each get, by their last two digits, which races read."""
    return Counter((read(ending, pali), ending % 100) for ending in range(10 ** max(4, pali)))


@cache
def chance(need: int, pali: int) -> float:
    """How often a roll passes `need`+. Every last digit is a get equally often."""
    endings = range(0, 10**pali, 10)
    gets = sum(read(ending, pali).kind != "plain" for ending in endings) / len(endings)
    return gets + (1 - gets) * (10 - need) / 10


def odds(need: int, pali: int) -> str:
    return f"{need}+ ({chance(need, pali):.0%})"
