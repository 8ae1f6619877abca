"""What to draw, without saying how. `maps` turns a scene into a picture."""

from typing import Literal

from msgspec import Struct

from rulesets.kernel.hexscene import ChainScene, HexScene


class Badge(Struct, frozen=True):
    """A small plate: an icon, a few characters, or both."""

    icon: str = ""
    """The name of one of `maps.drawing.icons`."""
    text: str = ""
    seat: int | None = None
    """Whose colour it wears, if anybody's."""


class Area(Struct, frozen=True):
    """How one place looks. A place that a scene leaves out is unclaimed and bare."""

    owner: int | None = None
    hatch: int | None = None
    """A second seat, whose colour stripes the owner's."""
    badges: tuple[Badge, ...] = ()
    """Most important first: the last are dropped where there is no room."""
    note: str = ""
    """A word or two under the name."""
    changed: bool = False
    """It changed hands at the last close."""
    brief: tuple[Badge, ...] = ()
    """Shown instead of `badges` where one with a figure would be dropped."""
    emblem: str = ""
    """An icon that is part of the note. It is kept even where there is no room for the words."""
    unseen: bool = False
    """The viewer does not know who holds it, if anybody."""


class Line(Struct, frozen=True):
    """Something that joins two places. `attack` and `plan` are arrows."""

    start: str
    end: str
    kind: Literal["road", "lane", "attack", "plan"]
    seat: int | None = None


class MapScene(Struct, frozen=True):
    """A picture of the game's board."""

    title: str
    areas: dict[str, Area]
    legend: list[tuple[int, str]]
    """Seats, each with the figure to print beside its name."""
    lines: tuple[Line, ...] = ()
    groups: dict[str, tuple[Badge, ...]] = {}
    """Badges beside the name of a planet or continent."""
    key: dict[str, str] = {}
    """What each icon means."""


Scene = MapScene | HexScene | ChainScene
