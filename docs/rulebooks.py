"""Rewrites the rules and the tables of house rules in docs/games from the games: `make docs`."""

import re
import textwrap
from pathlib import Path

from rulesets.kernel.engine import reading
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.options import TIMETABLE
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.text import plain

FOLDER = Path(__file__).with_name("games")
_SHARED = {"battles": "strongholds"}
"""A page of rules that several games share, and one of the games that has them all."""
_CLAUSES = re.compile(r"(?:^- \*\*[A-Z]\d+ .*\n(?:  .*\n)*)+", re.MULTILINE)
_HEADER = "| Topic | House rules, with their defaults |\n|---|---|\n"
_TABLE = re.compile(re.escape(_HEADER) + r"(?:\|.*\n)*")


def _clauses(ruleset: AnyRuleset, written: str) -> str:
    """All the clauses of the kinds that a list already has: C and R, say."""
    kinds = set(re.findall(r"^- \*\*([A-Z])", written, re.MULTILINE))
    standard = ruleset.options.settle({})
    clauses = (clause.under(standard) for clause in ruleset.clauses if clause.id[0] in kinds)
    items = (plain(f"- **{c.id} {c.title}.** {c.text}", {}) for c in clauses)
    return "".join(
        textwrap.fill(item, 100, subsequent_indent="  ", break_on_hyphens=False) + "\n"
        for item in items
    )


def _table(ruleset: AnyRuleset) -> str:
    standard, rows = ruleset.options.settle({}), []
    for topic, fields in ruleset.options.topics().items():
        cells = (f"`{f.name}` {reading.spell(f, getattr(standard, f.name))}" for f in fields)
        rows += [f"| {topic} | {', '.join(cells)} |\n"] * (topic != TIMETABLE.title)
    return _HEADER + "".join(rows)


def page(path: Path) -> str:
    ruleset = discover()[_SHARED.get(path.stem, path.stem)]
    text = _CLAUSES.sub(lambda found: _clauses(ruleset, found[0]), path.read_text("utf-8"))
    return _TABLE.sub(lambda _: _table(ruleset), text)


if __name__ == "__main__":
    for each in FOLDER.glob("*.md"):
        each.write_text(page(each), "utf-8")
