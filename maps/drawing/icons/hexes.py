"""What stands on a hex."""

from maps.drawing.icons.pen import box, disc, polygon, ring, stroke

ICONS = {
    "hex-town": polygon((50, 4), (100, 50), (86, 50), (86, 96), (14, 96), (14, 50), (0, 50))
    - box(40, 62, 60, 100),
    "hex-castle": (box(8, 6, 92, 42) | box(20, 40, 80, 96))
    - box(27, 0, 40, 24)
    - box(60, 0, 73, 24),
    "hex-wall": box(0, 34, 100, 86)
    - box(0, 55, 100, 65)
    - box(28, 30, 38, 60)
    - box(62, 60, 72, 90),
    "hex-works": stroke((22, 84), (62, 36), width=16)
    | polygon((26, 10), (62, 12), (90, 40), (96, 74), (62, 38)),
    "hex-trap": ring(50, 50, 44, 14) | disc(50, 50, 14),
    "hex-razed": stroke((16, 16), (84, 84), width=20) | stroke((84, 16), (16, 84), width=20),
}
