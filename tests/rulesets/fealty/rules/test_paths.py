"""What White, Grey and Black score for, and the honours at the end."""

import pytest
from msgspec.structs import replace

from rulesets.fealty import RULESET
from rulesets.fealty.model.actions import Align, Attack, Build
from rulesets.fealty.rules import honours, standings
from rulesets.kernel.engine.game import table_of
from rulesets.kernel.engine.ledger import Ledger
from rulesets.kernel.text import plain
from rulesets.shared.pacts import Accept, Propose
from tests.support.games.fealty import ROSTER, VETERAN, Game, column

pytestmark = pytest.mark.clause("R2")


def points(game, seat):
    return standings.scores(game.world, game.table.options)[seat]


def allied(game, seat, *others):
    for other in others:
        game.do(seat, Propose(other)).do(other, Accept(seat))
    return game


def test_white_scores_for_its_buildings_until_it_takes_up_arms():
    game = Game("white M50 M51", "red A1")
    game.do(1, Build("works"), Build("castle"), Build("factory"), Build("wall")).close()
    assert points(game, 1) == 2 * 2 + 3 * 3
    assert "White scores 3 for each building: 9 points now." in game.panel(1)
    assert points(game.do(1, Align("grey")).close(), 1) == 2 * 2


def test_grey_scores_for_its_two_largest_allies_who_gain_nothing_by_it():
    lands = (column("A", 1, 3), column("E", 1, 7), column("X", 1, 5))
    game = Game("grey M50", f"red {lands[0]}", f"blue {lands[1]}", f"black {lands[2]}")
    allied(game, 1, 2, 3, 4)
    assert [points(game, seat) for seat in (1, 2, 3, 4)] == [2 + 7 + 5, 6, 14, 10]


@pytest.mark.parametrize(("colour", "extra"), [("black", 1), ("blue", 0)])
def test_black_scores_for_a_rivals_tile_taken_but_not_for_one_razed_or_wild(colour, extra):
    game = Game(f"{colour} M50 M54", "red M51 M52 M53", armies=90)
    game.vaults[2].armies = 0
    game.do(1, Attack("M51", 30), Attack("M53", 30, "raze"), Attack("M49", 30)).close()
    assert points(game, 1) == 2 * 4 + extra


def test_a_game_from_before_these_rewards_has_none_unless_its_master_adds_them():
    game = Game("white M50", "red A1")
    game.tile("M50").works = True
    board, ledger = game.table.board, Ledger(2, set(), "20:00", 1)
    game.table = table_of(board, RULESET.options(), ledger, RULESET.revision)
    assert points(game, 1) == 2 and not game.table.options.rewards
    amended = replace(ledger, amended={"white_points": 5})
    game.table = table_of(board, RULESET.options(), amended, RULESET.revision)
    assert points(game, 1) == 7


def test_each_path_and_each_ranking_that_anybody_has_earned_is_honoured():
    lands = ("white A1", "white A9 A10", "grey E1", "black H1", f"red {column('M', 1, 5)}")
    game = Game(*lands, "red X1 X2", length=VETERAN).bind((6, 5))
    game.vaults[4].armies = 3
    allied(game, 3, 4).close()
    assert [plain(line, ROSTER).replace("*", "") for line in honours.honours(game.view(None))] == [
        "The Pure, first of White: Empire 2",
        "The Insular, first of Grey: Empire 3",
        "The Fierce, first of Red: Empire 5",
        "The Dark, first of Black: Empire 4",
        "The Faithful, first of the vassals: Empire 6",
        "Most land: Empire 5",
        "Most land under vassals: Empire 5",
        "Most allied land: Empire 3 and Empire 4",
        "Longest chain of command: Empire 5",
        "Highest income: Empire 5",
        "Most gold: Empire 5",
        "Most armies: Empire 4",
    ]
    assert "first of White" in game.panel(2) and "🎖️" not in game.panel(1)


def test_a_house_rule_sets_what_a_factory_adds():
    game = Game("white K50", "white P50", factory_actions=2, starting_gold=500)
    game.do(1, Build("factory")).close()
    assert "and 5 actions" in game.panel(1)


def test_the_standings_tell_tiles_only_where_they_break_a_tie():
    game = Game("red K50 K51", "red P50", "red A1", own_points=0)
    tied = game.ruleset.summary(game.view(None)).standings
    assert [row.detail for row in tied][:2] == ["0 points, Red, 2 tiles", "0 points, Red, 1 tile"]
    apart = Game("red K50 K51", "red P50", "red A1")
    assert not any("tile" in r.detail for r in game.ruleset.summary(apart.view(None)).standings)
