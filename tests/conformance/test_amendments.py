"""Games whose rules change at every dawn, and whose players concede. See `HOUSE_RULES`."""

from contextlib import suppress

import pytest

from rulesets.kernel.dice import Rng
from rulesets.kernel.engine.autoplay import Playout
from rulesets.kernel.engine.controls import Amend, Resign
from rulesets.kernel.engine.game import load
from rulesets.kernel.forms import CLOCK, MASTER
from rulesets.kernel.refusal import Refusal
from tests.conformance.cases import RULESETS, Case, every_ruleset, everything_shown
from tests.conformance.test_house_rules import SETS, house_rules, values_of


@pytest.mark.parametrize("seed", range(SETS // 2))
@every_ruleset
def test_a_game_ends_however_its_house_rules_change(ruleset, seed):
    playout, rng = Case(ruleset, 3).playout(seed), Rng(b"amend", f"{ruleset.id} {seed}")
    game, changes = playout.game, 0
    for number, outcome in enumerate(playout.run(random_seats=game.table.seats[:-1])):
        assert number < 20_000, "the game does not end"
        if outcome.dawned and not game.ledger.result:
            assert load(ruleset, game.dump()) and everything_shown(game, 1)
            for field in rng.shuffled(house_rules(ruleset))[:12]:
                with suppress(Refusal):
                    playout.act(MASTER, Amend({field.name: rng.choice(values_of(field))}))
                    changes += 1
    assert changes and game.ledger.amended and game.ledger.result.winners


@every_ruleset
def test_what_shapes_the_board_cannot_change(ruleset):
    playout = Case(ruleset, 2).playout()
    options = playout.game.table.options
    for field in house_rules(ruleset):
        others = [value for value in values_of(field) if value != getattr(options, field.name)]
        if field.ask.fixed and others:
            with pytest.raises(Refusal):
                playout.act(MASTER, Amend({field.name: others[0]}))
    assert not playout.game.ledger.pending


@pytest.mark.parametrize("seed", range(SETS // 2))
@every_ruleset
def test_whoever_concedes_comes_last_though_they_led(ruleset, seed):
    case = Case(ruleset, 3)
    playout = Playout(ruleset, case.atlas().board, 3, seed, {"length": 4}, people=(1, 2, 3))
    game = playout.game
    while game.summary().day < 3:
        playout.step()
    leader = game.summary().standings[0].seat
    playout.act(CLOCK, Resign(leader))
    list(playout.run())
    assert game.ledger.result.winners and leader not in game.ledger.result.winners
    assert game.summary().standings[-1].seat == leader


@pytest.mark.parametrize(
    "ruleset", [r for r in RULESETS.values() if "battles" in r.options.fields()]
)
def test_a_days_table_battles_are_fought_by_the_rules_of_its_orders(ruleset):
    case = Case(ruleset, 2, (("battles", "table"), ("length", 60)))
    # Only people meet at a table.
    playout = Playout(ruleset, case.atlas().board, 2, 1, case.options, people=(1, 2))
    game = playout.game
    while not any(wait.thread for wait in game.deadlines()):
        before = game.copy()
        playout.step()
    playout.game = game = before
    day = game.summary().day
    playout.act(MASTER, Amend({"battles": "auto"}))
    while game.summary().day == day:
        assert game.table.options.battles == "table"
        playout.step()
    assert game.table.options.battles == "auto"
