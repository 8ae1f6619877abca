from pathlib import Path

from rulesets.strongholds import RULESET

MANUALS = Path(__file__).parents[3] / "docs/games"


def test_the_manuals_have_every_rule_as_the_bot_words_it_and_every_command():
    pages = ((MANUALS / name).read_text("utf-8") for name in ("strongholds.md", "battles.md"))
    text = " ".join(" ".join(pages).split())
    assert [c.id for c in RULESET.clauses if f"**{c.id} {c.title}.** {c.text}" not in text] == []
    for command in filter(None, (form.command for form in RULESET.forms)):
        assert f"`/{command}" in text or f"`{command.split('battle ')[1]}`" in text
