import pytest

from rulesets.kernel.forms import MASTER, Done
from rulesets.kernel.refusal import Refusal
from rulesets.planets import RULESET
from rulesets.planets.model.actions import Attack, Build, Defend, Expand, GrantBonus, SetFallback
from tests.support.games.planets import DUBS, Match, neighbours


@pytest.mark.clause("C4", "R5")
def test_the_post_shows_who_rolled_their_bonuses_the_number_and_what_it_buys():
    game = Match()
    game.act(MASTER, GrantBonus(1, "Wings", 1))
    game.day(1, Defend(), 12345670)
    game.act(1, Expand(fill="east"), DUBS)
    assert game.told(None).splitlines() == [
        "Aurel (Zoë) · Moths of Ares · +1 Wings and +1 capital bonus",
        "No. 12345600 · Dubs!",
        "Expand east · dubs: 4, +1 Wings, +1 capital = 6 regions.",
    ]
    post, private = game.ctx.events
    assert (post.posted, post.rolls, private.audience) == (True, (0,), (1,))


@pytest.mark.clause("C18", "R5")
def test_a_roll_is_final_even_when_it_fails():
    game = Match()
    assert "needs 8+, failed" in game.act(1, Build("teleporter"), 6)
    with pytest.raises(Refusal, match="already rolled ⟪12345676⟫"):
        game.act(1, Expand())
    game.close()
    assert game.land(1) == {"a0"}


@pytest.mark.clause("R5")
@pytest.mark.parametrize("number", [1, 4, 9])
def test_a_secret_order_looks_the_same_to_others_whatever_it_is(number):
    def seen(order):
        game = neighbours(orders="secret")
        game.state.realms[1].banked = True
        game.act(1, order, number)
        public = [event for event in game.ctx.events if event.reaches(2)]
        return public, game.dice.rolls, game.view(2), game.view(None)

    assert seen(Attack(2, ("a6",))) == seen(Defend()) == seen(Build("teleporter"))


@pytest.mark.clause("R5")
def test_the_roller_alone_is_told_a_secret_order():
    game = neighbours(orders="secret")
    assert "Attack Borea · ends in 9: 3 regions" in game.act(1, Attack(2), 9)
    assert "12345679" in game.told(2) and "Attack" not in game.told(2)


@pytest.mark.clause("R5")
@pytest.mark.parametrize(("absent", "rolls", "lost"), [("defend", [8], 1), ("none", [], 3)])
def test_a_defence_is_rolled_for_whoever_misses_the_day(absent, rolls, lost):
    game = neighbours(absent=absent)
    game.act(1, Attack(2), 9)
    game.close(*rolls, absent=[2])
    assert game.size(2) == 6 - lost


@pytest.mark.clause("R5")
def test_a_standing_order_can_expand_instead():
    game = Match(spill=False)
    game.close(8, absent=[1])
    assert game.size(1) == 1
    game.act(1, SetFallback("expand"))
    assert "Aurel was away and gets 12345678. Expand · ends in 8: 2 regions." in game.close(
        8, absent=[1]
    )
    assert game.size(1) == 3


@pytest.mark.clause("R5")
def test_a_pass_rolls_nothing_and_can_be_thought_better_of():
    game = Match()
    for seat in (1, 2):
        game.act(seat, Done())
    assert RULESET.deadlines(game.state, game.table)[0].waiting == (3,)
    game.act(2, Expand(), 5)
    game.close(absent=[1, 2])
    assert (game.size(1), game.size(2)) == (1, 2)


@pytest.mark.clause("R16")
def test_an_empire_without_regions_is_out_and_the_last_one_wins():
    game = Match(["a0"], ["a1"], ["a2"])
    assert "Borea has lost its last region and is out" in game.day(1, Attack(2), 5)
    with pytest.raises(Refusal, match="you are out"):
        game.act(2, Defend())
    assert game.ctx.result is None
    assert RULESET.deadlines(game.state, game.table)[0].waiting == (1, 3)
    game.day(1, Attack(3), 5)
    assert (game.ctx.result.winners, game.ctx.result.ended_by) == ((1,), "victory")


@pytest.mark.clause("R16")
@pytest.mark.parametrize(
    ("extra", "winners"),
    [({}, (1, 2)), ({"b5": 2}, (2,)), ({"c0": 1, "b5": 2}, (1,))],
)
def test_on_the_last_day_most_regions_win_and_capitals_break_a_tie(extra, winners):
    game = Match(["a0", "a1", "a2"], ["b0", "b1", "b2"], ["c0", "c1"], length=2)
    game.state.owners |= extra
    game.close()
    assert game.ctx.result is None
    game.close()
    assert (game.ctx.result.winners, game.ctx.result.ended_by) == (winners, "time")
