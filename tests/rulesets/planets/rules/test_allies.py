import pytest

from rulesets.kernel.refusal import Refusal
from rulesets.planets.model.actions import Access, Attack, Build, Defend, Donate, Expand, Invade
from rulesets.planets.model.state import Orbit
from rulesets.shared.pacts import BreakPact
from tests.support.games.planets import TRIPS, Match, neighbours, spacefarers, span


def helpers():
    """Aurel and Borea fight on Ares, and Aurel's ally can teleport there."""
    return neighbours().pact(1, 3).teleporter(3).beacon(1, "a0", 3)


def trusting():
    """Borea has opened the beacon at its capital to Aurel, and guards its orbit."""
    game = spacefarers().pact(1, 2).beacon(2, "b0")
    game.state.orbits.append(Orbit("Bel", 2, 99))
    game.act(2, Access(1))
    return game


@pytest.mark.clause("C11", "R8")
def test_a_donated_nine_takes_three_regions_for_the_recipient_and_no_bonus_goes_with_it():
    game = helpers()
    game.state.realms[3].banked = True
    game.act(3, Donate(1), 9)
    assert "Aurel, helped by Iron Pact, takes A6, A7 and A8" in game.day(1, Attack(2), 1)
    assert (game.size(1), game.land(3), game.state.realms[3].banked) == (9, {"c0"}, True)


@pytest.mark.clause("C12", "R8")
@pytest.mark.parametrize("order", [None, Build("orbit")])
def test_a_donation_defends_a_recipient_with_no_troops_in_the_field(order):
    game = helpers()
    game.act(3, Donate(1), 8)
    if order:
        game.act(1, order, 4)
    game.day(2, Attack(1), 9)
    assert game.size(1) == 5


@pytest.mark.clause("C12", "C21", "R8")
@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (neighbours().teleporter(3).beacon(1, "a0", 3), "no pact"),
        (neighbours().pact(1, 3).beacon(1, "a0", 3), "cannot reach"),
        (neighbours().pact(1, 3).teleporter(3).beacon(1, "a0"), "cannot reach"),
    ],
)
def test_a_donor_needs_a_pact_a_teleporter_and_access_to_a_beacon(game, cause):
    with pytest.raises(Refusal, match=cause):
        game.act(3, Donate(1))


@pytest.mark.clause("C12", "R8")
def test_a_donation_counts_only_on_planets_that_the_donor_can_reach():
    game = neighbours().pact(1, 3).give(1, "n0").give(3, "n3")
    game.act(3, Donate(1), 8)
    game.act(2, Attack(1), 5)
    game.day(1, Defend(), 1)
    assert game.land(1) == {*span("a", 0, 4), "n0", "n1", "n2"}


@pytest.mark.clause("R8")
def test_a_donation_is_dropped_if_the_pact_ends_first():
    game = helpers()
    game.act(3, Donate(1), 9)
    game.act(1, BreakPact(3))
    game.day(1, Attack(2), 1)
    assert game.size(1) == 6
    assert "Your roll never reached Aurel: your pact had ended." in game.told(3)


@pytest.mark.clause("C15", "R8")
def test_a_donation_helps_a_landing_through_but_does_not_widen_it():
    game = spacefarers().pact(1, 3).teleporter(3).beacon(3, "b9")
    game.act(3, Donate(1), 9)
    game.act(2, Defend(), 5)
    game.day(1, Invade("Bel", "b5"), 5, 6)
    assert game.land(1) == {"a0", "b5"}


@pytest.mark.clause("C13", "C21")
def test_an_ally_may_use_a_beacon_on_a_hostile_planet_once_it_is_opened():
    game = spacefarers()
    game.day(3, Invade("Bel", "b5"), 5, 6)
    with pytest.raises(Refusal, match="no beacon takes you there"):
        game.act(1, Attack(2))
    game.act(3, Access(1))
    game.day(1, Attack(2), 5)
    assert "b5" in game.land(1)


@pytest.mark.clause("C14", "C2", "R13")
@pytest.mark.parametrize(("number", "regions"), [(9, 1), (TRIPS, 6)])
def test_a_traitor_skips_orbit_and_takes_the_capital_and_its_beacon(number, regions):
    game = trusting()
    game.day(1, Attack(2), number)
    assert {place for place in game.land(1) if place[0] == "b"} == set(span("b", 0, regions - 1))
    assert (game.beacons(), game.state.pacts.agreed) == ({("b0", 1)}, [])


@pytest.mark.clause("C14", "R13")
@pytest.mark.parametrize(("attack", "defence"), [(9, 9), (1, 1)])
def test_a_traitor_who_fails_loses_access(attack, defence):
    game = trusting()
    game.act(2, Defend(), defence)
    assert "Aurel is cut off from Borea's beacon at B0" in game.day(1, Attack(2), attack)
    with pytest.raises(Refusal, match="no beacon takes you there"):
        game.act(1, Attack(2))


@pytest.mark.clause("R13")
def test_a_traitor_needs_a_teleporter():
    with pytest.raises(Refusal, match="no beacon takes you there"):
        Match().beacon(2, "b0", 1).act(1, Attack(2))


@pytest.mark.clause("R13")
def test_shutting_a_beacon_takes_effect_at_dawn():
    today, tomorrow = trusting(), trusting()
    today.act(2, Access(1, allow=False))
    today.day(1, Attack(2), 5)
    assert "b0" in today.land(1)
    tomorrow.act(2, Access(1, allow=False))
    tomorrow.close()
    with pytest.raises(Refusal, match="no beacon takes you there"):
        tomorrow.act(1, Attack(2))


@pytest.mark.clause("R13")
def test_access_is_given_beacon_by_beacon():
    game = Match().beacon(2, "b0").beacon(2, "n0")
    with pytest.raises(Refusal, match="no beacon at B1, only the beacons at B0 and N0"):
        game.act(2, Access(1, beacon="b1"))
    game.act(2, Access(1, beacon="n0"))
    assert [beacon.guests for beacon in game.state.beacons] == [set(), {1}]
    assert game.act(2, Access(3)) == "Borea opens its beacons at B0 and N0 to Iron Pact."
    with pytest.raises(Refusal, match="are already open"):
        game.act(2, Access(3))


@pytest.mark.clause("C21", "R7")
def test_a_guest_settles_beside_its_host_only_where_it_says_so():
    game = Match(span("a", 0, 10), ["b0"]).teleporter(1).beacon(2, "b0", 1)
    game.day(1, Expand(), 9)
    assert game.land(1) == set(span("a", 0, 11))
    game.day(1, Expand(("b1",)), 9)
    assert game.land(1) == {*span("a", 0, 11), "b1"}
