"""What `/why` shows of a battle."""

from rulesets.deluxe.actions import Attack, Fight
from tests.support.deluxe import Front


def test_each_round_shows_what_every_unit_needed_and_rolled():
    game = Front(A="1: 1 infantry, 1 armour", B="2: 1 fighter", techs={2: ("jets",)})
    game.do(Attack("B"))
    game.do(Fight("every_battle"), "245 36")
    assert game.ctx.events[0].working.split("\n") == [
        "Round 1",
        "• ⟦1⟧: 1 infantry on 1, 1 armour on 3 or less. Rolls ⟪2 4⟫, loses 1 infantry.",
        "• ⟦2⟧: 1 fighter on 5 or less. Rolls ⟪5⟫, loses nothing.",
        "Round 2",
        "• ⟦1⟧: 1 armour on 3 or less. Rolls ⟪3⟫, loses nothing.",
        "• ⟦2⟧: 1 fighter on 5 or less. Rolls ⟪6⟫, loses 1 fighter.",
    ]
