import pytest

from rulesets.kernel.engine.autoplay import Playout
from tests.support.games.hills import RING, RULESET, Claim


@pytest.mark.clause("C1")
def test_a_claim_succeeds_on_a_2_or_more():
    seen = set()
    for seed in range(40):
        playout = Playout(RULESET, RING, 2, seed)
        playout.act(1, Claim("h0"))
        (climb,) = (roll.value for roll in playout.wait().rolls if roll.purpose == "climb")
        seen.add((climb, playout.game.state.owners.get("h0")))
    assert seen == {(1, None), (2, 1), (3, 1), (4, 1), (5, 1), (6, 1)}
