from functools import cache

import pytest

from maps import boards
from rulesets.kernel.dice import Rng
from rulesets.kernel.engine.autoplay import Playout
from rulesets.planets import RULESET
from rulesets.planets.model.actions import Access, Attack, Build, Defend, Donate, Expand, Invade
from rulesets.planets.model.state import Orbit
from rulesets.shared.pacts import Accept, BreakPact, Decline, Propose
from tests.support.games.planets import Match, neighbours, span


@cache
def board(seats):
    return boards.build(RULESET.plan(RULESET.options(), seats), 1).board


def choice(game, seat=1, level="normal"):
    view, rng = game.view(seat), Rng(b"computer")
    answering = view.state.pacts.offers_to(seat)
    return (RULESET.diplomat if answering else RULESET.computer)(view, rng, level)


def test_it_beats_a_random_player_in_seven_duels_out_of_ten():
    def wins(seed):
        playout, seat = Playout(RULESET, board(2), 2, seed), 1 + seed % 2
        list(playout.run(random_seats=[3 - seat]))
        return playout.game.ledger.result.winners == (seat,)

    assert sum(map(wins, range(30))) >= 21


def test_most_games_between_five_see_a_landing_on_anothers_planet():
    def sees_landing(seed):
        playout = Playout(RULESET, board(5), 5, seed)
        views = (playout.game.view(None) for outcome in playout.run() if outcome.dawned)
        return any(
            set(view.holders(view.home(seat))) - {seat} for view in views for seat in view.living()
        )

    assert sum(map(sees_landing, range(10))) > 5


def test_it_accepts_a_pact_only_while_somebody_is_left_to_fight():
    game = Match()
    game.act(2, Propose(1))
    assert choice(game) == Accept(2)
    game.act(1, Accept(2))
    game.act(3, Propose(1))
    assert choice(game) == Decline(3, "last")


@pytest.mark.parametrize(("length", "offers"), [(2, True), (1, False)])
def test_it_offers_no_pact_on_the_last_day(length, offers):
    view = Match(length=length).view(1)
    assert any(RULESET.diplomat(view, Rng(b"", str(n)), "hard") for n in range(20)) == offers


def test_it_keeps_a_pact():
    assert isinstance(choice(neighbours()), Attack)
    assert not isinstance(choice(neighbours().pact(1, 2)), Attack)


def test_it_defends_to_retake_its_capital():
    game = Match(["a1", "a2"], ["a0"])
    game.day(2, Attack(1), 5)
    assert choice(game) == Defend()


@pytest.mark.parametrize("guarded", [False, True])
def test_it_lands_near_the_capital_and_brings_warships_only_against_a_defence(guarded):
    game = Match(["a0"], span("b", 0, 11)).teleporter(1)
    game.state.orbits += [Orbit("Bel", 2)] * guarded
    assert choice(game) == Invade("Bel", "b2", escort=guarded)


def test_hemmed_in_on_a_continent_of_the_earth_it_defends_since_nothing_can_be_built():
    earth = boards.build(RULESET.plan(RULESET.options(map="world"), 3), 0).board
    home = ["BRA", "COL", "PER", "AMA", "ARG"]
    around = sorted({near for place in home for near in earth[place].neighbours} - set(home))
    game = Match(home, around, ["JAP"], board=earth)
    game.act(2, Propose(1))
    game.act(1, Accept(2))
    assert choice(game) == Defend()


def test_in_a_duel_a_hard_one_guards_its_orbit_before_it_races():
    game = Match(["a0"], ["b0"])
    assert choice(game) == Build("teleporter")
    assert choice(game, level="hard") == Build("orbit", "Ares")
    assert choice(game, level="easy") == Expand()


def test_it_turns_on_a_runaway_leader_but_never_breaks_a_pact_in_a_suggestion():
    game = Match(["a0", "a5"], span("a", 1, 4) + span("b", 0, 11), ["a6"])
    assert choice(game).empire == 2
    alone = Match(["a0"], ["a1"]).pact(1, 2)
    assert not isinstance(choice(alone), Attack)
    assert RULESET.diplomat(alone.view(1), Rng(b""), "easy") == BreakPact(2, "last")


def test_it_opens_a_beacon_against_the_leader_and_shuts_it_when_the_pact_ends():
    game = Match(["a0", "b11"], span("b", 0, 10), ["c0"]).pact(1, 3).beacon(1, "b11")
    assert RULESET.diplomat(game.view(1), Rng(b""), "easy") == Access(3, beacon="b11")
    game.act(1, Access(3, beacon="b11"))
    game.act(3, BreakPact(1))
    assert RULESET.diplomat(game.view(1), Rng(b""), "easy") == Access(3, allow=False)


def test_with_nothing_in_reach_it_donates_to_a_partner_whom_the_leader_has_hurt():
    game = Match(["a0"], span("a", 1, 4), span("a", 5, 11)).pact(1, 2)
    game.day(3, Attack(2), 5)
    assert RULESET.diplomat(game.view(1), Rng(b""), "easy") == Donate(2)
