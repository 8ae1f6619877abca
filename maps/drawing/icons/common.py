"""Icons that any game may want."""

from maps.drawing.icons.pen import disc, polygon, star, stroke

ICONS = {
    "capital": star(50, 54, 53, 23),
    "alert": polygon((50, 6), (94, 84), (6, 84)).buffer(6)
    - stroke((50, 32), (50, 54), width=13)
    - disc(50, 74, 8),
}
