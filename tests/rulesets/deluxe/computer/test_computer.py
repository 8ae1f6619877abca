"""A few seeded games. The benchmarks measure many."""

from statistics import mode

import pytest

from rulesets.deluxe import RULESET
from rulesets.deluxe.computer.doctrine import DOCTRINES
from rulesets.deluxe.computer.staff import Staff
from rulesets.deluxe.model import economy
from rulesets.deluxe.model.actions import (
    Advance,
    Attack,
    Bid,
    Buy,
    Capital,
    Fight,
    Research,
    Retreat,
)
from rulesets.deluxe.model.state import Power
from rulesets.kernel.context import Result
from rulesets.kernel.dice import Dice, Rng
from rulesets.kernel.engine.autoplay import Playout
from rulesets.kernel.forms import Done
from tests.support.games.deluxe import Front, Match, board_of
from tests.support.trials import duel, start


def play_red(game, turns=1):
    """The computer plays Red, and everybody else passes."""
    rng = Rng(b"red")
    dice = iter(lambda: rng.below(6) + 1, None)
    while game.position.round <= turns and not game.ctx.result:
        red = game.waiting == (1,)
        game.do(RULESET.computer(game.view(), rng) if red else Done(), dice)


def test_it_buys_and_expands():
    game = Front(cash=12, A="1: 2 inf, tank", **dict.fromkeys("BCDEG", "0: inf"))
    play_red(game, turns=4)
    assert len(economy.lands_of(game.position, 1)) >= 4


def test_it_attacks_in_a_turn_whose_buying_a_person_has_skipped():
    game = Front(A="1: 4 inf, tank", B="0: inf")
    game.do(Advance())
    (suggested, *_) = RULESET.planning.adviser(game.view(), Rng(b"red"))
    game.do(suggested)
    assert [battle.place for battle in game.view().my_turn().turn.battles] == ["B"]


def test_it_builds_transports_and_takes_a_capital_across_the_sea():
    ocean = board_of("A-B B-S1 S1-S2 S2-S3 S3-F")
    game = Front(board=ocean, cash=12, A="1: 2 inf, tank", B="0: inf", F="2: 2 inf, tank")
    play_red(game, turns=20)
    assert game.ctx.result == Result((1,), "victory")


def test_it_does_not_leave_its_capital_open_to_grab_land():
    game = Front(cash=0, A="1: 5 inf", B="2: 3 inf, tank", G="0: inf")
    play_red(game)
    assert game.at("A") == "5 infantry, 1 factory"


def test_it_frees_its_own_capital():
    game = Front(4, A="2: inf", C="1: 6 inf", B="1:", G="1:", D="2: 2 inf")
    play_red(game, turns=3)
    assert game.owner("A") == 1


def next_action(game, level="normal"):
    return RULESET.computer(game.view(), Rng(b"red"), level)


def test_it_researches_only_when_rich_safe_and_allowed():
    assert next_action(Front(cash=80, A="1: 5 inf")) == Research(2)
    for game in (
        Front(cash=30, A="1: 5 inf"),
        Front(cash=80, A="1: inf", B="2: 9 tanks"),
        Front(cash=80, options={"tech": False}),
    ):
        assert not isinstance(next_action(game), Research)


def test_idle_bombers_raid_and_a_rocket_is_fired():
    game = Front(techs={1: ("rockets",)}, A="1: inf", D="1: bomber, aa", F="2: 9 inf")
    orders = next_action(game).orders
    assert (
        Attack("F", "1 bomber", "D", "raid") in orders and Attack("F", mission="rocket") in orders
    )


@pytest.mark.parametrize(("target", "retreats"), [("B", True), ("F", False)])
def test_it_breaks_off_a_battle_that_has_turned_unless_the_game_hangs_on_it(target, retreats):
    game = Front(3, E="1: 6 inf", C="1: 6 inf", H="2: inf", **{target: "2: 4 inf"})
    game.do(Attack(target, "6 inf"))
    game.do(next_action(game) if retreats else Fight(), "666666 1111")
    assert isinstance(next_action(game), Retreat) == retreats


def test_it_builds_submarines_against_a_fleet_near_its_coast():
    game = Front(cash=30, A="1: 5 inf", S3="2: 2 tr")
    game.do(next_action(game))
    assert "submarine" in game.position.turn.bought


def test_it_buys_a_carrier_for_a_convoy_and_puts_fighters_on_it():
    ocean = board_of("A-S1 S1-S2 S2-S3 S3-S4 S4-S5 S5-S6 S6-F")
    game = Front(board=ocean, cash=39, A="1: 2 fighters", S1="1: 3 tr", F="2: 30 inf")
    play_red(game, turns=2)
    assert any("2 fighters" in game.at(sea) and "carrier" in game.at(sea) for sea in ocean.places)


def test_it_pays_to_go_first_only_when_a_rival_is_next_door():
    for rival, bids in (("B", [8]), ("F", range(4))):
        game = Match()
        game.do(Capital("A"), seat=1)
        game.do(Capital(rival), seat=2)
        game.do(Bid(0), seat=1)
        game.do(Bid(0), "61", seat=2)
        assert next_action(game).amount in bids


def test_only_hard_sees_that_a_garrison_screens_its_capital_from_armour():
    line = board_of("G-A A-B B-C C-F")
    for level, attacks in (("normal", False), ("hard", True)):
        game = Front(board=line, cash=0, A="1: 2 tanks", G="0: inf", B="0: 9 inf", C="2: 3 tanks")
        orders = next_action(game, level).orders
        assert any(isinstance(order, Attack) for order in orders) == attacks


@pytest.mark.parametrize(("level", "objective"), [("easy", "B"), ("normal", "D")])
def test_it_passes_over_a_nearer_capital_to_get_at_a_leader(level, objective):
    game = Front(board=board_of("B-A A-C C-D D-F"), A="1: inf")
    position = game.position
    position.powers |= {seat: Power(0) for seat in (3, 4)}
    position.capitals = {"A": 1, "B": 2, "D": 3, "F": 4}
    position.owners = {"A": 1, "B": 2, "D": 3, "F": 3}
    staff = Staff(game.view().my_turn(), Rng(b""), DOCTRINES[level])
    assert staff.objective == objective


@pytest.mark.parametrize(("price", "favourite"), [(5, "armour"), (9, "infantry")])
def test_hard_buys_mostly_armour_unless_house_rules_make_it_dear(price, favourite):
    game = Front(cash=60, A="1: 5 inf", options={"armour_cost": price})
    game.do(next_action(game, "hard"))
    assert mode(game.position.turn.bought) == favourite


def test_it_finishes_a_turn_that_a_person_began():
    game = Front(A="1: 3 inf", B="0: inf")
    game.do(Buy("2 inf"))
    game.do(Attack("B"))
    play_red(game)
    assert game.position.round == 2


@pytest.mark.parametrize(("seed", "board"), [(0, "world"), (1, "small")])
def test_it_beats_a_random_player(seed, board):
    assert duel(RULESET, None, seed, map=board) == 0


def test_three_computers_on_the_small_map_mostly_finish_within_40_rounds():
    playouts = [start(RULESET, 3, seed, map="small", length=40) for seed in range(2)]
    assert any(list(p.run()) and p.game.ledger.result.ended_by == "victory" for p in playouts)


def test_a_game_goes_the_same_way_however_its_seats_are_numbered(monkeypatch):
    roll = Dice.roll

    def lands(player_in):
        monkeypatch.setattr(
            Dice, "roll", lambda dice, why, sides, seat: roll(dice, why, sides, player_in[seat])
        )
        playout = start(RULESET, 3, 0, map="small", length=8)
        game = playout.game
        while not game.ledger.result:
            seat = min(game.awaited(), key=player_in.__getitem__)
            rng = Rng(b"", f"{player_in[seat]} {game.ledger.period}")
            playout.act(seat, RULESET.computer(game.view(seat), rng))
        return {land: player_in[seat] for land, seat in game.state.position.owners.items()}

    assert lands([0, 1, 2, 3]) == lands([0, 3, 1, 2])


def test_its_two_armies_leave_each_other_alone():
    playout = start(RULESET, 4, 1, map="small", two_armies=True, length=12)
    wars = set()
    for _ in playout.run():
        turn = playout.game.state.position.turn
        wars |= {frozenset((turn.seat, b.defender)) for b in (turn.battles if turn else ())}
    assert not wars & {frozenset((1, 2)), frozenset((3, 4))}
    assert any(0 not in war for war in wars)


@pytest.mark.parametrize("links", ["A-B B-C C-D D-E E-A", "A-B C-D E-F", "A-S1 B-S1 C-S1 D-S2"])
def test_it_plays_on_maps_without_seas_or_without_a_way_to_the_enemy(links):
    playout = Playout(RULESET, board_of(links), 3, 1, {"length": 6})
    list(playout.run())
    assert playout.game.ledger.result.winners
