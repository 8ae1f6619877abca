from itertools import combinations, pairwise

import pytest

from maps import boards
from rulesets.kernel.board import Board, Place
from rulesets.kernel.engine.autoplay import Playout
from rulesets.kernel.engine.controls import Admit
from rulesets.kernel.forms import CLOCK, MASTER
from rulesets.kernel.refusal import Refusal
from rulesets.planets import RULESET
from rulesets.planets.model.actions import (
    Attack,
    Build,
    Defend,
    Expand,
    GrantBonus,
    Invade,
    MoveCapital,
)
from tests.support.games.planets import GALAXY, Match, linked, neighbours, row, span


def gains(game, order, *numbers):
    """How many regions seat 1 takes on each of a run of days."""
    sizes = [game.size(1)]
    for number in numbers:
        game.day(1, order, number)
        sizes.append(game.size(1))
    return [after - before for before, after in pairwise(sizes)]


def generated(seats, seed=1, **options):
    board = boards.build(RULESET.plan(RULESET.options.settle(options), seats), seed).board
    return Playout(RULESET, board, seats, seed, options)


def homes(playout):
    view = playout.game.view(None)
    return [view.home(seat) for seat in playout.game.table.seats]


@pytest.mark.clause("C5")
def test_every_seat_starts_with_a_capital_on_its_own_planet_and_can_roll_at_once():
    playout = Playout(RULESET, GALAXY, 3, seed=1)
    assert homes(playout) == ["Ares", "Bel", "Cor"]
    state = playout.game.state
    assert state.owners == {realm.capital: seat for seat, realm in state.realms.items()}
    playout.act(1, Expand())
    assert playout.game.awaited() == [2, 3]
    playout.wait()
    assert playout.game.summary().day == 2


@pytest.mark.clause("C5")
def test_a_capital_moves_only_at_home_and_before_the_first_roll():
    game = Match()
    game.act(1, MoveCapital("a4"))
    assert (game.land(1), game.state.realms[1].capital) == ({"a4"}, "a4")
    with pytest.raises(Refusal, match=r"N0 cannot be your capital.*Choose A0"):
        game.act(1, MoveCapital("n0"))
    game.act(1, Expand(), 5)
    with pytest.raises(Refusal, match="fixed for good"):
        game.act(1, MoveCapital("a7"))
    game.close()
    with pytest.raises(Refusal, match="fixed for good"):
        game.act(2, MoveCapital("b7"))


@pytest.mark.clause("C5")
def test_a_capital_keeps_four_steps_from_another():
    game = Match(["a0"], ["a11"])
    with pytest.raises(Refusal, match="well away"):
        game.act(1, MoveCapital("a8"))
    game.act(1, MoveCapital("a7"))
    assert game.land(1) == {"a7"}


@pytest.mark.clause("C5")
@pytest.mark.parametrize("sharing", [2, 3])
def test_players_may_share_larger_planets(sharing):
    playout = generated(6, players_per_planet=sharing)
    view = playout.game.view(None)
    assert [homes(playout).count(planet) for planet in view.planets] == [
        0,
        *[sharing] * (6 // sharing),
    ]
    for one, other in combinations(view.capitals(), 2):
        assert view.steps_from([one]).get(other, 4) >= 4


@pytest.mark.clause("C3", "C5")
def test_a_one_piece_board_is_plain_rolling_for_regions_on_its_mainland():
    places = row("World", 9) | {
        "sea": Place("sea", "Sea", (), kind="sea", group="Ocean"),
        "isle": Place("isle", "Isle", (), group="World"),
    }
    board = Board(linked(places, ("sea", "w0"), ("sea", "w8"), ("sea", "isle")))
    playout = Playout(RULESET, board, 2, seed=3)
    assert set(playout.game.state.owners) == {"w0", "w8"}
    for order in (Build("teleporter"), Invade("World")):
        with pytest.raises(Refusal, match="single world"):
            playout.act(1, order)
    with pytest.raises(Refusal, match="no way to Sea"):
        playout.act(1, Expand(("sea",)))
    list(playout.run())
    assert set(playout.game.state.owners) == set(span("w", 0, 8))


@pytest.mark.clause("R16")
def test_a_late_joiner_gets_a_new_planet_through_the_last_day_to_join():
    playout, larger = generated(2, last_day_to_join=5), generated(3).game.table.board
    old = set(playout.game.view(None).planets)
    for _ in range(4):
        playout.wait()
    playout.act(CLOCK, Admit(), larger)
    assert homes(playout)[2] not in old
    assert playout.game.awaited() == [1, 2, 3]
    assert "Move capital" in [prompt.label for prompt in RULESET.prompts(playout.game.view(3))]
    playout.wait()
    with pytest.raises(Refusal, match="no more players"):
        playout.act(CLOCK, Admit(), larger)


@pytest.mark.clause("C6", "R3")
def test_a_low_roll_banks_a_region_for_the_next():
    assert gains(Match(), Expand(), 1, 2, 7, 7) == [0, 1, 3, 2]


@pytest.mark.clause("R3")
def test_a_build_neither_earns_the_bonus_nor_spends_it_nor_is_helped_by_it():
    game = Match()
    game.day(1, Build("teleporter"), 1)
    assert gains(game, Defend(), 1) == [0]
    game.day(1, Build("teleporter"), 7)
    assert not game.state.teleporters
    assert gains(game, Expand(), 5) == [2]


@pytest.mark.clause("C7", "R4")
def test_without_a_capital_low_rolls_buy_nothing_but_gets_still_count():
    game = Match().give(2, "a0").give(1, "a1")
    assert gains(game, Expand(), 3, 4, 1, 5, 12345633) == [0, 0, 0, 1, 4]


@pytest.mark.clause("C7")
def test_without_a_capital_a_four_does_not_defend():
    game = neighbours().give(3, "a11")
    game.act(2, Defend(), 4)
    game.day(1, Attack(2), 5)
    assert "a6" in game.land(1)


@pytest.mark.clause("C7", "R4")
def test_a_banked_bonus_falls_with_the_capital_and_retaking_it_restores_the_rest():
    game = Match(["a1", "a2"], ["a0"])
    game.act(1, Defend(), 1)
    assert "Aurel's capital has fallen" in game.day(2, Attack(1), 5)
    assert "A lost capital is won back" in game.day(1, Defend(), 5)
    assert game.land(1) == {"a1", "a2"}
    assert gains(game, Expand(), 3, 1, 3) == [1, 0, 2]


@pytest.mark.clause("C8", "R4")
@pytest.mark.parametrize(("captured", "bonus"), [(["b0"], 2), (["b0", "c0"], 2)])
def test_captured_capitals_double_the_bonus_once(captured, bonus):
    game = Match(["a0"], ["b0", "b1"], ["c0", "c1"]).give(1, *captured)
    assert gains(game, Expand(), 0, 0) == [0, bonus]


@pytest.mark.clause("R4")
def test_anothers_capital_is_no_bonus_without_your_own():
    game = Match(["a0", "a1"], ["b0", "b1"]).give(1, "b0").give(2, "a0")
    assert gains(game, Expand(), 0, 0) == [0, 0]


@pytest.mark.clause("R15")
def test_a_whole_foreign_planet_adds_one_and_home_does_not():
    game = Match().give(1, "n0", "n1", "n2")
    assert "Aurel holds all of Nix" in game.day(1, Expand(("n3",)), 5)
    assert gains(game, Expand(), 5) == [2]
    assert gains(Match().give(1, *span("a", 0, 11), "n0"), Expand(), 5) == [1]


@pytest.mark.clause("R15")
def test_a_game_master_gives_and_removes_a_named_bonus_in_public():
    game = Match()
    assert "race bonus “Hive mind”: +2" in game.act(MASTER, GrantBonus(1, "Hive mind", 2))
    assert gains(game, Expand(), 5) == [3]
    with pytest.raises(Refusal, match=r"no bonus called “Hive”. It has \+2 Hive mind"):
        game.act(MASTER, GrantBonus(1, "Hive", 0))
    game.act(MASTER, GrantBonus(1, "hive MIND", 0))
    assert gains(game, Expand(), 5) == [1]
