"""What the bot tells a player is what happens, in every game."""

from contextlib import suppress
from itertools import cycle

import pytest

from rulesets.kernel.dice import Rng
from rulesets.kernel.engine import menus, moves
from rulesets.kernel.engine.autoplay import Playout, fill_at_random
from rulesets.kernel.engine.menus import Reader
from rulesets.kernel.forms import Action, fields_of
from rulesets.kernel.names import fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import Ruleset
from rulesets.kernel.text import plain
from rulesets.shared.pacts import BreakPact
from tests.conformance.cases import (
    ROSTER,
    RULESETS,
    SEED,
    SWITCHED,
    USUAL,
    Case,
    arbitrary_form,
    every_ruleset,
    everything_shown,
    fork,
    moments,
    typed_actions,
    usual_cases,
)


def offered_actions(game, seat, rng, most):
    ruleset, view = game.ruleset, game.view(seat)
    prompts = (p for p in rng.shuffled(ruleset.prompts(view))[:most] if p.form.by == "seat")
    forms = (fill_at_random(ruleset, view, prompt, rng) for prompt in prompts)
    return [form for form in forms if isinstance(form, Action)]


@usual_cases
def test_the_panel_shows_every_warning_that_a_typed_order_would_get(case):
    ruleset, rng, warned = case.ruleset, Rng(b"warnings"), 0
    if ruleset.warning is Ruleset.warning:
        pytest.skip("This game warns of nothing.")
    for game in moments(case.playout(length=12), every=2):
        if warned >= 5:
            break
        seat = rng.choice(game.awaited() or game.table.seats)
        view = game.view(seat)
        for action in offered_actions(game, seat, rng, most=8):
            if warning := ruleset.warning(view, action):
                warned += 1
                assert plain(str(warning), ROSTER) in plain(
                    str(ruleset.preview(view, action)), ROSTER
                )
    assert warned


@usual_cases
def test_asking_for_a_warning_about_anything_changes_nothing(case):
    rng, forms = Rng(b"junk"), typed_actions(case.ruleset)
    for game in moments(case.playout(length=4), every=6):
        before = game.dump(canonical=True)
        for _ in range(12):
            action, viewer = arbitrary_form(game, forms, rng), rng.choice([None, *game.table.seats])
            with suppress(Refusal):
                moves.check_fields(game, action)
                case.ruleset.warning(game.view(viewer), action)
        assert game.dump(canonical=True) == before


@usual_cases
def test_nothing_promises_a_tomorrow_on_the_last_day(case):
    playout, rng, said = case.playout(length=2), Rng(b"last day"), []
    for game in moments(playout, every=2):
        if game.summary().day == 2:
            seat = rng.choice(game.awaited() or game.table.seats)
            shown = everything_shown(game, seat)
            said += [str(shown["briefing"]), str(shown["choices"])]
            for action in offered_actions(game, seat, rng, most=6):
                said += [event.text for event in fork(playout).act(seat, action).events]
    assert said
    for words in ("tomorrow", "next round", "next day", "next turn"):
        assert not [text for text in said if words in text]


@usual_cases
def test_the_start_of_one_place_name_is_read_as_that_place_and_is_known_for_a_guess(case):
    game = case.playout().game
    reader = Reader(game, 1, ROSTER)
    places = menus.spelled(menus.places(game, reader.view), ROSTER)
    names = [fold(word) for place in places for word in (place.label, *place.aliases)]
    fields = [
        (form, name, field)
        for form in case.ruleset.forms
        for name, field in fields_of(form).items()
        if field.ask.of == "place"
    ]
    assert fields
    for place, (form, name, field) in zip(places[:60], cycle(fields)):
        start, guessed = place.label[:-1], []
        # Part of a number, as M5 is of M50, is not the start of a name.
        alone = sum(each.startswith(fold(start)) for each in set(names)) == 1
        typed = start if alone and not place.label[-1].isdecimal() else place.label
        value = reader.read(form, {name: typed}, guessed=guessed)[name]
        assert value == ((place.value,) if field.many else place.value)
        assert [choice.value for choice in guessed] == [place.value] * (typed == start)


def among_people(case, length):
    """The computer takes no order back, so a game may treat its seats otherwise."""
    seats, options = range(1, case.seats + 1), case.options | {"length": length}
    return Playout(case.ruleset, case.atlas().board, case.seats, SEED, options, people=seats)


@usual_cases
def test_nobody_else_learns_of_an_order_that_can_still_be_taken_back(case):
    playout, rng, ruleset, tried = among_people(case, 3), Rng(b"plans"), case.ruleset, 0
    for game in moments(playout, every=2):
        seat = rng.choice(game.awaited() or game.table.seats)
        for action in offered_actions(game, seat, rng, most=6):
            if type(action) in ruleset.revocable:
                twin, tried = fork(playout), tried + 1
                assert not [e.text for e in twin.act(seat, action).events if e.reaches(None)]
                assert ruleset.scene(twin.game.view(None)) == ruleset.scene(game.view(None))
    assert tried or not ruleset.revocable


def ground_held(game):
    """Fealty's points also fall with a change of colour, or with another's land."""
    if game.ruleset.id == "fealty":
        return {seat: len(one.land) for seat, one in game.state.world.empires.items()}
    return {row.seat: row.score for row in game.summary().standings}


@usual_cases
def test_whoever_has_lost_ground_is_told_by_the_next_dawn(case):
    playout, losses, news = among_people(case, 40), 0, []
    before = ground_held(playout.game)
    for outcome in playout.run(random_seats=[1]):
        news += [event for event in outcome.events if not event.quiet]
        if outcome.dawned:
            after = ground_held(playout.game)
            for seat in (seat for seat in after if after[seat] < before[seat]):
                assert any(e.places and e.reaches(seat) and seat in e.phrase.seats for e in news)
                losses += 1
            before, news = after, []
        if losses >= 8:
            break
    assert losses


BY_ANOTHER_BUTTON = {
    "deluxe": {"Attack.stop_at"},  # Fight until…
    "league": {"Attack.size", "Attack.rank"},  # The plain armies, and Put an attack first
    "strongholds": {"Build.to"},  # Build, whose sites for a road are borders
}
ONLY_IN_RARE_POSITIONS = {
    "deluxe": {"Attack.mission", "Retreat.to", "Retreat.submarines_only"},
    "league": {"Contest.territory"},
    "strongholds": {"Move.way"},
}


@every_ruleset
def test_whatever_can_be_typed_into_an_order_can_be_tapped(ruleset):
    """Under any of a game's switches. A kind of pact is asked for only where there are two."""
    tapped = {}
    for case in (case for case in USUAL + SWITCHED if case.ruleset is ruleset):
        for game in moments(case.playout(length=8 if case in USUAL else 4), every=3):
            for seat in game.table.seats:
                for prompt in ruleset.prompts(game.view(seat)):
                    tapped.setdefault(prompt.form, {"kind"}).update(prompt.fixed, prompt.ask)
    only_typed = {
        f"{form.__name__}.{name}"
        for form in tapped.keys() & {form for form in ruleset.actions if form.by == "seat"}
        for name, field in fields_of(form).items()
        if name not in tapped[form] and field.ask.of != "file"
    }
    for known in (BY_ANOTHER_BUTTON, ONLY_IN_RARE_POSITIONS):
        only_typed -= known.get(ruleset.id, set())
    assert not only_typed


@usual_cases
def test_ending_a_pact_asks_first(case):
    if BreakPact in case.ruleset.actions:
        assert case.ruleset.warning(case.playout().game.view(1), BreakPact(2))
    else:
        assert case.ruleset.without_pacts


@pytest.mark.parametrize("name", ["fealty", "league", "strongholds"])
def test_all_takes_back_one_order_or_many(name):
    playout, tried = among_people(Case(RULESETS[name], 3), 6), set()
    ruleset = playout.game.ruleset
    form = next(form for form in ruleset.actions if form.command == f"{name} cancel")
    for game in moments(playout):
        for seat in game.awaited()[:1]:
            if orders := ruleset.choices(game.view(seat), form, "order", {}):
                twin = fork(playout)
                twin.act(seat, form(**Reader(game, seat, ROSTER).read(form, {"order": "All"})))
                assert not ruleset.choices(twin.game.view(seat), form, "order", {})
                tried.add(len(orders) > 1)
        if len(tried) == 2:
            return
    raise AssertionError("nobody had both one order and many")
