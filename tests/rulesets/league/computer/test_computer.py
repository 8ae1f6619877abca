from rulesets.kernel.dice import Rng
from rulesets.kernel.engine.game import table_of
from rulesets.kernel.engine.ledger import Ledger
from rulesets.league import RULESET
from rulesets.league.rules.forces import points
from rulesets.league.rules.forces.warbands import total
from rulesets.league.rules.forecast import forecast
from rulesets.shared.pacts import Accept, Decline, Propose
from tests.support.games.league import Match, row
from tests.support.trials import BOARDS, duel


def think(match, seat):
    view, rng = match.view(seat), Rng(b"computer")
    answering = view.state.pacts.offers_to(seat)
    return (RULESET.diplomat if answering else RULESET.computer)(view, rng, "normal")


def test_it_beats_random_play_in_at_least_four_duels_of_five():
    assert sum(duel(RULESET, None, seed * BOARDS) for seed in range(15)) <= 3


def test_it_keeps_its_word_and_never_trusts_a_traitor():
    match = Match(row("b"), ["d1", *row("c")], ["g1"])
    match.act(1, Propose(2))
    assert think(match, 2) == Accept(1)
    match.act(2, Accept(1))
    while 2 not in match.state.done:
        match.act(2, think(match, 2))
    targets = [sortie.target for sortie in match.state.councils[2].attacks]
    assert len(targets) >= 3 and not set(targets) & match.land(1)
    match.attack(1, "c8")
    match.close(2)
    match.act(1, Propose(2))
    assert think(match, 2) == Decline(1, "foe")


def test_it_keeps_its_army_by_a_threatened_capital_and_refuses_that_rivals_friendship():
    match = Match(row("b"), row("c"), ["g8"])
    match.act(1, Propose(2))
    assert think(match, 2) == Decline(1, "foe")
    match.act(2, Decline(1))
    while 2 not in match.state.done:
        match.act(2, think(match, 2))
    purse = forecast(match.world, 2).purse
    stationed = [total(match.world, c.figures) for c in purse.camps if c.place in ("c1", "c2")]
    assert purse.points + max(stationed, default=0) >= 300


def test_the_hard_one_orders_the_same_whatever_its_rival_has_ordered():
    def orders(match):
        while 2 not in match.state.done:
            match.act(2, RULESET.computer(match.view(2), Rng(b"computer"), "hard"))
        return match.state.councils[2].attacks

    quiet, stormy = (Match(row("b"), row("c"), ["g8"]) for _ in range(2))
    stormy.attack(1, "c8")
    assert orders(quiet) == orders(stormy) != []


def test_of_four_the_last_to_choose_a_capital_is_paid_more_at_first_in_new_games_only():
    def pools(match, day=1):
        match.state.draft_order, match.state.day = sorted(match.state.realms), day
        return [points.pool(match.world, seat) for seat in match.state.draft_order]

    lands = ["b1"], ["c4"], ["e1"], ["g8"]
    assert pools(Match(*lands)) == pools(Match(*lands), day=4) == [250, 250, 250, 400]
    assert pools(Match(*lands), day=5) == [250] * 4
    assert pools(Match(*lands[:3])) == [250] * 3
    first = table_of(Match(*lands).world.board, RULESET.options(), Ledger(4, set(), "", 1), 2)
    assert first.options.last_pick_pay == 0


def test_it_sometimes_attacks_a_much_smaller_ally_but_never_suggests_that():
    match = Match(["b8", "b7"], ["d1", *row("c")], ["g1"])
    match.act(1, Propose(2))
    match.act(2, Accept(1))

    def betrayals(player):
        moves = (player(match.view(2), Rng(bytes([n])), "normal") for n in range(60))
        return sum(getattr(move, "target", None) in match.land(1) for move in moves)

    assert 0 < betrayals(RULESET.diplomat) < 20
    assert betrayals(RULESET.computer) == 0
