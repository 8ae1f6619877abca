"""What is stored about a game of Planets."""

from typing import Literal

from msgspec import Struct, field

from rulesets.planets.model.actions import Direction, Fallback, Order
from rulesets.shared.pacts import Pacts


class Bonus(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    regions: int
    kind: Literal["race", "planet", "capital"]


class Realm(Struct, forbid_unknown_fields=True):
    capital: str
    founded: int
    """The day on which it joined."""
    banked: bool = False
    """Its next region roll gets the capital bonus."""
    granted: list[Bonus] = field(default_factory=list)
    fallback: Fallback = "defend"
    fill: Direction = "nearest"
    out: bool = False
    plan: tuple[str, ...] = ()
    """Its standing plan, which a missed day follows in place of the fallback."""
    race: str = ""
    """One of those that the options list."""


class Turn(Struct, frozen=True, forbid_unknown_fields=True):
    """A seat's roll of the day."""

    number: int
    bonus: int
    """What its bonuses came to when it rolled, whether or not the order can use them."""
    order: Order | None
    """None only in the view of somebody who may not know it."""
    bonuses: tuple[Bonus, ...] = ()
    """What makes up `bonus`."""
    automatic: bool = False
    """It was rolled for a player who missed the day."""


class Beacon(Struct, forbid_unknown_fields=True):
    place: str
    owner: int
    """Not always the region's: a beacon can land where its troops do not."""
    guests: set[int] = field(default_factory=set)
    leaving: set[int] = field(default_factory=set)
    """Guests whose access ends at the next dawn."""


class Orbit(Struct, forbid_unknown_fields=True):
    planet: str
    owner: int
    alert_until: int = 0
    """The last day of its high alert."""


class Capture(Struct, frozen=True, forbid_unknown_fields=True):
    place: str
    taker: int
    loser: int | None
    origin: str
    """Where the troops came from."""


class State(Struct, forbid_unknown_fields=True):
    day: int = 1
    realms: dict[int, Realm] = field(default_factory=dict)
    owners: dict[str, int] = field(default_factory=dict)
    teleporters: set[str] = field(default_factory=set)
    beacons: list[Beacon] = field(default_factory=list)
    orbits: list[Orbit] = field(default_factory=list)
    pacts: Pacts = field(default_factory=Pacts)
    turns: dict[int, Turn] = field(default_factory=dict)
    passed: set[int] = field(default_factory=set)
    captures: list[Capture] = field(default_factory=list)
    """Those of the last close."""
    over: bool = False
