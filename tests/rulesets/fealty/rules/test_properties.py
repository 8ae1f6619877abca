"""What holds however a game is played."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.fealty import RULESET
from rulesets.fealty.model import chain, hexes, land
from rulesets.fealty.model.actions import Agree, Concede, Swear
from rulesets.fealty.model.alignments import FEUDAL
from rulesets.kernel.board import Board
from rulesets.kernel.dice import Rng
from rulesets.kernel.engine.autoplay import Playout, choose, random_action
from tests.support.games.fealty import STANDARD, Game


def above(world, seat, path=()):
    assert seat not in path, f"a cycle: {path}"
    return [
        seat,
        *(s for lord in world.empires[seat].lords for s in above(world, lord, (*path, seat))),
    ]


def check_whole(state):
    world = state.world
    for seat, empire in world.empires.items():
        above(world, seat)
        assert len(empire.lords) == len(set(empire.lords)) <= 9
        assert sorted(empire.vassals) == [s for s, e in world.empires.items() if seat in e.lords]
        assert all(world.empires[lord].colour == empire.colour in FEUDAL for lord in empire.lords)
        assert sorted(empire.land) == sorted(t for t, g in world.tiles.items() if g.owner == seat)
        assert state.vaults[seat].gold >= 0 and state.vaults[seat].armies >= 0
        assert bool(empire.land) != empire.out


@pytest.mark.clause("R6")
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.long
def test_fealty_never_forms_a_cycle_in_a_crowd_that_does_anything_the_panel_offers(seed):
    rng, tiles = Rng(b"crowd", str(seed)), hexes.ring("M50", 1) + hexes.ring("M50", 2)
    colours = ("red", "red", "black", "black", "blue", "grey")
    crowd = (f"{rng.choice(colours)} {tiles[n]} {tiles[n + 9]}" for n in range(9))
    game, deepest = Game(*crowd, armies=6, cooldown=1, length=None), 0
    for _ in range(12):
        for seat in rng.shuffled(game.world.living() * 4):
            view = game.view(seat)
            offered = RULESET.prompts(view)
            yes = [
                prompt.form(**prompt.fixed) for prompt in offered if prompt.form in (Agree, Concede)
            ]
            lords = [Swear(c.value) for c in RULESET.choices(view, Swear, "empire", {})]
            eager = yes or (lords if rng.chance(30) else [])
            game.do(seat, rng.choice(eager) if eager else random_action(RULESET, view, rng))
        check_whole(game.close().state)
        deepest = max(deepest, *chain.levels(game.world).values())
    assert deepest >= 2


@pytest.mark.clause("C17", "R8")
@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.integers(1, 12), st.integers(0, 999)), min_size=8, max_size=8),
    st.sets(st.tuples(st.integers(1, 8), st.integers(1, 8))),
)
def test_tithes_neither_make_nor_lose_gold(holdings, pairs):
    lands = (
        " ".join(hexes.name(3 * n, row) for row in range(size))
        for n, (size, _) in enumerate(holdings)
    )
    game = Game(*(f"red {tiles}" for tiles in lands))
    game.bind(*sorted((vassal, lord) for vassal, lord in pairs if vassal < lord))
    for seat, (_, gold) in enumerate(holdings, 1):
        game.vaults[seat].gold = gold
    before, made = (
        sum(game.gold()),
        sum(land.income(game.world, seat, STANDARD) for seat in range(1, 9)),
    )
    assert sum(game.close().gold()) == before + made
    assert min(game.gold()) >= 0


@pytest.mark.long
def test_computers_convert_swear_defect_and_fight_and_leave_the_world_whole():
    deeds = Counter()
    for seed in range(3):
        playout = Playout(RULESET, Board({}), 12, seed)
        for outcome in playout.run():
            if outcome.dawned:
                check_whole(playout.game.state)
                said = " ".join(event.text for event in outcome.events)
                deeds.update(
                    w for w in ("turns", "swears", "deserts", "surrenders", "⚔️") if w in said
                )
    assert len(deeds) == 5


def test_the_computer_beats_a_random_player():
    for seed in range(5):
        playout = Playout(RULESET, Board({}), 2, seed)
        list(playout.run(random_seats=[2]))
        assert playout.game.ledger.result.winners == (1,)


def test_only_offers_that_concern_a_person_are_posted():
    for people, posted in (((), False), ((2,), True)):
        playout = Playout(RULESET, Board({}), 2, 1, people=people)
        playout.game.state.world.empires[2].colour = "red"
        offer = playout.act(1, Swear(2)).events[0]
        assert offer.posted == bool(offer.buttons) == posted
        assert choose(playout.game, 2) == Agree(1)
