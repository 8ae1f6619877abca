"""Files that go with a message."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

import discord

from bot.messages.markup import clip, size, unmarked
from maps.render import Picture

ALT_LIMIT = 1024


class Attachment(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None

    @classmethod
    def of_map(cls, picture: Picture) -> "Attachment":
        return cls("map.png", picture.png, picture.alt)

    @classmethod
    def of_overflow(cls, lines: Sequence[str], limit: int) -> list["Attachment"]:
        """Markdown whole, as plain text, if `markup.fit` would cut it."""
        whole = "\n".join(lines)
        return [cls("everything.txt", unmarked(whole).encode())] if size(whole) > limit else []

    def file(self) -> discord.File:
        alt = self.alt and clip(self.alt, ALT_LIMIT)
        return discord.File(BytesIO(self.data), self.name, description=alt)

    def framed(self) -> discord.Embed:
        """Pictures that share a message are cropped into a mosaic, unless they are in embeds."""
        return discord.Embed().set_image(url=f"attachment://{self.name}")
