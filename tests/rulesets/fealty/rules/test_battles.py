import pytest

from rulesets.fealty.model.actions import Abandon, Annex, Attack, Build
from rulesets.fealty.rules import warfare
from rulesets.kernel.forms import Done
from tests.support.games.fealty import STANDARD, Game, column


def war(attackers, defenders=0, *others):
    game = Game("red M50 N50", "blue M51 M52 N51", *others)
    game.vaults[1].armies, game.vaults[2].armies = attackers, defenders
    return game


@pytest.mark.clause("R21")
@pytest.mark.parametrize(
    ("armies", "defence", "wins"),
    [(1, 2, 114), (2, 3, 264), (1, 1, 575), (4, 3, 903), (3, 2, 990), (2, 1, 1137), (3, 1, 1247)],
)
def test_the_exact_odds(armies, defence, wins):
    assert warfare.wins(armies, defence, dice=2) == wins


@pytest.mark.clause("C5", "R21")
@pytest.mark.parametrize(
    ("throws", "owner", "armies"), [((7, 7), 2, [4, 6]), ((8, 7), 1, [7, 4])], ids=["tie", "win"]
)
def test_the_loser_loses_half_and_the_winner_a_quarter_of_the_weaker_side(throws, owner, armies):
    game = war(9, 8).do(1, Attack("M51", 9)).close(*throws)
    assert (game.tile("M51").owner, game.armies()) == (owner, armies)
    assert "9 armies" in game.told(2) and "9 armies" not in game.told(None)


@pytest.mark.clause("C4", "C5", "R14", "R21")
def test_buildings_defend_and_a_capture_keeps_all_but_the_walls():
    game = war(16)
    ground = game.tile("M51")
    ground.walls, ground.castle, ground.town, ground.works = 2, True, True, True
    game.do(1, Attack("M51", 16)).close()
    assert "against 15 defence" in game.told(1)
    assert (ground.owner, ground.walls, ground.castle, ground.income(STANDARD)) == (1, 0, True, 50)


@pytest.mark.clause("R21")
def test_armies_left_at_home_split_evenly_with_the_remainder_to_towns():
    game = war(2, 9)
    game.tile("N51").town = True
    game.do(1, Attack("M51", 1), Attack("N51", 1)).do(2, Attack("M53", 4)).close()
    assert "M51: 1 army × a roll of 7 against 3 defence" in game.told(1)
    assert "N51: 1 army × a roll of 7 against 6 defence" in game.told(1)


@pytest.mark.clause("R21")
@pytest.mark.parametrize(("lord_attacked", "defence"), [(False, 6), (True, 1)])
def test_a_lord_who_is_not_attacked_lends_half_his_idle_armies(lord_attacked, defence):
    game = war(2, 0, "blue M49").bind((2, 3))
    game.vaults[3].armies = 11
    game.do(1, Attack("M51", 1), *[Attack("M49", 1)] * lord_attacked).close()
    assert f"M51: 1 army × a roll of 7 against {defence} defence" in game.told(1)


@pytest.mark.clause("R14", "R21")
@pytest.mark.parametrize(("tiles", "defence"), [(7, 2), (8, 3), (24, 5)])
def test_nature_stiffens_against_the_large(tiles, defence):
    game = Game(f"grey {column('M', 51, 50 + tiles)}", armies=defence + 1)
    game.do(1, Attack("M50", defence + 1)).close()
    assert f"against {defence} defence" in game.told(1) and game.tile("M50").owner == 1


@pytest.mark.clause("C5", "R21")
def test_a_trap_is_secret_kills_two_and_is_spent():
    game = war(3).do(2, Build("trap", "M51")).close()
    assert "trap" not in game.told(1)
    game.do(1, Attack("M51", 3)).close()
    assert (game.tile("M51").owner, game.armies()[0], game.vaults[2].traps) == (2, 0, [])


@pytest.mark.clause("C5", "R21")
def test_tanks_count_five_for_four():
    for armies, owner in ((4, 2), (5, 1)):
        game = war(armies, 4).do(1, Build("tanks")).close()
        assert game.do(1, Attack("M51", armies)).close().tile("M51").owner == owner


@pytest.mark.clause("C5")
@pytest.mark.parametrize("wet", ["M50", "M51"])
def test_ships_attack_into_and_from_water(wet):
    game = Game("grey M50", armies=5)
    game.tile(wet).terrain = "water"
    assert "needs ships" in game.refused(1, Attack("M51", 5))
    assert game.do(1, Build("ships")).close().do(1, Attack("M51", 5)).close()[1].land[1] == "M51"


@pytest.mark.clause("C5")
def test_aircraft_reach_two_hexes():
    game = war(5)
    assert "out of reach" in game.refused(1, Attack("M52", 5))
    game.do(1, Build("aircraft")).close()
    assert "out of reach" in game.refused(1, Attack("M53", 5))
    assert game.do(1, Attack("M52", 5)).close().tile("M52").owner == 1


@pytest.mark.clause("C4", "R14", "R21")
def test_razing_loots_and_ruins_a_tile_until_it_is_repaired():
    game = war(3)
    game.tile("M51").works = True
    game.do(1, Attack("M51", 3, "raze")).close()
    assert (game.tile("M51").owner, game.gold()) == (2, [1000 + 20 + 20 - 9, 1000 - 20 + 20])
    assert "until you repair it" in game.refused(2, Build("works", "M51"))
    assert game.do(2, Build("repair")).close().gold()[1] == 1000 - 30 + 30


@pytest.mark.clause("R21")
def test_attacks_on_one_tile_go_by_initiative_and_stop_at_the_first_success():
    game = Game("red M50", "grey M52", "green N51", armies=3)
    for seat in (1, 2, 3):
        game.do(seat, Attack("M51", 3))
    game.close(2, 12, 7, 7, initiative=(3, 2, 1))
    assert (game.tile("M51").owner, game.armies()) == (2, [3, 3, 1])


@pytest.mark.clause("R13")
def test_white_defends_with_its_buildings_alone():
    game = Game("black M50", "white M51", armies=5)
    game.tile("M51").town, game.tile("M51").walls = True, 1
    assert "against 5 defence" in game.do(1, Attack("M51", 5)).close().told(2)


@pytest.mark.clause("R19")
def test_fighting_comes_after_abandoning_and_before_annexing_and_building():
    game = war(9).do(1, Attack("M51", 3), Attack("N51", 3), Attack("L51", 3))
    game.do(2, Build("wall", "M51", 3), Abandon("N51"), Annex("L51")).close()
    assert [game.tile(tile).owner for tile in ("M51", "N51", "L51")] == [1, 1, 1]
    assert "N51: 3 armies × a roll of 7 against 2 defence" in game.told(1)
    assert game.gold()[1] == 1010


@pytest.mark.clause("C24", "R17")
@pytest.mark.parametrize("aim", ["take", "raze"])
def test_an_empire_with_no_land_that_yields_is_destroyed(aim):
    game = Game("red M50", "blue M51", "blue M60", "blue M70", "blue M80")
    game.bind((2, 3), (2, 5), (4, 2)).vaults[1].armies = 3
    game.do(1, Attack("M51", 3, aim)).close()
    assert (game[2].out, game[2].land, game.lords()) == (True, [], [[], [], [], [3], []])
    assert game.gold()[:2] == [2000 - 9 + (21 if aim == "take" else 11), 0]
    assert "/join starts a new one" in game.refused(2, Done())
    assert "Empire 2 is destroyed" in game.told(None)
