"""The ten units, and what the six technologies do to them."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Literal, get_args

from msgspec import Struct

from rulesets.kernel.text import count
from rulesets.kernel.wording import Phrase, say

Kind = Literal[
    "infantry",
    "armour",
    "fighter",
    "bomber",
    "aa",
    "factory",
    "transport",
    "submarine",
    "carrier",
    "battleship",
]
Tech = Literal["jets", "rockets", "super_subs", "long_range", "industry", "heavy_bombers"]

HOLD = 2
"""The load that one transport takes."""
DECK = 2
"""The fighters that one carrier takes."""


class Unit(Struct, frozen=True):
    name: str
    plural: str
    cost: int
    attack: int
    defence: int
    move: int
    load: int = 0


UNITS: dict[Kind, Unit] = {
    "infantry": Unit("infantry", "infantry", cost=3, attack=1, defence=2, move=1, load=1),
    "armour": Unit("armour", "armour", cost=5, attack=3, defence=2, move=2, load=2),
    "fighter": Unit("fighter", "fighters", cost=12, attack=3, defence=4, move=4),
    "bomber": Unit("bomber", "bombers", cost=15, attack=4, defence=1, move=6),
    "aa": Unit("AA gun", "AA guns", cost=5, attack=0, defence=0, move=1, load=2),
    "factory": Unit("factory", "factories", cost=15, attack=0, defence=0, move=0),
    "transport": Unit("transport", "transports", cost=8, attack=0, defence=1, move=2),
    "submarine": Unit("submarine", "submarines", cost=8, attack=2, defence=2, move=2),
    "carrier": Unit("carrier", "carriers", cost=18, attack=1, defence=3, move=2),
    "battleship": Unit("battleship", "battleships", cost=24, attack=4, defence=4, move=2),
}
TROOPS: tuple[Kind, ...] = ("infantry", "armour")
AIRCRAFT: tuple[Kind, ...] = ("fighter", "bomber")
SHIPS: tuple[Kind, ...] = ("transport", "submarine", "carrier", "battleship")
WORKS: tuple[Kind, ...] = ("aa", "factory")
"""These are captured rather than destroyed, and a territory holds one of each."""

TECHS: tuple[Tech, ...] = get_args(Tech)
"""In the order of the die that picks one."""


def cost(kind: Kind, techs: Collection[Tech]) -> int:
    return UNITS[kind].cost - ("industry" in techs)


def price(units: Mapping[Kind, int], techs: Collection[Tech]) -> int:
    return sum(cost(kind, techs) * number for kind, number in units.items())


def attack(kind: Kind, techs: Collection[Tech]) -> int:
    return 3 if kind == "submarine" and "super_subs" in techs else UNITS[kind].attack


def defence(kind: Kind, techs: Collection[Tech]) -> int:
    return 5 if kind == "fighter" and "jets" in techs else UNITS[kind].defence


def attack_dice(kind: Kind, techs: Collection[Tech]) -> int:
    return 3 if kind == "bomber" and "heavy_bombers" in techs else 1


def movement(kind: Kind, techs: Collection[Tech]) -> int:
    return UNITS[kind].move + (2 if "long_range" in techs and kind in AIRCRAFT else 0)


def spell(units: Iterable[Kind] | Mapping[Kind, int]) -> str:
    """`2 infantry, 1 armour`, which reads back as typed units."""
    tally = Counter(units)
    parts = (count(tally[kind], u.name, u.plural) for kind, u in UNITS.items() if tally[kind] > 0)
    return ", ".join(parts) or "nothing"


def force(units: Iterable[Kind] | Mapping[Kind, int]) -> Phrase:
    """Units as an event tells of them."""
    return say("deluxe.force", **{str(kind): n for kind, n in Counter(units).items() if n > 0})
