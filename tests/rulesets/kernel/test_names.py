import pytest

from rulesets.kernel.board import Board, Place, named_places
from rulesets.kernel.names import Choice, completed, find, lookup, search
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import Empire, bold, clean, empire, plain, race

NAMES = ["Varmark", "Élwick", "Łódź", "New Holheim", "Дмитрий"]
PLACES = [Choice(f"p{number}", name) for number, name in enumerate(NAMES)]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("VARMARK", "Varmark"),
        ("elwick", "Élwick"),
        ("lodz", "Łódź"),
        (" new-holheim ", "New Holheim"),
        ("дмитрий", "Дмитрий"),
        ("Varmark · neutral, 1 step away", "Varmark"),
    ],
)
def test_names_match_whatever_the_case_or_accents(typed, name):
    assert find(typed, PLACES, "place").label == name


@pytest.mark.parametrize("typed", ["Varmrak", "Var"])
def test_a_near_miss_is_suggested_and_never_taken(typed):
    with pytest.raises(Refusal, match=f"no place called “{typed}”. Did you mean Varmark"):
        find(typed, PLACES, "place")


def test_a_name_that_starts_so_comes_before_one_that_only_contains_it():
    choices = [Choice(1, "Old Hol"), Choice(2, "Holm"), Choice(3, "Zed")]
    assert [choice.value for choice in search("hol", choices)] == [2, 1]


def test_typed_text_cannot_carry_marks_or_invisible_characters():
    assert clean(f" a\n{empire(1)}\u202e {bold('b')}\0 ") == "a 1 b"


def test_marks_are_filled_from_the_roster():
    roster = {2: Empire("Zoë", "ZO", 0, race="Moths")}
    assert plain(f"{bold(empire(2))} of the {race(2)}", roster) == "Zoë of the Moths"


@pytest.mark.parametrize(
    ("typed", "name"),
    [("germ", "Germany"), ("GREECE", "Greece"), ("gre", None), ("m5", None), ("", None)],
)
def test_the_start_of_only_one_name_stands_for_it(typed, name):
    choices = [Choice(n, n) for n in ("Germany", "Greece", "Greenland", "M50")]
    assert getattr(completed(typed, choices), "label", None) == name


def test_a_caller_that_can_ask_is_told_what_was_guessed():
    guessed = []
    assert [find(typed, PLACES, "place", guessed=guessed) for typed in ("var", "lodz")]
    assert [choice.label for choice in guessed] == ["Varmark"]


def test_a_number_in_a_name_outranks_our_own_numbering():
    names = ["Ashby", "Brook", "Cole", "1 Sea Zone", "North 2", "South 2"]
    board = Board({str(n): Place(str(n), name, ()) for n, name in enumerate(names, 1)})
    found = [lookup(typed, named_places(board)) for typed in "123"]
    assert [choice and choice.label for choice in found] == ["1 Sea Zone", None, "Cole"]
