"""Posts as people write them. Each label was written before the reader first saw its post."""

from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from maps import boards
from rulesets.kernel.board import Board
from rulesets.kernel.engine import menus
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import Empire
from rulesets.planets import RULESET
from rulesets.planets.model.actions import Attack, Build, Defend, Donate, Expand, Invade
from rulesets.planets.model.steps import decode
from tests.support.games.planets import Match, row

PLAYERS = {2: "Bob", 3: "Cat", 4: "Dan"}
EMPIRES = menus.empires(
    {
        1: Empire("Aurel", "AU", 0, "Zoë", "Moths"),
        2: Empire("Borea", "BO", 1, "Bob"),
        3: Empire("Iron Pact", "IP", 2, "Cat"),
        4: Empire("Dray", "DR", 3, "Dan"),
    }
)
NAMES = {"a0": "Varmark", "a1": "Elwick", "a2": "Ulgard", "a3": "Holheim", "n1": "Frost Reach"}
NAMES |= {"b0": "Tarn", "b1": "Quill", "b2": "Osk", "b3": "Dunmere"}


@cache
def position(name):
    if name.startswith("earth"):
        board = boards.build(RULESET.plan(RULESET.options.settle({"map": "world"}), 4), 0).board
        lands = ["FRA", "SPA"], ["GER", "EEU", "SCA"], ["ALG", "WAF"], ["JAP"]
        return Match(*lands, board=board).pact(1, 3).view(1)
    places = row("Nix", 3) | row("Ares", 4) | row("Bel", 4) | row("Corica", 4)
    board = Board({id: replace(p, name=NAMES.get(id, p.name)) for id, p in places.items()})
    return Match(["a0"], ["b0", "b1", "b2", "b3"], ["c0"], board=board).view(1)


def label(order, board):
    """An order as the corpus writes it."""
    match order:
        case Build():
            return " ".join(filter(None, ["build", order.what, order.planet]))
        case Invade():
            site = f" {board.name(order.site)}" if order.site else ""
            return f"invade {order.planet}{site}{', escort' * order.escort}"
        case Donate():
            return f"donate {PLAYERS[order.empire]}"
        case Defend():
            return "defend"
        case Expand():
            steps = [f"take {name}" for name in board.names(order.regions)]
            steps += [order.fill] if order.fill else [] if steps else ["expand"]
        case Attack():
            attack = f"attack {PLAYERS[order.empire]}"
            steps = [f"{attack} {name}" for name in board.names(order.regions)] or [attack]
        case _:
            steps = [step_label(step, board) for step in decode(order.steps)]
    return ", ".join(steps + ["devote"] * order.devote)


def step_label(step, board):
    where = board.name(step.where) if step.by == "region" else step.where
    if step.empire:
        return f"attack {PLAYERS[step.empire]} {where}".strip()
    return {"": step.do, "way": where, "region": f"take {where}", "area": f"area {where}"}[step.by]


@cache
def results():
    """For each post: its file, its label, its text, what was read, and whether it rolls at once."""
    rows = []
    for file in sorted((Path(__file__).parent / "corpus").iterdir()):
        view = position(file.stem)
        for line in file.read_text("utf-8").splitlines():
            if not line or line.startswith("#"):
                continue
            meant, post = line.split(" | ", 1)
            try:
                reading = RULESET.read_post(view, post.replace("\\n", "\n"), EMPIRES)
                read = label(reading.action, view.board) if reading else "-"
            except Refusal:
                reading, read = None, "refused"
            rows.append((file.stem, meant, post, read, bool(reading and reading.doubt is None)))
    return rows


@pytest.mark.clause("R5", "R17")
def test_no_post_rolls_an_order_that_its_author_did_not_mean():
    assert len(results()) >= 200
    assert [row for row in results() if row[4] and row[3] != row[1].lstrip("!")] == []


def test_nineteen_orders_in_twenty_end_in_the_right_roll():
    orders = [row for row in results() if row[1] not in ("-", "?")]
    missed = [row for row in orders if row[3] != row[1].lstrip("!")]
    assert len(missed) <= 0.05 * len(orders), missed


def test_a_clear_post_needs_no_button():
    assert [row for row in results() if row[1].startswith("!") and not row[4]] == []


def test_an_endless_sentence_is_talk_and_puts_the_order_beside_it_in_doubt():
    view, rant = position("earth"), "take italy " * 100
    assert RULESET.read_post(view, rant, EMPIRES) is None
    assert RULESET.read_post(view, f"{rant}. Attack Bob", EMPIRES).doubt


def test_chat_and_questions_get_no_answer():
    assert [row for row in results() if row[1] == "-" and row[3] != "-"] == []
