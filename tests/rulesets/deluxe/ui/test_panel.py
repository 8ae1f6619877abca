"""Random presses in crowded positions, which whole random games seldom reach."""

from collections import Counter
from contextlib import suppress

import pytest

from rulesets.deluxe import RULESET
from rulesets.deluxe.model.actions import Advance, Attack, Buy, Fight, Losses, Move, Undo
from rulesets.deluxe.model.units import SHIPS, TECHS, TROOPS, UNITS, WORKS
from rulesets.deluxe.rules.moving.aircraft import plan_landings
from rulesets.kernel.dice import Rng
from rulesets.kernel.engine.autoplay import fill_at_random
from rulesets.kernel.forms import Done
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import plain
from tests.support.games.deluxe import COAST, ROSTER, Front

ON_LAND = ["inf", "3 inf, tank", "2 tanks, fighter", "inf, aa, 2 fighters", "bomber, factory", ""]
AT_SEA = ["2 tr", "tr, bb + 2 inf", "carrier, 2 fighters", "2 subs", "tr, carrier + tank", ""]


def crowded(rng):
    stacks = {
        place.id: f"{1 + rng.below(3)}: {rng.choice(AT_SEA if place.kind == 'sea' else ON_LAND)}"
        for place in COAST.places.values()
    }
    stacks |= {land: f"{seat}: 4 inf, aa" for seat, land in enumerate("AFH", start=1)}
    techs = {seat: tuple(rng.shuffled(TECHS)[: rng.below(4)]) for seat in (1, 2, 3)}
    return Front(3, cash=40, techs=techs, **stacks)


def check_between_turns(position):
    for place, here in position.pieces.items():
        kinds = Counter(piece.kind for piece in here)
        (seat,) = {piece.seat for piece in here}
        if COAST[place].kind == "land":
            assert position.owners[place] == seat
            assert not kinds.keys() & set(SHIPS) and all(kinds[kind] <= 1 for kind in WORKS)
        else:
            assert kinds.keys() <= {*SHIPS, "fighter"}
            assert kinds["fighter"] <= 2 * kinds["carrier"]
        for piece in here:
            assert sum(1 if unit.kind == "infantry" else 2 for unit in piece.cargo) <= 2
            assert all(unit.kind in (*TROOPS, "aa") for unit in piece.cargo)
    assert all(power.cash >= 0 for power in position.powers.values())


def census(position):
    pieces = (piece for here in position.pieces.values() for piece in here)
    return Counter(unit.kind for piece in pieces for unit in (piece, *piece.cargo))


def press(game, rng):
    """Something that the panel offers, mostly the business of the phase."""
    view = game.view(game.waiting[0])
    prompts = RULESET.prompts(view)
    rare = (Done, Advance, Fight, Undo, Losses)
    prompts = [p for p in prompts if p.form not in rare or rng.chance(15)] or prompts
    action = fill_at_random(RULESET, view, rng.choice(prompts), rng)
    assert action is not None, "a menu came up empty"
    RULESET.preview(view, action)
    RULESET.briefing(view)
    return action


def scribble(rng):
    """An order typed with no regard for the map."""
    places = list(COAST.places)
    units = ", ".join(f"{rng.choice(['1', '2', 'all'])} {kind}" for kind in rng.shuffled(UNITS)[:2])
    units = rng.choice([units, units.partition(",")[0], "all"])
    origin, via = (rng.choice(places) if rng.chance(30) else None for _ in range(2))
    return rng.choice([Attack, Move])(rng.choice(places), units, origin, via=via)


def play_at_random(seed, presses):
    rng = Rng(b"crowded", str(seed))
    game, dice = crowded(rng), iter(lambda: rng.below(6) + 1, None)
    for _ in range(presses):
        war = game.view(game.waiting[0]).my_turn()
        before, doomed = census(game.position), len(plan_landings(war).lost)
        if war.turn.phase != "purchase" and rng.chance(30):
            with suppress(Refusal):
                game.do(action := scribble(rng))
        else:
            game.do(action := press(game, rng), dice)
        if isinstance(action, Attack | Move | Buy):
            assert census(game.position) == before
            assert len(plan_landings(game.view(war.seat).my_turn()).lost) <= doomed
        if game.ctx.result:
            return
        if isinstance(action, Done):
            check_between_turns(game.position)


@pytest.mark.clause("C12", "R9", "A4")
@pytest.mark.parametrize("seed", range(8))
def test_whatever_is_pressed_or_typed_leaves_a_lawful_position(seed):
    play_at_random(seed, presses=120)


def labels(game):
    prompts = RULESET.prompts(game.view())
    return [prompt.label for prompt in prompts if prompt.kind in ("main", "other")]


@pytest.mark.clause("A1")
def test_the_panel_leads_through_the_phases():
    game = Front(A="1: 3 inf", B="1: factory", G="0: inf", C="0: inf")
    assert labels(game) == ["Buy", "Next: attack", "Research", "End turn"]
    game.do(Buy("inf"))
    game.do(Advance())
    assert labels(game) == ["Attack", "Attack by a chosen way", "Next: move", "End turn"]
    game.do(Attack("G", "2 inf"))
    game.do(Fight(), "66 6")
    assert labels(game) == [
        "Fight to the end",
        "Fight one round",
        "Fight until…",
        "Retreat",
        "End turn",
    ]
    game.do(Fight(), "16 6")
    assert labels(game) == ["Move", "Move by a chosen way", "Next: place", "End turn"]
    game.do(Advance())
    assert labels(game) == ["Place", "End turn"]


def test_ending_a_turn_warns_of_what_would_be_lost():
    game = Front(S1="2: sub")
    assert "bought nothing" in RULESET.preview(game.view(), Done())
    game.do(Buy("transport"))
    assert "lose 1 transport" in RULESET.preview(game.view(), Done())


def test_ending_a_turn_warns_of_a_capital_left_open():
    game = Front(A="1: inf", B="2: 2 tanks")
    assert "enough in reach to take A" in RULESET.preview(game.view(), Done())
    game.do(Buy("5 inf"))
    assert RULESET.preview(game.view(), Done()) is None


def test_the_menu_of_forces_gives_the_odds_of_each():
    game = Front(A="1: 2 inf, tank", B="0: inf")
    offered = RULESET.choices(game.view(), Attack, "units", {"target": "B"})
    assert {choice.label: choice.detail for choice in offered} == {
        "2 infantry, 1 armour": "all, 99% to capture",
        "1 infantry, 1 armour": "90% to capture",
        "1 infantry": "25% to capture",
        "2 infantry": "68% to capture",
        "1 armour": "50% to capture",
    }


def test_a_round_shows_what_each_die_needed_and_what_can_be_typed_next():
    game = Front(A="1: inf, tank", B="0: 2 inf")
    game.do(Attack("B"))
    assert "Red rolls 2 (hits on 1), 3 (hits on 1-3) and loses nothing" in game.do(Fight(), "23 66")
    said = plain(RULESET.postscript(game.view(), Fight()), ROSTER)
    assert "90% to capture" in said and said.endswith("/deluxe fight or /deluxe retreat.")


def test_troops_short_of_a_transport_are_told_why():
    game = Front(A="1: 2 inf, tank", I="0: inf")
    assert "can reach both shores" in game.refused(Attack("I"))
    game.do(Buy("transport"))
    assert "until your next turn" in game.refused(Attack("I"))
    game = Front(A="1: 2 inf, tank", S1="1: tr", I="0: inf")
    assert "needs another transport" in game.refused(Attack("I", "2 inf, tank"))
