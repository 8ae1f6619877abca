"""The emblems of League's factions, and its marks for a unique's home and for cut-off land."""

from maps.drawing.icons.pen import box, disc, polygon, ring, stroke

_SHAPES = {
    "crown": polygon((2, 18), (30, 48), (50, 10), (70, 48), (98, 18), (86, 86), (14, 86)),
    "tree": polygon((50, 0), (80, 42), (68, 42), (94, 78), (6, 78), (32, 42), (20, 42))
    | box(40, 76, 60, 100),
    "drop": (disc(50, 64, 35) | disc(50, 2, 1)).convex_hull,
    "banner": box(10, 2, 26, 100) | polygon((24, 6), (98, 6), (76, 34), (98, 62), (24, 62)),
    "shield": polygon((10, 6), (90, 6), (88, 58), (50, 100), (12, 58)),
    "moon": disc(50, 50, 48) - disc(74, 36, 38),
    "diamond": polygon((50, 0), (92, 50), (50, 100), (8, 50)),
    "cross": box(36, 2, 64, 98) | box(2, 36, 98, 64),
    "ring": ring(50, 50, 48, 22),
    "square": box(12, 12, 88, 88),
    "home": disc(50, 26, 24) | (disc(50, 98, 44) & box(0, 0, 100, 96)),
    "cut": stroke((14, 14), (86, 86), width=24) | stroke((86, 14), (14, 86), width=24),
}
ICONS = {f"league-{name}": shape for name, shape in _SHAPES.items()}
