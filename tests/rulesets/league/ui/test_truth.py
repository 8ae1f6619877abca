"""What a player is told beforehand is what the close does."""

import pytest

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import plain
from rulesets.league import RULESET
from rulesets.league.model.actions import Attack, GiveGift, Share
from rulesets.league.model.state import Capture
from rulesets.shared.pacts import Accept, Propose
from tests.support.games.league import ROSTER, Match, row


def warning(match, action):
    return plain(RULESET.warning(match.view(1), action) or "", ROSTER)


def allies():
    return Match(row("b"), row("c")).ally(1, 2)


def test_a_gift_says_by_how_much_it_shrinks_an_attack():
    match = allies()
    assert "shrink" not in warning(match, GiveGift(2, 150))
    match.attack(1, "c2", size=300)
    told = warning(match, GiveGift(2, 150))
    assert "cannot be taken back" in told
    match.act(1, GiveGift(2, 150))
    left = told.split("C2 would shrink from 300 points to ")[1].split(".")[0]
    assert f"{left} points" in match.page(1)


def test_an_attack_that_is_ranked_first_names_those_that_it_starves():
    match = Match(row("b"), row("c"))
    match.attack(1, "c2", size=300)
    assert not warning(match, Attack("a8"))
    assert "Your attack on C2 would" in warning(match, Attack("c8", size=300, rank=1))


def test_the_prize_is_shown_with_its_attack_and_one_out_of_reach_is_warned_of():
    match = Match(row("b", 1, 3), row("c"))
    assert "C3, then C2 as your prize" in match.attack(1, "c1", prize=("c3", "c2"))
    assert "C3, then C2 as your prize" in match.page(1)
    assert "could not take C8" in warning(match, Attack("c1", prize=("c8",)))


def test_no_news_holds_plans_that_may_change():
    match = allies()
    match.attack(1, "a1")
    match.act(1, Share(2))
    (news,) = (event for event in match.ctx.events if event.reaches(2) and not event.quiet)
    assert "A1" not in news.text and "A1 (" in match.page(2)


def test_the_last_day_offers_no_alliance_for_tomorrow():
    match = Match(length=5)
    match.fire("pacts")
    assert "tomorrow" not in match.told(1)
    assert all(prompt.form is not Propose for prompt in RULESET.prompts(match.view(1)))
    with pytest.raises(Refusal, match="last day"):
        RULESET.vet(match.view(1), Propose(2))


@pytest.mark.parametrize("pact", [Propose(2), Accept(2)])
def test_a_pact_with_an_empire_that_is_already_under_attack_is_warned_of(pact):
    match = Match(row("b"), row("c"))
    assert not warning(match, pact)
    match.attack(1, "c2", size=300)
    assert warning(match, pact) == "As allies, your attack on C2 would be a betrayal."


def test_a_win_is_foretold_only_by_capitals_that_would_leave_nobody_free():
    def foretold(match):
        return [plain(line, ROSTER) for line in RULESET.summary(match.view(None)).near_wins]

    apart = Match(row("b"), row("c"), row("d")).swear(3, 2)
    (line,) = foretold(apart)  # The first would have to take D1 too, which is out of its reach.
    assert line.endswith("can win today by taking B1.")
    between = Match(row("c"), row("b"), row("d")).swear(3, 2)
    assert any(line.endswith("by taking B1 and D1.") for line in foretold(between))


def test_land_that_came_back_as_a_prize_is_not_called_lost():
    match = Match(row("b"), row("c"))
    match.state.captures = [Capture("b2", 2, 1), Capture("c2", 2, 1), Capture("b2", 1, 2)]
    assert "Lost at the last close: C2." in match.page(1)


def test_a_gift_is_offered_in_its_unit():
    match = allies().give(1, *row("a"))
    choices = RULESET.choices(match.view(1), GiveGift, "points", {"empire": 2})
    assert choices[0].label == "50 EP"
