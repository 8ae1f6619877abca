import pytest

from rulesets.kernel.files.decoding import text_of

WESTERN = [
    "Name,Cost\nÉlite Garde,40\nJäger,25\n",
    "EXTRA_FONT=C:\\Users\\José\\font.ttf\n",
    "“Añejo”, Île-de-France",
]
CYRILLIC = ["Name,Cost\nСтрелец,40\nБогатырь,25\n", "[Territories]\nМосква,10,20,Россия,Тверь\n"]


@pytest.mark.parametrize("text", WESTERN + CYRILLIC)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_unicode_reads_with_or_without_its_mark(text, encoding):
    assert text_of(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding"), [*((t, "cp1252") for t in WESTERN), *((t, "cp1251") for t in CYRILLIC)]
)
def test_windows_code_pages_are_told_apart(text, encoding):
    assert text_of(text.encode(encoding)) == text
