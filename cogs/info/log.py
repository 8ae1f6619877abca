"""`/log` and `/why`: what happened, and by which rule and roll."""

import re
from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from bot.campaign import Campaign
from bot.client import Interaction, Margrave
from bot.history import explaining
from bot.history.causes import paired
from bot.history.reader import History, Item, Spot
from bot.messages import markup
from bot.messages.attachments import Attachment
from bot.messages.buttons import Address, Key, Row, key, option
from bot.messages.markup import EMBED_LIMIT
from cogs.common import past_games, replies
from cogs.common.presses import game_of, picked, press
from cogs.common.replies import Reply, Suggestions, game_here, person_of, private
from rulesets.kernel import names
from rulesets.kernel.names import Choice, fold
from rulesets.kernel.prompts import fingerprint
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, code, plain

PAGE = 12
SEARCHED = 1000
EVERYWHERE = "-"


def history_of(interaction: Interaction, campaign: Campaign) -> History:
    campaign.started()
    seats = campaign.seats_of(person_of(interaction))
    return History(interaction.client.database, campaign, seats)


async def _places(history: History) -> list[Choice]:
    return await history.campaign.work(history.campaign.places, min(history.seats, default=None))


def _spot(written: str) -> Spot:
    seq, index = written.split(".")
    return int(seq), int(index)


def _written(spot: Spot) -> str:
    return f"{spot[0]}.{spot[1]}"


def _label(item: Item) -> str:
    return clean(plain(item.event.text, item.roster))


def _listing(
    campaign: Campaign, title: str, items: list[Item], *, cited: bool, keys: list[Key]
) -> Reply:
    lines, day = [], ""
    for number, item in enumerate(items, start=1):
        if day != (day := explaining.day_of(campaign, item)):
            lines.append(f"**{day}**")
        lines.append(f"`{number}` {explaining.line(campaign, item, cited=cited)}")
    text = markup.fit(lines or ["Nothing has happened here."], EMBED_LIMIT)
    options = [
        option(f"{number}. {_label(item)}", _written(item.spot))
        for number, item in enumerate(items, start=1)
    ]
    address = key("", "why", campaign.id).custom_id
    menu: Row = [discord.ui.Select(custom_id=address, placeholder="Explain one", options=options)]
    embed = discord.Embed(title=markup.markdown(title, campaign.roster), description=text)
    return Reply(embed=embed, rows=[menu, keys] if options else [keys])


async def _page(
    history: History, start: Spot, *, backwards: bool, place: Choice | None = None
) -> Reply:
    campaign, keys = history.campaign, []
    items = await history.take(PAGE, start, backwards=backwards, place=place)
    where = fingerprint(place.value) if place else EVERYWHERE
    if items:
        first, (seq, index) = items[0].spot, items[-1].spot
        for label, spot, back in (("Earlier", first, True), ("Later", (seq, index + 1), False)):
            if await history.take(1, spot, backwards=back, place=place):
                keys.append(key(label, "log", campaign.id, _written(spot), int(back), where))
    title = f"The history of {place.label}" if place else "The log"
    return _listing(campaign, title, items, cited=place is not None, keys=keys)


async def _explain(history: History, item: Item) -> Reply:
    back = key("Show in the log", "log", history.campaign.id, _written(item.spot), 0, EVERYWHERE)
    lines = [await explaining.explain(history, item)]
    embed = discord.Embed(description=markup.fit(lines, EMBED_LIMIT))
    return Reply(embed=embed, rows=[[back]], files=Attachment.of_overflow(lines, EMBED_LIMIT))


async def _at(history: History, spot: Spot) -> Item | None:
    return next((item for item in await history.take(1, spot) if item.spot == spot), None)


async def _search(history: History, typed: str) -> list[Item]:
    """The recent events that have all of these words, newest first."""
    words = [fold(word) for word in typed.split()]
    recent = await history.take(SEARCHED, history.end, backwards=True)
    texts = ((item, fold(_label(item))) for item in reversed(recent))
    return [item for item, text in texts if all(word in text for word in words)]


async def _outcome(history: History, typed: str) -> Reply:
    if re.fullmatch(r"\d{1,9}\.\d{1,9}", typed) and (item := await _at(history, _spot(typed))):
        return await _explain(history, item)
    found = await _search(history, replies.typed_part(typed).removesuffix("…"))
    if not found:
        raise Refusal(
            f"Nothing recent that you may see mentions “{clean(typed)[:60]}”. {code('/log')} "
            "pages through it all."
        )
    if len(found) == 1:
        return await _explain(history, found[0])
    return _listing(history.campaign, "Which one?", found[:PAGE][::-1], cited=True, keys=[])


async def _last_close(history: History) -> Reply:
    """What concerned the reader most: secrets first, since a dropped order is one."""
    campaign, told = history.campaign, await history.last_close()
    items = [item for item in told if not _told_elsewhere(item)] or told
    items.sort(key=lambda item: item.event.quiet)
    items.sort(key=lambda item: (not item.event.audience, item.seats.isdisjoint(history.seats)))
    shown = sorted(items[:PAGE], key=lambda item: item.index)
    title = "The last turn" if campaign.ruleset.options.in_turns else "The last close"
    title += f": {PAGE} of its {len(items)} events" * (len(items) > PAGE)
    start = told[0].spot if told else history.end
    log = key("Show in the log", "log", campaign.id, _written(start), int(not told), EVERYWHERE)
    return _listing(campaign, title, shown, cited=True, keys=[log])


def _told_elsewhere(item: Item) -> bool:
    """Small print that the explanation of another event brings up."""
    if item.event.posted or item.event.audience:
        return False
    near = (i for i in (item.index - 1, item.index + 1) if 0 <= i < len(item.seen))
    neighbours = (replace(item, index=i) for i in near if item.seen[i].posted)
    return item.is_initiative or any(paired(item, other) for other in neighbours)


@press("log")
async def log_pressed(interaction: Interaction, address: Address) -> Reply:
    history = history_of(interaction, await game_of(interaction, address))
    spot, backwards, where = address.details
    places = await _places(history) if where != EVERYWHERE else []
    place = next((place for place in reversed(places) if fingerprint(place.value) == where), None)
    return await _page(history, _spot(spot), backwards=backwards == "1", place=place)


@press("why")
async def why_picked(interaction: Interaction, address: Address) -> Reply:
    history = history_of(interaction, await game_of(interaction, address))
    return await _outcome(history, picked(interaction)[0])


class Log(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        day="Begin at this day. Default: the latest events", game=past_games.HELP
    )
    @app_commands.autocomplete(game=past_games.suggest)
    @private
    async def log(
        self,
        interaction: Interaction,
        day: app_commands.Range[int, 0, 100_000] | None = None,
        game: str | None = None,
    ) -> Reply:
        """Page through all that has happened, as far as you may know it."""
        history = history_of(interaction, await past_games.chosen(interaction, game))
        if day is None:
            return await _page(history, history.end, backwards=True)
        if start := await history.start_of(day):
            return await _page(history, start, backwards=False)
        today = history.campaign.started().summary().day
        unit = history.campaign.options.period_name
        raise Refusal(f"Nothing has happened on {unit} {day}. The game is on {unit} {today}.")

    @app_commands.command()
    @app_commands.describe(
        place="All that happened to this place", outcome="One event, by any words in it"
    )
    @private
    async def why(
        self, interaction: Interaction, place: str | None = None, outcome: str | None = None
    ) -> Reply:
        """The rule, rolls and orders behind an outcome. Default: the last close."""
        history = history_of(interaction, await game_here(interaction))
        if outcome:
            return await _outcome(history, outcome)
        if place:
            found = names.find(place, await _places(history), "place", guessed=[])
            return await _page(history, history.end, backwards=True, place=found)
        return await _last_close(history)

    @why.autocomplete("place")
    async def _place(self, interaction: Interaction, typed: str) -> Suggestions:
        campaign = await replies.find_game(interaction)
        if campaign is None or campaign.game is None:
            return []
        places = await _places(history_of(interaction, campaign))
        return await campaign.work(replies.by_name, typed, places)

    @why.autocomplete("outcome")
    async def _event(self, interaction: Interaction, typed: str) -> Suggestions:
        campaign = await replies.find_game(interaction)
        if campaign is None or campaign.game is None:
            return []
        found = await _search(history_of(interaction, campaign), typed)
        return replies.suggestions(
            Choice(_written(item.spot), _label(item), explaining.day_of(campaign, item))
            for item in found[: replies.MAX_SUGGESTIONS]
        )


async def setup(bot: Margrave) -> None:
    await bot.add_cog(Log())
