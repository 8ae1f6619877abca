"""What every game must do, whatever its rules."""

import msgspec
import pytest

from maps import render
from rulesets.kernel.clauses import COMMON
from rulesets.kernel.dice import Rng
from rulesets.kernel.engine import moves
from rulesets.kernel.engine.autoplay import fill_at_random
from rulesets.kernel.engine.controls import Admit, End
from rulesets.kernel.forms import CLOCK, MASTER, Query
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import plain
from tests.conformance.cases import (
    DAYS,
    ROSTER,
    all_cases,
    arbitrary_form,
    everything_shown,
    fork,
    moments,
    typed_actions,
    usual_cases,
)


@all_cases
def test_random_legal_play_reaches_an_ending(case):
    playout = case.playout()
    clauses = {clause.id for clause in (*case.ruleset.clauses, *COMMON)}
    for number, outcome in enumerate(playout.run(random_seats=playout.game.table.seats)):
        assert number < 20_000, "the game does not end"
        assert {event.clause for event in outcome.events} <= clauses
        assert all(plain(event.text, ROSTER) for event in outcome.events)
        assert playout.game.ledger.result or playout.game.next_deadline()
        assert playout.game.day() == playout.game.summary().day
    assert playout.game.ledger.result.winners
    assert playout.game.summary().day <= DAYS


@all_cases
def test_a_game_in_which_nobody_acts_still_ends_and_no_deadline_comes_twice(case):
    playout, fired = case.playout(), []
    while not playout.game.ledger.result:
        assert len(fired) < 2000, "the game does not end"
        fired.append(playout.game.deadlines()[0].key)
        playout.wait()
    assert len(fired) == len(set(fired))


@all_cases
def test_whatever_the_panel_offers_is_accepted(case):
    playout, rng, ruleset, tried = case.playout(), Rng(b"panel"), case.ruleset, 0
    for game in moments(playout, every=5):
        seat = rng.choice(game.awaited() or game.table.seats)
        view = game.view(seat)
        prompts = ruleset.prompts(view)
        assert len({prompt.key for prompt in prompts}) == len(prompts)
        for prompt in rng.shuffled(prompts)[:4]:
            form = fill_at_random(ruleset, view, prompt, rng)
            if isinstance(form, Query):
                assert ruleset.answer(view, form).text
            elif form is not None:
                ruleset.preview(view, form)
                actor = MASTER if form.by == "master" else seat
                assert fork(playout).act(actor, form).events, f"{form} says nothing"
                tried += 1
    assert tried


@all_cases
def test_an_arbitrary_action_is_taken_or_refused_and_a_refusal_changes_nothing(case):
    playout, rng, refusals = case.playout(), Rng(b"junk"), 0
    forms = typed_actions(case.ruleset)
    for game in moments(playout, every=5):
        twin, before = fork(playout), game.dump(canonical=True)
        for _ in range(8):
            actor = rng.choice([*game.table.seats, *game.awaited(), MASTER])
            action = arbitrary_form(game, forms, rng)
            try:
                twin.act(actor, action)
            except Refusal as refusal:
                assert plain(str(refusal), ROSTER)
                assert twin.game.dump(canonical=True) == before, f"{action} left a trace"
                refusals += 1
            else:
                twin = fork(playout)
        for _ in case.ruleset.queries:
            _ask(game, rng)
        assert game.dump(canonical=True) == before
    assert refusals


def _ask(game, rng):
    query = arbitrary_form(game, game.ruleset.queries, rng)
    try:
        moves.check_fields(game, query)
        assert game.ruleset.answer(game.view(rng.choice([None, *game.table.seats])), query).text
    except Refusal as refusal:
        assert plain(str(refusal), ROSTER)


@all_cases
def test_a_game_stored_after_every_move_is_the_game_kept_in_memory(case):
    kept, stored = case.playout(), case.playout()
    random_seats = kept.game.table.seats[:-1]
    for outcome in kept.run(random_seats):
        assert stored.step(random_seats) == outcome
        assert msgspec.json.decode(msgspec.json.encode(outcome), type=type(outcome)) == outcome
        stored.game = stored.game.copy()
        assert stored.game.state == kept.game.state
    assert stored.game.ledger == kept.game.ledger


@usual_cases
def test_another_seed_gives_another_game(case):
    one, other = case.playout(seed=1), case.playout(seed=2)
    assert list(one.run()) != list(other.run())


@usual_cases
def test_looking_at_a_game_never_changes_it(case):
    playout = case.playout()
    for game in moments(playout, every=9):
        before = game.dump(canonical=True)
        for viewer in (None, *game.table.seats):
            everything_shown(game, viewer)
        assert game.dump(canonical=True) == before
    for viewer in (None, *playout.game.table.seats):
        assert everything_shown(playout.game, viewer)["summary"]["standings"]


@usual_cases
def test_a_game_master_can_end_it_at_once(case):
    playout = case.playout()
    playout.act(MASTER, End())
    assert playout.game.ledger.result.winners
    with pytest.raises(Refusal, match="over"):
        playout.act(MASTER, End())


@usual_cases
def test_a_late_joiner_plays_on_or_is_refused(case):
    playout = case.playout()
    board, old = case.atlas(case.seats + 1).board, playout.game.table.board
    board = old if case.ruleset.fixed_board else board
    if not case.ruleset.joinable(playout.game.view(None)):
        with pytest.raises(Refusal, match="no more players"):
            playout.act(CLOCK, Admit(computer=True), board)
        return
    playout.act(CLOCK, Admit(computer=True), board)
    assert all(board[place].name == old[place].name for place in old.places)
    list(playout.run())
    assert len(playout.game.summary().standings) == case.seats + 1


@usual_cases
def test_the_first_and_last_pictures_can_be_drawn(case):
    playout, bake = case.playout(), render.bake(case.atlas())
    first = render.draw(case.ruleset.scene(playout.game.view(None)), bake, ROSTER)
    list(playout.run())
    last = render.draw(case.ruleset.scene(playout.game.view(1)), bake, ROSTER)
    assert first.png != last.png
    assert 0 < len(last.alt) <= 1024
