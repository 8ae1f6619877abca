"""Orders are tried out on one seat's own knowledge, and what is suggested can be given."""

from rulesets.kernel.dice import Rng
from rulesets.kernel.engine import autoplay, rehearsal
from rulesets.kernel.forms import Done
from tests.conformance.cases import Case, every_ruleset


def turns(ruleset, days):
    """Each time that a seat is waited for, in a short game that the caller plays."""
    playout = Case(ruleset, max(3, ruleset.players[0])).playout(length=days)
    game = playout.game
    while not game.ledger.result:
        if waiting := [seat for wait in game.deadlines() for seat in wait.waiting]:
            yield playout, waiting[0]
        else:
            playout.step()


@every_ruleset
def test_a_suggestion_changes_nothing_and_is_accepted_as_it_was_shown(ruleset):
    suggested = 0
    for playout, seat in turns(ruleset, days=3):
        game = playout.game
        if not rehearsal.can_suggest(game, seat, game.view(seat)):
            playout.step()
            continue
        before, suggestion = game.dump(), rehearsal.suggest(game, seat)
        assert game.dump() == before
        for step in suggestion.steps:
            outcome = playout.act(seat, step.action)
            suggested += 1
            if step.after is not None:
                assert not outcome.rolls
                foreseen, found = map(ruleset.briefing, (step.after, game.view(seat)))
                assert foreseen.orders == found.orders
        if suggestion.finishes:
            playout.act(seat, Done())
    assert suggested >= 6


@every_ruleset
def test_whatever_the_panel_offers_can_be_tried_out_and_drawn(ruleset):
    rng = Rng(b"rehearsals")
    for playout, seat in turns(ruleset, days=2):
        game = playout.game
        view, before = game.view(seat), game.dump()
        step = rehearsal.rehearse(game, seat, view, autoplay.random_action(ruleset, view, rng))
        ruleset.planning.quote(view, step.action, step.after)
        assert len(ruleset.planning.ticket(view, step.action, step.after)) <= 48
        assert rehearsal.scene_after(game, step).title
        assert game.dump() == before
        playout.act(seat, step.action)
