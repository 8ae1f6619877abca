from collections import Counter
from fractions import Fraction

import pytest

from rulesets.planets.model import gets
from rulesets.planets.model.actions import Expand
from rulesets.planets.model.options import PlanetsOptions
from tests.support.games.planets import Match

STANDARD = PlanetsOptions()


@pytest.mark.clause("C1", "C6", "R1", "R2")
@pytest.mark.parametrize(
    ("number", "pali", "regions", "banks"),
    [
        (12345670, 4, 0, True),
        (12345675, 4, 1, False),
        (12345678, 4, 2, False),
        (12345679, 4, 3, False),
        (12345600, 4, 4, False),
        (12345121, 4, 0, True),
        (12345121, 3, 6, False),
        (12344774, 4, 6, False),
        (12344774, 5, 1, False),
        (12345654, 5, 6, False),
        (12345777, 4, 6, False),
        (12347777, 4, 9, False),
        (12377777, 4, 9, False),
        (10**8, 4, 9, False),  # the die's top face reads 00000000
    ],
)
def test_the_end_of_the_number_buys_regions(number, pali, regions, banks):
    game = Match(pali=pali)
    game.day(1, Expand(), number)
    assert (game.size(1) - 1, game.state.realms[1].banked) == (regions, banks)


@pytest.mark.clause("C1", "C7", "R1", "R2")
@pytest.mark.parametrize(
    ("pali", "shares", "means", "passes"),
    [
        (4, "0.1 0.9 0.9 9 8.91", "1.5462 1.8135 2.0808 1.368", "64.36 55.45 37.63 28.72"),
        (3, "0.1 0.9 9 9 8.1", "1.935 2.178 2.421 1.773", "67.6 59.5 43.3 35.2"),
        (5, "0.1 0.9 0.99 8.91 8.91", "1.548 1.8153 2.0826 1.3698", "64.36 55.45 37.63 28.72"),
    ],
)
def test_the_exact_tables(pali, shares, means, passes):
    endings = range(10 ** max(pali, 4))
    tally = Counter(gets.read(ending, pali) for ending in endings)

    def mean(measure):
        return Fraction(sum(measure(get) * times for get, times in tally.items()), len(endings))

    *rare, plain = map(Fraction, shares.split())
    for kind, share in zip(("quads", "trips", "pali", "dubs"), rare, strict=True):
        assert 100 * mean(lambda get, kind=kind: get.kind == kind) == share
    assert {100 * Fraction(tally[gets.Get("plain", d)], len(endings)) for d in range(10)} == {plain}
    regions, low = (
        mean(lambda get: get.regions(STANDARD, has_capital=True)),
        mean(lambda get: get.low(STANDARD)),
    )
    lost = mean(lambda get: get.regions(STANDARD, has_capital=False))
    assert [regions, regions + low, regions + 2 * low, lost] == list(map(Fraction, means.split()))
    for need, share in zip((4, 5, 7, 8), map(Fraction, passes.split()), strict=True):
        assert 100 * mean(lambda get, need=need: get.passes(need)) == share
        assert 100 * gets.chance(need, pali) == pytest.approx(share)


@pytest.mark.clause("C1", "R2")
def test_how_often_each_number_of_regions_comes_up():
    rolls = [gets.read(ending, 4) for ending in range(10_000)]
    bought = Counter(get.regions(STANDARD, has_capital=True) for get in rolls)
    assert bought == {0: 2673, 1: 2673, 2: 2673, 3: 891, 4: 900, 6: 180, 9: 10}
    assert sum(get.trips_or_better for get in rolls) == 190
