from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.deluxe.model.units import UNITS, spell
from rulesets.deluxe.rules.shorthand import read_numbers, read_units
from rulesets.kernel.refusal import Refusal
from rulesets.shared.counts import ALL


@pytest.mark.parametrize(
    "typed",
    [
        "2 inf 1 tank",
        "2i 1a",
        "2i1a",
        "2 Infantry, 1 Armor",
        "2 men and a tank",
        "2x inf + 1x arm",
        "inf 2, tank 1",
        "inf x2 tank x1",
        "inf inf tank",
        "2 i 1 a 0 bombers",
        "2 infantry, 1 armour · 11 IPC",
    ],
)
def test_units_are_read_as_players_type_them(typed):
    assert read_units(typed) == {"infantry": 2, "armour": 1}


def test_all_stands_for_a_number_or_for_everything_but_aa_guns():
    assert read_units("all tanks, 1 AA gun") == {"armour": ALL, "aa": 1}
    assert read_units("ALL").keys() == UNITS.keys() - {"aa"}
    with pytest.raises(Refusal, match="how many"):
        read_numbers("all")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2 infantri", "Did you mean infantry"),
        ("1 destroyer", "no unit called “destroyer”"),
        ("1t", "no unit called “t”"),
        ("-1 inf", "whole numbers"),
        ("1.5 inf", "whole numbers"),
        ("1000 inf", "up to 999"),
        ("2 3 inf", "Two numbers"),
        ("2 inf 3", "which units"),
        ("0 inf", "which units"),
        ("", "which units"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_units(typed)


@settings(derandomize=True, max_examples=60)
@given(st.dictionaries(st.sampled_from(list(UNITS)), st.integers(1, 999), min_size=1))
def test_whatever_the_bot_writes_reads_back(units):
    assert read_units(spell(units)) == units


@settings(derandomize=True, max_examples=100)
@given(st.text(max_size=20) | st.text("0123 aix,-.²٣", max_size=12))
def test_any_text_gives_units_or_a_refusal(typed):
    with suppress(Refusal):
        assert all(number > 0 for number in read_units(typed).values())
