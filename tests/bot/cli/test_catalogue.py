import io
import json

from tests.support.games.catalogues import HEADER, ROWS, TABLE, text, workbook


def test_check_prints_the_figures_as_understood(margrave, tmp_path):
    (tmp_path / "club.xlsx").write_bytes(workbook(Figures=TABLE))
    status, out, _ = margrave("catalogue check club.xlsx --json")
    assert status == 0
    assert json.loads(out)["figures"][1] == {
        "name": "Moth Rider",
        "cost": 40,
        "rarity": "rare",
        "factions": ["Wild", "Deep"],
        "keywords": ["Fey", "Martial"],
        "home": None,
    }


def test_a_faulty_or_missing_file_exits_2_with_the_cause(margrave, tmp_path):
    (tmp_path / "club.csv").write_bytes(text([HEADER, ROWS[0], ["Hob", "ten", *ROWS[0][2:]]]))
    for name, cause in (("club.csv", "Row 3: the cost"), ("no.csv", "no.csv")):
        status, out, err = margrave(f"catalogue check {name} --json")
        assert (status, out) == (2, "") and cause in err


def test_a_console_that_lacks_a_letter_still_gets_the_table(margrave, tmp_path, monkeypatch):
    (tmp_path / "club.csv").write_bytes(text())
    console = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr("sys.stdout", console)
    assert margrave("catalogue check club.csv")[0] == 0
    console.seek(0)
    assert "V?la" in console.read()
