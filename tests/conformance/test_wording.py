"""No game's events or state hold words that a translation would change."""

import re

import msgspec

from rulesets.kernel import wording
from rulesets.kernel.engine.autoplay import Playout
from tests.conformance.cases import SEED, all_cases

PROSE = re.compile(r"[⟦⟪⦃\n]|[a-z]\.$")


def record_of(case):
    """People play it, since no news is kept for a computer."""
    people = range(1, case.seats + 1)
    playout = Playout(case.ruleset, case.atlas().board, case.seats, SEED, case.options, people)
    record = [playout.opening.events]
    for outcome in playout.run(people[:-1]):
        record += [outcome.events, msgspec.json.decode(playout.game.dump(canonical=True))]
    return msgspec.to_builtins(record)


@all_cases
def test_no_template_reaches_an_event_or_the_state(case, monkeypatch):
    monkeypatch.setattr(wording, "_word", lambda kind, facts: "⟪reworded⟫")
    for name, value in wording.leaves(msgspec.json.decode(msgspec.json.encode(record_of(case)))):
        typed = name == "words" or name.isdigit()  # What a lord tells a vassal.
        assert typed or not PROSE.search(str(value)), (name, value)
