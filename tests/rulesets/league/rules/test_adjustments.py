import pytest

from rulesets.kernel import adjustments
from rulesets.kernel.adjustments import Adjust
from rulesets.kernel.refusal import Refusal
from rulesets.league import RULESET
from rulesets.shared.pacts import Propose
from tests.support.games.league import Match


def adjust(match, what, **values):
    adjustments.make(RULESET.adjustments, match.state, Adjust(what, **values), match.ctx)


def test_orders_that_a_mended_map_no_longer_allows_are_skipped_with_the_reason():
    match = Match()
    match.attack(1, "b6", "a1")
    match.attack(1, "c3", size=200)
    adjust(match, "give", empire=3, place="b5")
    adjust(match, "free", place="c3")
    assert "As things stand: B6 does not touch" in match.page(1)
    match.close(1)
    assert match.fought() == [("a1", 1)]
    assert "C3 was skipped. Unclaimed land is attacked with 100" in match.told(1)


def test_a_vassal_made_by_hand_frees_its_own_and_loses_its_offers_and_keeps_its_capital():
    match = Match().swear(2, 1).give(3, "a1")
    match.act(1, Propose(3))
    adjust(match, "vassal", empire=1, place="c2")
    assert (match.lords(), match.state.pacts.offers) == ({1: 2}, [])
    adjust(match, "release", empire=1)
    assert match.lords() == {}
    with pytest.raises(Refusal, match="is a capital"):
        adjust(match, "free", place="b1")
