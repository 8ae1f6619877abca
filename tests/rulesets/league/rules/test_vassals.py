import pytest

from rulesets.league import RULESET
from rulesets.league.model.actions import Attack, Cancel, Release, SetLoyalty
from rulesets.shared.pacts import Propose
from tests.support.games.league import Match, row


def column(count=4, **options):
    """One row each from B down, with the capitals in column 1."""
    return Match(*(row(letter, 1, 5) for letter in "bcdef"[:count]), **options)


def storm(match, *blows):
    """Each attacker, with all its points, falls on a capital that it is sure to beat."""
    for seat, capital, *prize in blows:
        match.attack(seat, capital, army="25 Levy", prize=tuple(prize))
    return match.close(*(blow[0] for blow in blows), fortune=[6, 1] * 4, clash=[12, 1] * 32)


@pytest.mark.clause("C36", "C41", "R15", "R16")
def test_a_lost_capital_makes_a_vassal_that_keeps_it_and_frees_its_own_vassals():
    match = column().swear(3, 2)
    said = storm(match, (1, "c1"))
    assert "Borea becomes the vassal of Aurel" in said and "sets Corvin free" in said
    assert match.lords() == {2: 1}
    assert match.world.owner("c1") == 2
    assert RULESET.scene(match.view()).areas["c1"].hatch == 1


@pytest.mark.clause("C41", "R15")
@pytest.mark.parametrize(("wanted", "prize"), [((), "c5"), (("d3", "c3", "c2"), "c3")])
def test_the_prize_is_the_first_wish_that_touches_or_else_the_most_bordered(wanted, prize):
    match = Match([*row("b", 1, 6), "c6"], [*row("c", 1, 5), "d3"], ["g1"])
    storm(match, (1, "c1", *wanted))
    assert match.land(1) == {*row("b", 1, 6), "c6", prize}
    match.close()
    assert len(match.land(1)) == 8


@pytest.mark.clause("R15")
def test_there_is_no_prize_where_only_the_capital_touches():
    match = Match(["b1"], ["c1", "d1"], ["g1"])
    assert "not its capital" in match.refused(1, Attack("c1", prize=("c1",)))
    storm(match, (1, "c1"))
    assert (match.lords(), match.land(2)) == ({2: 1}, {"c1", "d1"})


@pytest.mark.clause("C37", "R16")
def test_a_vassal_spares_its_lord_and_allies_with_nobody_else():
    match = column().swear(2, 1)
    assert "cannot attack its lord" in match.refused(2, Attack("b3"))
    assert "may ally only with Aurel" in match.refused(2, Propose(3))
    assert "may ally only with Aurel" in match.refused(3, Propose(2))
    assert "your vassal already" in match.refused(1, Attack("c1"))
    assert "C3 (Borea" in match.attack(1, "c3")
    assert match.ally(2, 1).world.allies(2) == [1]


@pytest.mark.clause("R16", "R19")
def test_a_vassal_can_conquer_anothers_vassal_and_tribute_goes_one_step_only():
    match = Match(row("b"), row("c", 1, 7), [*row("d", 1, 7), "e1"], ["g1"]).swear(2, 1).swear(3, 4)
    storm(match, (2, "d1", "d7"))
    assert match.lords() == {2: 1, 3: 2}
    assert [match.pool(seat) for seat in (1, 2, 3)] == [400 + 80, 400 - 80 + 70, 350 - 70]


@pytest.mark.clause("R17")
@pytest.mark.parametrize(
    ("blows", "lords"), [([(1, "c1"), (2, "b1")], {}), ([(1, "c1"), (2, "d1")], {2: 1})]
)
def test_nobody_gains_a_vassal_on_the_day_that_their_own_capital_falls(blows, lords):
    match = column()
    assert "need not kneel" in storm(match, *blows)
    assert match.lords() == lords


@pytest.mark.clause("C38", "R18")
def test_vector_10_a_larger_vassal_goes_free_at_the_close_after():
    match = Match(row("b", 1, 6), row("c", 1, 6) + row("d", 1, 3), ["g1"])
    storm(match, (1, "c1", "c6"))
    assert (len(match.land(2)), len(match.land(1)), match.lords()) == (8, 7, {2: 1})
    assert "Borea has outgrown Aurel" in match.close()
    assert match.lords() == {}


@pytest.mark.clause("C38", "R18")
def test_an_equal_or_loyal_vassal_stays():
    match = column().swear(2, 1).swear(4, 3).give(4, "e6")
    match.act(4, SetLoyalty(stay=True))
    match.close()
    assert match.lords() == {2: 1, 4: 3}


@pytest.mark.clause("C39", "R18")
def test_a_release_takes_all_three_attacks_and_comes_at_the_close():
    match = column().swear(2, 1)
    assert "not your vassal" in match.refused(1, Release(3))
    match.attack(1, "a1")
    match.act(1, Release(2))
    match.act(1, Cancel("release"))
    match.attack(1, "a2")
    assert "attacks are withdrawn" in match.act(1, Release(2))
    assert "takes all your attacks" in match.refused(1, Attack("a1"))
    assert match.lords() == {2: 1}
    assert "Aurel releases Borea" in match.close(1)
    assert (match.lords(), match.fought()) == ({}, [])


@pytest.mark.clause("C42", "R21")
def test_the_last_free_empire_wins_however_small():
    match = column(3).swear(3, 1).give(3, *row("e"))
    match.act(3, SetLoyalty(stay=True))
    storm(match, (1, "c1"))
    assert (match.ctx.result.winners, match.ctx.result.ended_by) == ((1,), "victory")
    standings = RULESET.summary(match.view()).standings
    assert [(each.seat, each.rank) for each in standings] == [(1, 1), (3, 2), (2, 3)]


@pytest.mark.clause("C42", "R21")
@pytest.mark.parametrize(
    ("vassals", "extra", "winners"),
    [({}, None, (1, 2, 3, 4)), ({2: 1}, 2, (2,)), ({1: 4}, None, (4,)), ({1: 2, 2: 3}, None, (3,))],
)
def test_at_the_limit_most_land_wins_then_the_free_then_most_vassals(vassals, extra, winners):
    match = column(length=5)
    for vassal, lord in vassals.items():
        match.swear(vassal, lord).act(vassal, SetLoyalty(stay=True))
    if extra:
        match.give(extra, "c6")
    match.close()
    assert (match.ctx.result.winners, match.ctx.result.ended_by) == (winners, "time")


@pytest.mark.clause("R25")
def test_links_are_checked_after_prizes_and_freedom_after_links_and_victory_last():
    match = column(3).swear(3, 1).give(3, "d6", "d7")
    storm(match, (1, "c1", "c3"))
    assert match.state.cut_off == {"c4", "c5"}
    assert match.lords() == {2: 1} and match.ctx.result is None
    match = column(3).swear(3, 1).give(3, "g5")
    match.state.cut_off = {"g5"}
    match.close()
    assert match.lords() == {3: 1}
