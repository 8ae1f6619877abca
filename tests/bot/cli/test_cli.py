import json
import subprocess
import sys

import pytest
from PIL import Image


def test_run_without_a_token_exits_2_with_the_steps_and_never_imports_simcord(database_url):
    script = (
        "import atexit, sys; from bot.cli import main; sys.argv[1:] = ['run'];"
        "atexit.register(lambda: print('simcord' in sys.modules)); main()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "False\n")
    assert "Reset Token" in done.stderr and "Traceback" not in done.stderr


def test_simulate_prints_one_json_document_and_its_progress_apart(margrave):
    line = "simulate planets --players 3 --days 6 --games 2 --random 1 --option pali=3 --json"
    status, out, err = margrave(line)
    games = json.loads(out)["games"]
    assert (status, [(game["days"], game["ended_by"]) for game in games]) == (0, [(6, "time")] * 2)
    assert all(game["winners"] and set(game["winners"]) <= {1, 2, 3} for game in games)
    assert "100%" in err
    assert margrave(line)[1] == out


def test_a_game_through_the_store_is_the_same_game_with_a_picture_a_day(margrave, tmp_path):
    line = "simulate planets --players 2 --days 3 --seed 5 --level 2=Hard --json"
    assert margrave(f"{line} --out film")[1] == margrave(line)[1]
    files = sorted(path.name for path in (tmp_path / "film").iterdir())
    assert files == ["campaign.json", "day-001.png", "day-002.png", "day-003.png"]
    assert Image.open(tmp_path / "film/day-003.png").width == 2048
    entries = json.loads((tmp_path / "film/campaign.json").read_text("utf-8"))["journal"]
    assert [entry["action"]["type"] for entry in entries].count("fire") == 3
    assert entries[0]["action"]["foundings"] == [{}, {"level": "hard"}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate plants", "Did you mean planets"),
        ("simulate planets --players 1", "2 to 20 players, not 1"),
        ("simulate planets --random 9", "only 4 seats"),
        ("simulate planets --level hard", "such as 2=hard"),
        ("simulate planets --level 5=hard", "no seat 5"),
        ("simulate planets --level 2=hard --level 2=easy", "two levels"),
        ("simulate planets --level 4=hard --random 1", "plays at random"),
        ("simulate planets --days 0", "must be from 1 to 1000"),
        ("simulate planets --option pali", "KEY=VALUE"),
        ("simulate planets --option palli=3", "Did you mean pali"),
        ("simulate planets --option orders=loud", "open or secret"),
        ("simulate planets --games 2 --out x", "one game"),
        ("demo chess", "no game called “chess”"),
    ],
)
def test_bad_input_exits_2_with_the_cause(margrave, line, cause):
    status, out, err = margrave(line)
    assert (status, out) == (2, "")
    assert cause in err
