"""Trying orders out on what one seat knows. The real state and the seeds are never touched."""

from collections.abc import Iterator
from typing import Any, NoReturn

import msgspec
from msgspec import Struct

from rulesets.kernel.context import Context
from rulesets.kernel.dice import Dice, Rng
from rulesets.kernel.engine.autoplay import EPOCH
from rulesets.kernel.engine.game import Game
from rulesets.kernel.forms import CLOCK, Action, Done, Form, fields_of
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.scene import Scene

MAX_SUGGESTED = 40


class _UnforeseeableError(Exception):
    """What comes next depends on dice, on what is hidden, or on the other players."""


class _RollError(_UnforeseeableError):
    pass


class _Stage(Context[Any]):
    def roll(self, purpose: str, sides: int, seat: int = CLOCK) -> NoReturn:
        raise _RollError

    def hidden(self, key: str) -> NoReturn:
        raise _UnforeseeableError

    def dawn(self) -> NoReturn:
        raise _UnforeseeableError


class Step(Struct, frozen=True):
    """An action, with the seat's view before it and, if that can be foreseen, after it."""

    action: Action
    before: Any
    after: Any = None
    rolls: bool = False


class Suggestion(Struct, frozen=True):
    steps: list[Step]
    finishes: bool
    """After them the computer would say that it is done."""


def rehearse(game: Game, seat: int, view: Any, action: Action) -> Step:
    ruleset = game.ruleset
    known = ruleset.planning.known_state(view)
    if known is None or action.by != "seat" or isinstance(action, Done):
        return Step(action, view)
    state = msgspec.json.decode(msgspec.json.encode(known), type=ruleset.state)
    stage = _Stage(game.table, EPOCH, Dice(b"", "", "", {}), b"", (), game.ledger.computers)
    try:
        ruleset.apply(state, seat, action, stage)
    except (_UnforeseeableError, Refusal) as stop:
        return Step(action, view, rolls=isinstance(stop, _RollError))
    return Step(action, view, ruleset.view(state, seat, game.table))


def can_suggest(game: Game, seat: int, view: Any) -> bool:
    waited_for = any(seat in wait.waiting for wait in game.deadlines())
    return waited_for and game.ruleset.planning.suggests(view)


def suggest(game: Game, seat: int) -> Suggestion:
    """The computer's orders for a seat, as far as the first whose outcome cannot be foreseen.

    Its luck comes from nothing secret, so the same view always gets the same suggestion. It
    leaves out the diplomat, since pacts are the player's own to make and break.
    """
    ruleset, view = game.ruleset, game.view(seat)
    adviser = ruleset.planning.adviser or (
        lambda view, rng: [ruleset.computer(view, rng, "normal")]
    )
    steps: list[Step] = []
    while len(steps) < MAX_SUGGESTED:
        rng = Rng(game.campaign.encode(), f"suggest|{seat}|{game.ledger.period}|{len(steps)}")
        for action in adviser(view, rng):
            if isinstance(action, Done):
                return Suggestion(steps, finishes=True)
            steps.append(rehearse(game, seat, view, action))
            if (view := steps[-1].after) is None:
                return Suggestion(steps, finishes=False)
    return Suggestion(steps, finishes=False)


def scene_after(game: Game, step: Step) -> Scene:
    ruleset = game.ruleset
    if step.after is not None:
        return ruleset.scene(step.after)
    return ruleset.planning.sketch(step.before, step.action) or ruleset.scene(step.before)


def routes(form: Form) -> Iterator[tuple[str, str]]:
    """Each place that an order names, after its `origin` if it has one, or else after ""."""
    origin = getattr(form, "origin", None) or ""
    for name, field in fields_of(type(form)).items():
        if field.ask.of == "place" and name != "origin" and (value := getattr(form, name)):
            yield from ((origin, place) for place in (value if field.many else (value,)))
    for part in getattr(form, "orders", ()):
        yield from routes(part)
