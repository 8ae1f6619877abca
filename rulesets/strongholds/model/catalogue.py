"""The minis and works."""

from typing import Literal, NamedTuple, get_args

from rulesets.shared.clash import Role

Fort = Literal["stronghold", "watch_tower", "earthworks"]
Item = Literal["mini", "earthworks", "siege_weapon", "road", "boat", "watch_tower", "stronghold"]
Size = Literal["small", "medium", "large", "huge"]

USUAL_VALUE = 100
"""Of a recruit whose order names none."""
CHEAPEST_MINI = 10
DEAREST_MINI = 2000
ITEMS: tuple[Item, ...] = get_args(Item)
FORTS: tuple[Fort, ...] = get_args(Fort)
ROLES: tuple[Role, ...] = get_args(Role)


class Work(NamedTuple):
    cost: int
    days: int


class Walls(NamedTuple):
    points: int
    sections: int


_KINDS = {
    750: ("Walking Keep", "Sky Tyrant", "Star Engine"),
    500: ("Iron Ox", "Razorwing", "Thunder Cart"),
    300: ("Bulwark", "Reaver", "Stormcaller"),
    200: ("Shieldhand", "Lancer", "Longshot"),
    0: ("Picket", "Outrunner", "Slinger"),
}


def kind_of(value: int, role: Role) -> str:
    return next(kinds for least, kinds in _KINDS.items() if value >= least)[ROLES.index(role)]
