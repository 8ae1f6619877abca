from datetime import timedelta

import pytest

from rulesets.deluxe import RULESET
from rulesets.deluxe.model import economy
from rulesets.deluxe.model.actions import (
    Advance,
    Attack,
    Buy,
    Fight,
    Losses,
    Move,
    Orders,
    Place,
    Research,
    TimeUp,
    Undo,
)
from rulesets.deluxe.model.options import DeluxeOptions
from rulesets.deluxe.model.state import Position, Power
from rulesets.kernel.context import Result
from rulesets.kernel.forms import Done
from rulesets.kernel.refusal import Refusal
from tests.support.games.deluxe import Front


def pass_turns(game, number):
    for _ in range(number):
        game.do(Done())


@pytest.mark.clause("C1", "R5")
def test_a_capital_and_two_territories_pay_16_as_the_turn_ends():
    game = Front(cash=0, A="1: inf", B="1:")
    game.do(Attack("G"))
    assert game.cash() == 0
    game.do(Done())
    assert (game.cash(1), game.cash(2)) == (16, 0)


@pytest.mark.clause("A1", "C6")
def test_turns_keep_their_order_and_each_ends_with_the_map_and_a_ping():
    game = Front(3)
    game.position.order = [1, 3, 2]
    assert "turn of Red" in game.refused(Buy("inf"), seat=2)
    for seat in (3, 2, 1, 3):
        game.do(Done())
        assert game.waiting == game.ctx.events[-1].ping == (seat,) and game.ctx.dawned
    assert game.position.round == 2


@pytest.mark.clause("A1")
def test_phases_only_run_forward():
    game = Front(A="1: 2 inf", B="1:")
    game.do(Buy("inf"))
    game.do(Move("B", "inf"))
    assert "too late to attack" in game.refused(Attack("G"))
    assert "too late to buy" in game.refused(Buy("inf"))
    game.do(Place("A"))
    assert "too late to move" in game.refused(Move("B", "inf"))


def test_a_turn_is_quiet_until_its_dispatch_sums_it_up():
    game = Front(A="1: 3 inf, tank", B="0: inf", G="0: inf", I="1: fighter", S2="2: tr")
    for action, dice in [
        (Buy("2 inf"), ""),
        (Attack("B", "2 inf 1 tank"), ""),
        (Attack("G", "inf"), ""),
        (Attack("S2", "fighter"), ""),
        (Fight("every_battle"), "1 6  166 6  6 1"),
    ]:
        game.do(action, dice)
        assert not game.posted
    game.do(Done())
    assert game.posted == [
        "Red took B, but failed to take G, losing 1 infantry.",
        "Red beat the fleet of Blue in S2 (destroyed 1 transport).",
        "Red bought 2 infantry, and collected 16 IPC.",
        "Blue, it is your turn.",
    ]


@pytest.mark.clause("C11", "R7")
def test_a_capital_taken_from_its_founder_yields_the_cash_and_stops_buying_and_income():
    game = Front(4, E="1: inf", D="2: tank")
    game.do(Attack("F"))
    assert (game.cash(1), game.cash(2)) == (60, 0)
    game.do(Done())
    assert game.cash(1) == 60 + 10 + 10 + 3
    assert "capital" in game.refused(Buy("inf")) and "capital" in game.refused(Research())
    game.do(Attack("C"))
    game.do(Done())
    assert (game.cash(2), game.owner("C")) == (0, 2)


@pytest.mark.clause("C11", "R7")
def test_freeing_your_capital_pays_that_turn_but_takes_nothing_from_the_occupier():
    game = Front(4, cash=7, A="2:", B="1: inf")
    game.do(Attack("A"))
    assert "capital" in game.refused(Buy("inf"))
    game.do(Done())
    assert (game.cash(1), game.cash(2)) == (7 + 13, 7)


@pytest.mark.clause("R7")
def test_a_third_party_keeps_a_capital_and_gets_no_cash_for_it():
    game = Front(4, F="3:", E="1: inf", D="2:")
    game.do(Attack("F"))
    assert game.owner("F") == 1 and [game.cash(seat) for seat in (1, 2, 3)] == [30] * 3


@pytest.mark.clause("R7", "C10")
def test_one_can_win_without_their_own_capital_and_so_without_income():
    game = Front(3, A="2:", H="1: inf", C="3:")
    game.do(Attack("F"))
    pass_turns(game, 3)
    assert game.cash(1) == 60 and game.ctx.result == Result((1,), "victory")


@pytest.mark.clause("R7")
@pytest.mark.parametrize(("left", "following"), [({}, 3), ({"S5": "2: sub"}, 2)])
def test_only_a_power_with_no_land_and_no_units_is_skipped(left, following):
    game = Front(4, F="3:", **left)
    game.do(Done())
    assert game.waiting == (following,)


@pytest.mark.clause("C10", "R8")
def test_a_majority_wins_only_if_it_is_still_held_when_the_turn_begins():
    game = Front(3, E="1: inf", H="3: inf", D="2:")
    game.do(Attack("F"))
    game.do(Done())
    assert game.ctx.result is None and "wins if it still has them" in game.heard(None)
    game.do(Done())
    game.do(Attack("F"))
    game.do(Done(), "1 6")
    assert game.ctx.result is None
    pass_turns(game, 2)
    assert game.ctx.result == Result((3,), "victory")


@pytest.mark.clause("R8")
def test_the_majority_is_more_than_half():
    needed = [
        economy.majority(Position(dict.fromkeys(range(n), Power(0))), DeluxeOptions())
        for n in range(2, 7)
    ]
    assert needed == [2, 2, 3, 3, 4]


@pytest.mark.clause("R8")
@pytest.mark.parametrize(
    ("stacks", "winners"),
    [
        ({"B": "2:"}, (2,)),
        ({"B": "2:", "C": "3:"}, (2, 3)),
        ({"J": "3:", **dict.fromkeys("BCDEG", "1:")}, (3,)),
    ],
)
def test_the_last_round_is_decided_by_capitals_and_then_income(stacks, winners):
    game = Front(4, options={"length": 1}, **stacks)
    while not game.ctx.result:
        game.do(Done())
    assert game.ctx.result == Result(winners, "time") and game.position.round == 1


TWO_ARMIES = {"two_armies": True}


@pytest.mark.clause("C13", "R10")
def test_one_army_may_take_the_others_capital_and_cash_but_not_share_its_land():
    game = Front(4, options=TWO_ARMIES, E="1: 2 inf", D="2:")
    assert "not yours" in game.refused(Move("D", "inf"))
    game.do(Attack("F"))
    game.do(Done())
    assert game.cash(2) == 0 and "capital" in game.refused(Buy("inf"))


@pytest.mark.clause("C13", "R10")
def test_three_capitals_between_both_armies_win_at_the_turn_of_either():
    game = Front(4, options=TWO_ARMIES, S4="1: tr + inf")
    game.do(Attack("J"))
    game.do(Done())
    assert game.ctx.result == Result((1, 2), "victory")


@pytest.mark.clause("R10")
def test_two_armies_is_for_two_players_who_give_one_casualty_order_for_both():
    options = RULESET.options.settle(TWO_ARMIES)
    assert RULESET.seats_each(options) == 2
    with pytest.raises(Refusal, match="exactly two players"):
        RULESET.plan(options, 6)
    game = Front(4, options=TWO_ARMIES)
    game.do(Losses(land="bomber"), seat=3)
    firsts = [secrets.losses.land[0] for secrets in game.state.secrets.values()]
    assert firsts == ["infantry", "infantry", "bomber", "bomber"]


@pytest.mark.clause("R13")
def test_orders_are_taken_back_exactly_even_a_capture_with_its_plunder():
    game = Front(4, D="1: tank", A="1: inf", S1="1: tr", I="0: inf")
    start = game.position.copy()
    game.do(Buy("2 inf"))
    bought = game.position.copy()
    game.do(Attack("F", "tank"))
    game.do(Attack("I"))
    assert "you have 24" in game.refused(Buy("9 inf")) and game.cash() == 54
    game.do(Undo(2))
    assert game.position == bought
    game.do(Undo())
    assert game.position == start and "nothing to take back" in game.refused(Undo())


@pytest.mark.clause("R13")
def test_a_roll_makes_what_came_before_it_final():
    game = Front(A="1: 2 inf", B="0: inf")
    game.do(Attack("B", "1 inf"))
    game.do(Fight(), "1 6")
    assert "final" in game.refused(Undo())
    game.do(Move("B", "1 inf"))
    game.do(Advance())
    game.do(Undo(9))
    assert (game.at("B"), game.position.turn.phase) == ("1 infantry", "move")


def test_a_batch_of_orders_is_refused_whole():
    game = Front(A="1: inf")
    assert "you have 27" in game.refused(Orders((Buy("inf"), Attack("B"), Buy("10 inf"))))


@pytest.mark.clause("R14")
def test_a_turn_that_runs_out_is_fought_landed_placed_and_paid():
    game = Front(options={"period": 90}, A="1: 3 inf", B="1: fighter", C="0: inf", G="2: 2 inf")
    assert game.deadline.after == timedelta(minutes=90)
    game.do(Buy("tank, transport"))
    game.do(Attack("C", "fighter"))
    game.do(Attack("G", "3 inf", stop_at=2))
    game.do(TimeUp(), "6 6  1 6   666 16")
    assert game.at("A") == "2 infantry, 1 armour, 1 factory"
    assert (game.at("B"), game.at("S1"), game.cash()) == ("1 fighter", "1 transport", 17 + 13)
    assert game.waiting == (2,)


@pytest.mark.clause("C12")
def test_there_are_no_pacts():
    assert "informal" in RULESET.without_pacts
    assert not any(form.command.startswith("ally") for form in RULESET.actions)
