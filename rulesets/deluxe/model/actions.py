"""All that a player can do or ask."""

from typing import Annotated, Literal

from rulesets.kernel.forms import Action, Ask, Query

Mission = Literal["battle", "raid", "rocket"]
Withdrawal = Literal["when_helpless", "always", "never"]

Units = Annotated[str, Ask("Which units, such as: 2 inf 1 tank", menu="Which units")]
UnitsOrAll = Annotated[
    str, Ask("Which units, such as: 2 inf 1 tank. Default: all", menu="Which units. Default: all")
]
Origin = Annotated[str | None, Ask("Where from. Default: the nearest units in reach", "place")]
Via = Annotated[str | None, Ask("A place to pass through, or the sea to land from", "place")]
StopAt = Annotated[int | None, Ask("Retreat when this few units are left", low=1, high=999)]


class Bid(Action):
    """Bid for a capital, or for your place in the turn order."""

    command = "deluxe bid"
    amount: Annotated[
        int, Ask("The most you would pay, or your bid in an open auction. 0 passes", high=999)
    ]
    maximum: Annotated[bool, Ask("In an open auction, make it a secret maximum")] = False


class Capital(Action):
    """Pick your capital, or add one to your secret list of choices."""

    command = "deluxe capital"
    territory: Annotated[str, Ask("Which territory", "place")]


class ForgetCapitals(Action):
    """Empty your list of choices."""


class Research(Action):
    """Roll for a technology with dice that you pay for, before anything else in your turn."""

    command = "deluxe research"
    dice: Annotated[int, Ask("How many dice to pay for. Default: 1", low=1, high=100)] = 1


class Buy(Action):
    """Buy units. They arrive at the end of your turn."""

    command = "deluxe buy"
    units: Units


class Attack(Action):
    """Send units into battle by land, sea or air, or strike at a factory."""

    command = "deluxe attack"
    target: Annotated[str, Ask("What to attack", "place")]
    units: UnitsOrAll = "all"
    origin: Origin = None
    mission: Annotated[Mission, Ask("A battle, a bombing raid or a rocket. Default: battle")] = (
        "battle"
    )
    via: Via = None
    stop_at: StopAt = None


class Sweep(Action):
    """Attack several territories over land, each with just enough troops."""

    targets: Annotated[tuple[str, ...], Ask("Which to take. Each gets enough troops", "place")]


class Fight(Action):
    """Roll the dice for your attacks."""

    command = "deluxe fight"
    how: Annotated[
        Literal["one_round", "to_the_end", "every_battle"],
        Ask("How far to go. Default: one round"),
    ] = "one_round"
    battle: Annotated[str | None, Ask("Which battle. Default: the next", "place")] = None
    stop_at: StopAt = None


class Retreat(Action):
    """Break off the battle that you are fighting."""

    command = "deluxe retreat"
    to: Annotated[str | None, Ask("A place that some of the attackers came from", "place")] = None
    submarines_only: Annotated[bool, Ask("Withdraw the submarines, and let the rest fight")] = False


class Move(Action):
    """Move units after your battles. Transports are found for troops that need them."""

    command = "deluxe move"
    to: Annotated[str, Ask("Where to", "place")]
    units: Annotated[str, Ask("Which units, such as: 2 inf 1 tank, or: all", menu="Which units")]
    origin: Origin = None
    via: Via = None


class Place(Action):
    """Put the units that you bought on the map."""

    command = "deluxe place"
    at: Annotated[str, Ask("A factory, the sea beside one, or a site for a new one", "place")]
    units: UnitsOrAll = "all"


class Advance(Action):
    """Go on to the next phase."""


class Undo(Action):
    """Take back your last order, if no die has been rolled since."""

    command = "deluxe undo"
    count: Annotated[int, Ask("How many orders to take back. Default: 1", low=1, high=999)] = 1


Order = Buy | Attack | Move | Place | Advance
"""What can be taken back, because it rolls no dice."""


class Orders(Action):
    """Several orders at once, as the computer gives them."""

    orders: tuple[Order, ...]


class Losses(Action):
    """Say in secret which of your units fall first in battle."""

    command = "deluxe losses"
    land: Annotated[str | None, Ask("Which fall first on land: inf, bomber, tank…")] = None
    sea: Annotated[str | None, Ask("Which fall first at sea: sub, transport…")] = None
    withdraw: Annotated[Withdrawal | None, Ask("When your defending submarines slip away")] = None
    keep_one: Annotated[bool | None, Ask("In attack, keep one land unit until last")] = None
    at: Annotated[str | None, Ask("Only for battles in this place", "place")] = None
    reset: Annotated[bool, Ask("Go back to the usual order")] = False


class TimeUp(Action):
    by = "clock"


class Odds(Query):
    """Work out the chances of a battle."""

    command = "deluxe odds"
    attacker: Annotated[str, Ask("The attacking units, such as: 2 inf 1 tank")]
    defender: Annotated[str, Ask("The defending units, or the name of a place")]
