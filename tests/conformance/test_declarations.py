"""What a game says about itself must be whole, and fit in Discord."""

from pathlib import Path

import pytest

from rulesets.kernel.engine import reading
from rulesets.kernel.engine.controls import CONTROLS
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.forms import Done, fields_of, summary_of, tag_of
from tests.conformance.cases import every_ruleset, named_clauses

ROOT = Path(__file__).parents[2]


@every_ruleset
def test_every_command_and_field_is_described(ruleset):
    for form in (*ruleset.actions, *ruleset.queries):
        assert not form.command or 0 < len(form.__doc__ and summary_of(form)) <= 100, form
        assert all(0 < len(field.ask.help) <= 100 for field in fields_of(form).values()), form
    assert 0 < len(ruleset.pitch) <= 80


@every_ruleset
def test_actions_can_be_told_apart_in_a_journal(ruleset):
    tags = [tag_of(form) for form in (*ruleset.actions, *ruleset.queries, *CONTROLS)]
    assert len(tags) == len(set(tags))
    assert Done in ruleset.actions


@every_ruleset
def test_each_default_option_reads_back_as_it_is_shown(ruleset):
    options = ruleset.options.settle({})
    for name, field in fields_of(ruleset.options).items():
        if field.ask.of != "file":
            value = getattr(options, name)
            assert reading.read(field, reading.spell(field, value)) == value


@every_ruleset
def test_the_clauses_that_initiative_decides_exist(ruleset):
    assert {*ruleset.by_initiative} <= {clause.id for clause in ruleset.clauses}


@pytest.mark.parametrize("game", discover())
def test_every_clause_has_a_test(game):
    clauses = {clause.id for clause in discover()[game].clauses}
    assert _tested_in(game) | (_tested_in("shared") & clauses) == clauses


def _tested_in(folder):
    paths = (ROOT / "tests/rulesets" / folder).rglob("*.py")
    return named_clauses("".join(path.read_text("utf-8") for path in paths))
