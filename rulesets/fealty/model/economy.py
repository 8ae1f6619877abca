"""The kinds of land, and what can be built. Their numbers are options."""

from typing import Literal, NamedTuple

Terrain = Literal["plains", "hills", "water"]
Item = Literal[
    "works",
    "town",
    "factory",
    "army",
    "wall",
    "castle",
    "trap",
    "ships",
    "tanks",
    "aircraft",
    "repair",
]

WORKS: dict[Terrain, str] = {"plains": "farm", "hills": "mine", "water": "fishery"}


class Ware(NamedTuple):
    effect: str
    """A template over the options."""
    actions: int = 1
    on_tile: bool = False
    weapon: bool = False


WARES: dict[Item, Ware] = {
    "works": Ware("a farm, mine or fishery: +{works_yield} gold a round", on_tile=True),
    "town": Ware("+{town_yield} gold a round, +{town_defence} defence", on_tile=True),
    "factory": Ware("+{factory_actions|count('action')} a round"),
    "army": Ware("fights from next round, for {upkeep} gold a round", 0, weapon=True),
    "wall": Ware("+{wall_defence} defence; {max_walls} to a tile", 0, on_tile=True),
    "castle": Ware("+{castle_defence} defence", on_tile=True),
    "trap": Ware(
        "secret; kills {trap_kills|count('attacker')}, once", 0, on_tile=True, weapon=True
    ),
    "ships": Ware("attack into and from water", weapon=True),
    "tanks": Ware("your attacks are {tank_bonus|share} stronger", weapon=True),
    "aircraft": Ware("attack {aircraft_range} hexes away", weapon=True),
    "repair": Ware("a razed tile yields again", on_tile=True),
}
VEHICLES: tuple[Item, ...] = ("ships", "tanks", "aircraft")
