import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.messages.markup import clip, fit, markdown, pages, size
from rulesets.kernel.text import Empire, bold, code, empire


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("**loud**", r"\*\*loud\*\*"),
        ("||x|| `y` ~~z~~ _w_", r"\|\|x\|\| \`y\` \~\~z\~\~ \_w\_"),
        ("# Title", r"\# Title"),
        ("> quote", r"\> quote"),
        ("<@123>", r"\<@123>"),
        ("[a](https://b.c)", "\\[a\\](https:\u200b//b.c)"),
        ("discord.gg/x", "discord\u200b.gg/x"),
        ("@everyone", "@\u200beveryone"),
        ("slash\\", "slash\\\\"),
    ],
)
def test_a_name_stays_text(name, shown):
    assert markdown(empire(1), {1: Empire(name, "X", 0)}) == shown


def test_only_our_marks_become_markup():
    assert markdown(f"{bold('a_b')} {code('close_at')}") == r"**a\_b** `close_at`"


@given(st.lists(st.text("ab 😀", max_size=90), max_size=30))
def test_pages_fit_and_lose_no_word(lines):
    split = pages(lines, limit=200)
    assert all(size(page) <= 200 for page in split)
    assert " ".join(split).split() == " ".join(lines).split()


def test_a_long_line_is_never_split_inside_markup():
    split = pages([", ".join(["**New Holheim**"] * 300)])
    assert len(split) == 3
    assert all(re.fullmatch(r"(\*\*New Holheim\*\*,? ?)+", page) for page in split)


def test_what_does_not_fit_is_counted():
    assert fit(["x" * 30] * 5, 100) == f"{'x' * 30}\n{'x' * 30}\n… and 3 more"
    assert clip("😀" * 10, 6) == "😀😀…"
