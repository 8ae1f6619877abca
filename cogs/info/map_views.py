"""`/map` and `/timelapse`."""

from typing import Literal

from discord import app_commands
from discord.ext import commands
from msgspec import Struct
from msgspec.structs import replace

from bot.campaign import Campaign
from bot.client import Interaction, Margrave
from bot.history import past_days
from bot.messages import markup
from bot.messages.attachments import Attachment
from bot.messages.buttons import Address, Key, Row, key
from cogs.common import past_games, replies
from cogs.common.presses import game_of, press
from cogs.common.replies import Reply, Suggestions, person_of, private
from cogs.play.panel import back_key
from maps import as_text
from rulesets.kernel import names
from rulesets.kernel.prompts import fingerprint
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, plain

NOW = 0
NOT_YOURS_THEN = "You have not played this empire ever since that day, so this is the public map."


class Look(Struct, frozen=True):
    """Which map somebody asks for. It travels in buttons, so the seat is checked each time."""

    seat: int = 0
    day: int = NOW
    public: int = False
    text: int = False
    place: str = ""
    """The fingerprint of a place's id, which could itself be too long for a button."""

    @classmethod
    def read(cls, address: Address) -> "Look":
        seat, day, public, text = (*map(int, address.details[:4]), 0, 0, 0)[:4]
        return cls(seat, day, public, text, "".join(address.details[4:]))

    def key(self, label: str, campaign: Campaign, **changes: int | str) -> Key:
        look = replace(self, **changes)
        numbers = map(int, (look.seat, look.day, look.public, look.text))
        return key(label, "map", campaign.id, *numbers, look.place)


async def _map(interaction: Interaction, campaign: Campaign, look: Look) -> Reply:
    games, person = interaction.client.games, person_of(interaction)
    seat = look.seat if look.seat in campaign.seats_of(person) else campaign.viewer(person)
    shown = await past_days.morning_of(games, campaign, look.day) if look.day else campaign
    viewer, notes = None if look.public else seat, []
    if viewer and look.day and not await past_days.held_ever_since(games, shown, viewer):
        viewer, notes = None, [NOT_YOURS_THEN]
    places = await shown.work(shown.places, viewer) if look.place else []
    around = next((str(p.value) for p in places if fingerprint(p.value) == look.place), None)
    if look.place and around is None:
        notes.append("That place is not on this map, so here is the whole of it.")
    rows = _keys(campaign, replace(look, seat=seat or 0))
    if not look.text:
        picture = await interaction.client.renderer.map_of(shown, viewer, around)
        return Reply("\n".join(notes), picture=picture, rows=rows)
    game = shown.started()
    scene = shown.ruleset.scene(game.view(viewer))
    return _in_words([*notes, *as_text.write(scene, game.table.board, around)], shown, rows)


def _in_words(lines: list[str], campaign: Campaign, rows: list[Row]) -> Reply:
    """One message, with a file if that cannot hold it all."""
    roster = campaign.roster
    whole = markup.markdown("\n".join(lines), roster)
    if markup.size(whole) <= markup.MESSAGE_LIMIT:
        return Reply(whole, rows=rows)
    more = "\n-# The file has it all. `/map` with a place tells what borders it."
    start = markup.pages([whole], markup.MESSAGE_LIMIT - len(more) - 2)[0]
    file = Attachment("map.txt", plain("\n".join(lines), roster).encode())
    return Reply(f"{start} …{more}", files=[file], rows=rows)


def _keys(campaign: Campaign, look: Look) -> list[Row]:
    today = campaign.started().summary().day
    # Until the game is over, the map of now is all but that of this morning.
    latest = today if campaign.over else today - 1
    days, unit = [], campaign.options.period_name.capitalize()
    if (earlier := look.day - 1 if look.day else latest) >= 1:
        days.append(look.key(f"◀ {unit} {earlier}", campaign, day=earlier))
    if 0 < look.day < latest:
        days.append(look.key(f"{unit} {look.day + 1} ▶", campaign, day=look.day + 1))
    if look.day:
        days.append(look.key("Now", campaign, day=NOW))
    if latest >= 1:
        days.append(key("Timelapse", "timelapse", campaign.id, look.seat))
    ways = [look.key("As a picture" if look.text else "As text", campaign, text=not look.text)]
    if look.seat:
        label = "My view" if look.public else "Public view"
        ways.append(look.key(label, campaign, public=not look.public))
    if look.place:
        ways.append(look.key("Whole map", campaign, place=""))
    return [days, [*ways, back_key(campaign, look.seat, "Open my panel")]]


async def _timelapse(interaction: Interaction, campaign: Campaign, seat: int = 0) -> Reply:
    campaign.started()
    story = await interaction.client.timelapses.story_of(campaign)
    if not story:
        raise Refusal(
            f"A timelapse needs a day that has ended. Until then there is {code('/map')}."
        )
    keys = [Look(seat).key("Map", campaign), back_key(campaign, seat, "Open my panel")]
    return Reply(embed=story[1].framed(), files=story, rows=[keys])


@press("map")
async def show_map(interaction: Interaction, address: Address) -> Reply:
    return await _map(interaction, await game_of(interaction, address), Look.read(address))


@press("timelapse")
async def show_timelapse(interaction: Interaction, address: Address) -> Reply:
    campaign = await game_of(interaction, address)
    return await _timelapse(interaction, campaign, Look.read(address).seat)


class MapViews(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        place="Zoom in around this place",
        day="The map as this day began. Default: now",
        view="Yours, with your orders and secrets, or what everybody sees. Default: yours",
        text="Words instead of a picture",
        game=past_games.HELP,
    )
    @app_commands.autocomplete(game=past_games.suggest)
    @private
    async def map(
        self,
        interaction: Interaction,
        place: str | None = None,
        day: app_commands.Range[int, 1] | None = None,
        view: Literal["private", "public"] = "private",
        text: bool = False,
        game: str | None = None,
    ) -> Reply:
        """See the map as you know it: now, on an earlier day, close up or as text."""
        campaign = await past_games.chosen(interaction, game)
        campaign.started()
        viewer, found = campaign.viewer(person_of(interaction)), ""
        if place:
            known = await campaign.work(campaign.places, viewer)
            found = fingerprint(
                (await campaign.work(names.find, place, known, "place", guessed=[])).value
            )
        return await _map(interaction, campaign, Look(0, day or NOW, view == "public", text, found))

    @map.autocomplete("place")
    async def _place(self, interaction: Interaction, typed: str) -> Suggestions:
        campaign = await past_games.being_typed(interaction)
        if campaign is None or campaign.game is None:
            return []
        return await replies.places_like(typed, campaign, campaign.viewer(person_of(interaction)))

    @app_commands.command()
    @app_commands.describe(game=past_games.HELP)
    @app_commands.autocomplete(game=past_games.suggest)
    @private
    async def timelapse(self, interaction: Interaction, game: str | None = None) -> Reply:
        """Watch the campaign so far, with a chart of each empire's size."""
        return await _timelapse(interaction, await past_games.chosen(interaction, game))


async def setup(bot: Margrave) -> None:
    await bot.add_cog(MapViews())
