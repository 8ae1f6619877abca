"""What `/why` shows of a roll, and of how it was spent."""

from rulesets.planets.model.actions import Attack, Expand
from tests.support.games.planets import neighbours


def working(game):
    return [event.working for event in game.ctx.events if event.working]


def test_a_roll_shows_what_its_digit_bought_and_each_bonus():
    game = neighbours()
    game.day(1, Attack(2), 1)
    game.act(1, Attack(2), 8)
    assert working(game) == [
        "A last digit of 8 buys 2 regions (C1). With +1 capital bonus, that makes 3."
    ]


def test_a_secret_orders_working_is_as_secret():
    game = neighbours(orders="secret")
    game.act(1, Attack(2), 8)
    assert [event.audience for event in game.ctx.events if event.working] == [(1,)]


def test_the_close_accounts_for_every_point():
    game = neighbours().give(2, "b0")
    game.act(1, Attack(2), 8)
    game.day(2, Expand(), 9)
    assert working(game) == [
        "⟦1⟧ had 2 points: 2 cancelled by ⟦2⟧.",
        "⟦2⟧ had 3 points: 2 spent on blocking attacks and 1 spent on land.",
    ]
