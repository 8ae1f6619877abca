from rulesets.kernel.dice import Rng
from rulesets.league import RULESET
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
