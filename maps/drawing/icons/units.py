"""Icons for the units of a modern war."""

from shapely import affinity

from maps.drawing.icons.pen import box, disc, polygon, stroke

_SOLDIER = disc(50, 15, 15) | box(30, 34, 70, 68) | box(32, 60, 46, 100) | box(54, 60, 68, 100)
_TRACKS = stroke((14, 66), (76, 66), width=28)
_TANK = _TRACKS | box(18, 22, 54, 46) | box(50, 28, 100, 39) | box(28, 40, 46, 56)
_FIGHTER = polygon((50, 0), (94, 100), (50, 76), (6, 100))
_BOMBER = stroke((50, 24), (50, 74), width=15) | box(0, 32, 100, 48) | box(32, 72, 68, 83)
_GUN = stroke((42, 62), (88, 8), width=16) | (disc(42, 84, 36) & box(0, 0, 100, 84))
_FACTORY = polygon(
    (2, 96), (2, 46), (36, 26), (36, 46), (70, 26), (70, 4), (96, 4), (96, 96)
)  # fmt: skip
_HULL = polygon((0, 40), (100, 40), (82, 90), (18, 90))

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
    "unit-transport": _HULL - box(24, 40, 76, 70),
    "unit-submarine": stroke((10, 60), (90, 60), width=20) | box(42, 26, 58, 56),
    "unit-carrier": box(0, 38, 100, 54) | box(18, 50, 82, 70) | box(78, 20, 96, 40),
    "unit-battleship": polygon((0, 62), (100, 62), (86, 82), (14, 82))
    | polygon((8, 64), (20, 30), (35, 56), (50, 16), (65, 56), (80, 30), (92, 64)),
}
FORCES = ICONS.keys() - {"unit-mixed", "canal", "unit-aa", "unit-factory"}
"""Those that stand beside a count."""
