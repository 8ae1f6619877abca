"""Whatever a club does or leaves undone, it meets every week. `CLUBS=100` plays that many."""

import os
from contextlib import suppress
from datetime import timedelta

import pytest

from rulesets.kernel.adjustments import Adjust
from rulesets.kernel.dice import Rng
from rulesets.kernel.engine.autoplay import Playout, fill_at_random, random_action
from rulesets.kernel.engine.controls import Admit
from rulesets.kernel.forms import CLOCK, MASTER
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import plain
from tests.conformance.cases import ROSTER, RULESETS, Case, everything_shown

WEEKS = 6
CHOICES = {
    "unplayed": ("auto", "defender", "carry"),
    "lists": ("figures", "free"),
    "results_hours": (0, 12),
    "territories_each": (6, 7),
}


def anything(playout, rng):
    game, ruleset = playout.game, playout.game.ruleset
    if rng.chance(8):
        return playout.wait()
    if rng.chance(1):
        place = rng.choice(list(game.table.board.places))
        with suppress(Refusal):
            playout.act(MASTER, Adjust("grant", place=place))
            return playout.act(CLOCK, Admit(computer=rng.chance(30)))
    powers = [prompt for prompt in ruleset.prompts(game.view(None)) if prompt.form.by == "master"]
    if powers and rng.chance(10):
        return playout.act(
            MASTER, fill_at_random(ruleset, game.view(None), rng.choice(powers), rng)
        )
    if game.awaited() and game.awaited()[0] in game.ledger.computers:
        return playout.step()
    seat = rng.choice(game.people())
    with suppress(Refusal):
        return playout.act(seat, random_action(ruleset, game.view(seat), rng))
    return playout.wait()


@pytest.mark.parametrize("name", ["league", "strongholds"])
@pytest.mark.parametrize("seed", range(int(os.environ.get("CLUBS", "2"))))
def test_every_week_closes_on_its_thursday_night(name, seed):
    rng, ruleset = Rng(b"club", f"{name} {seed}"), RULESETS[name]
    options = {option: rng.choice(values) for option, values in CHOICES.items()}
    options |= {"battles": "table", "close_at": "Thursday 22:00", "length": WEEKS}
    options |= {"home_gap": 2} if name == "strongholds" else {}
    board = Case(ruleset, 4, tuple(options.items())).atlas().board
    playout = Playout(ruleset, board, 4, seed, options, people=range(1, 5))
    game, closes, day = playout.game, [], 1
    while not game.ledger.result and game.people():
        assert game.ledger.moves < 5000, "the game does not end"
        for event in anything(playout, rng).events:
            assert not plain(event.text, ROSTER).startswith(event.kind), "it has no words"
        if game.summary().day > day:
            day += 1
            closes.append(playout.now - timedelta(hours=22))
            assert everything_shown(game, rng.choice(game.table.seats))
            assert game.copy().state == game.state
    assert {close.strftime("%a") for close in closes} <= {"Thu"}
    assert [(c.date() - closes[0].date()).days for c in closes] == [7 * n for n in range(day - 1)]
