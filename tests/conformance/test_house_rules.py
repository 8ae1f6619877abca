"""Every game under other numbers than its own. `HOUSE_RULES=100` plays that many sets of each."""

import os

import pytest

from rulesets.kernel.context import LEVELS
from rulesets.kernel.dice import Rng
from rulesets.kernel.engine import reading
from rulesets.kernel.options import TIMETABLE
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import plain
from tests.conformance.cases import ROSTER, Case, every_ruleset, everything_shown

SETS = int(os.environ.get("HOUSE_RULES", "2"))


def house_rules(ruleset):
    fields = ruleset.options.fields().values()
    return [f for f in fields if f.ask.topic != TIMETABLE.title and f.ask.of != "file"]


def values_of(field):
    """Its bounds, and for a number some that a group might really choose."""
    if field.item is not int:
        return [choice.value for choice in reading.fixed_choices(field)]
    low, high, usual = field.ask.low, field.ask.high, field.default or 0
    near = (usual - 1, usual + 1, usual // 2, usual * 2)
    return [low, high, *(value for value in near if low <= value <= high), *[None] * field.nullable]


def playable(ruleset, chosen, players=2):
    try:
        options = ruleset.options.settle(chosen)
        ruleset.plan(options, players * ruleset.seats_each(options))
    except Refusal:
        return None
    return options


def random_case(ruleset, rng):
    chosen, players = {}, 2 + rng.below(2)
    for field in rng.shuffled(house_rules(ruleset)):
        tried = chosen | {field.name: rng.choice(values_of(field))}
        if rng.chance(50) and playable(ruleset, tried, players):
            chosen = tried
    return Case(ruleset, players, (*chosen.items(), ("length", 6)))


def rule_text(ruleset, options):
    return [clause.under(options).text for clause in ruleset.clauses]


def play_out(case, seed):
    playout = case.playout(seed)
    game = playout.game
    game.ledger.levels[game.table.seats[-1]] = LEVELS[-1 - seed % len(LEVELS)]
    assert game.table.options.word(case.ruleset.guide)
    assert all(rule_text(case.ruleset, game.table.options))
    for number, outcome in enumerate(playout.run(random_seats=game.table.seats[:-1])):
        assert number < 20_000, "the game does not end"
        for event in outcome.events:
            assert not plain(event.text, ROSTER).startswith(event.kind), "it has no words"
        if number % 7 == 0 and not game.ledger.result:
            assert everything_shown(game, game.table.seats[number % len(game.table.seats)])
    assert game.ledger.result.winners


@every_ruleset
def test_every_option_has_a_topic_and_a_default_within_bounds_of_its_own(ruleset):
    standard = ruleset.options.settle({})
    for name, field in ruleset.options.fields().items():
        assert field.ask.topic != "Other" and 0 < len(field.ask.help) <= 100, name
        assert field.item is not int or field.ask.low < field.ask.high < 1_000_000, name
        reading.check(field, getattr(standard, name))


@every_ruleset
def test_the_rules_text_follows_every_house_rule(ruleset):
    standard = rule_text(ruleset, ruleset.options.settle({}))
    unmentioned = [
        field.name
        for field in house_rules(ruleset)
        if not any(
            rule_text(ruleset, options) != standard
            for value in values_of(field)
            if (options := playable(ruleset, {field.name: value}))
        )
    ]
    assert unmentioned == []


@every_ruleset
def test_a_game_ships_a_quick_preset_and_its_presets_can_be_played(ruleset):
    assert "quick" in ruleset.options.presets
    for preset in ruleset.options.presets.values():
        for name, value in preset.items():
            reading.check(ruleset.options.fields()[name], value)
        play_out(Case(ruleset, 2, (*preset.items(), ("length", 4))), seed=1)


@every_ruleset
@pytest.mark.parametrize("seed", range(SETS))
def test_a_random_game_under_random_house_rules_ends(ruleset, seed):
    play_out(random_case(ruleset, Rng(b"house rules", f"{ruleset.id} {seed}")), seed)
