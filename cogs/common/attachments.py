"""Fetching the files that people upload."""

import discord

from rulesets.kernel.refusal import Refusal


async def fetch(upload: discord.Attachment, megabytes: int | None = None) -> bytes:
    """Without a limit, the caller has held its size to one of its own."""
    if megabytes is not None and upload.size > megabytes * 2**20:
        raise Refusal(f"That file is too large. The limit is {megabytes} MB.")
    try:
        return await upload.read()
    except discord.HTTPException:
        raise Refusal("Discord did not hand over that file. Upload it again.") from None
