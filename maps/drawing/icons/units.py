"""Icons for the units of a modern war."""

from shapely import affinity

from maps.drawing.icons.pen import box, disc, polygon, stroke

_SOLDIER = disc(50, 20, 19) | polygon((22, 50), (36, 42), (64, 42), (78, 50), (78, 100), (22, 100))
_TANK = stroke((16, 72), (84, 72), width=32) | box(22, 28, 62, 58) | box(60, 34, 100, 46)
_FIGHTER = polygon(
    (50, 0), (61, 34), (96, 74), (96, 84), (60, 74), (70, 100),
    (30, 100), (40, 74), (4, 84), (4, 74), (39, 34),
)  # fmt: skip
_BOMBER = (
    stroke((50, 10), (50, 88), width=18)
    | box(0, 34, 100, 56)
    | box(26, 82, 74, 96)
    | box(16, 20, 29, 40)
    | box(71, 20, 84, 40)
)
_GUN = stroke((42, 62), (88, 8), width=16) | (disc(42, 84, 36) & box(0, 0, 100, 84))
_FACTORY = polygon(
    (2, 96), (2, 46), (36, 26), (36, 46), (70, 26), (70, 4), (96, 4), (96, 96)
)  # fmt: skip
_HULL = polygon((0, 60), (100, 60), (84, 90), (14, 90))

_SWORD = stroke((12, 88), (90, 10), width=15) | stroke((8, 62), (38, 92), width=12)
_WAVE = stroke((8, 38), (30, 20), (50, 38), (70, 20), (92, 38), width=16)

ICONS = {
    "unit-mixed": _SWORD | affinity.scale(_SWORD, -1, 1, origin=(50, 50)),
    "canal": _WAVE | affinity.translate(_WAVE, 0, 40),
    "unit-infantry": _SOLDIER,
    "unit-armour": _TANK,
    "unit-fighter": _FIGHTER,
    "unit-bomber": _BOMBER,
    "unit-aa": _GUN | box(2, 82, 82, 98),
    "unit-factory": _FACTORY,
    "unit-transport": _HULL | box(14, 22, 45, 52) | box(55, 22, 86, 52),
    "unit-submarine": stroke((13, 68), (87, 68), width=26)
    | box(36, 34, 60, 60)
    | box(44, 16, 54, 40),
    "unit-carrier": box(0, 46, 100, 62)
    | polygon((14, 60), (86, 60), (76, 86), (24, 86))
    | box(66, 18, 84, 50),
    "unit-battleship": _HULL
    | box(40, 8, 60, 62)
    | stroke((34, 52), (6, 32))
    | stroke((66, 52), (94, 32)),
}
