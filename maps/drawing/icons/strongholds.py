"""Icons for forts, boats and hidden armies."""

from maps.drawing.icons.pen import box, disc, polygon, ring, stroke

_BATTLEMENTS = box(0, 8, 24, 40) | box(38, 8, 62, 40) | box(76, 8, 100, 40)
_EYE = disc(50, 86, 66) & disc(50, 14, 66)

ICONS = {
    "stronghold": (_BATTLEMENTS | box(0, 32, 100, 94)) - disc(50, 70, 14) - box(36, 70, 64, 100),
    "watch_tower": polygon((50, 0), (82, 34), (66, 34), (72, 100), (28, 100), (34, 34), (18, 34))
    - box(44, 42, 56, 62),
    "earthworks": polygon(
        (0, 88), (0, 62), (17, 26), (33, 62), (50, 26), (67, 62), (83, 26), (100, 62), (100, 88)
    ),
    "road": stroke((12, 80), (50, 40), width=24) | stroke((50, 40), (90, 28), width=24),
    "lane": disc(14, 72, 14) | disc(50, 50, 14) | disc(86, 28, 14),
    "fog": disc(24, 62, 22) | disc(50, 44, 28) | disc(78, 62, 22) | box(24, 60, 78, 84),
    "anchor": disc(50, 14, 14)
    | stroke((50, 16), (50, 90), width=15)
    | stroke((30, 38), (70, 38), width=12)
    | (ring(50, 52, 48, 15) & box(0, 58, 100, 100)),
    "veteran": polygon((6, 30), (50, 4), (94, 30), (94, 54), (50, 28), (6, 54))
    | polygon((6, 72), (50, 46), (94, 72), (94, 96), (50, 70), (6, 96)),
    "sighting": (_EYE - disc(50, 50, 23)) | disc(50, 50, 12),
    "battlefield": stroke((10, 10), (90, 90), width=15)
    | stroke((90, 10), (10, 90), width=15)
    | stroke((8, 62), (38, 92))
    | stroke((92, 62), (62, 92)),
    "longboat": polygon((0, 68), (100, 68), (80, 96), (20, 96))
    | polygon((36, 0), (86, 58), (36, 58)),
    "catapult": stroke((8, 70), (92, 70), width=14)
    | stroke((72, 68), (24, 22), width=13)
    | disc(20, 18, 17)
    | disc(24, 84, 15)
    | disc(76, 84, 15),
    "hammer": stroke((12, 90), (62, 38), width=17)
    | polygon((50, 0), (100, 50), (78, 72), (28, 22)),
}
