"""The colours that empires wear."""

from typing import NamedTuple

Rgb = tuple[int, int, int]


class Colour(NamedTuple):
    name: str
    rgb: Rgb


def rgb(code: int) -> Rgb:
    return code >> 16, code >> 8 & 0xFF, code & 0xFF


# Games store an index into this, so only add to its end. For colour-blind players all stay apart
# from each other and from the sea.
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
        "blue": 0x0F69FF,
        "maroon": 0x781E2D,
        "lemon": 0xDCFF2D,
        "navy": 0x1E0F96,
        "lime": 0x96D200,
        "moss": 0x878700,
        "magenta": 0xB40F87,
        "violet": 0x6900C3,
    }.items()
)


def colour(index: int) -> Colour:
    return COLOURS[index % len(COLOURS)]
