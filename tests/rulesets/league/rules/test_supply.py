import pytest

from rulesets.league import RULESET
from tests.support.games.league import Match, row


def severed():
    """Borea has just taken B5, which parts B6 and B7 from Aurel's capital."""
    match = Match(row("b", 1, 7), row("c", 1, 5), ["g1"]).mark("b7", "Wild Fey")
    match.attack(2, "b5")
    assert "Aurel has one day to link B6 and B7 to its capital" in match.close(2)
    return match


@pytest.mark.clause("C30", "C31", "R20")
def test_cut_off_land_works_for_one_more_day_and_then_is_unclaimed():
    match = severed()
    assert "league-cut" in [badge.icon for badge in RULESET.scene(match.view()).areas["b6"].badges]
    assert "or lose: B6 and B7" in match.page(1)
    assert match.pool(1) == 300
    match.attack(1, "b8", army="Moth Rider, 6 Levy")
    assert "Aurel loses B6 and B7" in match.close(1)
    assert (match.world.owner("b6"), match.state.cut_off) == (None, {"b8"})


@pytest.mark.clause("C31")
def test_land_that_is_linked_again_in_time_is_kept():
    match = severed()
    match.attack(1, "b5")
    match.close(1)
    assert (match.land(1), match.state.cut_off) == (set(row("b", 1, 7)), set())


@pytest.mark.clause("C31", "R20")
def test_a_new_owner_of_cut_off_land_has_a_day_of_its_own():
    match = severed().give(3, "c7")
    match.attack(3, "b7")
    match.close(3)
    assert (match.world.owner("b7"), match.state.cut_off) == (3, {"b7", "c7"})


@pytest.mark.clause("C30", "R13", "R20")
def test_a_sea_links_all_its_shores_but_not_another_sea_and_an_ally_links_nothing():
    match = Match(["a1", "isle", "a8", "b8", "g1", "a3"], ["a2"]).ally(1, 2)
    match.close()
    assert match.state.cut_off == {"g1", "a3"}
