import pytest

from rulesets.fealty import RULESET
from rulesets.fealty.model import chain
from rulesets.fealty.model.actions import (
    Agree,
    Align,
    Attack,
    Expel,
    Give,
    Instruct,
    Levy,
    Rankings,
    Reassign,
    Refuse,
    Scout,
    SetFollow,
    Swear,
)
from rulesets.fealty.rules import standings
from rulesets.kernel.text import plain
from rulesets.shared.pacts import Accept, BreakPact, Propose
from tests.support.games.fealty import ROSTER, STANDARD, Game, column


def line_of_three(*others, **options):
    """3 serves 2, who serves 1. Each produces 200."""
    lands = (f"red {column(letter, 41, 60)}" for letter in "AEJ")
    return Game(*lands, *others, **options).bind((2, 1), (3, 2))


def allied(*empires):
    return Game(*empires, armies=5).do(1, Propose(2)).do(2, Accept(1))


@pytest.mark.clause("C17", "C25", "R8")
def test_tithes_climb_the_chain_and_levels_count_generations():
    game = line_of_three(gold=0).close()
    assert game.gold() == [222, 198, 180]
    assert chain.levels(game.world) == {1: 2, 2: 1, 3: 0}


@pytest.mark.clause("R8")
def test_gifts_and_loot_are_tithed_before_upkeep_and_rounded_down():
    game = Game("red M50", "red M60", "grey M70").bind((1, 2))
    game.vaults[1].armies = 3
    game.do(3, Give(1, 109)).do(1, Attack("M51", 3, "raze")).close()
    assert game.gold() == [1000 + 139 - 13 - 9, 1000 + 10 + 13, 1000 - 109 + 10]


@pytest.mark.clause("C27", "R10")
def test_a_lord_who_turns_black_turns_all_below_grey():
    game = line_of_three().do(3, SetFollow(False)).do(1, Align("black")).close()
    assert (game.colours(), game.lords()) == (["black", "grey", "grey"], [[], [], []])


@pytest.mark.clause("C21", "C27", "R10")
def test_vassals_follow_a_defector_free_and_with_their_bonds():
    game = line_of_three("blue V50").sworn(2, Swear(4)).close()
    assert game.colours() == ["red", "blue", "blue", "blue"]
    assert game.lords() == [[], [4], [2], []]
    assert game.gold()[2] == 1180


@pytest.mark.clause("R10")
def test_a_vassal_who_stays_cuts_the_bond_and_keeps_its_own_vassals():
    game = line_of_three().do(2, SetFollow(False)).do(1, Align("blue")).close()
    assert (game.colours(), game.lords()) == (["blue", "red", "red"], [[], [], [2]])


@pytest.mark.clause("R10")
def test_following_into_grey_dissolves_the_bonds():
    game = line_of_three().do(1, Align("grey")).close()
    assert (game.colours(), game.lords()) == (["grey"] * 3, [[], [], []])


@pytest.mark.clause("R10")
def test_a_follower_who_would_touch_a_stranger_stays():
    game = line_of_three("blue K50", "blue V50").sworn(1, Swear(5)).close()
    assert game.colours()[:3] == ["blue", "blue", "red"]
    assert game[3].lords == []


@pytest.mark.clause("R10")
@pytest.mark.parametrize("initiative", [(1, 2, 3), (2, 1, 3)])
def test_of_two_lords_the_oldest_is_followed(initiative):
    game = Game("red M40", "red M50", "red M60").bind((3, 2), (3, 1))
    game.do(1, Align("green")).do(2, Align("blue")).close(initiative=initiative)
    assert (game[3].colour, game[3].lords) == ("blue", [2])


@pytest.mark.clause("R10")
def test_a_vassals_own_conversion_comes_before_its_lords():
    game = line_of_three().do(1, Align("black")).do(2, Align("green")).close()
    assert (game.colours(), game.lords()) == (["black", "green", "green"], [[], [], [2]])


@pytest.mark.clause("C20", "R9")
def test_a_vassal_forced_to_grey_loses_every_bond_whatever_its_cooldown():
    game = line_of_three()
    game[2].converted = game.world.day - 1
    assert "not a direct vassal" in game.refused(1, Expel(3))
    game.do(1, Expel(2)).close()
    assert (game.colours(), game.lords()) == (["red", "grey", "red"], [[], [], []])


@pytest.mark.clause("C21", "R9", "R19")
def test_a_defection_comes_before_the_expulsion_and_keeps_the_sub_empire():
    game = line_of_three().do(1, Expel(2)).do(2, Align("green")).close()
    assert (game.colours(), game.lords()) == (["red", "green", "green"], [[], [], [2]])
    assert "left your service already" in game.told(1)


@pytest.mark.clause("C22", "R16")
def test_a_lord_puts_one_direct_vassal_under_another_for_nothing():
    game = Game("red M40", "red M50", "red M60", "red M70").bind((2, 1), (3, 1), (4, 3))
    assert "not a direct vassal" in game.refused(1, Reassign(2, 4))
    assert "serve themselves" in game.refused(1, Reassign(2, 2))
    game.do(1, Reassign(3, 2), Reassign(2, 3)).close()
    assert (game.lords(), game.gold()) == ([[], [1], [2], [3]], [1011, 1010, 1010, 1009])


@pytest.mark.clause("C23", "R16")
def test_orders_reach_one_vassal_or_all_and_nobody_else():
    game = Game("red M40", "red M50", "red M60", "red M70").bind((2, 1), (3, 1))
    game.do(1, Instruct("March north", 2))
    assert [("March north" in game.told(seat)) for seat in (None, 2, 3)] == [False, True, False]
    game.do(1, Instruct("Dig in")).close()
    assert [("“Dig in”" in game.panel(seat)) for seat in (2, 3, 4)] == [True, True, False]
    assert "no vassals" in game.refused(4, Instruct("Dig in"))


@pytest.mark.clause("C19", "R16")
def test_a_levy_may_be_paid_or_refused_and_is_not_enforced():
    game = Game("red M40", "red M50", "red M60").bind((2, 1), (3, 1))
    game.do(1, Levy(2, 300), Levy(3, 300)).do(2, Agree(1)).do(3, Refuse(1)).close()
    assert (game.gold(), game.lords()) == ([1312, 709, 1009], [[], [1], [1]])
    game.do(1, Levy(2, 5000))
    assert "costs 5000 gold" in game.refused(2, Agree(1))


@pytest.mark.clause("C1", "C6", "R2", "R16")
def test_the_score_counts_own_delegated_and_realm_tiles_and_decides_the_game():
    game = line_of_three(f"grey {column('V', 41, 79)}", length=10)
    assert standings.scores(game.world, STANDARD) == {1: 40 + 40, 2: 40 + 20 + 5, 3: 40 + 10, 4: 78}
    assert game.close().ctx.result.winners == (1,)
    assert line_of_three(length=None).close().ctx.result is None


@pytest.mark.clause("C6", "R2", "R15")
@pytest.mark.parametrize(
    ("statistic", "top"),
    [
        ("score", "1 Empire 1 · 80"),
        ("direct", "1 Empire 4 · 30"),
        ("delegated", "1 Empire 1 · 40"),
        ("diplomatic", "1 Empire 3 · 30"),
        ("level", "1 Empire 1 · 2"),
        ("income", "1 Empire 4 · 300"),
        ("buildings", "1 Empire 2 · 2"),
        ("gold", "1 Empire 4"),
        ("armies", "1 Empire 3"),
    ],
)
def test_every_statistic_has_a_ranking_and_secret_ones_show_no_amount(statistic, top):
    game = line_of_three(f"grey {column('V', 41, 70)}").do(3, Propose(4)).do(4, Accept(3))
    game.tile("E41").works = game.tile("E42").castle = True
    game.vaults[3].armies = 7
    text = RULESET.answer(game.close().view(None), Rankings(statistic)).text
    assert plain(text, ROSTER).split("\n")[1] == top


@pytest.mark.clause("R15")
def test_allies_cannot_fight_and_share_their_scouts():
    game = allied("red M50", "blue M51", "grey M60", "grey M70")
    assert "your ally" in game.refused(1, Attack("M51", 1))
    game.do(1, Scout(3)).close()
    seen = ["Empire 3 has 995 gold and 5 armies" in game.told(seat) for seat in (1, 2, 3, 4)]
    assert seen == [True, True, False, False]


@pytest.mark.clause("R15")
def test_an_alliance_made_after_an_attack_was_ordered_stops_it():
    game = Game("red M50", "blue M51", armies=5).do(1, Attack("M51", 5), Propose(2))
    assert not game.do(2, Accept(1)).close().world.clashes


@pytest.mark.clause("C13", "R15")
def test_grey_leaves_an_alliance_with_notice_and_a_primary_only_by_converting():
    game = allied("red M50", "grey M51")
    assert "only by changing colour" in game.refused(1, BreakPact(2))
    assert "your ally" in game.do(2, BreakPact(1)).refused(2, Attack("M50", 1))
    game.close().do(2, Attack("M50", 1))
    assert allied("red M50", "grey M51").do(1, Align("black")).close().view(1).allies == []


@pytest.mark.clause("C9", "R15")
def test_white_makes_no_alliances():
    game = Game("white M50", "red M60")
    assert "is White" in game.refused(1, Propose(2))
    assert "is White" in game.refused(2, Propose(1))
