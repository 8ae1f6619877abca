"""What `/why` shows of a battle."""

from rulesets.deluxe.model.actions import Attack, Fight
from tests.support.games.deluxe import Front


def test_each_round_shows_what_every_unit_needed_and_rolled():
    game = Front(A="1: 1 infantry, 1 armour", B="2: 1 fighter", techs={2: ("jets",)})
    game.do(Attack("B"))
    game.do(Fight("every_battle"), "245 36")
    assert game.ctx.events[-1].working.split("\n") == [
        "Round 1: 1 infantry, 1 armour against 1 fighter",
        "• ⟦1⟧ rolls 2 (hits on 1), 4 (hits on 1-3) and loses 1 infantry.",
        "• ⟦2⟧ rolls ⟪5⟫ (hits on 1-5) and loses nothing.",
        "Round 2: 1 armour against 1 fighter",
        "• ⟦1⟧ rolls ⟪3⟫ (hits on 1-3) and loses nothing.",
        "• ⟦2⟧ rolls 6 (hits on 1-5) and loses 1 fighter.",
    ]
