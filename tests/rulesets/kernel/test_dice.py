import hmac
from collections import Counter

import pytest
from scipy.stats import chisquare

from rulesets.kernel.dice import Dice, Rng, draw

SEED = bytes(range(32))


def test_a_roll_is_the_hmac_of_campaign_seat_purpose_counter_and_trigger():
    dice = Dice(SEED, "camp", "555", {"3|get": 2})
    digest = hmac.new(SEED, b"camp|3|get|2|555|0", "sha256").hexdigest()
    assert dice.roll("get", 10**8, 3) == int(digest, 16) % 10**8 + 1


def test_one_purpose_does_not_disturb_another():
    alone, busy = Dice(SEED, "c", "1", {}), Dice(SEED, "c", "1", {})
    busy.roll("other", 6, 1)
    busy.roll("get", 6, 2)
    assert alone.roll("get", 10**8, 1) == busy.roll("get", 10**8, 1)


@pytest.mark.parametrize("sides", [6, 20])
def test_every_face_is_equally_likely(sides):
    rng = Rng(SEED)
    for source in (lambda n: draw(SEED, str(n), sides), lambda _: rng.below(sides) + 1):
        faces = Counter(map(source, range(12_000)))
        assert sorted(faces) == list(range(1, sides + 1))
        assert chisquare(list(faces.values())).pvalue > 0.001


def test_a_range_that_does_not_divide_the_digests_is_not_biased():
    # Plain remainders would land in the lowest third half of the time.
    third = 2**254
    low = sum(draw(SEED, str(n), 3 * third) <= third for n in range(3000))
    assert 900 < low < 1100
