"""The ten units and the six technologies. Their numbers are options."""

from collections import Counter
from collections.abc import Iterable, Mapping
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


class Unit(Struct, frozen=True):
    name: str
    plural: str


UNITS: dict[Kind, Unit] = {
    "infantry": Unit("infantry", "infantry"),
    "armour": Unit("armour", "armour"),
    "fighter": Unit("fighter", "fighters"),
    "bomber": Unit("bomber", "bombers"),
    "aa": Unit("AA gun", "AA guns"),
    "factory": Unit("factory", "factories"),
    "transport": Unit("transport", "transports"),
    "submarine": Unit("submarine", "submarines"),
    "carrier": Unit("carrier", "carriers"),
    "battleship": Unit("battleship", "battleships"),
}
TROOPS: tuple[Kind, ...] = ("infantry", "armour")
AIRCRAFT: tuple[Kind, ...] = ("fighter", "bomber")
SHIPS: tuple[Kind, ...] = ("transport", "submarine", "carrier", "battleship")
WORKS: tuple[Kind, ...] = ("aa", "factory")
"""These are captured rather than destroyed, and a territory holds one of each."""

TECHS: tuple[Tech, ...] = get_args(Tech)
"""In the order of the die that picks one."""


def spell(units: Iterable[Kind] | Mapping[Kind, int]) -> str:
    """`2 infantry, 1 armour`, which reads back as typed units."""
    tally = Counter(units)
    parts = (count(tally[kind], u.name, u.plural) for kind, u in UNITS.items() if tally[kind] > 0)
    return ", ".join(parts) or "nothing"


def force(units: Iterable[Kind] | Mapping[Kind, int]) -> Phrase:
    """Units as an event tells of them."""
    return say("deluxe.force", **{str(kind): n for kind, n in Counter(units).items() if n > 0})
