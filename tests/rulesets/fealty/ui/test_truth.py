"""What a player is told beforehand is what the close does."""

import pytest

from rulesets.fealty import RULESET
from rulesets.fealty.model import actions
from rulesets.fealty.model.actions import Agree, Annex, AnnexTiles, Build, BuildOnTiles, Levy
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import plain
from tests.support.games.fealty import ROSTER, VETERAN, Game


def warning(game, seat, action):
    return plain(RULESET.warning(game.view(seat), action) or "", ROSTER)


def menu(game, form, field, **filled):
    return {c.value: c.detail for c in RULESET.choices(game.view(1), form, field, filled)}


def realm(**options):
    return Game("red M50", "red M51", **options).bind((2, 1))


@pytest.mark.clause("R1")
def test_a_levy_on_a_newcomer_is_refused_before_it_is_posted():
    game = realm()
    game[2].joined = VETERAN - 1
    with pytest.raises(Refusal, match=f"gives no gold before round {VETERAN + 4}"):
        RULESET.vet(game.view(1), Levy(2, 10))
    assert not menu(game, Levy, "empire")


@pytest.mark.parametrize("step", [actions.Swear(2), actions.Concede(2)])
def test_a_fee_names_the_orders_that_it_will_crowd_out(step):
    game = Game("grey M50", "red M51", gold=100)
    if isinstance(step, actions.Concede):
        game.do(2, actions.Demand(1))
    assert not warning(game, 1, step)
    game.do(1, Build("wall", "M50", 2), Build("army", None, 2))
    assert warning(game, 1, step).endswith("too little for: Raise 2 armies.")
    (game.do if isinstance(step, actions.Concede) else game.sworn)(1, step).close()
    assert game.told(1).count("Not done") == 1 and "Not done: Raise 2 armies" in game.told(1)


def test_giving_up_a_tile_names_what_was_to_be_built_there():
    game = Game("grey M50 M51").do(1, Build("works", "M51"))
    assert "Build a farm at M51" in warning(game, 1, actions.AbandonTiles(("M51",)))


def test_an_attack_that_no_throw_wins_and_arms_that_come_too_late_are_warned_of():
    game = Game("black M50", "grey M51", armies=2, length=VETERAN)
    game.tile("M51").castle = True
    assert "No throw" in warning(game, 1, actions.AttackTiles(("M51",), 1))
    assert not warning(game, 1, actions.AttackTiles(("M51",), 2))
    assert "last round" in warning(game, 1, BuildOnTiles("army"))


@pytest.mark.clause("R20")
def test_annexing_shows_the_price_of_each_tile():
    game = Game("white M50")
    offered = menu(game, AnnexTiles, "tiles")
    assert all(detail.endswith("costs 25, then 30, 35") for detail in offered.values())
    game.do(1, *map(Annex, list(offered)[:3]))
    assert game.view(1).gold_left == 1000 - 25 - 30 - 35


def test_build_asks_how_many_armies_or_walls_and_offers_what_fits():
    game = Game("grey M50 M51", gold=100)
    game.tile("M51").walls = 1
    (build,) = (prompt for prompt in RULESET.prompts(game.view(1)) if prompt.label == "Build")
    assert build.ask == ("what", "tiles", "count")
    assert list(menu(game, BuildOnTiles, "count", what="army")) == [1, 2, 3]
    assert list(menu(game, BuildOnTiles, "count", what="wall", tiles=("M51",))) == [1, 2]
    both = menu(game, BuildOnTiles, "count", what="wall", tiles=("M50", "M51"))
    assert both == {1: "40 gold in all", 2: "80 gold in all"}


@pytest.mark.clause("C20")
def test_expelling_says_that_the_vassal_turns_grey():
    assert "Empire 2 turns Grey" in warning(realm(), 1, actions.Expel(2))


@pytest.mark.clause("C19")
def test_a_promised_levy_that_is_taken_back_or_not_paid_is_told_as_publicly():
    game = realm().do(1, Levy(2, 50)).do(2, Agree(1))
    (order,) = RULESET.choices(game.view(2), actions.Cancel, "order", {})
    game.do(2, actions.Cancel(order.value))
    assert "takes back the 50 gold" in game.told() and game.events[-1].ping == (1,)
    game.do(2, actions.Give(1, 50)).do(2, actions.Cancel(order.value))
    assert not game.told()
    game.do(1, Levy(2, 50)).do(2, Agree(1))
    game.vaults[2].gold = 0
    assert "could not pay the 50 gold" in game.close().told()


@pytest.mark.clause("C23")
def test_a_sealed_order_does_not_return_with_a_new_oath():
    game = realm(cooldown=1).do(1, actions.Instruct("Hold the ford"), actions.Expel(2))
    assert "Hold the ford" in game.panel(2)
    game.close().sworn(2, actions.Swear(1)).close()
    assert game[2].lords == [1] and "Hold the ford" not in game.panel(2)


def test_what_orders_have_put_out_of_reach_is_named_as_too_dear():
    game = Game("white M50 M51")
    game.vaults[1].gold = 60
    game.do(1, Build("wall"))
    assert "works" not in menu(game, BuildOnTiles, "what")
    assert "Too dear for now: works (50)" in "\n".join(RULESET.briefing(game.view(1)).position)
