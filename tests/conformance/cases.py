"""Short games of every ruleset, under each of its switches, and ways to look at them."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec
import pytest

from maps import boards
from rulesets.kernel.engine import menus, reading
from rulesets.kernel.engine.autoplay import Playout
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.forms import Action, fields_of
from rulesets.kernel.options import Options
from rulesets.kernel.text import Empire

RULESETS = discover()
DAYS = 8
SEED = 7
ROSTER = {seat: Empire(f"Empire {seat}", f"E{seat}", seat - 1) for seat in range(1, 30)}


@cache
def _atlas(plan_json):
    return boards.build(msgspec.json.decode(plan_json, type=boards.BoardPlan), SEED)


@dataclass(frozen=True)
class Case:
    ruleset: Any
    players: int
    chosen: tuple = ()

    @property
    def options(self):
        return {"length": DAYS, **dict(self.chosen)}

    @property
    def seats(self):
        return self.players * self.ruleset.seats_each(self.ruleset.options.settle(self.options))

    def atlas(self, seats=None):
        plan = self.ruleset.plan(self.ruleset.options.settle(self.options), seats or self.seats)
        return _atlas(msgspec.json.encode(plan))

    def playout(self, seed=SEED, **options):
        return Playout(self.ruleset, self.atlas().board, self.seats, seed, self.options | options)

    def __str__(self):
        switches = "".join(f"-{name}={value}" for name, value in self.chosen)
        return f"{self.ruleset.id}-{self.players}{switches}"


def _switched(ruleset):
    """One two-player case for each value of each on/off or multiple-choice option."""
    defaults = ruleset.options.settle({})
    for name, field in fields_of(ruleset.options).items():
        for choice in reading.fixed_choices(field) if name not in fields_of(Options) else ():
            if choice.value != getattr(defaults, name):
                yield Case(ruleset, 2, ((name, choice.value),))


def _parametrize(name, values):
    return pytest.mark.parametrize(name, values, ids=lambda value: getattr(value, "id", str(value)))


USUAL = [Case(ruleset, 3) for ruleset in RULESETS.values()]
SWITCHED = [case for ruleset in RULESETS.values() for case in _switched(ruleset)]
every_ruleset = _parametrize("ruleset", RULESETS.values())
usual_cases = _parametrize("case", USUAL)
all_cases = _parametrize(
    "case", USUAL + [pytest.param(case, marks=pytest.mark.long) for case in SWITCHED]
)


def moments(playout, every=1):
    """Play to the end, the last seat by the computer and the rest at random, stopping to look."""
    random_seats = playout.game.table.seats[:-1]
    for number, _ in enumerate(playout.run(random_seats)):
        assert number < 20_000, "the game does not end"
        if number % every == 0 and not playout.game.ledger.result:
            yield playout.game


def fork(playout):
    twin = object.__new__(Playout)
    twin.seed, twin.now, twin.game = playout.seed, playout.now, playout.game.copy()
    return twin


def everything_shown(game, viewer):
    """All that the bot could put before one viewer, as plain data."""
    ruleset, view = game.ruleset, game.view(viewer)
    prompts = ruleset.prompts(view)
    return msgspec.to_builtins(
        {
            "view": view,
            "summary": ruleset.summary(view),
            "briefing": ruleset.briefing(view) if viewer else None,
            "prompts": [(prompt.key, prompt.label) for prompt in prompts],
            "choices": [
                menus.offered(ruleset, view, form, field, {})
                for form in (*ruleset.actions, *ruleset.queries)
                for field in fields_of(form).values()
            ],
            "places": menus.places(game, view),
            "scene": ruleset.scene(view),
            "deadlines": [(d.key, d.label, d.waiting, d.asked) for d in game.deadlines()],
        },
        order="deterministic",
        enc_hook=lambda value: None,
    )


def arbitrary_form(game, forms, rng):
    """Any form, with values that a careless or hostile person might send."""
    form = rng.choice(forms)
    view = game.view(rng.choice(game.table.seats))
    places = [choice.value for choice in menus.places(game, view)]
    values = {}
    for name, field in fields_of(form).items():
        if field.ask.of == "file" or (not field.required and rng.chance(40)):
            continue
        pool = [choice.value for choice in menus.offered(game.ruleset, view, form, field, {})]
        if not pool or rng.chance(50):
            pool = _wild(field, places, game.table.seats)
        picks = tuple(rng.choice(pool) for _ in range(rng.below(4)))
        values[name] = picks if field.many else rng.choice(pool)
    return form(**values)


def _wild(field, places, seats):
    if field.item is bool:
        return [True, False]
    if field.item is int:
        return [*seats, 0, -1, 99, 137, field.ask.low, field.ask.high, field.ask.high + 1]
    junk = ["", "all", "@everyone", "9" * 30, "-1", "0x0", "2 of these, 1 of those", "²", "x" * 999]
    return [*field.words, *(places if field.ask.of == "place" else places[:2]), *junk]


def typed_actions(ruleset):
    """The actions that a person can send with every field of their own choosing."""
    return [
        form
        for form in ruleset.actions
        if issubclass(form, Action)
        and {f.name for f in msgspec.structs.fields(form) if f.required}
        <= {name for name, field in fields_of(form).items() if field.ask.of != "file"}
    ]


def named_clauses(source):
    return {
        clause
        for marker in re.findall(r"mark\.clause\(([^)]*)\)", source)
        for clause in re.findall(r"\w+", marker)
    }
