"""A menu's price is the one that is paid, and a dispute can go either way."""

import re
from contextlib import suppress

import pytest

from rulesets.kernel.dice import Rng
from rulesets.kernel.engine import menus
from rulesets.kernel.engine.autoplay import Playout, fill_at_random
from rulesets.kernel.forms import MASTER, fields_of
from rulesets.kernel.refusal import Refusal
from rulesets.league.rules.forecast import forecast
from rulesets.shared.table_battles.forms import BattleDispute, BattleRule
from rulesets.strongholds.rules.building import funds
from tests.conformance.cases import RULESETS, SEED, Case, fork, moments, usual_cases


def spent(purse):
    return lambda before, after, seat, said: purse(before, seat) - purse(after, seat)


def needed(before, after, seat, said):
    return int(re.search(r"needs (\d)\+", said)[1])


PRICES = {
    "deluxe": (
        {"Buy", "Research"},
        r"(\d+) IPC",
        spent(lambda view, seat: view.position.powers[seat].cash),
    ),
    "fealty": (
        {"AnnexTiles", "BuildOnTiles"},
        r"(?:costs |^|\| )(\d+)(?=,| gold|$)(?<!^\d)",
        spent(lambda view, seat: view.gold_left),
    ),
    "league": (
        {"Attack"},
        r"leaves (\d+) EP",
        lambda before, after, seat, said: forecast(after, seat).purse.points,
    ),
    "planets": ({"Build", "Invade"}, r"needs (\d)\+", needed),
    "strongholds": ({"Build", "Construct"}, r"(\d+) points", spent(funds)),
}
"""The forms that have a price, how their menus write it, and what it turned out to be."""


def tapped(ruleset, view, prompt, rng, written):
    """One pick from each menu, and the last price that was shown on the way."""
    filled, price = dict(prompt.fixed), None
    for name in prompt.ask:
        field = fields_of(prompt.form)[name]
        if offered := menus.offered(ruleset, view, prompt.form, field, filled):
            choice = rng.choice(offered)
            filled[name] = (choice.value,) if field.many else choice.value
            if shown := re.search(written, f"{choice.label} | {choice.detail}"):
                price = int(shown[1])
        elif field.required:
            return None, None
    return prompt.form(**filled), price


@usual_cases
def test_the_price_that_a_menu_shows_is_the_one_that_holds(case):
    ruleset, playout, rng, checked = case.ruleset, case.playout(length=6), Rng(b"prices"), set()
    if ruleset.id not in PRICES:
        pytest.skip("A game whose menus show prices needs a row in PRICES.")
    forms, written, actual = PRICES[ruleset.id]
    for game in moments(playout, every=2):
        for seat in game.awaited()[:1]:
            view = game.view(seat)
            for prompt in (p for p in ruleset.prompts(view) if p.form.__name__ in forms):
                action, price = tapped(ruleset, view, prompt, rng, written)
                if price is not None:
                    twin = fork(playout)
                    outcome = twin.act(seat, action)
                    said = "\n".join(event.text for event in outcome.events)
                    if not outcome.dawned:
                        assert actual(view, twin.game.view(seat), seat, said) == price, action
                        checked.add(prompt.form.__name__)
    assert checked == forms


def disputed(name, table):
    """A game in which the attacker's report is disputed, and the defender has filed another."""
    ruleset, rng, options = RULESETS[name], Rng(b"dispute"), {"battles": "table", "length": 30}
    options |= {"home_gap": 2} if name == "strongholds" else {}
    board = Case(ruleset, 3, tuple(options.items())).atlas().board
    playout = Playout(ruleset, board, 3, SEED, options, people=(1, 2, 3))
    for game in moments(playout):
        for battle in getattr(game.state, table).open:
            if battle.stage != "muster" and not battle.reports:
                for _ in range(20):
                    twin = fork(playout)
                    with suppress(Refusal):
                        return twin, contradict(twin, battle, table, rng)
    raise AssertionError("no battle was fought")


def contradict(playout, battle, table, rng):
    """By nothing but the buttons that each side is offered."""
    game, (attacker, defender) = playout.game, battle.sides

    def press(seat, button):
        prompt = next(p for p in game.ruleset.prompts(game.view(seat)) if p.key == button.key)
        return playout.act(seat, fill_at_random(game.ruleset, game.view(seat), prompt, rng))

    press(attacker, battle.report_button)
    prompts = game.ruleset.prompts(game.view(defender))
    events = press(defender, next(p for p in prompts if issubclass(p.form, BattleDispute))).events
    (asked,) = (b for event in events if not event.reaches(attacker) for b in event.buttons)
    press(defender, asked)
    return getattr(game.state, table).numbered(battle.number)


@pytest.mark.parametrize(("name", "table"), [("league", "battles"), ("strongholds", "table")])
def test_a_dispute_can_end_in_either_sides_favour(name, table):
    playout, battle = disputed(name, table)
    ruleset, view = playout.game.ruleset, playout.game.view(None)
    form = next(p.form for p in ruleset.prompts(view) if issubclass(p.form, BattleRule))
    offered = ruleset.choices(view, form, "uphold", {"battle": battle.number})
    assert {"attacker", "defender"} <= {choice.value for choice in offered}
    ends = []
    for side in ("attacker", "defender"):
        twin = fork(playout)
        twin.act(MASTER, form(battle.number, side))
        (result,) = getattr(twin.game.state, table).results[-1:]
        ends.append(result)
    assert ends[0] != ends[1]
