"""All that a player can do or ask."""

from typing import Annotated, Literal

from rulesets.kernel.forms import Action, Ask, Query
from rulesets.shared.clash import Role
from rulesets.shared.table_battles import BattleNumber, Desk
from rulesets.shared.table_battles.forms import ResultEntry
from rulesets.strongholds.model.catalogue import (
    CHEAPEST_MINI,
    DEAREST_MINI,
    USUAL_VALUE,
    Item,
    Size,
)
from rulesets.strongholds.model.state import LineOrder, Refuge

DESK = Desk("strongholds")
_MAX_NAMED = 200


def _minis(help: str, menu: str = "") -> Ask:
    return Ask(help, menu=menu, longest=400, most=_MAX_NAMED)


class Home(Action):
    """Ask for a home, in a game where homes are chosen."""

    command = "strongholds home"
    territories: Annotated[
        tuple[str, ...], Ask("The strongholds you want, best first", "place", ranked=True)
    ]


class Move(Action):
    """Secretly move minis: to a neighbour, along roads, or by boat."""

    command = "strongholds move"
    origin: Annotated[str, Ask("Where they are now", "place")]
    minis: Annotated[
        tuple[str, ...],
        _minis("Who goes: all but one, half, 3x100 1x500, or names", "Who goes. Picks add up"),
    ]
    to: Annotated[str, Ask("Where they go", "place")]
    siege: Annotated[
        int | None, Ask("Siege weapons to take. Default: they follow “all”", "choice")
    ] = None
    way: Annotated[
        Literal["land", "boat"] | None, Ask("Which way, where both would do. Default: land")
    ] = None


class Spread(Action):
    """Leave garrisons, and share your other minis among the unclaimed land next door."""

    command = "strongholds spread"
    origin: Annotated[str | None, Ask("Where from. Default: everywhere", "place")] = None


class Reinforce(Action):
    """March minis through your own land, for as many days as it takes."""

    command = "strongholds reinforce"
    origin: Annotated[str, Ask("Where they are now", "place")]
    to: Annotated[str, Ask("Which of your territories they go to", "place")]
    minis: Annotated[tuple[str, ...], _minis("Who goes. Default: all but one")] = ("all but one",)


class Sail(Action):
    """Send empty boats to another of your ports."""

    command = "strongholds sail"
    origin: Annotated[str, Ask("Where the boats are", "place")]
    to: Annotated[str, Ask("Which of your ports they go to", "place")]
    count: Annotated[int, Ask("How many. Default: 1", low=1)] = 1


class Build(Action):
    """Secretly spend points on minis, forts, roads, boats or siege weapons."""

    command = "strongholds build"
    item: Annotated[Item, Ask("What to build")]
    site: Annotated[str, Ask("Where", "place")]
    to: Annotated[str | None, Ask("The other end of a road", "place")] = None
    value: Annotated[
        int, Ask("The points of each mini. Default: 100", low=CHEAPEST_MINI, high=DEAREST_MINI)
    ] = USUAL_VALUE
    count: Annotated[int, Ask("How many. Default: 1", low=1, high=100)] = 1
    role: Annotated[Role | None, Ask("Their role. Default: a mix")] = None
    size: Annotated[Size | None, Ask("A mini's size aboard a boat, in a table game")] = None


class Construct(Action):
    """The panel's way to build, in which a road's site is a border."""

    item: Annotated[Item, Ask("What to build")]
    site: Annotated[str, Ask("Where", "choice")]


class Promote(Action):
    """Spend victory points on a mini that earned them."""

    command = "strongholds promote"
    mini: Annotated[str, Ask("Which veteran", "choice")]
    points: Annotated[int | None, Ask("How many points. Default: all", low=1)] = None
    stat: Annotated[
        str | None,
        Ask(
            "Which stat, if promotion is by stats. Default: hit points",
            menu="Which stat",
            longest=20,
        ),
    ] = None


class Cancel(Action):
    """Take back an order."""

    command = "strongholds cancel"
    order: Annotated[str, Ask("Which order", "choice")]


class Sheet(Action):
    """Name a mini, and record its figure and stats."""

    command = "strongholds sheet"
    mini: Annotated[str, Ask("Which mini", "choice")]
    name: Annotated[str | None, Ask("Its new name", longest=30)] = None
    stats: Annotated[str | None, Ask("Its stats, in your own words", longest=300)] = None
    figure: Annotated[str | None, Ask("The real figure that plays it", longest=60)] = None
    cost: Annotated[int | None, Ask("That figure's points", low=1)] = None
    role: Annotated[Role | None, Ask("Its role, on the first day only")] = None
    size: Annotated[Size | None, Ask("Its size, on the first day of a table game")] = None


class Tactics(Action):
    """Set how your minis line up, when they give up, and where they run."""

    command = "strongholds tactics"
    line: Annotated[LineOrder | None, Ask("Who stands in front. Default: as it is")] = None
    retreat_below: Annotated[
        int | None,
        Ask("Retreat when losing with less than this percent left. Default: as it is", high=100),
    ] = None
    refuge: Annotated[Refuge | None, Ask("Where to retreat to. Default: as it is")] = None


class BattleReport(Action):
    """Report a table battle. The loser's survivors retreat, and the winner's hold."""

    command = "strongholds battle report"
    battle: BattleNumber
    winner: Annotated[int, Ask("Who won", "choice")]
    my_dead: Annotated[tuple[str, ...], _minis("Your minis that died or were left behind")] = ()
    their_dead: Annotated[tuple[str, ...], _minis("Theirs that died or were left behind")] = ()


class EnterResult(ResultEntry):
    winner: Annotated[int, Ask("Who won", "choice")]
    attacker_dead: Annotated[tuple[str, ...], _minis("The attacker's dead. Skip for none")] = ()
    defender_dead: Annotated[tuple[str, ...], _minis("The defender's dead. Skip for none")] = ()


class WholeDay(Action):
    """All of a computer's orders, in place of any before, and its word that it is done."""

    orders: tuple[Move | Sail | Build | Promote, ...]


class Close(Action):
    by = "clock"


class Roster(Query):
    """List your minis, a rival's revealed ones, or one mini's sheet and record."""

    command = "strongholds roster"
    empire: Annotated[int | None, Ask("Whose minis. Default: yours", "seat")] = None
    territory: Annotated[str | None, Ask("Only those in this territory", "place")] = None
    mini: Annotated[str | None, Ask("One mini, for its sheet and record", "choice")] = None
