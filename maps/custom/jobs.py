"""The work on imported maps that the bot hands to another process, and what comes back."""

from typing import Literal

from msgspec import Struct

from maps.custom.editing import Mark
from maps.importers.imported_map import Colour, Style
from maps.importers.survey import Hints
from rulesets.kernel.board import BoardNeeds


class Import(Struct, tag=True):
    files: list[tuple[str, bytes]]
    layer: str = ""
    link_islands: bool = True
    hints: Hints = Hints()
    document: bytes = b""
    """The map that a spreadsheet would correct, if the files are no more than that."""


class Reread(Struct, tag=True):
    document: bytes
    water: list[str] | None = None
    expect: int | None = None


class Restyle(Struct, tag=True):
    document: bytes
    style: Style


class Export(Struct, tag=True):
    document: bytes
    name: str
    as_sheet: bool = False


class Show(Struct, tag=True):
    document: bytes
    name: str = ""
    around: str = ""


class Edit(Struct, tag=True):
    document: bytes
    change: Literal["rename", "merge", "link", "unlink"] | Mark
    words: tuple[str, ...]


class Fit(Struct, tag=True):
    document: bytes
    name: str
    needs: BoardNeeds


class Shown(Struct, tag=True):
    document: bytes
    name: str
    summary: str
    doubts: list[str]
    png: bytes
    alt: str
    unnumbered: int
    said: str = ""
    style: Style | None = None
    """None if the map has no artwork."""
    colours: list[Colour] = []


class Exported(Struct, tag=True):
    data: bytes


class Fitted(Struct, tag=True):
    atlas: bytes
    territories: int
    notes: list[str]


class Refused(Struct, tag=True):
    cause: str


Job = Import | Reread | Restyle | Export | Show | Edit | Fit
Answer = Shown | Fitted | Exported | Refused
