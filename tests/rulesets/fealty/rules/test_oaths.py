import pytest

from rulesets.fealty import RULESET
from rulesets.fealty.model import hexes
from rulesets.fealty.model.actions import (
    Abandon,
    Agree,
    Align,
    Annex,
    Attack,
    Build,
    Concede,
    Delegate,
    Demand,
    Expel,
    Refuse,
    Renounce,
    Swear,
)
from tests.support.games.fealty import STANDARD, Game, column


@pytest.mark.clause("C17")
def test_an_oath_costs_a_tenth_at_once_and_a_tenth_of_each_rounds_gains():
    game = Game(f"grey {column('M', 41, 50)}", "red M60").sworn(1, Swear(2))
    assert game.gold() == [1000, 1000]
    assert game.close().gold() == [1000 - 100 + 90, 1000 + 100 + 10 + 10]
    assert game.close().gold() == [1080, 1140]


@pytest.mark.clause("C17", "R7")
def test_a_refused_oath_blocks_the_conversion_and_cannot_be_repeated_that_round():
    game = Game("grey M50", "red M51").do(1, Align("red")).do(2, Refuse(1))
    assert "refused you this round" in game.refused(1, Align("red"))
    assert (game.close().colours(), game.gold()) == (["grey", "red"], [1010, 1010])
    game.do(1, Align("red"))


@pytest.mark.clause("R7")
def test_an_oath_comes_as_buttons_for_the_lord_and_lapses_at_the_second_close():
    game = Game("grey M50", "red M51").do(1, Align("red"))
    post = game.events[0]
    keys = {seat: {prompt.key for prompt in RULESET.prompts(game.view(seat))} for seat in (1, 2)}
    assert post.posted and post.ping == (2,) and len(post.buttons) == 2
    assert all(b.key in keys[2] and b.key not in keys[1] for b in post.buttons)
    assert RULESET.deadlines(game.state, game.table)[0].asked == (2,)
    assert game.close().world.offers
    assert "oath has lapsed" in game.close().told()
    assert "not waiting" in game.refused(2, Agree(1))
    assert game.gold() == [1020, 1020]


@pytest.mark.clause("R7")
def test_an_offer_lapses_when_a_party_converts():
    game = Game("grey M50", "red M51").do(1, Align("red")).do(2, Align("black")).close()
    assert not game.world.offers


@pytest.mark.clause("C15", "R6")
def test_each_owner_touched_must_accept_and_gets_a_tenth_of_the_same_sum():
    game = Game("grey M50", "red M49", "red M51").do(1, Align("red")).do(2, Agree(1)).close()
    assert game[1].colour == "grey"
    game.vaults[1].gold = 1000
    game.do(3, Agree(1)).close()
    assert (game[1].colour, game[1].lords) == ("red", [2, 3])
    assert game.gold() == [1000 - 200 + 8, 1020 + 101, 1020 + 101]


@pytest.mark.clause("R6")
def test_nine_lords_is_the_most():
    beside = [f"{letter}{row}" for letter in "LN" for row in range(41, 51, 2)]
    game = Game(f"grey {column('M', 41, 50)}", *(f"red {tile}" for tile in beside))
    assert "10 lords, and 9 is the most" in game.refused(1, Align("red"))


@pytest.mark.clause("C15", "R5")
def test_white_owes_fealty_where_it_touches_unless_it_gives_the_tile_up():
    game = Game("white M49 M50", "red M51").do(1, Align("red"))
    assert game.view(1).oath.to == (2,)
    game.do(1, Abandon("M50"), Align("red")).close()
    assert (game[1].colour, game[1].lords, game[1].land) == ("red", [], ["M49"])


@pytest.mark.clause("C26", "R7")
@pytest.mark.parametrize(("delegating", "lord"), [((), 4), ((4,), 3), ((3, 4), 2), ((3,), 4)])
def test_an_oath_goes_to_the_highest_who_has_not_delegated(delegating, lord):
    game = Game("grey M50", "red M51", "red M60", "red M70", "red M80")
    game.bind((2, 3), (3, 4), (2, 5))
    for seat in delegating:
        game.do(seat, Delegate())
    assert game.sworn(1, Align("red")).close()[1].lords == [lord]


@pytest.mark.clause("R6")
def test_two_owners_under_one_lord_make_one_oath():
    game = Game("grey M50", "red M49", "red M51", "red M60").bind((2, 4), (3, 4))
    assert game.sworn(1, Align("red")).close()[1].lords == [4]


@pytest.mark.clause("R4")
def test_far_from_a_colour_any_of_its_players_will_do_and_the_nearest_is_the_default():
    game = Game("grey M50", "red M70", "red M60")
    assert game.do(1, Align("red")).view(1).oath.to == (3,)
    assert game.sworn(1, Swear(2)).close()[1].lords == [2]


@pytest.mark.clause("R4")
def test_a_colour_that_nobody_wears_is_founded_for_a_tenth():
    game = Game("grey M50", "red M60").do(1, Align("blue")).close()
    assert (game[1].colour, game[1].lords, game.gold()) == ("blue", [], [910, 1010])


@pytest.mark.clause("C8", "C16", "R5")
def test_two_realms_may_share_a_colour_but_not_a_border_until_one_swears():
    game = Game("red M50", "red M52", armies=5)
    assert "only if fealty links them" in game.refused(1, Annex("M51"))
    assert "only if fealty links them" in game.refused(1, Attack("M51", 5))
    game.sworn(1, Swear(2)).close().do(1, Annex("M51")).close()
    assert game.tile("M51").owner == 1


@pytest.mark.clause("C16", "R5")
def test_an_indirect_link_is_enough_and_independents_need_none():
    Game("red M50", "red M52", "red M60").bind((1, 3), (2, 3)).do(1, Annex("M51"))
    for colour in ("white", "grey", "black"):
        assert Game(f"{colour} M50", f"{colour} M52").do(1, Annex("M51")).close()[1].land[1:]


@pytest.mark.clause("R5")
def test_initiative_settles_a_race_to_touch():
    game = Game("red M50", "red M53").do(1, Annex("M51")).do(2, Annex("M52"))
    game.close(initiative=(2, 1))
    assert (game[1].land, game[2].land, game.gold()[0]) == (["M50"], ["M53", "M52"], 1010)
    assert "Not done: Annex M51" in game.told(1)
    game = Game("white M50", "white M51").do(1, Align("red")).do(2, Align("red"))
    assert game.close(initiative=(2, 1)).colours() == ["white", "red"]


@pytest.mark.clause("R6")
def test_fealty_cannot_be_sworn_in_a_circle():
    game = Game("red M50", "red M60").bind((2, 1))
    assert "under your command" in game.refused(1, Swear(2))
    game = Game("red M50", "red M60", "red M70")
    game.sworn(1, Swear(2)).sworn(2, Swear(3)).sworn(3, Swear(1)).close()
    assert game.lords() == [[2], [3], []]
    assert "at no cost" in game.told(3)


@pytest.mark.clause("C13")
def test_a_primary_changes_its_lord_only_by_converting():
    game = Game("red M50", "red M60", "red M70").bind((1, 2))
    assert "only by converting" in game.refused(1, Swear(3))
    assert "only by changing colour" in game.refused(1, Renounce())


@pytest.mark.clause("C11")
def test_grey_has_no_vassals():
    game = Game("red M50", "grey M51")
    assert "no vassals" in game.refused(1, Swear(2))
    assert "no vassals" in game.refused(2, Demand(1))


@pytest.mark.clause("C12", "R11")
def test_black_changes_lords_at_will_and_may_fight_them():
    game = Game("black M50", "black M51 M52", "black M70", armies=9).bind((1, 2))
    game.vaults[2].armies = 0
    assert game.do(1, Attack("M51", 9)).close().tile("M51").owner == 1
    assert game.sworn(1, Swear(3)).close()[1].lords == [3]
    assert game.do(1, Renounce()).close()[1].lords == []
    game.bind((1, 3)).do(3, Expel(1)).close()
    assert (game[1].colour, game[1].lords) == ("black", [])


@pytest.mark.clause("R3")
def test_a_conversion_dodges_no_attack_and_has_a_cooldown():
    game = Game("grey M50", "red M51 M52")
    game.vaults[1].armies = 5
    game.do(1, Attack("M51", 5)).do(2, Align("grey")).close()
    assert (game.tile("M51").owner, game[2].colour) == (1, "grey")
    for _ in range(2):
        assert "again in round 13" in game.refused(2, Align("blue"))
        game.close()
    game.do(2, Align("blue"))


@pytest.mark.clause("C12", "R3")
def test_black_is_open_even_during_the_cooldown():
    game = Game("white M50").do(1, Align("red")).close()
    assert "Black now, or another colour from round 13" in game.panel(1)
    assert game.do(1, Align("black")).close().colours() == ["black"]


@pytest.mark.clause("R8", "R19")
def test_the_fee_is_taken_before_any_spending():
    game = Game("grey M50", "red M60").do(1, Build("army", None, 33)).sworn(1, Swear(2)).close()
    assert (game.gold()[0], game.armies()[0]) == (909, 0)
    assert "costs 990 gold, and you had 900" in game.told(1)


@pytest.mark.clause("C18")
@pytest.mark.parametrize(("gold", "kept"), [(1000, 450), (99, 45)])
def test_conceding_costs_half_and_then_a_tenth(gold, kept):
    game = Game("red M50", "blue M51", gold=gold).do(1, Demand(2)).do(2, Concede(1)).close()
    assert STANDARD.ransom(gold) == gold - kept
    assert game.gold() == [gold + (gold - kept) + 11, kept + 9]
    assert (game[2].colour, game[2].lords) == ("red", [1])


@pytest.mark.clause("R12")
def test_a_surrender_stops_the_war_drops_old_lords_and_brings_the_vassals():
    game = Game("red M50", "blue M51", "blue M60", "blue M70", "red M71", armies=9)
    game.bind((2, 3), (4, 2)).do(1, Attack("M51", 9), Demand(2)).do(2, Concede(1)).close()
    assert game.tile("M51").owner == 2
    assert game.colours() == ["red", "red", "blue", "red", "red"]
    assert game.lords() == [[], [1], [], [2], []]


@pytest.mark.clause("R12")
def test_silence_is_a_refusal_to_surrender():
    game = Game("red M50", "blue M51 M52")
    game.vaults[1].armies = 9
    game.do(1, Attack("M51", 9), Demand(2)).close()
    assert (game.tile("M51").owner, game[2].colour) == (1, "blue")


@pytest.mark.clause("C18", "R12")
@pytest.mark.parametrize(
    ("empires", "reason"),
    [
        (("red M50", "blue M60"), "no border"),
        (("red M50", "white M51"), "fights only"),
        (("white M50", "red M51"), "no vassals"),
        (("red M50", "black M51"), "only to Black"),
    ],
)
def test_who_may_call_for_a_surrender(empires, reason):
    game = Game(*empires)
    assert reason in game.refused(1, Demand(2))
    assert "not waiting" in game.refused(2, Concede(1))


@pytest.mark.clause("C20")
def test_coming_back_after_being_forced_to_grey_costs_another_tenth():
    game, purses = Game("grey M50", "red M51", cooldown=1), []
    for _ in range(2):
        game.sworn(1, Align("red")).close()
        purses.append(game.gold()[0] - 9)
        game.do(2, Expel(1)).close()
        game.vaults[1].gold = purses[-1]
    assert purses == [900, 810]


def test_the_panel_says_whom_you_may_fight_and_what_each_colour_would_cost_now():
    game = Game("grey M50", "red M51", "green M70", f"white {hexes.neighbours('M50')[0]}")
    assert game.panel(1).split("\n")[-6:] == [
        "You may fight Red, Green, Blue and Black. On your border: Empire 2.",
        "You may become",
        "• Red: fealty to Empire 2: 100 gold, then a tenth of your income",
        "• Green: fealty to Empire 3: 100 gold, then a tenth of your income",
        "• Blue: 100 gold to found it",
        "• Black: free",
    ]
