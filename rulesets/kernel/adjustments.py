"""The mistakes that a game master can mend by hand. Each game declares its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from rulesets.kernel.context import Context
from rulesets.kernel.forms import Action, Ask
from rulesets.kernel.names import Choice, find
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, listing
from rulesets.kernel.wording import Phrase, say

MAX_AMOUNT = 1_000_000


class Adjust(Action):
    """Change the game by hand."""

    by = "master"
    what: str
    empire: Annotated[int | None, Ask("Which empire", "seat")] = None
    place: Annotated[str | None, Ask("Which place", "place")] = None
    amount: Annotated[
        int | None, Ask("How much to add or take", low=-MAX_AMOUNT, high=MAX_AMOUNT)
    ] = None

    @property
    def given(self) -> set[str]:
        return {name for name in ("empire", "place", "amount") if getattr(self, name) is not None}


@dataclass(frozen=True)
class Adjustment:
    id: str
    help: str
    needs: tuple[str, ...]
    """The fields of `Adjust` that it takes. `make` is passed their values, in this order."""
    make: Callable[..., Phrase]
    """`(state, ctx, *values)`. Refuses, or changes the state and says how, for all to read."""

    @property
    def usage(self) -> str:
        return f"{code(self.id)} with {listing(map(code, self.needs))}: {self.help}"


def named(adjustments: Sequence[Adjustment], typed: str) -> Adjustment:
    found = find(typed, [Choice(a.id, a.id) for a in adjustments], "adjustment")
    return next(adjustment for adjustment in adjustments if adjustment.id == found.value)


def make(
    adjustments: Sequence[Adjustment], state: Any, change: Adjust, ctx: Context[Any]
) -> Phrase:
    adjustment = named(adjustments, change.what)
    if change.given != set(adjustment.needs):
        raise Refusal(f"Use {adjustment.usage}")
    return adjustment.make(state, ctx, *(getattr(change, name) for name in adjustment.needs))


def gain(seat: int, amount: int, unit: Phrase) -> Phrase:
    """A loss is worded so that it does not tell how much a seat had."""
    if not amount:
        raise Refusal("An amount of 0 changes nothing.")
    return say("kernel.gain", seat=seat, amount=amount, unit=unit)
