from datetime import timedelta

import pytest

from maps import boards
from rulesets.deluxe import RULESET
from rulesets.deluxe.model import economy
from rulesets.deluxe.model.actions import Attack, Bid, Capital, ForgetCapitals, TimeUp
from rulesets.kernel.forms import Done
from rulesets.kernel.refusal import Refusal
from tests.support.games.deluxe import Match, board_of

WORLD = boards.build(RULESET.plan(RULESET.options(), 3), 0).board
B, M, K = 1, 2, 3
PASS = Bid(0)


def named(name):
    return next(place.id for place in WORLD.places.values() if place.name == name)


def worked_example():
    game = Match(3, dice="2 4 1", board=WORLD, auction="open")
    for seat, action, dice in [
        (M, Bid(1), ""),
        (B, PASS, ""),
        (K, Bid(3), ""),
        (M, Bid(4), ""),
        (B, PASS, ""),
        (K, PASS, ""),
        (M, Capital(named("Egypt")), "6 2"),
        (B, Bid(1), ""),
        (K, Bid(2), ""),
        (B, PASS, ""),
        (K, Capital(named("Eastern Europe")), ""),
        (B, Capital(named("Eastern United States")), "3 2 6"),
        (K, Bid(3), ""),
        (B, Bid(5), ""),
        (M, PASS, ""),
        (K, PASS, "3 2"),
        (M, Bid(1), ""),
        (K, Bid(2), ""),
        (M, PASS, ""),
    ]:
        assert game.waiting == (seat,)
        game.do(action, dice, seat)
    return game


@pytest.mark.clause("C4", "C6", "C7", "R1", "R5")
def test_the_worked_example_replays_bid_for_bid_to_6_8_and_7():
    game = worked_example()
    assert game.position.order == [B, K, M]
    assert [game.cash(seat) for seat in (B, K, M)] == [6, 8, 7]
    assert game.waiting == (B,) and game.position.turn.budget == 6


@pytest.mark.clause("C2", "C3", "C5")
def test_capitals_get_the_starting_units_and_all_other_land_one_garrison():
    game = worked_example()
    assert game.at(named("Egypt"), M) == "2 infantry, 1 armour, 1 AA gun, 1 factory"
    others = [p for p in WORLD.places.values() if p.id not in game.position.capitals]
    assert {(p.kind, game.at(p.id), game.at(p.id, 0), game.owner(p.id)) for p in others} == {
        ("land", "1 infantry", "1 infantry", None),
        ("sea", "nothing", "nothing", None),
    }


@pytest.mark.clause("C1", "C3")
def test_five_players_on_the_world_leave_65_garrisons_and_245_ipc_on_the_board():
    game = Match(5, board=WORLD)
    for _ in range(2):
        game.do(TimeUp(), dice=iter([6, 5, 4, 3, 2, 1] * 9))
    lands = [place.id for place in WORLD.places.values() if place.kind == "land"]
    assert sum(game.at(land, 0) == "1 infantry" for land in lands) == 65
    assert sum(economy.worth(game.position, land, game.table.options) for land in lands) == 245


@pytest.mark.clause("R5")
@pytest.mark.parametrize(
    ("seats", "options", "paid"),
    [(4, {}, 0), (5, {}, 1), (6, {}, 2), (5, {"late_pick_ipc": 0}, 0)],
)
def test_the_fifth_and_sixth_picks_are_paid_for_the_first_rounds(seats, options, paid):
    rules = {"late_pick_ipc": 7, "late_pick_rounds": 2, **options}
    game = Match(seats, board=WORLD, **rules)
    while game.state.auction:
        game.do(TimeUp(), dice=iter([6, 5, 4, 3, 2, 1] * 20))
    draft = list(game.position.capitals.values())
    # Storing a game sorts its capitals, so the order of the draft cannot be read from them.
    game.position.capitals = dict(sorted(game.position.capitals.items()))
    before = [game.cash(seat) for seat in draft]
    for _ in range(3 * seats):
        game.do(Done())
    gains = [game.cash(seat) - had for seat, had in zip(draft, before, strict=True)]
    assert gains == [30] * (seats - paid) + [30 + 2 * 7] * paid


@pytest.mark.clause("R1")
def test_only_tied_players_roll_again():
    game = Match(3, dice="4 6 4  3 3  1 2", auction="open")
    assert game.state.auction.bidders == [2, 3, 1]


@pytest.mark.clause("C4", "C7", "R1")
def test_the_highest_roll_must_open_and_whoever_passed_may_come_back():
    game = Match(3, dice="6 5 4", auction="open")
    assert "must open" in game.refused(PASS)
    assert "waiting for Red" in game.refused(Bid(2), seat=2)
    game.do(Bid(2))
    assert "Offer 3 or more" in game.refused(Bid(2))
    for action in (PASS, Bid(3), PASS, Bid(4), PASS, PASS):
        game.do(action)
    assert game.state.auction.picker == 2
    assert [game.cash(seat) for seat in (1, 2, 3)] == [12, 8, 12]


@pytest.mark.clause("R1", "R2")
def test_a_capital_bid_keeps_1_back_and_a_turn_order_bid_need_not():
    game = Match(dice="6 1", auction="open")
    assert "11 IPC at most" in game.refused(Bid(12))
    assert "Blue passes" in game.do(Bid(11))
    game.do(Capital("A"))
    game.do(Capital("F"), "1 6")
    game.do(Bid(11))
    assert game.position.order == [2, 1] and (game.cash(1), game.cash(2)) == (0, 0)


@pytest.mark.clause("R3")
def test_secret_maximums_run_every_auction_and_the_winner_pays_only_what_it_takes():
    game = Match(3)
    for seat, wishes in {1: "CA", 2: "CF", 3: "CFD"}.items():
        for land in wishes:
            game.do(Capital(land), seat=seat)
    game.do(Bid(2), seat=1)
    assert "2" not in game.heard(2) and game.waiting == (2, 3)
    game.do(Bid(9), seat=2)
    game.do(Bid(0), "6 5 4  6 5", seat=3)
    # Red 1, Blue 2, and Red will not go to 3. Then Red opens at 1 unopposed.
    assert game.position.capitals == {"C": 2, "A": 1, "F": 3}
    assert [game.cash(seat) for seat in (1, 2, 3)] == [11, 10, 11]
    assert game.waiting == (1, 2, 3)
    game.do(Bid(4), seat=3)
    game.do(Done(), seat=1)
    game.do(TimeUp(), "6 5 4  6 5")
    # Blue's 9 was for a capital alone: Red 1, Green 2. Then Red opens at 1 unopposed.
    assert game.position.order == [3, 1, 2]
    assert [game.cash(seat) for seat in (1, 2, 3)] == [10, 9, 9]


@pytest.mark.clause("R3")
def test_a_maximum_also_bids_in_an_open_auction():
    game = Match(dice="6 1", auction="open")
    game.do(Bid(4, maximum=True), seat=2)
    assert "Blue bids 4" in game.do(Bid(3))
    assert "Blue passes" in game.do(Bid(5))


@pytest.mark.clause("R3")
def test_a_winner_with_no_list_is_asked_and_silence_gets_a_mainland_capital():
    game = Match()
    assert game.deadline.after == timedelta(hours=12)
    game.do(Capital("B"), seat=1)
    game.do(ForgetCapitals(), seat=1)
    game.do(Bid(3), seat=1)
    game.do(Bid(0), "6 1", seat=2)
    assert game.waiting == (1,) and "Pick your capital" in game.refused(Done())
    game.do(TimeUp(), "8")
    assert game.rolls[0].sides == 8 and game.position.capitals == {"H": 1}


@pytest.mark.clause("R3")
def test_silence_in_an_open_auction_opens_at_1_and_then_passes():
    game = Match(3, dice="6 5 4", auction="open")
    assert "Red bids 1" in game.do(TimeUp())
    assert "Blue passes" in game.do(TimeUp())


def second_pick(**options):
    game = Match(dice="6 1", auction="open", **options)
    for action in (Bid(1), PASS, Capital("A")):
        game.do(action)
    return game


@pytest.mark.clause("C5", "R4")
def test_a_capital_is_any_free_land_with_a_warning_for_islands_and_neighbours():
    game = second_pick()
    assert "is a sea" in game.refused(Capital("S1"))
    assert "already the capital of Red" in game.refused(Capital("A"))
    assert "transport" in str(RULESET.preview(game.view(2), Capital("I")))
    assert RULESET.preview(game.view(2), Capital("D")) is None
    assert "borders the capital A" in game.do(Capital("B"), "6 1")


@pytest.mark.clause("R4")
def test_the_gap_keeps_capitals_apart_while_there_is_room():
    game = second_pick(capital_gap=3)
    assert "3 steps apart" in game.refused(Capital("C"))
    game.do(Capital("D"), "6 1")
    cramped = second_pick(capital_gap=3, board=board_of("A-B B-C"))
    assert "too near" in cramped.refused(Capital("B"))
    cramped.do(Capital("C"), "6 1")


def test_nothing_else_happens_during_the_auctions_and_no_bids_after_them():
    assert "auctions come first" in Match().refused(Attack("A"))
    assert "auctions are over" in worked_example().refused(Bid(1))


def test_a_map_needs_a_territory_for_each_capital():
    with pytest.raises(Refusal, match="too few territories"):
        Match(3, board=board_of("A-B"))


def test_a_house_rule_sets_the_least_raise_for_callers_and_for_proxies():
    game = Match(3, dice="2 4 1", board=WORLD, auction="open", bid_step=3)
    game.do(Bid(1), "", M)
    with pytest.raises(Refusal, match="Offer 4 or more"):
        game.do(Bid(3), "", B)
    game.do(Bid(6, True), "", K)
    game.do(Bid(4), "", B)
    assert (game.state.auction.leader, game.state.auction.high) == (B, 4)
    assert game.waiting == (M,)
