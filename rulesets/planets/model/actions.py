"""Everything that can be done in Planets. The orders each take the day's one roll."""

from typing import Annotated, Literal

from rulesets.kernel.forms import Action, Ask
from rulesets.planets.model.steps import MAX_STEPS

Direction = Literal["nearest", "north", "east", "south", "west"]
Structure = Literal["teleporter", "beacon", "orbit"]
Fallback = Literal["defend", "expand"]
Regions = Annotated[
    tuple[str, ...], Ask("Regions to take first, in order", "place", most=12, ranked=True)
]
Steps = Annotated[
    tuple[str, ...],
    Ask(
        "Steps in order, like: fill north, then attack Bob",
        "choice",
        most=MAX_STEPS,
        prose=True,
        ranked=True,
    ),
]
Devote = Annotated[bool, Ask("Devote this roll to offence: keep none of it for defence")]


class Expand(Action):
    """Roll to take free regions."""

    command = "roll expand"
    regions: Regions = ()
    fill: Annotated[Direction | None, Ask("Which way to spread. Default: your standing order")] = (
        None
    )
    devote: Devote = False


class Attack(Action):
    """Roll to take regions from another empire."""

    command = "roll attack"
    empire: Annotated[int, Ask("Whom to attack", "seat")]
    regions: Regions = ()
    devote: Devote = False


class Defend(Action):
    """Roll to block attacks and retake what you lost at the last close."""

    command = "roll defend"


class Plan(Action):
    """Roll for several things in order. Points go down the plan until they run out."""

    command = "roll plan"
    steps: Steps
    devote: Devote = False


class Build(Action):
    """Roll to build a teleporter, a home beacon or an orbital defence."""

    command = "roll build"
    what: Annotated[Structure, Ask("What to build")]
    planet: Annotated[str | None, Ask("Where an orbital defence goes. Default: home", "choice")] = (
        None
    )


class Invade(Action):
    """Roll to land a beacon on another planet."""

    command = "roll invade"
    planet: Annotated[str, Ask("Which planet", "choice")]
    site: Annotated[str | None, Ask("Where to land. Default: the site with most room", "place")] = (
        None
    )
    escort: Annotated[
        bool, Ask("Send warships: needs a higher roll, but breaks an orbital defence")
    ] = False
    bold_site: Annotated[
        str | None, Ask("Where to land on trips or better; may be beside a capital", "place")
    ] = None


class Donate(Action):
    """Roll for an empire that you have a pact with."""

    command = "roll donate"
    empire: Annotated[int, Ask("Who gets your roll", "seat")]


Order = Expand | Attack | Defend | Plan | Build | Invade | Donate
RegionOrder = Expand | Attack | Defend | Plan
"""The orders that earn and spend bonuses."""


class MoveCapital(Action):
    """Move your capital, before your first roll."""

    command = "planets capital"
    region: Annotated[str, Ask("Where your capital goes", "place")]


class Access(Action):
    """Let another empire use a beacon of yours, or stop it."""

    command = "planets access"
    empire: Annotated[int, Ask("Which empire", "seat")]
    allow: Annotated[
        bool, Ask("Open the beacon to it, or shut it out from tomorrow. Default: open")
    ] = True
    beacon: Annotated[str | None, Ask("Which beacon. Default: all of yours", "place")] = None


class GrantBonus(Action):
    """Game master: give an empire a race or planet bonus, or remove one."""

    command = "planets bonus"
    by = "master"
    empire: Annotated[int, Ask("Which empire", "seat")]
    name: Annotated[str, Ask("What the bonus is called", longest=30)]
    regions: Annotated[int, Ask("Extra regions on each roll; 0 removes the bonus", high=9)]
    kind: Annotated[Literal["race", "planet"], Ask("What it belongs to. Default: race")] = "race"


class SetFallback(Action):
    """Choose what is rolled for you when you miss a day."""

    order: Annotated[Fallback, Ask("What to roll when you miss a day")]


class SetPlan(Action):
    """Choose a plan that is rolled for you when you miss a day."""

    steps: Steps


class SetFill(Action):
    """Choose which way you spread when an order does not say."""

    fill: Annotated[Direction, Ask("Which way to spread")]


class Close(Action):
    by = "clock"
