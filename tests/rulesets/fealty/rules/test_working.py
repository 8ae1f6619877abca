"""What `/why` and `/audit` show of a battle."""

from rulesets.fealty.model.actions import Attack, Close
from rulesets.kernel.forms import CLOCK
from tests.support.games.fealty import Game, LoadedDice


def test_each_side_throws_its_own_dice_and_both_products_are_shown():
    game, dice = Game("red M50 N50", "blue M51 M52 N51"), LoadedDice((8, 7))
    game.vaults[1].armies, game.vaults[2].armies = 9, 8
    game.do(1, Attack("M51", 9)).do(CLOCK, Close(), dice=dice)
    assert [event.working for event in game.events if event.working] == [
        "Attack: 9 × 8 = ⟪72⟫\nDefence: 9 (1 for the tile, 8 for armies) × 7 = ⟪63⟫"
    ]
    assert [roll.seat for roll in dice.rolls if roll.sides == 6] == [1, 1, 2, 2]
