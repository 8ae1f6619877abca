"""import-linter holds the layers. This holds the rest of the layout."""

from pathlib import Path

import pytest

from rulesets.kernel.engine.discovery import discover

ROOT = Path(__file__).parents[1]
MAX_FILES = 22


def test_no_folder_is_crowded():
    tops = ("bot", "cogs", "maps", "models", "rulesets", "tests")
    folders = {file.parent for top in tops for file in (ROOT / top).rglob("*.py")}
    assert [folder for folder in folders if len(list(folder.glob("*.py"))) > MAX_FILES] == []


@pytest.mark.parametrize("game", discover())
def test_every_game_has_its_way_in_and_its_filter_in_the_same_place(game):
    ruleset = discover()[game]
    assert ruleset.view.__module__ == f"rulesets.{game}.model.view"
    assert ruleset.apply.__module__ == f"rulesets.{game}.rules.flow"
