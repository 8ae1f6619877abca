import pytest

from rulesets.kernel.board import Board
from rulesets.kernel.refusal import Refusal
from rulesets.planets.model.actions import Attack, Build, Defend, Expand, Invade
from rulesets.planets.model.state import Orbit
from rulesets.planets.rules import fleets
from tests.support.games.planets import DUBS, PALI, QUADS, TRIPS, Match, row, spacefarers, span

FLEET, WARSHIPS = Invade("Bel", "b5"), Invade("Bel", "b5", escort=True)
MISS = 6
"""An unprepared defence that fails."""


def abroad(game):
    return game.land(1) - set(span("a", 0, 11))


def guarded(alert_until=0, **options):
    game = spacefarers(**options)
    game.state.orbits.append(Orbit("Bel", 2, alert_until))
    return game


@pytest.mark.clause("C3", "C19", "C20", "R10")
def test_a_fleet_needs_five_and_takes_the_site_where_its_beacon_stands():
    game = spacefarers()
    game.day(1, FLEET, 4)
    assert (game.size(1), game.beacons()) == (1, set())
    assert game.day(1, FLEET, 5, MISS) == "Aurel lands on Bel and takes B5 from Borea."
    assert (abroad(game), game.beacons()) == ({"b5"}, {("b5", 1)})


@pytest.mark.clause("C2", "C15", "C17", "R12")
@pytest.mark.parametrize(
    ("number", "regions"), [(9, 1), (DUBS, 1), (PALI, 6), (TRIPS, 6), (QUADS, 9)]
)
def test_a_landing_takes_one_region_unless_it_is_trips_or_better(number, regions):
    game = spacefarers()
    game.day(1, FLEET, number, MISS)
    assert len(abroad(game)) == game.size(1) - 1 == regions


@pytest.mark.clause("C16", "C20", "R12", "R14")
@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (Invade("Bel", "b0"), "B0 is a capital"),
        (Invade("Bel", "b1"), "B1 is beside a capital"),
        (Invade("Bel", "b5", bold_site="b0"), "B0 is a capital"),
        (Invade("Bel", "c5"), "C5 is not a region of Bel"),
        (Invade("Ares"), "already hold land on Ares"),
        (Invade("Pluto"), "Choose Nix, Bel or Cor"),
    ],
)
def test_a_fleet_is_refused_a_forbidden_site(order, cause):
    with pytest.raises(Refusal, match=cause):
        spacefarers().act(1, order)


@pytest.mark.clause("C17", "R12")
@pytest.mark.parametrize(("number", "site"), [(DUBS, "b5"), (TRIPS, "b1")])
def test_trips_land_at_the_bold_site(number, site):
    game = spacefarers()
    game.day(1, Invade("Bel", "b5", bold_site="b1"), number, MISS)
    assert game.beacons() == {(site, 1)}


@pytest.mark.clause("C16", "R12")
def test_where_no_site_is_legal_a_fleet_may_land_beside_the_capital():
    game = Match(["a0"], ["b1"], board=Board(row("Ares", 3) | row("Bel", 3))).teleporter(1)
    game.day(1, Invade("Bel"), 5)
    assert abroad(game) == {"b0"}


@pytest.mark.clause("C22", "R11")
@pytest.mark.parametrize(("defence", "landed"), [(6, {"b5"}), (7, set()), (12345611, set())])
def test_an_unprepared_defence_stops_a_fleet_on_seven(defence, landed):
    game = spacefarers()
    game.day(1, FLEET, 9, defence)
    assert abroad(game) == {place for place, _ in game.beacons()} == landed


@pytest.mark.clause("C22", "R11")
@pytest.mark.parametrize("number", [9, QUADS])
def test_a_standing_defence_stops_every_fleet_without_warships(number):
    game = guarded()
    assert "orbital defence stops Aurel's fleet" in game.day(1, FLEET, number)
    assert (game.beacons(), len(game.state.orbits)) == (set(), 1)


@pytest.mark.clause("C23", "R10", "R11")
def test_warships_need_eight_and_destroy_a_standing_defence():
    game = guarded(orbit_battle=False)
    game.day(1, WARSHIPS, 7)
    assert (game.beacons(), len(game.state.orbits)) == (set(), 1)
    game.day(1, WARSHIPS, 8)
    assert (abroad(game), game.state.orbits) == ({"b5"}, [])


@pytest.mark.clause("C23", "R11")
def test_a_standing_defence_rolls_eight_against_warships_and_a_win_lands_only_the_beacon():
    game = guarded()
    assert fleets.chance(game.view(1), 1, "b5", escort=True) == pytest.approx(0.2872 * 0.7128)
    assert "goes on high alert, which stops them" in game.day(1, WARSHIPS, 9, 8)
    assert (game.beacons(), game.state.orbits) == (set(), [Orbit("Bel", 2)])
    assert "but no troops today" in game.act(1, WARSHIPS, TRIPS)
    assert not fleets.expected(game.view(1))
    assert "After the battle in orbit" in game.close(7)
    assert (abroad(game), game.beacons(), game.state.orbits) == (set(), {("b5", 1)}, [])
    game.day(1, Attack(2), 9)
    assert abroad(game) == {"b5"}


@pytest.mark.clause("R11")
def test_warships_that_meet_no_defence_land_their_troops():
    game = spacefarers()
    game.day(1, WARSHIPS, 8)
    assert abroad(game) == {"b5"}


@pytest.mark.clause("C23", "R11")
def test_high_alert_stops_one_fleet_and_leaves_the_standing_defence():
    game = guarded(alert_until=3)
    assert "high alert stops" in game.day(1, WARSHIPS, QUADS)
    assert (game.beacons(), game.state.orbits) == (set(), [Orbit("Bel", 2)])
    game.day(1, WARSHIPS, 8, MISS)
    assert game.beacons() == {("b5", 1)}


@pytest.mark.clause("R11")
@pytest.mark.parametrize(
    ("days", "quiet_days", "landed"), [(3, 2, set()), (3, 3, {"b5"}), (None, 31, set())]
)
def test_high_alert_waits_for_a_fleet_unless_a_house_rule_ends_it(days, quiet_days, landed):
    game = spacefarers(alert_days=days, orbit_battle=False)
    game.day(2, Build("orbit"), 8)
    for _ in range(quiet_days):
        game.close()
    game.day(1, WARSHIPS, 8)
    assert abroad(game) == landed


@pytest.mark.clause("R11")
@pytest.mark.parametrize(("kind", "landed"), [("alliance", {"b5"}), ("non-aggression", set())])
def test_a_defence_lets_allies_by(kind, landed):
    game = guarded().pact(1, 2, kind)
    game.day(1, FLEET, 5)
    assert abroad(game) == landed


@pytest.mark.clause("C22", "C23")
def test_the_chance_of_a_landing():
    view = spacefarers().view(1)
    assert fleets.chance(view, 1, "b5", escort=False) == pytest.approx(0.3458, abs=5e-5)
    assert fleets.chance(view, 1, "b5", escort=True) == pytest.approx(0.2872)
    assert fleets.chance(view, 1, "n0", escort=False) == pytest.approx(0.5545)


@pytest.mark.clause("C3", "C15", "R10", "R14")
def test_a_blocked_landing_leaves_its_beacon_and_later_attacks_skip_orbit():
    game = spacefarers()
    game.act(2, Defend(), 9)
    assert "lands a beacon at B5, on Bel, but is held off" in game.day(1, FLEET, 9, MISS)
    game.day(2, Build("orbit"), 9)
    game.day(1, Attack(2), 9)
    assert abroad(game) == {"b5"}
    game.day(1, Attack(2), 9)
    assert abroad(game) == set(span("b", 2, 5))


@pytest.mark.clause("R10")
def test_the_ground_blocks_before_the_cap_of_one_applies():
    game = spacefarers()
    game.act(2, Defend(), 8)
    game.day(1, FLEET, 9, MISS)
    assert abroad(game) == {"b5"}


@pytest.mark.clause("R6")
def test_a_fleet_does_not_defend_its_home():
    game = spacefarers().give(1, "a1").give(3, "a2")
    game.act(3, Attack(1), 5)
    game.day(1, FLEET, 9, MISS)
    assert "a1" in game.land(3)


@pytest.mark.clause("C3", "C13", "R10")
def test_a_beacon_may_land_before_the_teleporter_but_troops_wait_for_it():
    game = Match(span("a", 0, 11), ["b0"])
    game.day(1, Invade("Nix", "n1"), 9)
    assert (abroad(game), game.beacons()) == (set(), {("n1", 1)})
    with pytest.raises(Refusal, match="No free region"):
        game.act(1, Expand())
    game.day(1, Build("teleporter"), 8)
    game.day(1, Expand(), 9)
    assert abroad(game) == {"n1"}


@pytest.mark.clause("C21", "R14")
def test_land_fights_on_without_its_beacon_but_a_return_needs_a_new_one():
    game = spacefarers().give(1, "b5", "b6").beacon(1, "b5")
    game.day(2, Attack(1, ("b5",)), 5)
    assert game.beacons() == {("b5", 2)}
    game.day(1, Attack(2, ("b7", "b8")), 8)
    assert abroad(game) == {"b6", "b7", "b8"}
    game.day(2, Attack(1), 9)
    with pytest.raises(Refusal, match="no beacon takes you there"):
        game.act(1, Attack(2))


@pytest.mark.clause("R7", "R14")
def test_a_colony_spreads_around_its_beacon():
    game = Match(span("a", 0, 11), ["b0"]).give(1, "c5").beacon(1, "c5")
    game.day(1, Expand(), DUBS)
    assert abroad(game) == set(span("c", 3, 7))
