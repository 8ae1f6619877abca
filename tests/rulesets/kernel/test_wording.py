import re
from pathlib import Path

import pytest

import rulesets
from rulesets.kernel import wording
from rulesets.kernel.wording import Phrase, phrase_of, say, unworded

ROOT = Path(rulesets.__file__).parent
FOLDERS = sorted(path.parent.name for path in ROOT.glob("*/wording.toml"))
SOURCE = "\n".join(
    path.read_text("utf-8")
    for package in (ROOT, ROOT.parent / "bot")
    for path in (*package.rglob("*.py"), *package.rglob("*.toml"))
    if path.name != "wording.py"
)
NAMED = set(re.findall(rf"""["']((?:{"|".join(FOLDERS)})\.[a-z_.]+)["']""", SOURCE))
NAMED |= set(re.findall(rf"""f"((?:{"|".join(FOLDERS)})\.[a-z_]+)\.\{{""", SOURCE))
KINDS = {f"{folder}.{key}" for folder in FOLDERS for key in wording.templates_of(folder)}


def test_every_kind_that_is_named_has_a_template():
    tables = {kind.rpartition(".")[0] for kind in KINDS}
    assert NAMED - KINDS - tables == set()


def test_every_template_is_named_somewhere():
    unused = {kind for kind in KINDS - NAMED if kind.rpartition(".")[0] not in NAMED}
    assert unused == {"kernel.as_stored", "kernel.lines", "kernel.sentences"}


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_template_compiles_and_leaves_no_markdown(folder):
    for template in wording.templates_of(folder).values():
        assert wording._compiled(template)
        assert template.count("**") % 2 == template.count("`") % 2 == 0, template


def test_seats_and_places_are_found_in_the_facts_and_not_in_the_words():
    takes = say("planets.takes", places=["Elwick"], loser=4, again=False, blocked=3)
    advance = say("planets.advance", seat=2, others=[5], deeds=[takes], spoils=[])
    assert str(advance) == "⟦2⟧, helped by ⟦5⟧, takes Elwick from ⟦4⟧, who blocks 3."
    assert advance.seats == {2, 4, 5}
    assert advance.mentions("Elwick") and not advance.mentions("helped")


def test_a_stored_sentence_is_shown_as_it_is():
    old = phrase_of("⟦3⟧ takes Elwick, {seat} and **all**.")
    assert str(old) == "⟦3⟧ takes Elwick, {seat} and **all**."
    assert old.seats == {3} and old.mentions("Elwick") and not old.mentions("Elw")


def test_a_players_words_are_never_a_template():
    typed = "{7 * 7} {% if lord %} **now** `x`"
    assert typed in str(say("fealty.orders", lord=1, seats=[2], words=typed))


@pytest.mark.parametrize(
    "phrase",
    [Phrase("planets.gone", {"seat": 1}), Phrase("planets.out"), Phrase("../x.y"), Phrase("os.y")],
)
def test_a_phrase_that_cannot_be_worded_shows_its_facts(phrase, monkeypatch):
    monkeypatch.setattr(wording, "unworded", unworded)
    assert str(phrase).startswith(f"{phrase.kind} {{")
