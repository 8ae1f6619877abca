"""A secret reaches only its audience.

A game is forked, and one seat does something different in each fork. Whoever was told the same in
both must then be shown, offered and refused the same. A picture is drawn from its scene alone.
"""

import pytest

from rulesets.kernel.dice import Rng
from rulesets.kernel.engine.autoplay import random_action
from rulesets.kernel.refusal import Refusal
from tests.conformance.cases import (
    SWITCHED,
    USUAL,
    Case,
    arbitrary_form,
    every_ruleset,
    everything_shown,
    fork,
    moments,
    typed_actions,
)
from tests.support.games import hills


def told(outcome, viewer):
    return [
        (
            event.text,
            event.working,
            event.clause,
            event.places,
            [outcome.rolls[index] for index in event.rolls],
        )
        for event in outcome.events
        if event.reaches(viewer)
    ]


def refusals(playout, viewer, actions):
    said = []
    for action in actions:
        try:
            fork(playout).act(viewer, action)
            said.append(None)
        except Refusal as refusal:
            said.append(str(refusal))
    return said


def compare_forks(playout, rng):
    """How many viewers were checked against a difference that they were not told of."""
    game, ruleset = playout.game, playout.game.ruleset
    seat = rng.choice(game.awaited() or game.table.seats)
    one, other = fork(playout), fork(playout)
    try:
        first = one.act(seat, random_action(ruleset, game.view(seat), rng))
        second = other.act(seat, random_action(ruleset, game.view(seat), rng))
    except Refusal:
        return 0  # A seat with nothing to do.
    pairs = [
        (viewer, twin)
        for viewer in (None, *game.table.seats)
        for twin, heard in ((other, told(second, viewer)), (playout, []))
        if viewer != seat and told(first, viewer) == heard and twin.game.state != one.game.state
    ]
    for viewer, twin in pairs:
        assert everything_shown(one.game, viewer) == everything_shown(twin.game, viewer)
        if viewer:
            probes = [arbitrary_form(game, typed_actions(ruleset), rng) for _ in range(3)]
            probes.append(random_action(ruleset, game.view(viewer), rng))
            assert refusals(one, viewer, probes) == refusals(twin, viewer, probes)
    return len(pairs)


@every_ruleset
def test_changing_a_secret_changes_nothing_for_those_not_told(ruleset):
    check_secrets(case for case in USUAL if case.ruleset is ruleset)


@pytest.mark.long
def test_secrets_are_kept_under_every_switch():
    check_secrets(SWITCHED)


def check_secrets(cases):
    rng, checked = Rng(b"secrets"), 0
    for case in cases:
        playout = case.playout()
        checked += sum(compare_forks(playout, rng) for _ in moments(playout, every=5))
    assert checked, "no secret was ever found to change"


def test_the_check_catches_a_view_that_leaks(monkeypatch):
    def leaky(state, seat, table):
        view = hills.view(state, seat, table)
        view.day += len(state.claims)
        return view

    monkeypatch.setitem(vars(hills.RULESET), "view", leaky)
    with pytest.raises(AssertionError, match="=="):
        check_secrets([Case(hills.RULESET, 3)])
