import csv
import io
import re
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulesets.kernel.files.questions import Dialogue, Question
from rulesets.kernel.refusal import Refusal
from rulesets.league.model.catalogue import read_catalogue
from rulesets.league.model.figures import Figure, keyword_meant
from tests.support.games.catalogues import HEADER, ROWS, TABLE, text, workbook

FIGURES = (
    Figure("Gate Pikeman", 20, "common", ("Crown",), ("Martial",), None),
    Figure("Moth Rider", 40, "rare", ("Wild", "Deep"), ("Fey", "Martial"), None),
    Figure("Véla, the Unmoved", 60, "unique", ("Deep",), ("Arcane",), "Varmark"),
)


def refusal(data):
    with pytest.raises(Refusal) as refused:
        read_catalogue(data, "club.csv")
    return str(refused.value)


def with_cell(column, value):
    return text(
        [
            HEADER,
            ROWS[0],
            [value if n == column else c for n, c in zip(HEADER, ROWS[1], strict=True)],
        ]
    )


SAVED_AS = {
    "clean": text(),
    "semicolons": text(delimiter=";"),
    "tabs": text(delimiter="\t"),
    "bom": text(encoding="utf-8-sig"),
    "cp1252": text(encoding="cp1252", delimiter=";"),
    "utf-16": text(encoding="utf-16", delimiter="\t"),
    "utf-16 without a bom": text(encoding="utf-16-be"),
    "old mac lines": text(lineterminator="\r"),
    "all quoted": text(quoting=csv.QUOTE_ALL),
    "separator hint": b"sep=;\r\n" + text(delimiter=";"),
    "upper case": text(
        [[c.upper() for c in HEADER], *([*r[:2], *map(str.upper, r[2:5]), r[5]] for r in ROWS)]
    ),
    "columns reversed": text([cells[::-1] for cells in TABLE]),
    "title": text([["Name, cost; and more"], [], *TABLE], delimiter=";"),
    "empty rows": text([HEADER, [], ROWS[0], [""] * 6, *ROWS[1:], [" "]]),
    "extra columns": text([["No.", *HEADER, "Painted", ""], *([7, *r, "yes", ""] for r in ROWS)]),
    "header again": text([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "padded": text([[f" {cell} " for cell in cells] for cells in TABLE]),
    "decimals": text([HEADER, *([r[0], f"{r[1]},00", *r[2:]] for r in ROWS)], delimiter=";"),
    "exponents": text([HEADER, *([r[0], f"{r[1]:.1E}", *r[2:]] for r in ROWS)]),
    "each row ends in a comma": text([HEADER, *([*cells, ""] for cells in ROWS)]),
    "and, or": text().replace(b"Wild/", b"Wild and ").replace(b"Fey, ", b"Fey or "),
    "formatted far down": b",,,\r\n" * 60 + text() + b",,,,,\r\n" * 20_000,
    "xlsx": workbook(Figures=TABLE),
    "xlsx formatted far down": workbook(formatted_to=50_000, Figures=TABLE),
    "xlsx with notes": workbook(
        Notes=[["Read me"]], Figures=[["Club"], [], *([None, *r] for r in TABLE)]
    ),
    "xlsx by faction": workbook(Crown=TABLE[:2], Others=[HEADER, *ROWS[1:]]),
}


@pytest.mark.clause("C24")
@pytest.mark.parametrize("how", SAVED_AS)
def test_a_file_as_people_save_it_reads_the_same_as_a_clean_one(how):
    assert read_catalogue(SAVED_AS[how], "club.csv") == FIGURES


@pytest.mark.clause("C4")
def test_the_fifteen_aliases():
    meant = {
        "Mindflayer": ["Illithid"],
        "Giant": ["Ettin", "Cyclops"],
        "Beast": ["Hydra"],
        "Construct": ["Animate", "Warforged"],
        "Divine": ["Cleric", "Paladin"],
        "Martial": ["Fighter", "War", "Ranger", "Rogue", "Warlord"],
        "Arcane": ["Warlock", "Wizard"],
        "Dragon": ["dragon"],
    }
    assert all(keyword_meant(alias) == word for word, also in meant.items() for alias in also)


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        ("Name", "", "the name is missing"),
        ("Cost", "", "but it is missing"),
        ("Cost", "1.000", "not “1.000”"),
        ("Cost", "12.5", "not “12.5”"),
        ("Cost", "-4", "not “-4”"),
        ("Cost", "#REF!", "spreadsheet error #REF!"),
        ("Rarity", "U", "not “U”"),
        ("Faction", "", "has no faction"),
        ("Keywords", "-", "has no keyword"),
        ("Home", "Varmark", "Only a unique has one"),
    ],
)
def test_a_doubtful_cell_is_refused_with_its_row_and_cause(column, value, cause):
    first, fault = refusal(with_cell(column, value)).split("\n")
    assert first == "Nothing was imported."
    assert fault.startswith("Row 3: ") and cause in fault


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "has no header row"),
        (text([HEADER]), "1 to 2,000 figures, not 0"),
        (text([cells[:2] + cells[3:] for cells in TABLE]), "row 1 has no column called Rarity"),
        (text([[*cells, cells[1]] for cells in TABLE]), "2 columns that could be Cost"),
        (text() + b"Hob,10,Unique,Wild,Fey,Beast,Elwick", "Row 5: it has more cells"),
        (text() + b"\nHob,10,Unique,Wild,Fey,Beast,", "Row 6: it has more cells"),
        (text() + b"Hob,10,Common,Wild,Fey Rogue,", "Row 5: “Fey Rogue” could be one or several"),
        (text() + b"Hob,10,Common,Wild Deep,Fey,", "Row 5: “Wild Deep” could be one or several"),
        (text() + b'Hob,10,Common,Wild,"Fey\r\nNob,10,Common,Wild,Fey', "Row 5 has a quotation"),
        (workbook(Crown=TABLE, Wild=[HEADER, ["Hob"]]), "Row 2 of Wild: the cost"),
        (workbook(Figures=TABLE)[:900], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "old .xls"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither a workbook nor text"),
        (text() + b" " * 2**20, "The limit is 1 MB"),
        (text() + b"x\n" * 10_000, "more than 10,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_whole_is_refused_with_the_cause(data, cause):
    assert cause in refusal(data)


def answering(data, *labels):
    """Read a file, picking these from its menus in turn."""
    answers = []
    for label in labels:
        with pytest.raises(Question) as asked:
            read_catalogue(data, "club.csv", Dialogue(answers))
        answers.append([choice.label for choice in asked.value.choices].index(label))
    return read_catalogue(data, "club.csv", Dialogue(answers))


def test_a_list_in_the_clubs_own_words_is_read_once_they_are_explained():
    rows = [["Our figures"], ["Unit", "Army", "Race", "Type", "Value"]]
    rows += [["Hob", "Wild", "Goblin", "C", 10], ["Nob", "Wild", "Orc", "U", 30]]
    rows += [["Hob", "Deep", "Goblin", "u", 20], ["Hob 2", "Wild", "Orc", "R", 50]]
    figures = answering(text(rows), "Unit", "Value", "Type", "Army", "Race", "Uncommon")
    assert [(f.name, f.cost, f.rarity, *f.factions, *f.keywords) for f in figures] == [
        ("Hob", 10, "common", "Wild", "Goblin"),
        ("Nob", 30, "uncommon", "Wild", "Orc"),
        ("Hob 3", 20, "uncommon", "Deep", "Goblin"),
        ("Hob 2", 50, "rare", "Wild", "Orc"),
    ]
    (bare,) = answering(b"Name,Points\nLevy,10", *["None of them"] * 3)
    assert bare == Figure("Levy 2", 10, "common", ("Any",), ("Troops",), None)


@pytest.mark.parametrize(
    ("data", "word"),
    [
        (text() + b"Hob,10,Unique,Wild,Dragon,Fey", "Fey"),
        (text() + b"Hob,10,Unique,Wild,Dragon,Vermin", "Vermin"),
        (text() + b"Hob,10,Unique,Wild,Dragon, Newt", "Newt"),
        (text([HEADER, ROWS[0][:5]]) + b"Hob,10,Unique,Wild,Dragon,Newt", "Newt"),
    ],
    ids=["a keyword elsewhere", "one of ours", "after a space", "typed by hand"],
)
def test_an_unquoted_comma_never_gives_a_unique_a_home(data, word):
    assert f"“{word}” could be a keyword of “Hob”, or its home" in refusal(data)
    hob = answering(data, *["Yes, they are homes"] * (b"Varmark" in data), "A keyword")[-1]
    assert (hob.keywords, hob.home) == (("Dragon", word), None)
    homes = ["Yes, they are homes"] * (b"Varmark" in data)
    assert answering(data, *homes, "Its home")[-1].home == word


@pytest.mark.parametrize("comma", [b",", b", "])
def test_homes_that_could_be_keywords_are_confirmed_all_at_once(comma):
    rows = [HEADER, ROWS[0], ["Hob", 10, "Unique", "Wild", "Dragon", "Newt"]]
    data = text([*rows, ["Nob", 10, "Unique", "Wild", "Orc", "Elwick"]]).replace(b",", comma)
    with pytest.raises(Question) as asked:
        answering(data)
    assert "Newt (Hob) and Elwick (Nob)" in asked.value.ask
    assert [f.home for f in answering(data, "Yes, they are homes")] == [None, "Newt", "Elwick"]
    _, hob, nob = answering(data, "No, ask about each", "A keyword", "Its home")
    assert (hob.keywords, hob.home, nob.home) == (("Dragon", "Newt"), None, "Elwick")


@pytest.mark.parametrize("data", [text(delimiter=";"), text(quoting=csv.QUOTE_ALL)])
def test_a_home_that_no_comma_could_have_shifted_raises_no_question(data):
    assert answering(data) == FIGURES


def test_a_keyword_of_two_words_is_one_keyword():
    figures = read_catalogue(with_cell("Keywords", "war machine, Mind Flayer"), "club.csv")
    assert figures[1].keywords == ("War Machine", "Mindflayer")


def test_a_small_workbook_that_unpacks_to_a_huge_one_is_not_opened():
    packed = io.BytesIO(workbook(Figures=TABLE))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(9 * 2**20))
    assert "unpacks to more than 8 MB" in refusal(packed.getvalue())


@given(st.integers(0, 150), st.binary(max_size=6), st.integers(0, 6))
def test_a_damaged_file_is_read_or_refused_and_never_crashes(at, junk, lost):
    try:
        assert read_catalogue(text()[:at] + junk + text()[at + lost :], "club.csv")
    except Refusal as refused:
        assert str(refused).endswith(".")


def test_the_manuals_catalogue_can_be_uploaded():
    manual = (Path(__file__).parents[4] / "docs/games/league.md").read_text("utf-8")
    sample = re.search(r"```csv\n(.*?)```", manual, re.DOTALL)[1]
    assert [figure.cost for figure in read_catalogue(sample.encode(), "club.csv")] == [20, 40, 60]
