"""`margrave doctor --live`: trying on Discord itself what a game will need of a channel.

It opens no gateway connection, so it can run beside the bot and spends none of the day's logins.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from io import BytesIO
from typing import cast

import aiohttp
import discord
from PIL import Image

from bot.delivery import access
from bot.logs import describe
from bot.messages import buttons
from bot.messages.attachments import Attachment
from bot.upkeep.logins import WRONG_TOKEN, may_pass
from rulesets.kernel.text import listing

Report = Callable[[bool, str, str], None]
"""Takes whether a step went well, its name, and what there is to say."""
TRIAL = "A test by `margrave doctor`."
_FAILURES = (discord.DiscordException, aiohttp.ClientError, OSError)


class Problem(Exception):
    """Says what is wrong and how to mend it."""


class LiveCheck:
    _channel: discord.TextChannel | discord.VoiceChannel | discord.Thread

    def __init__(self, report: Report) -> None:
        self._report = report
        self._client = discord.Client(intents=discord.Intents.none(), max_ratelimit_timeout=30)

    async def run(self, token: str, channel_id: int | None) -> None:
        async with self._client:
            if not await self._step("Login", self._log_in(token), WRONG_TOKEN):
                return
            await self._step("Application", self._application(), "Try again.")
            unseen = (
                "Check the id, invite the bot to that server with the link below, and give it View "
                "Channel there. In a private thread, @mention the bot to add it."
            )
            if channel_id and await self._step("Channel", self._find(channel_id), unseen):
                await self._try_channel()

    async def _try_channel(self) -> None:
        await self._step("Permissions", self._permissions(), "Invite the bot again.")
        grant = "Give the bot {} in the channel's settings, and check the server's AutoMod rules."
        posting = "Send Messages (in a thread, Send Messages in Threads) and Attach Files"
        await self._step("Post", self._post(), grant.format(posting))
        threads = grant.format("Create Public Threads and Send Messages in Threads")
        await self._step("Thread", self._thread(), f"{threads} Until then battles use the channel.")

    async def _step(self, name: str, work: Awaitable[str], remedy: str) -> bool:
        try:
            self._report(True, name, await work)
        except Problem as problem:
            self._report(False, name, str(problem))
        except discord.LoginFailure:
            self._report(False, name, WRONG_TOKEN)
        except _FAILURES as error:
            if may_pass(error):
                remedy = "Check this host's network and https://discordstatus.com, and try again."
            elif getattr(error, "code", None) in access.THREAD_CLOSED:
                remedy = "The thread is locked. Have a moderator unlock it."
            self._report(False, name, f"It failed ({describe(error)}). {remedy}")
        else:
            return True
        return False

    async def _log_in(self, token: str) -> str:
        await self._client.login(token)
        _, _, limit = await self._client.http.get_bot_gateway()
        return f"as {self._client.user}, with {limit['remaining']} of today's logins left"

    async def _application(self) -> str:
        application = self._client.application
        assert application
        if application.interactions_endpoint_url:
            raise Problem(
                "Commands would go to a web address and never reach the bot. Clear Interactions "
                "Endpoint URL on the application's General Information page."
            )
        if application.bot_require_code_grant:
            raise Problem(
                "The invite link cannot work. Turn off Requires OAuth2 Code Grant on the "
                "application's Bot page."
            )
        sound = "commands come to the bot, and it can be invited"
        if application.privacy_policy_url:
            return sound
        return (
            f"{sound}. Discord's terms also want a Privacy Policy URL on its General Information "
            "page: publish docs/privacy.md, and link to that"
        )

    async def _find(self, channel_id: int) -> str:
        found = await self._client.fetch_channel(channel_id)
        if not isinstance(found, discord.TextChannel | discord.VoiceChannel | discord.Thread):
            raise Problem("No game can be played there. Name a server's text channel or thread.")
        self._channel = found
        return f"#{found.name}"

    async def _permissions(self) -> str:
        assert self._client.user
        # Without the gateway a channel knows no roles, unless it is fetched through its server.
        guild = await self._client.fetch_guild(self._channel.guild.id)
        me = await guild.fetch_member(self._client.user.id)
        parent_id = self._channel.parent_id if isinstance(self._channel, discord.Thread) else None
        home = await guild.fetch_channel(parent_id or self._channel.id)
        # A text channel's own answer would hide Attach Files wherever Send Messages is denied.
        held = discord.abc.GuildChannel.permissions_for(cast(discord.abc.GuildChannel, home), me)
        if missing := access.missing_permissions(held, in_thread=parent_id is not None):
            raise Problem(
                f"The bot lacks {listing(missing)}. Grant that in the channel's settings."
            )
        return "all that a game needs"

    async def _post(self) -> str:
        png = BytesIO()
        Image.new("RGB", (240, 80), "seagreen").save(png, "PNG")
        picture = Attachment("test.png", png.getvalue(), "A green rectangle")
        message = await self._channel.send(
            TRIAL,
            file=picture.file(),
            embed=picture.framed(),
            view=buttons.layout([buttons.key("A button", "doctor", 0)]),
        )
        try:
            await message.delete()
        except _FAILURES as error:
            raise Problem(
                f"The test post could not be deleted ({describe(error)}). Delete it yourself."
            ) from None
        return "posted a picture with a button, and deleted it"

    async def _thread(self) -> str:
        if not isinstance(self._channel, discord.TextChannel):
            return "none can be opened from here, so battles use this channel"
        thread = await self._channel.create_thread(
            name="margrave doctor", type=discord.ChannelType.public_thread
        )
        try:
            await thread.send(TRIAL)
        finally:
            fate = await _clear_away(thread)
        return f"opened one, posted in it and {fate}"


async def _clear_away(thread: discord.Thread) -> str:
    with suppress(*_FAILURES):
        await thread.delete()
        return "deleted it"
    with suppress(*_FAILURES):
        await thread.edit(archived=True)
        return "closed it. Deleting it takes Manage Threads, which the bot does not need"
    return "left it open, for you to delete"
