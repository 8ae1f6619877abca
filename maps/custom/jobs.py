"""The work on imported maps that the bot hands to another process, and what comes back."""

from typing import Literal

from msgspec import Struct

from maps.custom.editing import Mark
from rulesets.kernel.board import BoardNeeds


class Import(Struct, tag=True):
    files: list[tuple[str, bytes]]
    layer: str = ""
    link_islands: bool = True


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


class Fitted(Struct, tag=True):
    atlas: bytes
    territories: int
    notes: list[str]


class Refused(Struct, tag=True):
    cause: str


Job = Import | Show | Edit | Fit
