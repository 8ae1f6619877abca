"""Every cell of the table of who may fight whom, and of the table of conversions."""

from itertools import product

import pytest

from rulesets.fealty.model.actions import Align, Attack
from tests.support.games.fealty import Game

ORDER = ("white", "grey", "red", "green", "blue", "black")
# Rows attack or convert; columns are in the same order.
FIGHTS = """
    - - - - - -
    - - x x x x
    - x - x x x
    - x x - x x
    - x x x - x
    x x x x x x
"""
CONVERSIONS = """
    - free free   free   free   free
    - -    fealty fealty fealty free
    - free -      fealty fealty free
    - free fealty -      fealty free
    - free fealty fealty -      free
    - -    -      -      -      -
"""


def cells(table):
    pairs = product(ORDER, repeat=2)
    return [(*pair, cell) for pair, cell in zip(pairs, table.split(), strict=True)]


def test_the_tables_here_have_the_totals_of_the_rules():
    fights = {(one, other) for one, other, cell in cells(FIGHTS) if cell == "x"}
    assert len(fights) == 22
    assert [pair for pair in fights if pair[::-1] not in fights] == [("black", "white")]
    assert [CONVERSIONS.split().count(price) for price in ("free", "fealty")] == [12, 9]


@pytest.mark.clause("C7", "C10", "C11", "C12", "C14")
@pytest.mark.parametrize(("attacker", "defender", "cell"), cells(FIGHTS))
def test_who_may_fight_whom(attacker, defender, cell):
    game = Game(f"{attacker} M50", f"{defender} M51 M52")
    game.vaults[1].armies = 5
    if cell == "x":
        game.do(1, Attack("M51", 5)).close()
        assert game.tile("M51").owner == 1
    else:
        assert attacker.title() in game.refused(1, Attack("M51", 5))


@pytest.mark.clause("C10", "C11", "C12", "C14")
@pytest.mark.parametrize(("old", "new", "cell"), cells(CONVERSIONS))
def test_what_each_conversion_costs(old, new, cell):
    game = Game(f"{old} M50", f"{new} M60")
    if cell == "-":
        game.refused(1, Align(new))
    elif cell == "free":
        game.do(1, Align(new)).close()
        assert (game[1].colour, game[1].lords, game.gold()) == (new, [], [1010, 1010])
    else:
        game.sworn(1, Align(new)).close()
        assert (game[1].colour, game[1].lords, game.gold()) == (new, [2], [909, 1111])
