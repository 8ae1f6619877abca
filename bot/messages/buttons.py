"""Buttons that outlive the bot: all that a press needs is written in its `custom_id`."""

from collections.abc import Iterable
from typing import Any, Literal

import discord
from msgspec import Struct

from bot.messages.markup import clip

PREFIX = "mg"
LABEL_LIMIT = 80
ID_LIMIT = 100
MAX_OPTIONS = 25
OPTION_LIMIT = 100
Style = Literal["primary", "secondary", "success", "danger"]


class Address(Struct, frozen=True):
    """Which handler a press is for, in which game."""

    kind: str
    game_id: int
    details: tuple[str, ...] = ()

    def __str__(self) -> str:
        return ":".join((PREFIX, self.kind, str(self.game_id), *self.details))

    @classmethod
    def read(cls, custom_id: str) -> "Address | None":
        match custom_id.split(":"):
            case [prefix, kind, game_id, *details] if prefix == PREFIX and game_id.isdecimal():
                return cls(kind, int(game_id), tuple(details))
        return None


class Key(Struct, frozen=True):
    """A button, in a form that can be stored."""

    label: str
    custom_id: str
    style: Style = "secondary"

    def item(self) -> discord.ui.Button[Any]:
        return discord.ui.Button(
            label=clip(self.label, LABEL_LIMIT),
            custom_id=self.custom_id,
            style=discord.ButtonStyle[self.style],
        )


def key(label: str, kind: str, game_id: int, *details: object, style: Style = "secondary") -> Key:
    return Key(label, str(Address(kind, game_id, tuple(map(str, details)))), style)


def option(label: str, value: str, detail: str = "") -> discord.SelectOption:
    """One line of a menu."""
    label, detail = clip(label, OPTION_LIMIT), clip(detail, OPTION_LIMIT)
    return discord.SelectOption(label=label, value=value, description=detail or None)


Row = Iterable[Key | discord.ui.Select[Any]]


def rows_of(keys: list[Key]) -> list[Row]:
    return [keys[start : start + 5] for start in range(0, len(keys), 5)]


def layout(*rows: Row) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(filter(None, map(list, rows))):
        for part in row:
            item = part.item() if isinstance(part, Key) else part
            item.row = number
            view.add_item(item)
    view.stop()  # Presses are routed by address, so discord.py need not keep the view.
    return view
