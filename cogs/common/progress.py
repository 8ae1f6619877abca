"""Showing how far long work has come, in the private message that its answer will replace."""

from contextlib import suppress
from time import monotonic

import discord

from bot.client import Interaction
from bot.slow_lane import Progress

PAUSE = 3
"""Seconds before the first report, and between any two."""
_BLOCKS = 10


def progress_of(interaction: Interaction, doing: str) -> Progress:
    shown_at = monotonic()

    async def show(share: float) -> None:
        nonlocal shown_at
        if monotonic() - shown_at >= PAUSE:
            bar = ("▰" * int(share * _BLOCKS)).ljust(_BLOCKS, "▱")
            with suppress(discord.HTTPException):  # The work matters more than its report.
                await interaction.edit_original_response(content=f"{doing}… {bar} {share:.0%}")
            shown_at = monotonic()

    return show
