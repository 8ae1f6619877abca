"""The docs say what the bot does."""

import re
from pathlib import Path

import pytest

from docs import reference, rulebooks
from rulesets.kernel.engine.discovery import discover

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


async def test_the_command_reference_is_current():
    assert reference.PAGE.read_text("utf-8") == await reference.page(), "run `make docs`"


@pytest.mark.parametrize("game", discover())
def test_a_games_manual_has_every_rule_as_the_bot_words_it(game):
    pages = (ROOT / "docs/games" / name for name in (f"{game}.md", "battles.md"))
    words = " ".join(" ".join(page.read_text("utf-8") for page in pages).split())
    ruleset = discover()[game]
    clauses = [clause.under(ruleset.options.settle({})) for clause in ruleset.clauses]
    assert [c.id for c in clauses if f"**{c.id} {c.title}.** {c.text}" not in words] == []


@pytest.mark.parametrize("page", sorted(rulebooks.FOLDER.glob("*.md")), ids=lambda page: page.name)
def test_the_generated_rules_are_current(page):
    assert page.read_text("utf-8") == rulebooks.page(page), "run `make docs`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / link if link else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), anchor


def test_the_readme_leads_to_every_page():
    readme, *others = PAGES
    linked = readme.read_text("utf-8")
    assert [p.name for p in others if f"({p.relative_to(ROOT).as_posix()})" not in linked] == []
