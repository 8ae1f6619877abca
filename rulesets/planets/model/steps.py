"""One step of a plan. A plan stores each as a short code, which is also its value in a menu."""

from collections.abc import Iterable
from typing import Literal

import msgspec
from msgspec import Struct

from rulesets.kernel.refusal import Refusal

MAX_STEPS = 12
HEADINGS = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
    "northeast": (1, -1),
    "southeast": (1, 1),
    "southwest": (-1, 1),
    "northwest": (-1, -1),
}
By = Literal["", "region", "area", "way"]


class Step(Struct, frozen=True, array_like=True):
    do: Literal["expand", "attack", "defend", "guard", "otherwise"]
    """`guard` defends only if attacked. What follows `otherwise` is a plan of its own."""
    empire: int = 0
    by: By = ""
    where: str = ""
    """A region's id, the name of a planet or continent, or a compass heading."""

    @property
    def code(self) -> str:
        parts = [self.do, str(self.empire), self.by, self.where]
        return ":".join(parts[: 4 if self.by else 2 if self.empire else 1])

    @property
    def defends(self) -> bool:
        return self.do in ("defend", "guard")


EXPAND, DEFEND, GUARD, OTHERWISE = Step("expand"), Step("defend"), Step("guard"), Step("otherwise")


def decode(codes: Iterable[str]) -> list[Step]:
    try:
        return [msgspec.convert(code.split(":", 3), Step, strict=False) for code in codes]
    except msgspec.ValidationError:
        raise Refusal("That is not a step of a plan.") from None


def encode(steps: Iterable[Step]) -> tuple[str, ...]:
    return tuple(step.code for step in steps)


def alternatives(steps: Iterable[Step]) -> list[list[Step]]:
    """The runs of steps between each `otherwise`, without repeats or empty ones."""
    runs: list[list[Step]] = [[]]
    for step in steps:
        if step == OTHERWISE:
            runs.append([])
        elif step not in runs[-1]:
            runs[-1].append(step)
    return list(filter(None, runs))


def tidy(steps: list[Step]) -> list[Step]:
    """A defence against attack comes first, wherever it was said."""
    runs = alternatives(step for step in steps if step != GUARD)
    rest = [step for run in runs for step in (OTHERWISE, *run)][1:]
    return [GUARD] * (GUARD in steps) + rest
