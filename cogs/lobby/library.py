"""`/maps`: importing a map, correcting it and keeping it in the server's library."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Interaction, Margrave
from bot.manage import library
from bot.manage.library import Library
from bot.messages import markup
from bot.messages.attachments import Attachment
from bot.messages.buttons import Address, key
from cogs.common import replies
from cogs.common.attachments import fetch
from cogs.common.presses import picked, press, show_dialog, text_box, typed_in
from cogs.common.replies import Reply, Suggestions, person_of, private, say
from cogs.lobby import map_previews
from maps.custom.editing import STYLES, Mark
from maps.custom.jobs import Edit, Export, Exported, Import, Job, Reread, Restyle, Show, Shown
from maps.importers import limits
from maps.importers.survey import Hints
from models.library import MapRow
from rulesets.kernel import names
from rulesets.kernel.names import Choice
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, code

WHICH = "Default: the map that you last worked on"
SEVERAL = "Numbers or names, with commas between"


def library_of(interaction: Interaction) -> Library:
    if interaction.guild_id is None:
        raise Refusal("Maps are kept in a server's library.")
    bot = interaction.client
    return Library(bot.database, bot.clock, interaction.guild_id, person_of(interaction))


async def suggest_maps(interaction: Interaction, typed: str, *more: Choice) -> Suggestions:
    maps = library.choices(await library_of(interaction).maps())
    return replies.by_name(typed, [*maps, *more])


async def _maps(interaction: Interaction, typed: str) -> Suggestions:
    return await suggest_maps(interaction, typed)


async def _places(interaction: Interaction, typed: str) -> Suggestions:
    """What comes before the last comma is kept."""
    *before, last = (replies.typed_part(part).strip() for part in typed.split(","))
    with suppress(Refusal):
        shelf = library_of(interaction)
        places = await shelf.places(await shelf.find(interaction.namespace.map))
        found = [(", ".join([*before, c.label]), c.detail) for c in names.search(last, places)[:25]]
        return replies.suggestions(Choice(text, text, number) for text, number in found)
    return []


async def _show(interaction: Interaction, row: MapRow, around: str = "") -> Shown:
    shelf, workers = library_of(interaction), interaction.client.workers
    async with workers.turn(interaction.user.id):
        return await workers.do(Show(await shelf.document(row), row.name, around), Shown)


async def _change(interaction: Interaction, row: MapRow, job: Callable[[bytes], Job]) -> Reply:
    shelf, workers = library_of(interaction), interaction.client.workers
    shelf.require_owner(row)
    async with workers.turn(interaction.user.id):
        shown = await workers.do(job(await shelf.document(row)), Shown)
        await shelf.save(row, shown)
    return map_previews.preview(row, shown, can_undo=True)


async def _edit(interaction: Interaction, named: str | None, change: Any, *words: str) -> Reply:
    row = await library_of(interaction).find(named)
    return await _change(interaction, row, lambda document: Edit(document, change, words))


async def _exported(interaction: Interaction, row: MapRow, *, as_sheet: bool) -> Attachment:
    shelf, workers = library_of(interaction), interaction.client.workers
    async with workers.turn(interaction.user.id):
        done = await workers.do(Export(await shelf.document(row), row.name, as_sheet), Exported)
    if len(done.data) > interaction.filesize_limit:
        raise Refusal(f"{bold(row.name)} is larger than Discord lets Margrave send here.")
    stem = "-".join(re.findall(r"[a-z0-9]+", row.name.lower())) or "map"
    return Attachment(f"{stem}.{'csv' if as_sheet else 'json'}", done.data)


async def _to_correct(shelf: Library, named: str | None) -> MapRow | None:
    """Unless one is named, it is not known yet whether the upload is a spreadsheet."""
    try:
        return await shelf.find(named)
    except Refusal:
        if named:
            raise
        return None


def _kept(row: MapRow) -> Reply:
    return say(
        f"{bold(row.name)} is in this server's library. Play on it with "
        f"{code('/game create map:')}, or with {code('/game map')} before a game starts."
    )


async def _pressed(interaction: Interaction, address: Address) -> tuple[Library, MapRow]:
    shelf = library_of(interaction)
    return shelf, await shelf.numbered(address.game_id, int(address.details[0]))


@press("keep map")
async def keep_pressed(interaction: Interaction, address: Address) -> Reply:
    shelf, row = await _pressed(interaction, address)
    await shelf.keep(row, None)
    return _kept(row)


@press("undo map")
async def undo_pressed(interaction: Interaction, address: Address) -> Reply:
    shelf, row = await _pressed(interaction, address)
    workers = interaction.client.workers
    async with workers.turn(interaction.user.id):
        shown = await workers.do(Show(await shelf.document(row, previous=True)), Shown)
        await shelf.save(row, shown)
    shown.said = "Undone."
    return map_previews.preview(row, shown)


@press("map water")
async def water_picked(interaction: Interaction, address: Address) -> Reply:
    _, row = await _pressed(interaction, address)
    water = [value for value in picked(interaction) if value != map_previews.NO_WATER]
    return await _change(interaction, row, partial(Reread, water=water))


@press("ask map count", opens_dialog=True)
async def count_pressed(interaction: Interaction, address: Address) -> None:
    shelf, row = await _pressed(interaction, address)
    shelf.require_owner(row)
    box = text_box("How many should there be?", "count", max_length=5)
    await show_dialog(interaction, "Territories", map_previews.address("map count", row), box)


@press("map count")
async def count_typed(interaction: Interaction, address: Address) -> Reply:
    _, row = await _pressed(interaction, address)
    typed = typed_in(interaction)["count"].strip()
    if not typed.isdecimal() or not 2 <= int(typed) <= limits.REGIONS:
        raise Refusal(f"Give a whole number from 2 to {limits.REGIONS:,}.")
    return await _change(interaction, row, partial(Reread, expect=int(typed)))


@press("map style")
async def style_picked(interaction: Interaction, address: Address) -> Reply:
    _, row = await _pressed(interaction, address)
    style = next(style for style in STYLES if style in picked(interaction))
    return await _change(interaction, row, partial(Restyle, style=style))


@press("map sheet")
async def sheet_pressed(interaction: Interaction, address: Address) -> None:
    """In a message of its own, so that the numbered preview stays in sight."""
    _, row = await _pressed(interaction, address)
    sheet = await _exported(interaction, row, as_sheet=True)
    text = (
        f"{bold(row.name)} as a spreadsheet. Change its names, kinds, continents, ports and "
        f"borders, and send it back with {code('/maps import')}. A kind is land, sea, out of play "
        "or open water. A border need only be changed in one of its two rows."
    )
    await interaction.followup.send(markup.markdown(text), file=sheet.file(), ephemeral=True)


@press("delete map")
async def delete_pressed(interaction: Interaction, address: Address) -> Reply:
    shelf, row = await _pressed(interaction, address)
    await shelf.delete(row)
    return say(f"{bold(row.name)} is deleted.")


class Maps(commands.GroupCog, group_name="maps", group_description="Bring your own map"):
    @app_commands.command(name="import")
    @app_commands.describe(
        file="A picture, an SVG, a map file, a zip, or a spreadsheet of corrections",
        second="Another file of the same map, such as its picture",
        third="One more",
        layer="Which one, if the files hold several maps",
        link_islands="Link islands by the shortest crossing. Default: yes",
        dots="A copy of the picture with one dot in each territory: blue for sea",
        expect="How many territories there should be",
        map="The map that a spreadsheet corrects. Default: the one that you last worked on",
    )
    @app_commands.autocomplete(map=_maps)
    @private
    async def import_map(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        second: discord.Attachment | None = None,
        third: discord.Attachment | None = None,
        layer: str = "",
        link_islands: bool = True,
        dots: discord.Attachment | None = None,
        expect: app_commands.Range[int, 2, limits.REGIONS] | None = None,
        map: str | None = None,
    ) -> Reply:
        """Upload a map, and check it before you keep it."""
        shelf, workers = library_of(interaction), interaction.client.workers
        uploads = [upload for upload in (file, second, third) if upload]
        limits.check_upload(sum(upload.size for upload in (*uploads, dots) if upload))
        async with workers.turn(interaction.user.id):
            files = [(upload.filename, await fetch(upload)) for upload in uploads]
            hints = Hints((dots.filename, await fetch(dots)) if dots else None, expect=expect or 0)
            last = await _to_correct(shelf, map)
            document = await shelf.document(last) if last else b""
            shown = await workers.do(Import(files, layer, link_islands, hints, document), Shown)
        if last and shown.said:
            await shelf.save(last, shown)
            return map_previews.preview(last, shown, can_undo=True)
        row = await shelf.draft(shown)
        return map_previews.preview(row, shown, is_new=True, can_undo=row.revision > 0)

    @app_commands.command(name="list")
    @private
    async def list_maps(self, interaction: Interaction) -> Reply:
        """See this server's maps."""
        rows = sorted(await library_of(interaction).maps(), key=lambda r: (r.kept, r.name.lower()))
        lines = [f"{bold(r.name)}{'' if r.kept else ' (your draft)'}: {r.summary}." for r in rows]
        return say("\n".join(lines) or f"No maps yet. {code('/maps import')} adds one.")

    @app_commands.command()
    @app_commands.describe(map=WHICH, place="Zoom in around this place")
    @app_commands.autocomplete(map=_maps, place=_places)
    @private
    async def preview(
        self, interaction: Interaction, map: str | None = None, place: str = ""
    ) -> Reply:
        """See a map with its numbers, links and doubts."""
        row = await library_of(interaction).find(map)
        return map_previews.preview(row, await _show(interaction, row, place))

    @app_commands.command()
    @app_commands.describe(places=SEVERAL, names="A new name for each, with commas", map=WHICH)
    @app_commands.autocomplete(map=_maps, places=_places)
    @private
    async def rename(
        self, interaction: Interaction, places: str, names: str, map: str | None = None
    ) -> Reply:
        """Rename one place, or several."""
        return await _edit(interaction, map, "rename", places, names)

    @app_commands.command()
    @app_commands.describe(places=f"{SEVERAL}. The first keeps its name", map=WHICH)
    @app_commands.autocomplete(map=_maps, places=_places)
    @private
    async def merge(self, interaction: Interaction, places: str, map: str | None = None) -> Reply:
        """Make several places one."""
        return await _edit(interaction, map, "merge", places)

    @app_commands.command()
    @app_commands.describe(place="A number or name", other="Its new neighbour", map=WHICH)
    @app_commands.autocomplete(map=_maps, place=_places, other=_places)
    @private
    async def link(
        self, interaction: Interaction, place: str, other: str, map: str | None = None
    ) -> Reply:
        """Make two places neighbours."""
        return await _edit(interaction, map, "link", place, other)

    @app_commands.command()
    @app_commands.describe(place="A number or name", other="The neighbour to part from", map=WHICH)
    @app_commands.autocomplete(map=_maps, place=_places, other=_places)
    @private
    async def unlink(
        self, interaction: Interaction, place: str, other: str, map: str | None = None
    ) -> Reply:
        """Take away a border or a crossing."""
        return await _edit(interaction, map, "unlink", place, other)

    @app_commands.command()
    @app_commands.rename(what="as")
    @app_commands.describe(places=SEVERAL, what="What they are", map=WHICH)
    @app_commands.autocomplete(map=_maps, places=_places)
    @private
    async def mark(
        self, interaction: Interaction, places: str, what: Mark, map: str | None = None
    ) -> Reply:
        """Mark places as seas or ports, or take them out of play."""
        return await _edit(interaction, map, what, places)

    @app_commands.command()
    @app_commands.describe(name="What to call it", map=WHICH)
    @app_commands.autocomplete(map=_maps)
    @private
    async def keep(
        self, interaction: Interaction, name: str | None = None, map: str | None = None
    ) -> Reply:
        """Keep your draft in this server's library, or give a map another name."""
        shelf = library_of(interaction)
        row = await shelf.find(map)
        await shelf.keep(row, name)
        return _kept(row)

    @app_commands.command()
    @app_commands.describe(map=WHICH)
    @app_commands.autocomplete(map=_maps)
    @private
    async def export(self, interaction: Interaction, map: str | None = None) -> Reply:
        """Download a map, to edit it or to import it in another server."""
        row = await library_of(interaction).find(map)
        file = await _exported(interaction, row, as_sheet=False)
        return Reply(markup.markdown(f"{bold(row.name)}, in Margrave's format."), files=[file])

    @app_commands.command()
    @app_commands.describe(map="Which map")
    @app_commands.autocomplete(map=_maps)
    @private
    async def delete(self, interaction: Interaction, map: str) -> Reply:
        """Take a map out of the library. Games that use it keep their own copy."""
        shelf = library_of(interaction)
        row = await shelf.find(map)
        shelf.require_owner(row)
        sure = key("Delete it", "delete map", row.id, row.revision, style="danger")
        return say(f"Delete {bold(row.name)} for good? Games on it are not affected.", None, [sure])


async def setup(bot: Margrave) -> None:
    await bot.add_cog(Maps())
