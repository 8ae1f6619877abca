import re
from pathlib import Path

from rulesets.league import RULESET
from rulesets.league.catalogue import read_catalogue

MANUAL = (Path(__file__).parents[3] / "docs/games/league.md").read_text("utf-8")


def test_the_manual_has_every_command_of_the_games_own():
    own = [form for form in RULESET.forms if form.__module__.startswith("rulesets.league")]
    assert [f.command for f in own if f.command and f"`/{f.command} " not in MANUAL] == []


def test_the_manuals_catalogue_can_be_uploaded():
    sample = re.search(r"```csv\n(.*?)```", MANUAL, re.DOTALL)[1]
    assert [figure.cost for figure in read_catalogue(sample.encode(), "club.csv")] == [20, 40, 60]
