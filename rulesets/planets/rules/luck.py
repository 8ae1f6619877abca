"""A roll's luck is the regions that it buys, since only the end of its number counts."""

from functools import cache
from statistics import fmean, pvariance

from rulesets.kernel.dice import Gauge, Roll
from rulesets.planets.model import gets
from rulesets.planets.model.options import PlanetsOptions


def gauge(options: PlanetsOptions, roll: Roll) -> Gauge | None:
    if roll.purpose != "post":
        return None
    regions = _regions(roll.value % 10**gets.DIGITS, options.pali)
    return Gauge("in regions", regions, *_spread(options.pali))


def _regions(number: int, pali: int) -> int:
    return gets.read(number, pali).regions(has_capital=True)


@cache
def _spread(pali: int) -> tuple[float, float]:
    """Over every ending that is long enough to hold quads and a palindrome."""
    every = [_regions(ending, pali) for ending in range(10 ** max(4, pali))]
    return fmean(every), pvariance(every)
