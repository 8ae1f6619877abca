"""The guide's promise: a new game is one folder, and no other file changes."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PARTS = ("bot", "cogs", "maps", "migrations", "models", "rulesets", "tests")


@pytest.mark.long
def test_a_game_put_in_its_own_folder_gets_commands_a_panel_a_map_and_conformance(tmp_path):
    for part in PARTS:
        shutil.copytree(ROOT / part, tmp_path / part)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "rulesets/hills").mkdir()
    shutil.copy(ROOT / "tests/support/games/hills.py", tmp_path / "rulesets/hills/__init__.py")

    command = [sys.executable, "-m", "pytest", "tests/conformance", "-k", "hills", "-rp"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert run.returncode == 0, run.stdout
    suites = {path.name for path in (ROOT / "tests/conformance").glob("test_*.py")}
    passed = {name for name in suites if f"PASSED tests/conformance/{name}" in run.stdout}
    # Hills has no prices, and no table battles.
    assert suites - passed == {"test_promises.py", "test_club_nights.py"}
