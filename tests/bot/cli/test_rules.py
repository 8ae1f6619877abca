import json

import pytest

from bot.offline.demo import players_for
from rulesets.kernel.engine.discovery import discover


def by(key, rows):
    return {row[key]: row for row in rows}


def test_rules_prints_the_options_and_the_clauses_as_they_then_stand(margrave, tmp_path):
    (tmp_path / "ours.toml").write_text("territory_ipc = 5\ncapital_ipc = 20\n")
    line = "rules deluxe --rules quick --rules ours.toml --option capital_ipc=12"
    status, out, _ = margrave(f"{line} --json")
    options, clauses = by("name", json.loads(out)["options"]), by("id", json.loads(out)["clauses"])
    assert status == 0 and options["map"]["value"] == "small"
    land = options["territory_ipc"]
    assert [land[key] for key in ("default", "value", "minimum", "maximum")] == [3, 5, 1, 30]
    assert clauses["C1"]["text"] == "A capital yields 12 IPC a turn, and any other territory 5."
    assert "IPC a turn from a capital: 12 (usually 10)" in margrave(line)[1]


@pytest.mark.parametrize("game", discover())
def test_every_default_that_is_printed_can_be_typed_back(margrave, tmp_path, game):
    printed = margrave(f"rules {game} --json")[1]
    defaults = [o for o in json.loads(printed)["options"] if o["name"] != "catalogue"]
    (tmp_path / "all.toml").write_text("".join(f"{o['name']} = {o['default']}\n" for o in defaults))
    assert margrave(f"rules {game} --json --rules all.toml")[1] == printed


def test_simulate_and_odds_take_a_file_of_house_rules(margrave, tmp_path):
    (tmp_path / "short.toml").write_text("length = 2\ninfantry_attack = 3\ninfantry_defence = 3\n")
    played = margrave("simulate deluxe --players 2 --rules quick --rules short.toml --json")[1]
    assert json.loads(played)["games"][0]["days"] == 2
    odds = margrave("odds --attacker 1i --defender 1i --rules short.toml --json")[1]
    assert json.loads(odds)["capture"] == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rules fealty --option tithe_pct=51", "tithe_pct must be from 0 to 50, not 51"),
        ("rules fealty --rules nowhere.toml", "Cannot read nowhere.toml"),
        ("rules deluxe --option least_bid=7", "starting_ipc must be at least 14"),
        ("demo planets --rules .", "Cannot read ."),
    ],
)
def test_bad_house_rules_exit_2_with_the_cause(margrave, line, cause):
    status, out, err = margrave(line)
    assert (status, out) == (2, "") and cause in err.replace("`", "")


def test_the_demo_seats_as_many_as_its_house_rules_need():
    rules = [{}, {"two_armies": True}, {"capitals_to_win": 6}]
    assert [players_for(discover()["deluxe"], values) for values in rules] == [4, 2, 6]
