"""The Earth, its continents, chosen starts, races and newcomers."""

from functools import cache

import pytest

from maps import boards
from rulesets.kernel.context import Founding
from rulesets.kernel.engine import moves
from rulesets.kernel.engine.autoplay import EPOCH, Playout
from rulesets.kernel.engine.controls import Admit, Rewind, Start
from rulesets.kernel.forms import CLOCK, MASTER
from rulesets.kernel.refusal import Refusal
from rulesets.planets import RULESET
from rulesets.planets.model.actions import Attack, Build, Expand, Invade, MoveCapital, Plan
from tests.support.games.planets import DUBS, Match, neighbours

SOUTH_AMERICA = ["BRA", "COL", "PER", "AMA", "ARG"]


@cache
def earth(continents="bonus"):
    options = RULESET.options.settle({"map": "world", "continents": continents})
    return boards.build(RULESET.plan(options, 2), 0).board


def begun(*starts):
    foundings = tuple(map(Founding, starts))
    start = Start("planets", {"map": "world"}, len(starts), (), foundings)
    move = moves.Move(MASTER, start, EPOCH, "start", board=earth())
    game, outcome = moves.start(RULESET, "campaign", b"hidden", move, b"seed")
    return game.state, "\n".join(event.text for event in outcome.events)


def test_the_earth_is_six_continents_that_can_all_be_walked_to():
    galaxy = Match(["FRA"], ["JAP"], board=earth()).view(1)
    assert {name: len(places) for name, places in galaxy.continents.items()} == {
        "North America": 11,
        "South America": 5,
        "Europe": 13,
        "Africa": 12,
        "Asia": 20,
        "Oceania": 9,
    }
    assert len(galaxy.steps_from(["FRA"])) == len(earth().places) == 70


@pytest.mark.clause("R15")
def test_a_continent_held_whole_adds_to_the_roll_until_one_region_is_lost():
    game = Match(SOUTH_AMERICA[:4], ["PAN"], board=earth())
    assert "holds all of South America: +1 region a roll" in game.day(1, Expand(("ARG",)), 5)
    assert "dubs: 4, +1 South America = 5 regions" in game.act(1, Expand(devote=True), DUBS)
    game.day(2, Attack(1), 5)
    assert "ends in 8: 2 regions" in game.act(1, Expand(), 8)


def test_an_empire_out_of_reach_on_the_earth_is_refused_with_no_word_of_beacons():
    with pytest.raises(Refusal, match=r"does not touch your empire\. Take free regions"):
        Match(["FRA"], ["JAP"], board=earth()).act(1, Attack(2), 8)


def test_a_larger_continent_adds_more_unless_continents_are_off():
    asia = Match(["FRA"], ["PAN"], board=earth()).view(1).continents["Asia"]
    assert "+4 Asia = 6" in Match(asia, ["PAN"], board=earth()).act(1, Expand(), 8)
    assert "Asia" not in Match(asia, ["PAN"], board=earth(), continents="none").act(1, Expand(), 8)


def test_west_of_alaska_is_kamchatka():
    for order in (Expand(fill="west"), Plan(("expand:0:way:west", "expand:0:way:east"))):
        game = Match(["ALA"], ["FRA"], board=earth())
        game.day(1, order, 5)
        assert game.land(1) == {"ALA", "KAM"}


@pytest.mark.clause("R15", "C3")
def test_as_planets_the_continents_are_reached_only_by_fleet():
    game = Match(SOUTH_AMERICA, ["JAP"], board=earth("planets"), continents="planets")
    with pytest.raises(Refusal, match="No free region touches"):
        game.act(1, Expand())
    game.day(1, Build("teleporter"), 8)
    game.day(1, Invade("Africa", "EGY"), 5)
    assert "EGY" in game.land(1)
    galaxy = game.view(1)
    assert all(set(galaxy.steps_from(land[:1])) == set(land) for land in galaxy.planets.values())


@pytest.mark.clause("C5")
def test_players_start_where_they_ask_by_region_country_or_continent():
    state, _ = begun("", "Brazil", "Poland", "Oceania")
    assert [state.realms[seat].capital for seat in (2, 3)] == ["BRA", "EEU"]
    assert earth()[state.realms[4].capital].traits["continent"] == "Oceania"


@pytest.mark.clause("C5")
def test_of_two_who_ask_for_one_place_the_second_starts_two_steps_away_and_is_told():
    state, told = begun("France", "France")
    steps = earth().steps_from(["FRA"])
    assert sorted(steps[realm.capital] for realm in state.realms.values()) == [0, 2]
    assert "(France had no room)" in told


def late_game(**options):
    """Day 9, with empires of 9, 4 and 2 regions."""
    playout = Playout(RULESET, earth(), 3, 1, {"map": "world", **options})
    state, continents = playout.game.state, playout.game.view(None).continents
    state.day, state.owners = 9, {}
    for seat, land in enumerate((continents["Oceania"], SOUTH_AMERICA[:4], ["FRA", "SPA"]), 1):
        state.realms[seat].capital = land[0]
        state.owners |= dict.fromkeys(land, seat)
    return playout


@pytest.mark.clause("R16")
def test_a_newcomer_starts_level_with_the_middle_empire_and_takes_that_along_in_a_move():
    playout = late_game()
    playout.act(CLOCK, Admit(founding=Founding("Egypt")))
    land = playout.game.view(4).land(4)
    assert len(land) == 4 and "EGY" in land
    playout.act(4, MoveCapital("SIB"))
    land = playout.game.view(4).land(4)
    assert len(land) == 4 and "SIB" in land and "EGY" not in land


@pytest.mark.clause("R16")
def test_whoever_has_lost_an_empire_starts_again_with_only_a_capital():
    playout = late_game()
    playout.act(CLOCK, Admit(founding=Founding(again=True)))
    assert len(playout.game.view(4).land(4)) == 1


@pytest.mark.clause("R16")
def test_a_newcomer_who_joins_again_after_a_rewind_keeps_its_start_race_and_handicap():
    playout = late_game(races="standard")
    dawn = playout.game.dump()
    playout.act(CLOCK, Admit(founding=Founding("Egypt", "Orcs", again=True)))
    game = playout.game.copy()
    moves.play(game, moves.Move(MASTER, Rewind(1), EPOCH, "rewind", earlier=dawn), b"seed")
    assert game.view(4).land(4) == ["EGY"] and game.state.realms[4].race == "Orcs"


def test_a_rewind_to_a_day_with_no_room_for_a_newcomer_is_refused_and_says_so():
    playout, full = late_game(), late_game()
    full.game.state.owners = dict.fromkeys(earth().places, 1) | full.game.state.owners
    playout.act(CLOCK, Admit())
    rewind = moves.Move(MASTER, Rewind(1), EPOCH, "rewind", earlier=full.game.dump())
    with pytest.raises(Refusal, match="joined since, and there was no room"):
        moves.play(playout.game.copy(), rewind, b"seed")


@pytest.mark.clause("R16")
def test_nobody_joins_after_the_last_day_or_without_room():
    full = late_game()
    full.game.state.owners = dict.fromkeys(earth().places, 1) | full.game.state.owners
    for playout in (late_game(last_day_to_join=8), full):
        with pytest.raises(Refusal, match="no more players"):
            playout.act(CLOCK, Admit())


@pytest.mark.clause("R15")
def test_each_standard_race_adds_the_same_over_all_endings():
    races = RULESET.options.settle({"races": "standard"}).race_list
    added = [sum(race.regions for n in range(100) if race.helps(n, "expand")) for race in races]
    assert added == [30] * 5
    assert RULESET.options.settle({}).race_list == ()


@pytest.mark.clause("R15")
def test_a_race_adds_its_bonus_only_when_it_applies_and_gives_no_secret_order_away():
    game = neighbours(races="Orcs: +2 to attack, Elves (+1 on 0-2)", orders="secret")
    game.state.realms[1].race, game.state.realms[2].race = "Orcs", "Elves"
    assert "ends in 5: 1, +2 Orcs = 3 regions" in game.act(1, Attack(2), 5)
    assert "ends in 5: 1 region" in game.act(2, Attack(1), 5)
    assert game.view(2).state.turns[1].bonus == 0
    game.close()
    assert game.size(1) == 8


@pytest.mark.parametrize("races", ["Orcs", "Orcs +1 on tuesdays", "Orcs +1 on 7-3", "A +1; a +2"])
def test_a_list_of_races_that_cannot_be_read_is_refused(races):
    with pytest.raises(Refusal, match="races"):
        RULESET.options.settle({"races": races})
