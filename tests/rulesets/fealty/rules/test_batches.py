"""One command for several tiles."""

import pytest

from rulesets.fealty.model.actions import (
    Abandon,
    AbandonTiles,
    Annex,
    AnnexTiles,
    AttackTiles,
    Build,
    BuildOnTiles,
)
from tests.support.games.fealty import STANDARD, Game


def test_each_tile_is_an_order_of_its_own_at_its_own_price():
    game = Game("white M50").do(1, AnnexTiles(("M49", "M51", "M49")))
    assert game.vaults[1].orders == [Annex("M49"), Annex("M51")]
    assert game.told(1) == "Annex M49. Annex M51. Left: 945 gold and 1 action."


def test_one_wrong_tile_refuses_them_all():
    game = Game("white M50")
    assert "M52 does not touch" in game.refused(1, AnnexTiles(("M49", "M52")))
    assert "at least one tile" in game.refused(1, AnnexTiles(()))
    assert game.vaults[1].orders == []


def test_tiles_beyond_your_means_are_left_out_and_named():
    game = Game("red M50 M51 M52", gold=120, armies=5)
    game.do(1, BuildOnTiles("works", ("M52", "M51", "M50")))
    assert game.vaults[1].orders == [Build("works", "M52"), Build("works", "M51")]
    assert "Left out: M50. That costs 50 gold, and you have 20 left" in game.told(1)
    game = Game("red M50", armies=5).do(1, AttackTiles(("M49", "M51"), 3))
    assert "Left out: M51. You have 2 armies free" in game.told(1)
    game = Game("red M50 M51").do(1, AbandonTiles(("M50", "M51")))
    assert game.vaults[1].orders == [Abandon("M50")]


def test_what_needs_no_tile_is_built_once_whatever_tiles_are_named():
    assert Game("red M50 M51").do(1, BuildOnTiles("army", ("M50", "M51"), 2)).close().armies() == [
        2
    ]


@pytest.mark.clause("R20")
def test_a_tile_takes_three_walls_built_or_on_order():
    game = Game("white M50 M51").do(1, Build("wall", "M50")).close().do(1, Build("wall", "M50"))
    assert "3 walls at most" in game.refused(1, Build("wall", "M51", 4))
    assert "room for 1 more wall. Try M51." in game.refused(1, Build("wall", "M50", 2))
    game.do(1, Build("wall", None, 2), Build("wall")).close()
    assert (game.tile("M50").defence(STANDARD), game.tile("M51").defence(STANDARD)) == (7, 5)


def test_the_channel_hears_of_land_won_from_nature_by_gold_or_by_force():
    game = Game("red M50", "white M60", armies=6).do(1, AttackTiles(("M49", "M51"), 3))
    game.do(2, Annex("M61")).close()
    posted = [event.text for event in game.events if event.posted]
    assert len(posted) == 1 and "Empire 1 and Empire 2 gained 3 tiles from nature." in game.told()
