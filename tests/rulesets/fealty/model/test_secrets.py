"""The shared checks, among lords and vassals at war: a short game from the start has few."""

from rulesets.fealty import RULESET
from rulesets.kernel.board import Board
from rulesets.kernel.dice import Rng
from rulesets.kernel.engine.autoplay import Playout, random_action
from rulesets.kernel.forms import Done
from rulesets.kernel.refusal import Refusal
from tests.conformance.cases import arbitrary_form, fork, typed_actions
from tests.conformance.test_secrets import compare_forks
from tests.support.games.fealty import Game


def moments(rng):
    lands = ("red L50 L51", "red M49 M48", "red M50 M51", "black N50 N51", "black N49", "grey M52")
    playout = Playout(RULESET, Board({}), len(lands), 1)
    playout.game.state = Game(*lands, armies=8).bind((2, 1), (3, 1), (5, 4)).state
    playout.act(1, Done())
    for number in range(1, 61):
        seat = rng.choice(playout.game.state.world.living())
        playout.act(seat, random_action(RULESET, playout.game.view(seat), rng))
        if number % 20 == 0:
            playout.wait()
        yield playout


def test_a_secret_order_changes_nothing_for_anybody_else():
    rng = Rng(b"secrets")
    assert sum(compare_forks(playout, rng) for n, playout in enumerate(moments(rng)) if n % 4 == 0)


def test_any_action_is_refused_without_a_trace_or_survives_the_close():
    rng, forms, taken, refused = Rng(b"junk"), typed_actions(RULESET), 0, 0
    for playout in moments(rng):
        twin = fork(playout)
        for _ in range(20):
            before = twin.game.dump()
            try:
                twin.act(rng.choice(twin.game.table.seats), arbitrary_form(twin.game, forms, rng))
                taken += 1
            except Refusal:
                assert twin.game.dump() == before
                refused += 1
        assert twin.wait().dawned
    assert taken > 100 < refused
