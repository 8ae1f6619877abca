"""What the games' days have in common: who is done, the close, and the last day."""

from collections.abc import Callable, Container, Iterable
from typing import Any

from rulesets.kernel import clauses
from rulesets.kernel.context import Context
from rulesets.kernel.forms import Action
from rulesets.kernel.prompts import Standing, leaders
from rulesets.kernel.ruleset import Deadline
from rulesets.kernel.wording import say


def mark_done(done: set[int], seat: int, ctx: Context[Any], kind: str = "kernel.done") -> None:
    done.add(seat)
    ctx.emit(say(kind, seat=seat), clauses.ABSENCE.id, quiet=True)


def not_done(seats: Iterable[int], done: Container[int]) -> tuple[int, ...]:
    return tuple(seat for seat in seats if seat not in done)


def close_of(
    day: int,
    action: Action,
    waiting: tuple[int, ...],
    asked: tuple[int, ...] = (),
    noun: str = "Day",
) -> Deadline:
    return Deadline(f"close:{day}", action, f"{noun} {day} closes", waiting, asked)


def end_if_last(day: int, ctx: Context[Any], standings: Callable[[], list[Standing]]) -> bool:
    """After the last day, whoever leads has won. False if there are days to come."""
    if day == ctx.options.length:
        ctx.finish(leaders(standings()), "time")
    return ctx.result is not None
