import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot import cli


@pytest.fixture
def odds(monkeypatch, capsys):
    def run(attacker, defender, *flags):
        line = ["margrave", "odds", "--attacker", attacker, "--defender", defender, *flags]
        monkeypatch.setattr(sys, "argv", line)
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_odds_prints_one_json_document(odds):
    status, out, _ = odds("2 infantry, 1 armour", "1 infantry", "--json")
    figures = json.loads(out)
    assert (status, figures["samples"]) == (0, 0)
    assert figures["capture"] == pytest.approx(8507 / 8632, abs=1e-11)
    assert figures["capture"] + figures["cleared"] + figures["held"] == pytest.approx(1)


def test_odds_tells_a_sea_battle_in_words(odds):
    assert "1 submarine against 1 battleship: 42.9% to win." in odds("sub", "battleship")[1]


def test_an_unknown_unit_exits_2_with_the_cause(odds):
    status, out, err = odds("2 artillery", "1 infantry", "--json")
    assert (status, out) == (2, "") and "no unit called “artillery”" in err


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="counts threads as Linux does")
def test_the_bot_does_its_sums_on_one_thread():
    script = "import os, bot, numpy; print(len(os.listdir('/proc/self/task')))"
    plain = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}
    assert subprocess.check_output([sys.executable, "-c", script], env=plain).split() == [b"1"]
