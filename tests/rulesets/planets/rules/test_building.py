import pytest

from rulesets.kernel.engine.game import table_of
from rulesets.kernel.engine.ledger import Ledger
from rulesets.kernel.refusal import Refusal
from rulesets.planets.model.actions import Attack, Build, Invade
from rulesets.planets.model.options import PlanetsOptions
from rulesets.planets.model.state import Orbit
from tests.support.games.planets import Match, neighbours

TELEPORTER = Build("teleporter")


@pytest.mark.clause("C18", "R2", "R9")
def test_the_first_teleporter_needs_eight_all_that_day_and_later_ones_seven():
    game = Match()
    game.act(1, TELEPORTER, 12345611)
    game.day(2, TELEPORTER, 7)
    assert game.state.teleporters == {"a0"}
    game.act(3, TELEPORTER, 6)
    game.day(2, TELEPORTER, 7)
    assert game.state.teleporters == {"a0", "b0"}
    with pytest.raises(Refusal, match="already have a teleporter"):
        game.act(1, TELEPORTER)


@pytest.mark.clause("C13", "C20")
@pytest.mark.parametrize(("number", "beacons"), [(3, set()), (4, {("a0", 1)})])
def test_a_home_beacon_needs_four_and_no_teleporter(number, beacons):
    game = Match()
    game.day(1, Build("beacon"), number)
    assert game.beacons() == beacons


@pytest.mark.clause("C22", "C23", "R11")
@pytest.mark.parametrize(
    ("number", "orbits"),
    [(3, []), (4, [Orbit("Ares", 1)]), (7, [Orbit("Ares", 1)]), (8, [Orbit("Ares", 1, 4)])],
)
def test_one_roll_builds_a_standing_defence_on_four_and_high_alert_on_eight(number, orbits):
    game = Match(alert_days=3)
    game.day(1, Build("orbit"), number)
    assert game.state.orbits == orbits


def test_a_game_of_the_first_revision_keeps_its_rules_of_orbit():
    first = table_of(Match().view(1).board, PlanetsOptions(), Ledger(3, set(), "", 1), 2)
    assert (first.options.alert_days, first.options.orbit_battle) == (3, False)


@pytest.mark.clause("R11")
def test_a_defence_can_guard_any_planet_where_you_have_land_and_falls_with_it():
    game = Match().give(1, "b1")
    with pytest.raises(Refusal, match=r"no land on Cor. You can guard Ares or Bel"):
        game.act(1, Build("orbit", "Cor"))
    game.day(1, Build("orbit", "Bel"), 4)
    assert game.state.orbits == [Orbit("Bel", 1)]
    game.day(2, Attack(1), 5)
    assert game.state.orbits == []


@pytest.mark.clause("R4")
def test_without_a_capital_only_an_orbital_defence_can_be_built_and_it_needs_five():
    game = Match().give(2, "a0").give(1, "a1")
    for what in ("teleporter", "beacon"):
        with pytest.raises(Refusal, match="you have lost A0"):
            game.act(1, Build(what))
    game.day(1, Build("orbit"), 4)
    assert not game.state.orbits
    game.day(1, Build("orbit"), 5)
    assert game.state.orbits == [Orbit("Ares", 1)]


@pytest.mark.clause("R4", "R9")
def test_a_build_is_dropped_when_the_capital_falls_that_day():
    game = Match(["a1", "a2"], ["a0"])
    game.act(1, TELEPORTER, 9)
    assert "not built" not in game.day(2, Attack(1), 5)
    assert "Your teleporter was not built: your capital fell first." in game.told(1)
    assert not game.state.teleporters


@pytest.mark.clause("R9")
def test_a_defence_does_not_stop_a_fleet_on_the_day_it_is_built():
    game = Match().teleporter(1)
    game.act(2, Build("orbit"), 9)
    game.day(1, Invade("Bel", "b5"), 5)
    assert "b5" in game.land(1)


@pytest.mark.clause("C21", "R4")
def test_a_captured_teleporter_and_beacon_work_for_their_captor():
    game = neighbours().give(1, "a6", "a7", "a8", "a9", "a10").give(2, "b0")
    game.teleporter(2).beacon(2, "a11", 3)
    assert "Captured: a teleporter and a beacon." in game.day(1, Attack(2), 5)
    assert [(b.place, b.owner, b.guests) for b in game.state.beacons] == [("a11", 1, set())]
    game.act(2, Invade("Nix", "n3"), 5)
    game.day(1, Invade("Nix", "n0"), 5)
    assert (game.state.owners.get("n0"), game.state.owners.get("n3")) == (1, None)


def test_a_failed_teleporter_is_not_told_as_built_because_another_went_up():
    game = Match()
    game.act(1, TELEPORTER, 8)
    game.act(2, TELEPORTER, 7)
    assert "Build a teleporter: needs 8+, failed" in game.close()
