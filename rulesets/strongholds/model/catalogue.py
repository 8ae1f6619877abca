"""The minis and works, with their prices."""

from typing import Literal, NamedTuple

from rulesets.shared.clash import Role

Fort = Literal["stronghold", "watch_tower", "earthworks"]
Item = Literal["mini", "earthworks", "siege_weapon", "road", "boat", "watch_tower", "stronghold"]
Size = Literal["small", "medium", "large", "huge"]

STARTING_ARMY = {750: 1, 500: 3, 300: 5, 200: 10, 100: 20}
"""How many of each value."""
GARRISON = 100
"""The least value that holds a territory."""
INCOME = 100
MINI_VALUES = range(50, 751, 10)
LONGEST_ROAD = 4
ROLES: tuple[Role, ...] = ("guard", "raider", "archer")


class Work(NamedTuple):
    name: str
    cost: int
    days: int
    use: str


WORKS: dict[Item, Work] = {
    "mini": Work("a mini", GARRISON, 1, "costs its own value"),
    "earthworks": Work("earthworks", 200, 2, "a fort of 20"),
    "siege_weapon": Work("a siege weapon", 400, 3, "breaches forts"),
    "road": Work("a road", 500, 4, "cross up to 4 borders a day"),
    "boat": Work("a boat", 750, 5, "carries 10 medium minis"),
    "watch_tower": Work("a watch tower", 1000, 6, "a fort of 40 that sees next door"),
    "stronghold": Work("a stronghold", 2000, 10, "a fort of 60 that recruits"),
}


class Walls(NamedTuple):
    points: int
    sections: int


FORTS: dict[Fort, Walls] = {
    "stronghold": Walls(60, 8),
    "watch_tower": Walls(40, 4),
    "earthworks": Walls(20, 1),
}

# Room aboard is counted in halves of a medium mini, to keep it whole.
BULK: dict[Size, int] = {"small": 1, "medium": 2, "large": 4, "huge": 8}
SIEGE_BULK = 4
BOAT_ROOM = 20

_KINDS = {
    750: ("Walking Keep", "Sky Tyrant", "Star Engine"),
    500: ("Iron Ox", "Razorwing", "Thunder Cart"),
    300: ("Bulwark", "Reaver", "Stormcaller"),
    200: ("Shieldhand", "Lancer", "Longshot"),
    0: ("Picket", "Outrunner", "Slinger"),
}


def kind_of(value: int, role: Role) -> str:
    return next(kinds for least, kinds in _KINDS.items() if value >= least)[ROLES.index(role)]


def usual_size(value: int) -> Size:
    return "large" if value >= 500 else "medium" if value >= 200 else "small"
