from functools import cache

import pytest

from maps import boards
from rulesets.kernel.dice import Rng
from rulesets.kernel.engine.autoplay import Playout
from rulesets.planets import RULESET
from rulesets.planets.model.actions import Attack, Defend, Invade
from rulesets.planets.model.state import Orbit
from rulesets.shared.pacts import Accept, Decline, Propose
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
