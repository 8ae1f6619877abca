"""What the computer does in positions where one move is plainly right."""

import pytest

from rulesets.fealty import RULESET
from rulesets.fealty.model.actions import (
    Agree,
    Align,
    Attack,
    Build,
    Concede,
    Demand,
    Give,
    Instruct,
    Refuse,
    Swear,
)
from rulesets.fealty.model.state import Clash, Report
from rulesets.kernel.dice import Rng
from rulesets.kernel.engine.rehearsal import suggest
from rulesets.shared.pacts import Accept, BreakPact, Decline, Propose
from tests.support.games.fealty import VETERAN, Game, column
from tests.support.trials import duel, start


def move(game, seat, luck=0, level="normal"):
    view, rng = game.view(seat), Rng(b"computer", str(luck))
    return RULESET.diplomat(view, rng, level) or RULESET.computer(view, rng, level)


def round_of(game, seat, level="normal"):
    while seat not in game.world.done:
        game.do(seat, move(game, seat, level=level))
    return game.view(seat)


@pytest.mark.parametrize(("suitor", "answer"), [("M60 M61", Agree), (column("M", 60, 71), Refuse)])
def test_it_refuses_an_oath_that_would_only_lift_a_rival(suitor, answer):
    """The lord is a small link in a great realm, which would add 15 points to the suitor's 24."""
    game = Game("red M50", f"red {suitor}", f"red {column('A', 1, 60)}").bind((1, 3))
    game[3].delegates = True
    assert move(game.do(2, Swear(1)), 1) == answer(2)


@pytest.mark.parametrize(("lost", "answer"), [(True, Concede), (False, Refuse)])
def test_it_surrenders_only_to_one_who_is_beating_it(lost, answer):
    game = Game(f"red {column('M', 41, 50)}", "blue M51 M52").do(1, Demand(2))
    game.world.clashes = [Clash(1, 2, "M50", "taken" if lost else "held")]
    assert move(game, 2) == answer(1)


@pytest.mark.parametrize(("third", "swears"), [(40, True), (2, False)])
def test_it_swears_to_a_greater_realm_but_hands_nobody_the_world(third, swears):
    lands = (column("A", 1, 10), column("M", 1, 20), column("X", 1, third))
    game = Game(f"red {lands[0]}", f"red {lands[1]}", f"blue {lands[2]}")
    assert any(move(game, 1, luck) == Swear(2) for luck in range(12)) == swears


@pytest.mark.parametrize(("own", "revolts"), [(12, True), (8, False)])
def test_at_the_last_it_leaves_a_lord_whom_it_would_then_beat(own, revolts):
    game = Game(f"red {column('M', 1, 10)}", f"red {column('A', 1, own)}", length=VETERAN)
    assert isinstance(move(game.bind((2, 1)), 2), Align) == revolts


def test_it_arms_when_black_comes_near_and_outnumbers_it_before_building():
    assert not isinstance(move(Game("white M50", "red M52"), 1), Align)
    assert isinstance(move(Game("white M50", "black M52"), 1), Align)
    game = Game("red M50", "black M51", gold=300)
    game.vaults[1].reports[2] = Report(VETERAN, 0, 6)
    assert round_of(game, 1).vault.orders[0] == Build("army", None, 9)


@pytest.mark.parametrize(
    ("words", "victim"), [("attack blue", 3), ("Attack Green.", 4), ("Keep the peace.", 0)]
)
def test_it_obeys_the_orders_on_a_lords_menu(words, victim):
    game = Game("red M10", "red M50", "blue M49", "green M51", gold=0, armies=4).bind((2, 1))
    first, *_ = round_of(game.do(1, Instruct(words)), 2).ordered(Attack)
    assert game.tile(first.tile).owner == victim


def test_it_raises_armies_first_when_told_to():
    game = Game("red M10", f"red {column('M', 50, 53)}", gold=120).bind((2, 1))
    assert round_of(game.do(1, Instruct("Raise armies.")), 2).vault.orders == [
        Build("army", None, 4)
    ]


def moves(game, seat, level="normal"):
    """All that it might do first, on any of three rounds."""
    found = []
    for game.world.day in range(VETERAN, VETERAN + 3):
        found += [move(game, seat, luck, level) for luck in range(30)]
    return found


def with_a_leader(colour="red"):
    """The first two are neighbours, and the third is far ahead of them."""
    lands = (column("M", 1, 8), column("M", 9, 16), column("X", 1, 40))
    return Game(f"{colour} {lands[0]}", f"blue {lands[1]}", f"green {lands[2]}", "grey A1")


def test_it_asks_a_neighbour_to_join_it_against_the_leader_whom_it_refuses():
    game = with_a_leader()
    assert (offer := Propose(2, "alliance", "leader", 3)) in moves(game, 1)
    assert "Empire 3 is in the lead." in game.do(1, offer).told()
    assert move(game, 2) == Accept(1)
    assert "You are in the lead" in game.do(3, Propose(1)).do(1, move(game, 1)).told()


def test_it_sends_gold_to_an_ally_whom_the_leader_has_beaten():
    game = with_a_leader().do(1, Propose(2)).do(2, Accept(1))
    assert Give(2, 200) not in moves(game, 1)
    game.world.clashes = [Clash(3, 2, "M17", "taken")]
    assert Give(2, 200) in moves(game, 1)


@pytest.mark.parametrize(
    ("colour", "level", "betrays"),
    [
        ("black", "hard", True),
        ("black", "easy", False),
        ("grey", "hard", False),
        ("red", "hard", False),
    ],
)
def test_only_black_turns_on_an_ally_who_leads(colour, level, betrays):
    game = with_a_leader(colour).do(1, Propose(3)).do(3, Accept(1))
    assert (BreakPact(3, "leader") in moves(game, 1, level)) == betrays


def test_it_turns_black_to_stop_a_white_neighbour_who_is_winning():
    for tiles, hunts in ((20, True), (2, False)):
        game = Game("red M48 M49 M50", f"white {column('M', 51, 50 + tiles)}")
        game.world.day = 20
        assert (move(game, 1) == Align("black")) == hunts


def test_a_suggestion_leaves_every_oath_pact_and_colour_to_the_player():
    playout, asked = start(RULESET, 6, 0, length=16, spawn=3), 0
    game, binding = playout.game, (Agree, Align, Concede, Demand, Refuse, Swear, Give)
    for _ in playout.run():
        for seat in {s for wait in game.deadlines() for s in wait.asked}:
            asked += 1
            for step in suggest(game, seat).steps:
                assert not isinstance(step.action, (*binding, Accept, Decline, Propose, BreakPact))
    assert asked


@pytest.mark.parametrize(("better", "worse"), [("hard", "normal"), ("normal", "easy")])
def test_each_level_wins_most_of_its_duels_with_the_one_below(better, worse):
    assert sum(duel(RULESET, better, seed, worse) for seed in range(9)) >= 5
