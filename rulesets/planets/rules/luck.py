"""A roll's luck is the regions that it buys, since only the end of its number counts."""

from collections import Counter
from functools import cache

from rulesets.kernel.dice import Gauge, Roll
from rulesets.planets.model import gets
from rulesets.planets.model.options import PlanetsOptions


def gauge(options: PlanetsOptions, roll: Roll) -> Gauge | None:
    if roll.purpose != "post":
        return None
    regions = gets.read(roll.value % 10**gets.DIGITS, options.pali).regions(
        options, has_capital=True
    )
    shares = _shares(options.pali)
    worths = {get: get.regions(options, has_capital=True) for get in shares}
    mean = sum(share * worths[get] for get, share in shares.items())
    variance = sum(share * (worths[get] - mean) ** 2 for get, share in shares.items())
    return Gauge("in regions", regions, mean, variance) if len({*worths.values()}) > 1 else None


@cache
def _shares(pali: int) -> dict[gets.Get, float]:
    tally = Counter(get for get, _ in gets.spread(pali).elements())
    return {get: times / tally.total() for get, times in tally.items()}
