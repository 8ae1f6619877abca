"""Pictures that need no stored board: a world of hexes, and a chain of command."""

from typing import Literal

from msgspec import Struct

Paint = Literal["white", "grey", "black", "red", "green", "blue", "yellow", "cyan", "magenta"]
"""The last three are pastels, for land that nobody holds."""


class Hex(Struct, frozen=True, gc=False):
    """Flat-topped. Odd columns sit half a hex lower."""

    column: int
    row: int
    ground: Paint
    owner: int | None = None
    icons: tuple[str, ...] = ()
    """Names from `maps.drawing.icons`, most important first."""
    mark: Literal["", "changed", "planned"] = ""


class HexScene(Struct, frozen=True):
    title: str
    hexes: dict[str, Hex]
    """By the name that is printed on each."""
    paints: dict[int, Paint]
    """What each owner wears."""
    homes: dict[int, str]
    """A close-up of one of these frames all of its owner's hexes. Most important first."""
    meanings: dict[Paint, str]
    key: dict[str, str] = {}
    """What each icon means."""
    around: str | None = None
    """Show a close-up of this hex rather than the whole world."""
    attacks: tuple[tuple[str, str], ...] = ()
    """Arrows, each from a hex to one beside it."""
    viewer: int | None = None
    """Whose map it is. The hexes that it could order something for are named."""


class Link(Struct, frozen=True):
    """One seat in a chain of command."""

    seat: int
    paint: Paint
    above: tuple[int, ...]
    """It is drawn under the first of these."""
    note: str


class ChainScene(Struct, frozen=True):
    title: str
    links: list[Link]
    """Most important first."""
