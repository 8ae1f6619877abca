import asyncio
import json
from io import BytesIO

import discord
import msgspec
import pytest
from PIL import Image

from bot.manage import library
from bot.pictures import map_workers
from bot.pictures.map_workers import MapWorkers
from maps.custom import worker
from maps.custom.jobs import Import, Refused, Shown
from rulesets.kernel.refusal import Refusal
from tests.support import map_files, paintings

GRID = ("grid.map", map_files.conquest())


@pytest.fixture
def in_process(monkeypatch):
    """The same jobs, without starting a Python for each."""

    def run(self, job):
        try:
            return msgspec.msgpack.encode(worker.do(job))
        except Refusal as refusal:
            return msgspec.msgpack.encode(Refused(str(refusal)))

    monkeypatch.setattr(MapWorkers, "_run", run)


async def test_an_upload_is_read_in_another_process_and_previewed(server, monkeypatch):
    monkeypatch.setattr(worker, "do", None)
    game, shapes = ("a.xml", map_files.triplea_game()), ("b.txt", map_files.triplea_polygons())
    shown = await server.panel(server.gm, "maps import", file=game, second=shapes)
    assert "**Grid**: 7 territories, 7 borders, 1 added crossing." in shown.text
    assert "shortest crossing: Cor (3) to Isle (7)" in shown.text.replace("\\", "")
    assert (await shown.message.attachments[0].read()).startswith(b"\x89PNG")
    assert "cut short" in await server.refused(server.gm, "maps import", file=("a", game[1][:-9]))


async def test_a_map_is_corrected_kept_played_on_and_frozen_into_its_game(server, in_process):
    gm, channel = server.gm, server.channel
    await server.do(gm, "maps import", file=GRID)
    (offer,) = await gm.autocomplete(channel, "maps merge", "places", "Elm, fe")
    await server.do(gm, "maps merge", places=offer["name"])
    await server.do(gm, "maps rename", places="1, 2", names="@everyone, **Oak**")
    await server.do(gm, "maps link", place="Isle", other="Dun")
    await server.do(gm, "maps unlink", place="7", other="3")
    await server.do(gm, "maps mark", places="Dun", **{"as": "port"})
    zoomed = await server.do(gm, "maps preview", place="isle")
    assert "Isle (7) is linked to Dun (4)." in zoomed.replace("\\", "")
    await server.do(gm, "maps keep", name="Shire")
    (offer, usual) = await server.ann.autocomplete(channel, "game create", "map", "")
    await server.do(gm, "game create", ruleset="planets", map=offer["name"], computers=1)
    assert "The map is **Shire**, with 6 territories." in server.public_text
    await (await server.panel(gm, "maps delete", map="shire")).press("Delete")
    assert "No maps yet" in await server.do(gm, "maps list")

    await server.do(server.ann, "join")
    await server.restart()
    await server.do(gm, "game start")
    await server.do(server.bob, "join")
    game = (await server.campaign()).game
    board = game.table.board
    assert [p.name for p in board.places.values()] == [
        *("@everyone", "**Oak**", "Cor", "Dun", "Elm", "Isle")
    ]
    assert (board["7"].neighbours, board["4"].traits["port"]) == (("4",), "yes")
    assert len(game.state.realms) == 3 and server.dispatches[0].attachments
    assert "already started" in await server.refused(gm, "game map", map=usual["value"])


async def test_a_change_can_be_undone_once_but_not_by_a_stale_button(server, in_process):
    first = await server.panel(server.gm, "maps import", file=GRID)
    merged = await server.panel(server.gm, "maps merge", places="1, 2")
    assert "6 territories" in merged.text
    assert "7 territories" in (await merged.press("Undo")).text
    await first.press("Keep")
    assert "changed meanwhile" in first.result.followups[0].content
    await merged.press("Keep")
    sent = await server.panel(server.ann, "maps export")
    assert len(json.loads(await sent.message.attachments[0].read())["places"]) == 7


async def test_drafts_are_private_and_kept_maps_are_their_owners(server, in_process, monkeypatch):
    gm, ann = server.gm, server.ann
    await server.do(gm, "maps import", file=GRID)
    assert "no maps yet" in await server.refused(ann, "maps preview", map="grid")
    await server.do(gm, "maps keep")
    for command, options in (("maps delete", {}), ("maps merge", {"places": "1, 2"})):
        assert "Only whoever" in await server.refused(ann, command, map="grid", **options)
    await server.do(ann, "maps import", file=GRID)
    assert "is taken" in await server.refused(ann, "maps keep")
    monkeypatch.setattr(library, "MAX_KEPT", 1)
    assert "is full" in await server.refused(ann, "maps keep", name="Other")

    other = server.env.create_guild("Elsewhere")
    abroad = await other.add_member(gm.user).slash(other.create_text_channel("a"), "maps list")
    assert "No maps yet" in abroad.response.content
    role = server.guild.create_role("Boss", permissions=discord.Permissions(manage_guild=True))
    await server.do(server.member("Boss", roles=[role]), "maps keep", map="grid", name="Ours")

    await (await server.panel(gm, "forget")).press("")
    assert "Only whoever" in await server.refused(gm, "maps delete", map="Ours")


async def test_a_map_that_does_not_suit_is_refused_and_another_can_be_chosen(server, in_process):
    gm = server.gm
    await server.do(gm, "maps import", file=GRID)
    assert "its own world" in await server.refused(gm, "game create", ruleset="fealty", map="grid")
    await server.create("planets", [server.ann, server.bob])
    assert "Only a game master" in await server.refused(server.ann, "game map", map="grid")
    await server.do(gm, "game map", map="My draft")
    await server.do(gm, "game computer", count=2)
    assert "needs 8 territories for 4 empires" in await server.refused(gm, "game start")
    await server.do(gm, "game map", map="built-in")
    assert (await server.campaign()).row.board is None


async def test_a_job_that_takes_too_long_is_stopped_and_nobody_runs_two(monkeypatch):
    monkeypatch.setattr(map_workers, "WORKER_TIMEOUT", 0.01)
    shop = MapWorkers()

    async def work():
        async with shop.turn(1):
            await shop.do(Import([GRID]), Shown)

    slow, second = await asyncio.gather(work(), work(), return_exceptions=True)
    assert "seconds to read" in str(slow) and "still working" in str(second)


async def choose(panel, kind, *values):
    menus = [part for row in panel.message.components for part in row["components"]]
    (menu,) = (part for part in menus if kind in part["custom_id"])
    panel.result = await panel.member.select(panel.message, values, custom_id=menu["custom_id"])
    return panel


async def test_the_preview_takes_the_colours_of_water_a_count_and_a_style(server, in_process):
    picture = paintings.blocks(lambda n: "#b4dc96" if n == 2 else "white")
    shown = await server.panel(server.gm, "maps import", file=("a.png", paintings.saved(picture)))
    assert list(shown.menu) == ["A: pale blue", "B: white", "C: pale green", "None of them"]
    await server.restart()
    assert "5 territories" in (await choose(shown, "water", "#c3dceb", "#b4dc96")).text
    await (await shown.press("How many")).type(count="9")
    assert "probably wrong: you expected 9 territories, and it gave 5" in shown.text
    assert "in the flat style" in (await choose(shown, "style", "flat")).text
    export = await server.panel(server.gm, "maps export")
    assert "source" not in json.loads(await export.message.attachments[0].read())
    mended = await server.panel(server.gm, "maps mark", places="7", **{"as": "land"})
    assert "6 territories, 7 borders" in mended.text and "A: pale blue" not in mended.menu


async def test_a_map_is_called_probably_wrong_until_a_correction_changes_its_count(
    server, in_process
):
    picture = paintings.saved(paintings.blocks())
    shown = await server.panel(server.gm, "maps import", file=("a.png", picture))
    await (await shown.press("How many")).type(count="5")
    await server.do(server.gm, "maps rename", places="1", names="Ashby")
    assert "probably wrong: you expected 5" in (await server.panel(server.gm, "maps preview")).text
    await server.do(server.gm, "maps merge", places="1, 2")
    mended = (await server.panel(server.gm, "maps preview")).text
    assert "5 territories" in mended and "probably wrong" not in mended
    assert "Before it was corrected: you expected 5" in mended


async def test_a_dotted_picture_is_named_in_a_spreadsheet_and_played_on(server, in_process):
    gm, picture = server.gm, paintings.blocks(sea="#704214")
    files = {"file": ("Shire.png", paintings.saved(picture)), "dots": paintings.with_dots(picture)}
    shown = await (await server.panel(gm, "maps import", **files)).press("Spreadsheet")
    sheet = (await shown.result.followups[0].attachments[0].read()).decode("utf-8-sig")
    sheet = sheet.replace(sheet.splitlines()[1].split(",")[1], "Ashby")
    await server.do(gm, "maps keep")
    upload = ("shire.csv", sheet.encode())
    assert "Only whoever" in await server.refused(server.ann, "maps import", file=upload)
    assert "changed 1 name" in await server.do(gm, "maps import", file=upload)
    await server.do(gm, "game create", ruleset="planets", map="Shire", computers=1)
    await server.do(server.ann, "join")
    await server.do(gm, "game start")
    assert (await server.campaign()).game.table.board["1"].name == "Ashby"
    drawn = Image.open(BytesIO(await server.dispatches[0].attachments[0].read())).convert("RGB")
    assert drawn.getpixel((40, 40)) == pytest.approx((0x70, 0x42, 0x14), abs=4)

    export = (await gm.slash(server.channel, "gm export")).response.attachments[0]
    server.channel = server.guild.create_text_channel("elsewhere")
    await server.do(gm, "gm import", file=(export.filename, await export.read()))
    shown = (await gm.slash(server.channel, "map")).response.attachments[0]
    again = Image.open(BytesIO(await shown.read())).convert("RGB")
    assert again.getpixel((40, 40)) == drawn.getpixel((40, 40))
