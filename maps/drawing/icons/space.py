"""Icons for travel between planets."""

from shapely import affinity

from maps.drawing.icons.pen import box, disc, polygon, ring, stroke

_HOOP = affinity.scale(disc(50, 50, 50), 1, 0.36).boundary.buffer(4.5)
_NEAR_SIDE = _HOOP & box(-10, 50, 110, 100)
_RINGED = disc(50, 50, 34) - _NEAR_SIDE.buffer(6) | _HOOP - disc(50, 50, 39) | _NEAR_SIDE
_WAVES = ring(50, 38, 46, 13) & (
    polygon((50, 38), (0, -8), (0, 84)) | polygon((50, 38), (100, -8), (100, 84))
)

ICONS = {
    "teleporter": polygon((66, 0), (12, 58), (44, 58), (34, 100), (88, 40), (56, 40)),
    "beacon": disc(50, 38, 18) | stroke((50, 40), (50, 93), width=14) | _WAVES,
    "orbit": affinity.rotate(_RINGED, -28),
}
