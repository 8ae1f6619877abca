import pytest

from rulesets.kernel.board import Board
from rulesets.kernel.refusal import Refusal
from rulesets.planets.model.actions import Attack, Build, Defend, Expand, SetFill
from tests.support.games.planets import DUBS, QUADS, Match, linked, neighbours, row, span

LADDER = Board(
    linked(row("Ares", 8) | row("Bel", 8), *zip(span("a", 0, 7), span("b", 0, 7), strict=True))
)


def taken(game, seat, loser):
    return sum((c.taker, c.loser) == (seat, loser) for c in game.state.captures)


def wide_front():
    return Match(span("a", 0, 7), span("b", 0, 7), board=LADDER)


@pytest.mark.clause("C9", "R6")
@pytest.mark.parametrize(
    ("first", "second", "result"),
    [(False, False, (1, 0)), (True, False, (1, 0)), (False, True, (1, 0)), (True, True, (3, 2))],
)
def test_mutual_attacks_cancel_unless_both_are_devoted(first, second, result):
    game = wide_front()
    game.act(1, Attack(2, ("b7",), devote=first), 9)
    game.day(2, Attack(1, ("a0",), devote=second), 8)
    assert (taken(game, 1, 2), taken(game, 2, 1)) == result


@pytest.mark.clause("R6")
def test_an_even_clash_is_one_line():
    game = neighbours()
    game.act(1, Attack(2), 8)
    assert game.day(2, Attack(1), 6) == "Aurel fights Borea to a standstill."


@pytest.mark.clause("C9", "R6")
@pytest.mark.parametrize(("devote", "lost", "settled"), [(False, 0, 1), (True, 2, 3)])
def test_a_roll_defends_first_unless_devoted(devote, lost, settled):
    game = neighbours().give(2, "b0")
    game.act(1, Attack(2), 8)
    game.day(2, Expand(devote=devote), 9)
    assert (taken(game, 1, 2), taken(game, 2, None)) == (lost, settled)


@pytest.mark.clause("R6")
def test_a_defender_blocks_the_largest_attack_first():
    game = Match(["a0"], span("a", 1, 10), ["a11"])
    game.act(1, Attack(2), 8)
    game.act(3, Attack(2), 9)
    game.day(2, Defend(), DUBS)
    assert (taken(game, 1, 2), taken(game, 3, 2)) == (1, 0)


@pytest.mark.clause("R6")
@pytest.mark.parametrize(("initiative", "result"), [((2, 3, 1), (0, 0)), ((3, 2, 1), (2, 0))])
def test_a_chain_of_attacks_is_blocked_in_initiative_order(initiative, result):
    game = Match(span("a", 0, 3), span("a", 4, 7), span("a", 8, 11))
    game.act(1, Attack(2), 8)
    game.act(2, Attack(3), 8)
    game.act(3, Defend(), 8)
    game.close(initiative=initiative)
    assert (taken(game, 1, 2), taken(game, 2, 3)) == result


@pytest.mark.clause("R6")
def test_a_builder_has_no_defence():
    game = neighbours()
    game.act(2, Build("orbit"), 9)
    game.day(1, Attack(2), 8)
    assert taken(game, 1, 2) == 2


@pytest.mark.clause("C3", "R7")
def test_an_attack_needs_a_border():
    with pytest.raises(Refusal, match=r"does not touch your empire.*/roll expand"):
        Match(["a0"], ["a2"]).act(1, Attack(2))
    with pytest.raises(Refusal, match=r"does not touch your empire.*In reach: ⟦2⟧"):
        neighbours().act(1, Attack(3))


@pytest.mark.clause("R7")
@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (Expand(), "No free region touches your empire. You can .*attack"),
        (Expand(("a6",)), "A6 belongs to ⟦2⟧"),
        (Expand(("a1",)), "already hold A1"),
        (Attack(2, ("n0",)), "no way to N0. In reach: A6, A7"),
        (Attack(1), "your own empire"),
    ],
)
def test_an_order_that_could_take_nothing_is_refused_before_the_roll(order, cause):
    game = neighbours()
    with pytest.raises(Refusal, match=cause):
        game.act(1, order)
    assert not game.dice.rolls


@pytest.mark.clause("R7")
@pytest.mark.parametrize(
    ("order", "standing", "land"),
    [
        (Expand(), "nearest", span("a", 3, 6)),
        (Expand(fill="east"), "west", span("a", 5, 8)),
        (Expand(), "west", span("a", 2, 5)),
        (Expand(("a8",)), "west", span("a", 5, 8)),
        (Expand(("a6", "a7", "a4")), "nearest", span("a", 4, 7)),
    ],
)
def test_expansion_follows_the_list_then_the_fill(order, standing, land):
    game = Match(["a5"], ["b0"])
    game.act(1, SetFill(standing))
    game.day(1, order, 9)
    assert game.land(1) == set(land)


@pytest.mark.clause("R7")
@pytest.mark.parametrize(("named", "land"), [((), {"b0", "b1"}), (("b5",), {"b5", "b4"})])
def test_an_attack_fills_around_what_it_names_or_else_the_capital(named, land):
    game = wide_front()
    game.day(1, Attack(2, named), 8)
    assert {capture.place for capture in game.state.captures} == land


@pytest.mark.clause("R7")
@pytest.mark.parametrize(("spill", "land"), [(True, {"a0", "a1", "a2"}), (False, {"a1", "a2"})])
def test_what_is_left_spills_on_free_land_and_never_on_an_unnamed_empire(spill, land):
    game = Match(["a1"], ["b0", "a2"], ["a3"], spill=spill)
    game.day(1, Attack(2), DUBS)
    assert game.land(1) == land


@pytest.mark.clause("R7")
@pytest.mark.parametrize(("initiative", "sizes"), [((1, 2), (3, 2)), ((2, 1), (2, 3))])
def test_points_are_spent_one_each_in_initiative_order(initiative, sizes):
    game = Match(["a0"], ["a4"], board=Board(row("Ares", 5)))
    game.act(1, Expand(), 9)
    game.act(2, Expand(), 9)
    game.close(initiative=initiative)
    assert (game.size(1), game.size(2)) == sizes


@pytest.mark.clause("R7")
def test_no_region_changes_hands_twice_in_a_day():
    game = neighbours()
    game.act(1, Attack(2, devote=True), 5)
    game.day(2, Attack(1, devote=True), 9)
    assert game.land(1) == set(span("a", 0, 6))
    assert "Your roll took nothing" in game.told(2)


@pytest.mark.clause("R7")
def test_a_defence_retakes_only_the_losses_of_the_last_close_and_then_spills():
    game = neighbours().give(2, "b0")
    game.day(1, Attack(2), 5)
    game.day(1, Attack(2), 8)
    assert game.day(2, Defend(), 9) == "Borea retakes A8 and A7 from Aurel, and settles B1."


@pytest.mark.clause("C10", "R13")
@pytest.mark.parametrize("kind", ["alliance", "non-aggression"])
def test_a_pact_does_not_bind_and_an_attack_ends_it(kind):
    game = neighbours().pact(1, 2, kind)
    assert "Aurel has broken its pact with Borea" in game.day(1, Attack(2), 5)
    assert (taken(game, 1, 2), game.state.pacts.agreed) == (1, [])


def test_whoever_failed_or_did_not_roll_has_a_line_and_a_blocker_no_second_one():
    game = neighbours()
    game.act(1, Attack(2), 5)
    game.act(2, Defend(), 9)
    assert game.close().split("\n") == ["Aurel is held off by Borea.", "Iron Pact did not roll."]
    game.act(1, Attack(2), 1)
    failed, idle, *_ = game.close().split("\n")
    assert failed.startswith("Aurel took no land with 12345671. Attack Borea")
    assert idle == "Borea and Iron Pact did not roll."


@pytest.mark.parametrize(("theirs", "need"), [((1, 5), 5), ((1, 9), 9), ((1, 10), None)])
def test_a_win_is_announced_if_quads_would_bring_it(theirs, need):
    game = Match(["a0", *span("b", 0, 10)], span("a", *theirs))
    near = game.ruleset.summary(game.ruleset.view(game.state, None, game.table)).near_wins
    assert [line.split("worth ")[1] for line in near] == [f"{need} or more."] * bool(need)
    game.day(1, Attack(2, (f"a{theirs[1]}",)), QUADS)
    assert game.state.over == bool(need)
