"""What a player is told beforehand is what the close does, and the close says why."""

import pytest

from rulesets.kernel.text import plain
from rulesets.planets import RULESET
from rulesets.planets.model.actions import Access, Attack, Build, Defend, Donate, Expand, Invade
from rulesets.planets.model.state import Orbit
from rulesets.shared.pacts import BreakPact
from tests.support.games.planets import DUBS, ROSTER, Match, neighbours, spacefarers, span


def warning(game, seat, action):
    return plain(RULESET.warning(game.view(seat), action) or "", ROSTER)


def page(game, seat):
    return plain("\n".join(RULESET.briefing(game.view(seat)).position), ROSTER)


def sums(game, seat):
    """What `/why` shows of a seat's points, and the rule that it cites."""
    (event,) = (e for e in game.ctx.events if e.working.startswith(f"⟦{seat}⟧ had"))
    return plain(event.working, ROSTER), event.clause


def far_allies(**options):
    """Aurel has a foothold on Cor, and shares only its home beacon with Borea."""
    game = Match([*span("a", 0, 11), "c11"], ["b0"], span("c", 0, 10), **options)
    return game.teleporter(1, 2).pact(1, 2).beacon(1, "a0", 2)


@pytest.mark.clause("C12")
def test_a_gift_that_cannot_reach_the_attack_is_warned_of_and_helps_nobody():
    game = far_allies()
    assert "only on Ares, and not on Cor" in warning(game, 2, Donate(1))
    game.act(1, Attack(3), 5)
    assert "on Cor, and your roll cannot join in" in warning(game, 2, Donate(1))
    assert "only on Ares and Bel" in game.act(2, Donate(1), DUBS)
    assert "Aurel with 1." in page(game, 3)
    assert "helped" not in game.day(3, Defend(), 9)
    assert all("no way to" in game.told(seat) for seat in (1, 2))
    working, clause = sums(game, 1)
    assert "no way to" in working and clause == "C12"


@pytest.mark.clause("R15")
def test_the_odds_and_arrows_before_a_roll_count_a_race_where_it_helps():
    def foretold(race, order):
        game = neighbours(races="Orcs +2 attack; Elves +2 on 5-9; Moths +5 on dubs")
        game.state.realms[1].race = race
        view, planning = game.view(1), RULESET.planning
        average = float(planning.ticket(view, order, None).split()[-2])
        return average, len(planning.sketch(view, order).lines)

    average, arrows = foretold("", Attack(2))
    assert foretold("Orcs", Attack(2)) == pytest.approx((average + 2, arrows + 2))
    assert foretold("Elves", Attack(2)) == pytest.approx((average + 1, arrows + 2))
    assert foretold("Moths", Attack(2)) == pytest.approx((average + 0.5, arrows))
    assert foretold("Orcs", Defend()) == foretold("", Defend())


def test_a_secret_order_does_not_show_in_the_warning():
    game = far_allies(orders="secret")
    before = warning(game, 2, Donate(1))
    game.act(1, Attack(3), 5)
    assert warning(game, 2, Donate(1)) == before


@pytest.mark.clause("C12")
def test_a_gift_that_cannot_reach_an_invasion_is_warned_of_and_both_hear_of_it():
    game = far_allies()
    game.act(1, Invade("Nix"), 9)
    assert "count for nothing" in warning(game, 2, Donate(1))
    game.day(2, Donate(1), 9)
    assert "never reached Aurel" in game.told(2) and "never reached you" in game.told(1)


@pytest.mark.parametrize(
    ("game", "order", "reason"),
    [
        (spacefarers(), Invade("Nix"), "beachhead"),
        (Match(span("n", 0, 2), ["b0"]), Expand(), "no more land"),
        (Match(span("n", 0, 3), ["b0"]), Defend(), "no more land"),
        (Match(["n0"], ["b0"], spill=False), Defend(), "does not settle"),
    ],
)
def test_every_unused_point_has_its_reason(game, order, reason):
    game.day(1, order, 9)
    assert reason in sums(game, 1)[0]


def test_a_region_that_a_rival_took_first_is_given_as_the_reason():
    game = Match(["n0", "n1"], ["n3"])
    game.act(1, Expand(), 9)
    game.day(2, Expand(), 9)
    assert "changed hands" in sums(game, 2)[0]


def test_the_threat_that_is_shown_counts_a_public_gift():
    game = neighbours().pact(1, 3).teleporter(3).beacon(1, "a0", 3)
    game.act(1, Attack(2), 5)
    game.act(3, Donate(1), 9)
    assert "Aurel with 4" in page(game, 2)
    game.close()
    assert game.size(2) == 6 - 4


def test_a_fleet_that_orbit_will_stop_is_warned_of_and_is_no_threat():
    game = spacefarers()
    game.state.orbits.append(Orbit("Bel", 2))
    assert "whatever you roll" in warning(game, 1, Invade("Bel"))
    game.act(1, Invade("Bel"), 9)
    assert "Attacking" not in page(game, 2) and "blocks first" not in page(game, 2)
    game.state.orbits.clear()
    assert "Aurel with 3" in page(game, 2)


@pytest.mark.parametrize("number", [1, 9])
def test_nothing_says_tomorrow_on_the_last_day(number):
    game = Match(length=1).beacon(1, "a0", 2)
    assert "last day" in warning(game, 1, Build("teleporter"))
    told = game.act(1, Build("teleporter"), number) + game.act(1, Access(2, allow=False))
    assert "tomorrow" not in told + game.close()


@pytest.mark.parametrize("spill", [True, False])
def test_defend_says_whether_it_settles_free_land(spill):
    game = Match(spill=spill)
    assert ("settles free land" in game.act(1, Defend(), 9)) == spill
    game.close()
    assert (game.size(1) > 1) == spill


def test_the_advice_is_never_to_attack_an_ally():
    assert "/roll attack" in page(neighbours(), 1)
    assert "/roll attack" not in page(neighbours().pact(1, 2), 1)


def test_an_adjustment_hands_a_beacon_over_with_its_region_or_removes_it():
    game = neighbours().beacon(1, "a4").beacon(1, "a5").beacon(3, "a3")
    game.act(1, Defend(), 1)
    give, free, remove = (each.make for each in RULESET.adjustments)
    give(game.state, game.ctx, 2, "a5")
    free(game.state, game.ctx, "a4")
    assert game.beacons() == {("a5", 2), ("a3", 3)}
    remove(game.state, game.ctx, 3, "a3")
    assert game.beacons() == {("a5", 2)}


def test_an_orbit_goes_with_the_last_region_under_it():
    game = far_allies()
    game.state.orbits.append(Orbit("Cor", 1))
    game.act(1, Defend(), 1)
    RULESET.adjustments[0].make(game.state, game.ctx, 3, "c11")
    assert not game.state.orbits


def test_a_fleet_is_still_a_threat_if_anothers_warships_may_clear_its_way():
    game = spacefarers()
    game.state.orbits.append(Orbit("Bel", 2))
    game.act(1, Invade("Bel"), 9)
    game.act(3, Invade("Bel", escort=True), 9)
    assert "Aurel with 3" in page(game, 2)


def test_ending_a_pact_says_that_the_gift_is_lost_and_both_hear_of_it():
    game = far_allies()
    assert "gift" not in warning(game, 1, BreakPact(2))
    game.act(2, Donate(1), 9)
    assert "gift between you will be lost" in warning(game, 1, BreakPact(2))
    game.act(1, BreakPact(2))
    game.close()
    assert all("your pact had ended" in game.told(seat) for seat in (1, 2))
