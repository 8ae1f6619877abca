from rulesets.kernel.files import sheets

NAMES = ["=1+1", "-Ash", "+44", "@home", "'=kept", "'Tis", 'Å, "the" isle']


def test_text_that_a_spreadsheet_would_run_is_written_as_text_and_numbers_as_numbers():
    written = sheets.write([["=1+1", "@home", "Ash", -3]])
    assert written == b"\xef\xbb\xbf'=1+1,'@home,Ash,-3\r\n"


def test_what_was_written_is_read_back_the_same():
    written = sheets.write([["Name", "Kind"], *([name, "land"] for name in NAMES)])
    (sheet,) = sheets.read(written, lambda cells: cells[:1] == ["Name"])
    assert [row.cells[0] for row in sheet[1:]] == NAMES
