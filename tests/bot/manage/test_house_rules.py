import tomllib

import pytest

from bot.manage import house_rules
from rulesets.kernel.dice import Rng
from rulesets.kernel.engine.discovery import ruleset_named
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import plain
from tests.conformance.cases import every_ruleset
from tests.conformance.test_house_rules import random_case

PLANETS = ruleset_named("planets")
CLEAN = 'trips = 7\nperiod = "12h"\norders = "secret"\nspill = false\nclose_at = "20:00"\n'
MEANT = {"trips": 7, "period": 720, "orders": "secret", "spill": False, "close_at": "20:00"}


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace('"', "").encode(),
        CLEAN.replace(" = ", ": ").upper().encode(),
        CLEAN.replace('= "', "= “").replace('"', "”").encode("cp1252"),
        f"# Ours\n[rules]\n{CLEAN}trips = 7.0  # again".encode(),
        f"```toml\n{CLEAN}```".encode(),
    ],
    ids=["clean", "windows", "utf-16", "unquoted", "colons", "curly", "headed", "fenced"],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert house_rules.read_file(PLANETS, saved) == MEANT


@pytest.mark.parametrize(
    ("saved", "why"),
    [
        (b"\ntrips = 31", "Line 2: trips must be from 0 to 30, not 31"),
        (b"trips = 6.5", "trips must be a whole number from 0 to 30"),
        (b"length = 1.000", "length must be a whole number from 1 to 1000, not “1.000”"),
        (b"trips = true", "trips must be a whole number"),
        (b"period = 720", "period (1 minute to 14 days)"),
        (b"trps = 7", "Did you mean trips"),
        (b"trips = 7\nTrips = 8", "Line 2: trips is given twice"),
        (b'game = "league"', "not Planets"),
        (b"Our rules\ntrips = 7", "Line 1: “Our rules” is not name = value"),
        (b"trips = " + b"[" * 5000, "whole number"),
        (b" \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
        (b"#" * 70_000, "64 KB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_line(saved, why):
    with pytest.raises(Refusal) as refusal:
        house_rules.read_file(PLANETS, saved)
    assert why in plain(str(refusal.value), {}).replace("`", "")


def test_an_emoji_does_not_garble_a_file():
    races = "Élfes 👩\u200d🔧 ✅ +1 on 0-2"
    saved = f"# House rules for Planets, as we play them at the club.\n{CLEAN}races = '{races}'"
    assert house_rules.read_file(PLANETS, saved.encode())["races"] == races


def test_a_files_own_lines_go_over_its_preset():
    values = house_rules.read_file(PLANETS, b'length = 9\npreset = "Quick"')
    assert (values["length"], values["early_close"]) == (9, True)


@every_ruleset
def test_random_house_rules_survive_their_file_which_is_toml(ruleset):
    chosen = random_case(ruleset, Rng(b"files", ruleset.id)).options
    options = ruleset.options.settle(chosen | {"period": 90, "length": None})
    written = house_rules.write_file(ruleset, house_rules.set_of(options))
    assert tomllib.loads(written.decode())["period"] == "1 hour 30 minutes"
    assert ruleset.options.settle(house_rules.read_file(ruleset, written)) == options


def test_a_set_keeps_a_usual_value_that_its_other_options_would_have_changed():
    options = ruleset_named("league").options.settle({"battles": "table", "length": 21})
    assert house_rules.set_of(options)["length"] == 21
