from collections import Counter
from functools import cache
from itertools import combinations

import pytest
from msgspec.structs import replace

from maps import boards
from rulesets.kernel.board import Board
from rulesets.kernel.dice import Rng
from rulesets.kernel.engine.autoplay import Playout
from rulesets.kernel.refusal import Refusal
from rulesets.strongholds import RULESET
from rulesets.strongholds.model.actions import Home, Move
from rulesets.strongholds.model.world import land_borders, steps_from
from rulesets.strongholds.rules import harbours, marches
from tests.support.games.strongholds import board_of


@cache
def continent(seats, seed=7):
    return boards.build(RULESET.plan(RULESET.options(), seats), seed).board


@pytest.mark.clause("C1", "C2", "C4", "R1", "R2")
def test_each_side_starts_with_39_minis_in_a_stronghold_and_100_points():
    game = Playout(RULESET, continent(3), 3, 1).game
    world = game.view(None)
    for seat, realm in game.state.realms.items():
        minis = list(realm.minis.values())
        assert Counter(m.value for m in minis) == {750: 1, 500: 3, 300: 5, 200: 10, 100: 20}
        assert (len(minis), sum(mini.value for mini in minis)) == (39, 7750)
        assert (marches.bulk(world, minis, 0) / 2, marches.boats_needed(world, minis)) == (33, 4)
        assert Counter(mini.role for mini in minis) == {"guard": 13, "raider": 13, "archer": 13}
        assert {(mini.place, mini.figure) for mini in minis} == {(realm.home, "")}
        assert game.view(seat).land(seat) == [realm.home] and realm.bank == 100
        assert game.state.forts[realm.home] == ["stronghold"]


@pytest.mark.clause("R17")
@pytest.mark.parametrize("seats", [2, 5, 8])
def test_homes_lie_apart_and_lanes_reach_every_island(seats):
    board = continent(seats)
    state, borders = Playout(RULESET, board, seats, 1).game.state, land_borders(board)
    for one, other in combinations(state.homes, 2):
        assert steps_from([one], borders).get(other, 4) >= 4
    assert len(steps_from(state.homes[:1], borders)) < len(borders)
    assert steps_from(state.homes[:1], borders, state.lanes).keys() == borders.keys()
    assert len(state.lanes) == len(borders) // 4
    for port, ends in state.lanes.items():
        assert 1 <= len(ends) <= 3 and all(port in state.lanes[end] for end in ends)
        assert any(board[other].kind == "sea" for other in board[port].neighbours)


@pytest.mark.clause("R17")
def test_a_board_with_its_own_ports_keeps_them_and_gains_only_what_an_island_needs():
    plain = board_of("ab bc cd de xy", islands="z")
    marked = {id: replace(plain[id], traits={"port": "yes"}) for id in "aey"}
    board = Board(plain.places | marked | {"c": replace(plain["c"], traits={"port": "no"})})
    lanes = harbours.sea_lanes(board, RULESET.options(), Rng(b""))
    assert set(lanes) == set("aeyz")
    assert set(steps_from("a", land_borders(board), lanes)) == set("abcdexyz")


def test_any_board_with_room_plays_and_a_smaller_one_is_refused():
    playout = Playout(RULESET, board_of("ab", islands="yz"), 3, 1, {"length": 12})
    assert len(set(playout.game.state.homes)) == 3
    assert list(playout.run(random_seats=[1])) and playout.game.ledger.result
    with pytest.raises(Refusal, match="2 territories, too few for 3"):
        Playout(RULESET, board_of("ab"), 3, 1)


@pytest.mark.clause("R17")
def test_chosen_homes_go_by_initiative_and_the_rest_are_dealt():
    winners = set()
    for seed in range(6):
        playout = Playout(RULESET, continent(3), 3, seed, {"homes": "chosen"})
        first, second, third = playout.game.state.homes
        with pytest.raises(Refusal, match="Homes come first"):
            playout.act(1, Move(first, ("all",), second))
        with pytest.raises(Refusal, match="among the strongholds"):
            playout.act(1, Home(("S1",)))
        for seat in (1, 2):
            playout.act(seat, Home((first, second)))
        rolls = {roll.seat: roll.value for roll in playout.wait().rolls}
        lucky, other = sorted((1, 2), key=rolls.get, reverse=True)
        homes = {seat: realm.home for seat, realm in playout.game.state.realms.items()}
        assert homes == {lucky: first, other: second, 3: third}
        winners.add(lucky)
    assert winners == {1, 2}


def test_a_table_game_is_shorter():
    assert [RULESET.options.settle({"battles": b}).length for b in ("auto", "table")] == [30, 24]
