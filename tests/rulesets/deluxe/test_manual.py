from pathlib import Path

from rulesets.deluxe import RULESET

MANUAL = Path(__file__).parents[3] / "docs/games/deluxe.md"


def test_the_manual_has_every_rule_as_the_bot_words_it():
    page = " ".join(MANUAL.read_text("utf-8").split())
    assert [c.id for c in RULESET.clauses if f"**{c.id} {c.title}.** {c.text}" not in page] == []
