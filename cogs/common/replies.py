"""Answering interactions. Every reply is private; whatever is public goes through the outbox."""

import asyncio
import dataclasses
import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands

from bot.campaign import Campaign, Person
from bot.client import Interaction, invitation
from bot.messages import buttons, markup
from bot.messages.attachments import Attachment
from bot.messages.buttons import Row
from bot.pictures.renderer import Renderer
from maps.render import Picture
from models.database import Unavailable
from rulesets.kernel.names import DETAIL_SEPARATOR, Choice, search
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import SEAT_MARK, bold, clean, code

log = logging.getLogger(__name__)

P = ParamSpec("P")
CogT = TypeVar("CogT")
Suggestions = list[app_commands.Choice[str]]
MAX_PAGES = 5
MAX_GAMES = 200
MAX_SUGGESTIONS = 25
SUGGESTION_LIMIT = 100
SORRY = (
    "Something went wrong inside Margrave. Check `/status` to see where you stand, then try again."
)
NO_DATABASE = (
    "⚠️ Margrave cannot use its records just now, so that may not have been saved. Your game is "
    "safe. In a few minutes, check `/status` and try again."
)


@dataclass(frozen=True)
class Reply:
    text: str = ""
    """Markdown."""
    embed: discord.Embed | None = None
    rows: Sequence[Row] = ()
    picture: Picture | None = None
    files: Sequence[Attachment] = ()
    sequels: Sequence[Attachment] = ()
    """Files too large to share a message. Each follows in one of its own."""
    drawing: Callable[[Renderer], Awaitable[Picture]] | None = None
    """A picture that is made only as the reply is sent, which goes without it if that fails."""
    later: Callable[[], Awaitable["Reply"]] | None = None
    """The real reply, where making it would hold up the event loop."""


def say(text: str, campaign: Campaign | None = None, *rows: Row) -> Reply:
    """A reply in marked text."""
    return Reply(markup.markdown(text, campaign.roster if campaign else None), rows=rows)


def warning(refusal: Refusal, campaign: Campaign | None) -> str:
    return "⚠️ " + markup.markdown(str(refusal), campaign.roster if campaign else None)


def person_of(interaction: Interaction) -> Person:
    user = interaction.user
    return Person(user.id, clean(user.display_name), interaction.permissions.manage_guild)


def person_named(member: discord.Member) -> Person:
    if member.bot:
        raise Refusal(f"{bold(clean(member.display_name))} is a bot. Name a person.")
    return Person(member.id, clean(member.display_name))


async def find_game(interaction: Interaction) -> Campaign | None:
    if interaction.guild_id is None or interaction.channel_id is None:
        return None
    campaign = await interaction.client.games.find(interaction.guild_id, interaction.channel_id)
    interaction.extras["game"] = campaign and campaign.id
    return campaign


async def game_here(interaction: Interaction) -> Campaign:
    if campaign := await find_game(interaction):
        return campaign
    others = await visible_games(interaction, 25)
    where = [f"{game.ruleset.title} in #{channel}" for game, channel in others[:3] if not game.over]
    hint = f" This server plays {', '.join(where)}." if where else ""
    raise Refusal(f"There is no game in this channel.{hint} {code('/game create')} makes one here.")


async def visible_games(
    interaction: Interaction, most: int = MAX_GAMES
) -> list[tuple[Campaign, str]]:
    """A server's games with their channels' names, bar those in channels hidden from the asker."""
    guild = interaction.guild
    games = await interaction.client.games.listed(guild.id, most) if guild else []
    names = await asyncio.gather(*(channel_name(interaction, game) for game in games))
    return [(game, name) for game, name in zip(games, names, strict=True) if name]


async def channel_name(interaction: Interaction, campaign: Campaign) -> str | None:
    """None if the game's channel or thread is hidden from the asker, or is gone."""
    if not isinstance(member := interaction.user, discord.Member):
        return None
    return await interaction.client.sight.name_for(member, campaign.row.channel_id)


def private(
    command: Callable[Concatenate[CogT, Interaction, P], Awaitable[Reply]],
) -> Callable[Concatenate[CogT, Interaction, P], Coroutine[Any, Any, None]]:
    """Make a cog's command acknowledge at once, and then send its reply or its refusal."""

    @functools.wraps(command)
    async def callback(
        cog: CogT, interaction: Interaction, /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        await answer(interaction, lambda: command(cog, interaction, *args, **kwargs))

    return callback


async def answer(
    interaction: Interaction, work: Callable[[], Awaitable[Reply | None]], *, defer: bool = True
) -> None:
    """A press on a private message replaces that message. No reply leaves nothing behind."""
    with interaction.client.limiter.serving():
        await _answer(interaction, work, defer)


async def _answer(
    interaction: Interaction, work: Callable[[], Awaitable[Reply | None]], defer: bool
) -> None:
    in_place = interaction.message is not None and interaction.message.flags.ephemeral
    if defer:
        await interaction.response.defer(ephemeral=True, thinking=not in_place)
    try:
        interaction.client.limiter.admit(interaction.user.id)
        reply = _invitation(interaction) or await work()
        if reply:
            await _show(interaction, reply, replace=True)
        elif defer and not in_place:
            await interaction.delete_original_response()
    except Refusal as refusal:
        campaign = await _named_in(refusal, interaction)
        await _show(interaction, Reply(warning(refusal, campaign)), replace=not in_place)
    except Unavailable as outage:
        log.warning("A command failed: %s", outage)
        await _show(interaction, Reply(NO_DATABASE), replace=not in_place)
    except Exception:
        with suppress(discord.HTTPException):
            await _show(interaction, Reply(SORRY), replace=not in_place)
        raise


def _invitation(interaction: Interaction) -> Reply | None:
    """For commands that were installed without the bot's user, or to somebody's own account."""
    guild_id = interaction.guild_id
    outside = guild_id is not None and interaction.client.get_guild(guild_id) is None
    if not (outside or interaction.context.private_channel):
        return None
    link = invitation(interaction.application_id)
    return Reply(
        "⚠️ Margrave's commands are here, but Margrave itself is not, so it could post no game. "
        f"Anyone with Manage Server can [invite it to a server](<{link}>)."
    )


async def _named_in(refusal: Refusal, interaction: Interaction) -> Campaign | None:
    if SEAT_MARK.search(str(refusal)):
        return await interaction.client.games.get(interaction.extras["game"])
    return None


async def _show(interaction: Interaction, reply: Reply, *, replace: bool) -> None:
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=True, thinking=True)
        replace = True
    reply = await reply.later() if reply.later else reply
    pages = markup.pages([reply.text]) or [""]
    if len(pages) > MAX_PAGES:
        pages = [markup.fit(lines := reply.text.split("\n"), markup.MESSAGE_LIMIT)]
        whole = Attachment.of_overflow(lines, markup.MESSAGE_LIMIT)
        reply = dataclasses.replace(reply, files=[*reply.files, *whole])
    for number, page in enumerate(pages, start=1):
        last = reply if number == len(pages) else Reply()
        picture = last.picture or await _drawn(interaction, last)
        embeds = [last.embed] if last.embed else []
        files = [Attachment.of_map(picture).file()] if picture else []
        files += [each.file() for each in last.files]
        view = buttons.layout(*last.rows)
        if replace and number == 1:
            await interaction.edit_original_response(
                content=page, embeds=embeds, attachments=files, view=view
            )
        else:
            # A follow-up is public unless it says otherwise.
            await interaction.followup.send(
                page, embeds=embeds, files=files, view=view, ephemeral=True
            )
    for sequel in reply.sequels:
        await interaction.followup.send(file=sequel.file(), ephemeral=True)


async def _drawn(interaction: Interaction, reply: Reply) -> Picture | None:
    try:
        return await reply.drawing(interaction.client.renderer) if reply.drawing else None
    except Exception:
        log.exception("A picture cannot be drawn, so its reply goes without")
        return None


def suggestions(choices: Iterable[Choice]) -> Suggestions:
    """Plain choices as autocomplete shows them. A value that would not fit is left out."""
    return [
        app_commands.Choice(
            name=markup.clip(
                DETAIL_SEPARATOR.join(filter(None, (choice.label, choice.detail))), SUGGESTION_LIMIT
            ),
            value=str(choice.value),
        )
        for choice in choices
        if 0 < markup.size(str(choice.value)) <= SUGGESTION_LIMIT
    ][:MAX_SUGGESTIONS]


def by_name(typed: str, choices: Sequence[Choice]) -> Suggestions:
    """Suggestions that fill in their name, for an option that is looked up as if it were typed."""
    found = search(typed, choices)[:MAX_SUGGESTIONS]
    return suggestions(Choice(c.label, c.label, c.detail) for c in found)


async def places_like(typed: str, campaign: Campaign, viewer: int | None) -> Suggestions:
    return await campaign.work(lambda: by_name(typed, campaign.places(viewer)))


def typed_part(text: str) -> str:
    """What was meant, where a phone sent a suggestion's whole line instead of its value."""
    return text.split(DETAIL_SEPARATOR)[0]
