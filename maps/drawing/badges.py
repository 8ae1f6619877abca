"""How a badge and an empire's tag look, on the map or in its legend."""

from typing import NamedTuple

from maps.drawing import lettering, sprites
from maps.drawing.ramps import GREY, INK, PURE, WHITE, contrast, material
from maps.drawing.sprites import Sprite
from rulesets.kernel.scene import Badge
from rulesets.kernel.text import Roster, plain


class Plate(NamedTuple):
    sprite: Sprite
    material: int = GREY


def plate(badge: Badge, size: int, roster: Roster) -> Plate:
    text = badge.text and plain(badge.text, roster)
    if badge.seat is None:
        return Plate(sprites.plate(badge.icon, text, size, WHITE, INK))
    worn = material(roster[badge.seat].colour)
    return Plate(sprites.plate(badge.icon, text, size, PURE, contrast(worn)), worn)


def tag(seat: int, roster: Roster) -> str:
    return lettering.drawable(roster[seat].tag, otherwise=str(seat))
