"""The numbers that are ours to tune: what land yields, what things cost, how well they defend."""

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

STARTING_GOLD = 100
ACTIONS = 3
TERRAINS: tuple[Terrain, ...] = ("plains", "plains", "plains", "hills", "water")
"""Each is equally likely."""
YIELDS: dict[Terrain, int] = {"plains": 10, "hills": 20, "water": 10}
WORKS: dict[Terrain, str] = {"plains": "farm", "hills": "mine", "water": "fishery"}
WORKS_YIELD = 10
TOWN_YIELD = 30
TILES_PER_TOWN = 7
MAX_FACTORIES = 2
UPKEEP = 3
SCOUTING = 20
LOOT = 20
WALL_DEFENCE = 2
MAX_WALLS = 3
"""On one tile. A wall costs a sixth of the armies that it stops, so more would end all war."""
TOWN_DEFENCE = 2
CASTLE_DEFENCE = 8
TRAP_KILLS = 2
ANNEX_BASE = 20
ANNEX_STEP = 5
NATURE_BASE = 2
TILES_PER_NATURE_DEFENCE = 8


class Ware(NamedTuple):
    price: int
    effect: str
    actions: int = 1
    on_tile: bool = False
    weapon: bool = False


WARES: dict[Item, Ware] = {
    "works": Ware(50, f"a farm, mine or fishery: +{WORKS_YIELD} gold a round", on_tile=True),
    "town": Ware(200, f"+{TOWN_YIELD} gold a round, +{TOWN_DEFENCE} defence", on_tile=True),
    "factory": Ware(150, "+1 action a round"),
    "army": Ware(30, f"fights from next round, for {UPKEEP} gold a round", 0, weapon=True),
    "wall": Ware(20, f"+{WALL_DEFENCE} defence; {MAX_WALLS} to a tile", 0, on_tile=True),
    "castle": Ware(150, f"+{CASTLE_DEFENCE} defence", on_tile=True),
    "trap": Ware(25, f"secret; kills {TRAP_KILLS} attackers, once", 0, on_tile=True, weapon=True),
    "ships": Ware(100, "attack into and from water", weapon=True),
    "tanks": Ware(300, "your attacks are a quarter stronger", weapon=True),
    "aircraft": Ware(400, "attack two hexes away", weapon=True),
    "repair": Ware(30, "a razed tile yields again", on_tile=True),
}
VEHICLES: tuple[Item, ...] = ("ships", "tanks", "aircraft")


def annex_price(tiles_held: int) -> int:
    return ANNEX_BASE + ANNEX_STEP * tiles_held


def nature_defence(tiles_held: int) -> int:
    """It stiffens against the large, so that a rival's land becomes the cheaper prize."""
    return NATURE_BASE + tiles_held // TILES_PER_NATURE_DEFENCE
