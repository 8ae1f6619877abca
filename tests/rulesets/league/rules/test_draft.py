from collections import Counter

import pytest

from maps import boards
from rulesets.kernel.board import Board, Place
from rulesets.kernel.engine.autoplay import Playout
from rulesets.kernel.forms import MASTER, Done
from rulesets.kernel.refusal import Refusal
from rulesets.league import RULESET
from rulesets.league.model.actions import Attack, Pick, SetTerritory
from rulesets.league.model.figures import Figure, Key
from tests.support.games.league import GRID, Match


def picks(match, *moves):
    for seat, *places in moves:
        match.act(seat, Pick(tuple(places)))


@pytest.mark.clause("C1", "C2")
def test_five_players_get_sixty_territories_with_twelve_keys_dealt_evenly_and_apart():
    board = boards.build(RULESET.plan(RULESET.options(), 5), 1).board
    for seed in range(5):
        world = Playout(RULESET, board, 5, seed).game.view(None)
        keys = world.state.keys
        assert sorted(Counter(keys.values()).values()) == [5] * 12
        assert all(keys[place] != keys[other] for place in keys for other in world.borders(place))
        assert len(set(world.state.homes.values())) == 6


@pytest.mark.clause("C5")
def test_capitals_go_in_order_of_the_roll_and_ties_roll_again():
    match = Match.drafting(3, rolls=[9, 17, 9, 2, 20])
    assert match.state.draft_order == [2, 3, 1]
    assert "in this order: Borea, Corvin and Aurel" in match.told(None)


@pytest.mark.clause("C6", "R2")
def test_the_rounds_snake_and_the_last_pick_begins_day_one():
    match = Match.drafting(2)
    picks(match, (1, "c3"), (2, "e6"))
    order = []
    while match.state.phase == "draft":
        (seat,) = match.deadlines()[0].waiting
        order.append(seat)
        picks(match, (seat, next(iter(match.menu(seat, Pick, "territories"))).lower()))
    assert order == [2, 1, 1, 2, 2, 1, 1, 2]
    assert match.land(1) == {"c3", "b3", "d3", "c2", "c4"}
    assert (match.state.day, match.ctx.dawned) == (1, True)


@pytest.mark.clause("C6", "R2")
def test_a_pick_touches_the_capital_while_it_can_and_then_the_empire():
    match = Match.drafting(2)
    picks(match, (1, "g8"), (2, "d3", "d2", "d4", "c3", "e3"), (1, "g7"))
    assert "You could take F8." in match.refused(1, Pick(("g6",)))
    picks(match, (1, "f8", "g6"))
    assert match.land(1) == {"g8", "g7", "f8", "g6"}


@pytest.mark.clause("R2")
def test_lists_sent_out_of_turn_decide_the_draft_at_once_and_stay_secret():
    match = Match.drafting(2)
    picks(match, (2, "c3", "e6", "e5", "e7", "d6", "f6"))
    assert "C3" not in match.told(1) + match.page(1)
    assert match.deadlines()[0].waiting == (1,)
    picks(match, (1, "c3", "c2", "c4", "b3", "d3"))
    assert match.state.phase == "orders"
    assert (match.world.capital(2), match.land(2)) == ("e6", {"e6", "e5", "e7", "d6", "f6"})


@pytest.mark.clause("R2")
def test_the_computer_picks_for_whoever_is_done_or_late():
    match = Match.drafting(3)
    match.act(1, Done())
    assert [len(match.land(seat)) for seat in (1, 2, 3)] == [1, 0, 0]
    picks(match, (3, "g1"))
    match.fire("draft")
    assert [len(match.land(seat)) for seat in (1, 2, 3)] == [5, 5, 5]
    assert match.world.capital(3) == "g1"


@pytest.mark.clause("R2")
def test_homes_seas_taken_land_and_close_capitals_are_refused_with_the_cause():
    match = Match.drafting(2, capital_gap=2)
    assert "must be fought for" in match.refused(1, Pick(("g4",)))
    assert "is a sea" in match.refused(1, Pick(("north",)))
    assert "The draft comes first" in match.refused(1, Attack("c3"))
    picks(match, (1, "c3"))
    assert "Aurel already has C3" in match.refused(2, Pick(("c3",)))
    assert "next to another capital" in match.refused(2, Pick(("c4",)))


@pytest.mark.clause("R2")
def test_a_boxed_in_empire_takes_the_nearest_land_which_is_safe_until_first_linked():
    match = Match.drafting(2)
    match.state.homes = dict(
        zip(match.state.homes, ["b3", "c2", "c4", "d3", "g4", "g4"], strict=True)
    )
    picks(match, (1, "c3"), (2, "f7"))
    match.fire("draft")
    outposts = match.land(1) - {"c3"}
    assert GRID.steps_from(["c3"])[min(outposts, key=GRID.steps_from(["c3"]).get)] == 2
    match.close()
    match.close()
    assert match.land(1) - {"c3"} == outposts == match.state.outposts
    match.give(1, "b3", "c2", "c4", "d3").close()
    assert not match.state.outposts


def test_a_board_with_no_seas_plays_and_one_too_small_is_refused():
    ids = [str(number) for number in range(14)]
    ring = Board(
        {id: Place(id, f"Shire {id}", (ids[n - 1], ids[(n + 1) % 14])) for n, id in enumerate(ids)}
    )
    playout = Playout(RULESET, ring, 2, 1, {"length": 4})
    list(playout.run())
    assert playout.game.ledger.result.winners
    with pytest.raises(Refusal, match="3 empires need 15 territories, and this map has 14"):
        Playout(RULESET, ring, 3, 1)


@pytest.mark.clause("C2", "C24")
def test_a_clubs_catalogue_gives_the_map_its_keys_and_its_uniques_their_homes():
    catalogue = (
        Figure("Orc", 10, "common", ("Horde",), ("Orc", "Martial"), None),
        Figure("Warlord", 90, "unique", ("Horde",), ("Boss",), "d4"),
        Figure("Witch", 90, "unique", (), (), "Far Away"),
        Figure("Her Cat", 20, "unique", (), (), "far away"),
    )
    state = Playout(RULESET, GRID, 2, 1, {"catalogue": catalogue}).game.state
    assert set(state.keys.values()) == {Key("Horde", "Orc"), Key("Horde", "Martial")}
    assert state.homes["Warlord"] == "d4" != state.homes["Witch"] == state.homes["Her Cat"]


@pytest.mark.clause("C2")
def test_with_more_keys_than_land_those_dealt_unlock_every_figure_that_they_can():
    words = [(f"Own{n}", f"Also{n}", f"Shared{n // 2}") for n in range(100)]
    catalogue = [
        Figure(f"Mini {n}", 10, "common", ("Horde",), w, None) for n, w in enumerate(words)
    ]
    catalogue += [Figure(f"Hero {n}", 10, "unique", (), (), None) for n in range(40)]
    world = Playout(RULESET, GRID, 2, 1, {"catalogue": catalogue}).game.view(None)
    assert len(world.unlocked_by(world.territories)) == 141
    assert len(set(world.state.homes.values())) == 57 // 4


@pytest.mark.clause("C2", "C4")
def test_a_game_master_sets_a_territorys_own_key_and_unique():
    match = Match()
    assert "B2 is now March Giant" in match.act(MASTER, SetTerritory("b2", "march", "ettin"))
    match.act(MASTER, SetTerritory("b2", unique="old ninetooth"))
    assert {"Cairn Lout", "Old Ninetooth"} <= {figure.name for figure in match.world.unlocked(1)}
    assert "Did you mean Dragon" in match.refused(MASTER, SetTerritory("b2", keyword="Dargon"))
    assert match.state.keys["b2"] == Key("March", "Giant")
