import pytest

from rulesets.league import RULESET
from rulesets.league.model.actions import Attack, Cancel, GiveGift, Share
from rulesets.shared.pacts import Accept, BreakPact, Propose
from tests.support.games.league import Match, row


def sandwich():
    """Borea lies between Aurel and Corvin. Each has 400 EP."""
    return Match(row("b"), row("c"), row("d"))


@pytest.mark.clause("C32", "R13")
def test_an_alliance_is_public_binds_two_only_and_lasts_one_day():
    match = sandwich().ally(1, 2).ally(3, 2)
    assert "Corvin and Borea are allies for today" in match.told(None)
    assert [match.world.allies(seat) for seat in (1, 2, 3)] == [[2], [1, 3], [2]]
    assert "holds until the day closes" in match.refused(1, BreakPact(2))
    match.close()
    assert match.world.allies(2) == []


@pytest.mark.clause("C32")
def test_allies_need_a_border_or_a_sea():
    match = Match(["a1"], ["a8"], ["g1"]).ally(1, 2)
    assert match.refused(1, Propose(3)) == "Aurel and Corvin share no border and no sea."
    assert "only one kind of pact" in Match().refused(1, Propose(2, "non-aggression"))


@pytest.mark.clause("C32", "R13")
def test_accepted_in_the_second_half_it_covers_tomorrow():
    match = sandwich()
    (window,) = (wait for wait in match.deadlines() if wait.minor)
    assert window.share == 0.5
    match.act(1, Propose(2))
    match.fire("pacts")
    assert "allies for tomorrow" in match.act(2, Accept(1))
    match.ally(2, 3).act(3, BreakPact(2))
    assert match.world.allies(2) == []
    assert "Aurel and Borea are allies for today" in match.close()
    assert match.world.allies(2) == [1]
    match.close()
    assert match.world.allies(2) == []


@pytest.mark.clause("R13")
def test_tomorrows_alliance_falls_through_if_the_border_is_gone_by_dawn():
    match = Match(["b3"], ["d3", "c3"], ["c4"])
    match.fire("pacts")
    match.ally(1, 2).attack(3, "c3")
    assert "falls through: Aurel and Borea share no border" in match.close(3)
    assert match.world.allies(1) == []


@pytest.mark.clause("C33", "R13")
def test_an_ally_sees_targets_and_sizes_only_while_they_are_shared():
    match = sandwich().ally(1, 2).ally(2, 3)
    match.attack(2, "d4", size=200)
    assert "D4" not in match.page(1)
    match.act(2, Share(1))
    match.attack(2, "d7")
    assert "Borea shares its plans: D4 (200), D7 (100)." in match.page(1)
    assert "D4" not in match.page(3) + match.told(3)
    match.act(2, Cancel("attack d4"))
    assert "D4" not in match.page(1)
    match.act(2, Share(1, allow=False))
    assert "D7" not in match.page(1)
    assert "not yours today" in match.refused(1, Share(3))


@pytest.mark.clause("C34", "R13")
def test_a_gift_is_secret_lasts_the_day_keeps_the_floor_and_cannot_be_passed_on():
    match = sandwich()
    assert "Gifts are for allies" in match.refused(1, GiveGift(2, 10))
    match.ally(1, 2).ally(2, 3).act(1, GiveGift(2, 150))
    assert not match.told(3) and not match.view(3).state.gifts
    assert [match.pool(seat) for seat in (1, 2, 3)] == [250, 550, 400]
    assert "0 EP at most" in match.refused(1, GiveGift(2, 1))
    assert "150 EP at most" in match.refused(2, GiveGift(3, 151))
    match.close()
    assert match.pool(2) == 400


@pytest.mark.clause("R13", "R19")
def test_tribute_is_paid_before_a_gift_can_be():
    match = sandwich().swear(1, 2).ally(1, 2)
    assert "70 EP at most" in match.refused(1, GiveGift(2, 71))


@pytest.mark.clause("C35", "R14")
@pytest.mark.parametrize(("size", "cap"), [(200, 100), (100, 50), (300, 150)])
def test_vector_4_a_betrayed_ally_defends_with_half_in_the_first_battle_only(size, cap):
    match = Match(row("b") + row("a"), row("c") + row("d"), ["g1"]).ally(1, 2)
    match.attack(1, "c3", "c7", size=size)
    said = match.close(1)
    assert f"Betrayal! Aurel takes C3 from Borea, {size} v {cap}." in said
    assert f"⚔️ Aurel takes C7 from Borea, {size} v {size}." in said


@pytest.mark.clause("R14")
def test_mutual_betrayal_halves_both_defences_and_a_gift_stands():
    match = sandwich().ally(1, 2)
    match.act(2, GiveGift(1, 100))
    match.attack(1, "c3", army="50 Levy")
    match.attack(2, "b3")
    said = match.close(1)
    assert said.count("Betrayal!") == 2
    assert "C3 from Borea, 500 v 250" in said and "B3 against Borea, 50 v 100" in said


@pytest.mark.clause("R14")
def test_accepting_and_betraying_both_come_with_a_warning():
    match = sandwich()
    match.act(1, Propose(2))
    assert "97 times in 100" in RULESET.preview(match.view(2), Accept(1))
    assert "97 times in 100" in match.act(2, Accept(1))
    assert "betrays your ally" in RULESET.preview(match.view(1), Attack("c3"))
