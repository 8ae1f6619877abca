"""What a player is told when an order does not do what they might expect."""

from rulesets.fealty import RULESET
from rulesets.fealty.model.actions import (
    Align,
    Attack,
    AttackTiles,
    Build,
    Concede,
    Delegate,
    Demand,
    Swear,
)
from rulesets.fealty.model.state import Report
from rulesets.kernel import text
from tests.support.games.fealty import ROSTER, Game


def standing(game, seat):
    return [text.plain(line, ROSTER) for line in RULESET.briefing(game.view(seat)).standing]


def test_white_is_not_told_to_take_a_colour_that_it_has_asked_for():
    game = Game("white M50", "red M51")
    wants = (Build("army"), Attack("M51", 1))
    assert all("/fealty align" in game.refused(1, want) for want in wants)
    for colour in ("grey", "red"):
        game.do(1, Align(colour))
        assert all("You stay White until a close" in game.refused(1, want) for want in wants)


def test_a_typed_conversion_says_what_it_ends():
    told = Game("red M50", "red M60").bind((2, 1)).do(1, Align("black")).told(1)
    assert "Black is for ever" in told and "Your vassals turn Grey." in told
    game = Game("red M50", "red M60", "blue M70").bind((1, 2)).do(1, Swear(3))
    assert "You leave your lord." in game.told(1)


def test_an_oath_that_climbs_says_so():
    game = Game("grey M50", "red M60", "red M70").bind((2, 3))
    assert "Empire 3 takes the oaths offered to Empire 2." in game.do(1, Swear(2)).told(1)


def test_a_lord_hears_of_a_promised_vassal_who_never_came():
    game = Game("grey M50", "red M60").sworn(1, Swear(2)).do(2, Align("black"))
    assert "Empire 1 could not become your vassal" in game.close(initiative=(2, 1)).told(2)
    game = Game("red M50", "blue M51", "green M52").do(1, Demand(2)).do(2, Demand(3), Concede(1))
    game.do(3, Concede(2)).close()
    assert "Empire 3 could not become your vassal" in game.told(2)


def test_standing_orders_name_only_what_applies():
    game = Game("red M40", "red M50", "red M60", "white M70").bind((2, 1), (3, 2))
    follows = "If your lord converts, you follow."
    assert [standing(game, seat) for seat in (1, 2, 3, 4)] == [
        ["Oaths offered to your vassals come to you."],
        [follows, "Oaths offered to you or your vassals go to Empire 1."],
        [follows],
        [],
    ]
    game.do(1, Delegate())
    assert standing(game, 1) == ["Oaths offered to your vassals stay with them."]
    assert standing(game, 2) == [follows, "Oaths offered to your vassals come to you."]


def test_white_is_warned_of_black_on_its_border():
    game = Game("white M50", "black M51", "white M52", "red M49", "white M48")
    assert "Black on your border: Empire 2." in game.panel(1)
    assert "on your border" not in game.panel(5)


def test_the_attack_menus_show_what_scouts_found_and_the_odds_at_the_strongest_tile():
    game = Game("red M50", "blue M51", armies=4)
    game.vaults[1].reports[2] = Report(9, 0, 12)
    first, *_ = RULESET.choices(game.view(1), AttackTiles, "tiles", {})
    assert first.detail.endswith("defence 1 and some of 12 armies (round 9)")
    *_, most = RULESET.choices(game.view(1), AttackTiles, "armies", {"tiles": ("M51", "M49")})
    assert (most.value, most.detail) == (2, "wins at least 44% if no army defends")


def test_the_books_of_a_round_show_the_price_of_an_oath():
    game = Game("grey M50", "red M60").sworn(1, Swear(2)).close()
    assert "Round 10: +10 from land, −1 in tithes, −100 for your allegiance." in game.told(1)
