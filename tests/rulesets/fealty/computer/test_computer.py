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
    Instruct,
    Refuse,
    Swear,
)
from rulesets.fealty.model.state import Clash, Report
from rulesets.kernel.dice import Rng
from tests.support.games.fealty import VETERAN, Game, column


def move(game, seat, luck=0):
    return RULESET.computer(game.view(seat), Rng(b"computer", str(luck)))


def round_of(game, seat):
    while seat not in game.world.done:
        game.do(seat, move(game, seat))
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
