"""The colours that empires wear."""

from typing import NamedTuple

Rgb = tuple[int, int, int]


class Colour(NamedTuple):
    name: str
    rgb: Rgb


def rgb(code: int) -> Rgb:
    return code >> 16, code >> 8 & 0xFF, code & 0xFF


# Games store an index into this, so only add to its end. The first twelve stay apart for
# colour-blind players, and the earlier the further apart.
COLOURS = tuple(
    Colour(name, rgb(code))
    for name, code in {
        "red": 0xD24B5A,
        "sky": 0x96E1F0,
        "yellow": 0xF0D278,
        "indigo": 0x695AB4,
        "green": 0x3C9678,
        "pink": 0xE196B4,
        "brown": 0x964B1E,
        "lavender": 0xC3A5FF,
        "olive": 0xB4A53C,
        "plum": 0xB46996,
        "sage": 0xA5B487,
        "purple": 0xA578D2,
        "orange": 0xF58A2A,
        "blue": 0x2F86EB,
        "lime": 0x9BE03C,
        "maroon": 0x82203F,
        "mint": 0x5AE6AF,
        "magenta": 0xEB3CC8,
        "forest": 0x2D6428,
        "slate": 0x66737F,
    }.items()
)


def colour(index: int) -> Colour:
    return COLOURS[index % len(COLOURS)]
