"""Whole simulated games: the computer's, and random ones between people at a table."""

from collections import Counter

import pytest

from rulesets.kernel.dice import Rng
from rulesets.kernel.engine.autoplay import Playout, fill_at_random
from rulesets.kernel.forms import Action
from rulesets.strongholds import RULESET
from rulesets.strongholds.model.state import March
from rulesets.strongholds.model.world import World
from tests.conformance.cases import fork
from tests.support import trials
from tests.support.games.strongholds import War, board_of


def test_the_computer_beats_a_random_player():
    assert sum(trials.duel(RULESET, None, seed * trials.BOARDS) for seed in range(10)) <= 1


def test_computers_build_garrison_and_attack():
    playout, built, fought = trials.start(RULESET, 3, 1), set(), []
    state = playout.game.state
    for _ in playout.run():
        built |= {work.item for realm in state.realms.values() for work in realm.projects}
        fought += [state.day] * bool(state.battlefields)
    assert min(fought) <= 10 < max(fought) and len(built) >= 3


def test_the_computer_takes_a_weak_neighbour_and_leaves_a_garrison():
    war = War({"a": [100, 300, 300]}, {"b": [100], "g": [750]})
    war.act(1, RULESET.computer(war.view(1), Rng(b"")))
    assert [march.path for march in war.world.orders(1, March)] == [("a", "b")]
    war.close()
    assert war.land(1) == "ab"


def test_the_computer_plays_land_that_a_sheet_left_without_minis():
    war = War({"a": [100, 300, 300]}, {"c": [750], "g": [750]})
    war.state.control["b"], war.state.forts["b"] = 1, ["stronghold"]
    war.realm(2).unaccounted = 1500
    war.act(1, RULESET.computer(war.view(1), Rng(b"")))
    assert [march.path for march in war.world.orders(1, March)] == [("a", "b")]


@pytest.mark.parametrize("options", [{}, {"fog": "full", "recruit": "anywhere"}])
def test_people_who_press_anything_on_a_crowded_map_reach_the_end(options):
    """Every prompt is tried at every stop, so that rare states meet the whole panel."""
    board, seen = board_of("ab bc ca cd de ea", islands="z"), Counter()
    for seed in range(3):
        chosen = {"battles": "table", "auto_ratio": None, "length": 8, **options}
        playout, rng = Playout(RULESET, board, 4, seed, chosen, people=(1, 2, 3, 4)), Rng(b"x")
        game = playout.game
        while not game.ledger.result:
            if rng.chance(5) or not (awaited := game.awaited()):
                outcome = playout.wait()
            else:
                seat = rng.choice(awaited)
                view = game.view(seat)
                forms = [fill_at_random(RULESET, view, p, rng) for p in RULESET.prompts(view)]
                actions = [f for f in forms if isinstance(f, Action) and f.by == "seat"]
                if rng.chance(15):
                    assert all(fork(playout).act(seat, action).events for action in actions)
                keen = [
                    a for a in actions if type(a).__name__ not in ("Sheet", "Tactics", "Cancel")
                ]
                outcome = playout.act(seat, rng.choice(keen))
            seen.update(event.clause for event in outcome.events)
            assert game.ledger.result or game.next_deadline()
            if game.state.phase == "orders":
                truth = World(game.state, board, game.table.options)
                assert all(len(seats) == 1 for seats in truth.occupants().values())
        assert game.copy().state == game.state
    assert all(seen[clause] for clause in ("T1", "T2", "T3", "T5", "C12", "C14", "C15"))


def test_the_computer_builds_a_fleet_to_finish_a_rival_on_an_island():
    mainland = {place: [100] for place in "abcdefgns"} | {"d": [100, *[300] * 40]}
    war = War(mainland, {"i": [500] * 8}, length=None)
    while not war.result and war.state.day < 20:
        war.act(1, RULESET.computer(war.view(1), Rng(b"")))
        war.close()
    assert war.result and war.result.winners == (1,)
