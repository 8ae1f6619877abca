from dataclasses import replace
from io import BytesIO

import pytest
from msgspec import structs
from PIL import Image

from bot.pictures import timelapses
from maps.regions import rasters
from rulesets.kernel.engine.discovery import discover
from tests.support.games import hills
from tests.support.records import exported
from tests.support.server import labels_of


async def picture(panel):
    return await panel.message.attachments[0].read()


async def posted(server, day):
    return await server.dispatches[day - 1].attachments[0].read()


async def close(server, days=1):
    for _ in range(days):
        await server.do(server.gm, "gm close")


async def files_of(message):
    return {each.filename: await each.read() for each in message.attachments}


async def frames_of(message):
    return Image.open(BytesIO((await files_of(message))["timelapse.gif"])).n_frames


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """A busy machine must not cost a timelapse its frames."""
    monkeypatch.setattr(timelapses, "SECONDS", 3600)


@pytest.fixture
def secret_hills(with_hills, monkeypatch):
    """A game in which every seat's map differs from the public one, on every day."""

    def scene(view):
        public = hills.scene(view)
        return structs.replace(
            public, title=public.title + f" secret {view.seat}" * bool(view.seat)
        )

    monkeypatch.setitem(discover(), "planets", replace(hills.RULESET, id="planets", scene=scene))


async def test_a_past_day_is_the_map_that_was_posted_under_that_day(server):
    await server.begin("planets", [server.ann], computers=1)
    await close(server, 3)
    shown = await server.panel(server.cat, "map", day=2)
    assert "Day 2 " in server.dispatches[1].content
    assert await picture(shown) == await posted(server, 2)
    assert await picture(await shown.press("◀ Day 1")) == await posted(server, 1)
    assert not [label for label in shown.labels if "◀" in label]
    await server.restart()
    assert await picture(await shown.press("Day 2 ▶")) == await posted(server, 2)
    assert await picture(await shown.press("Now")) == await posted(server, 4)
    assert "days 1 to 4" in await server.refused(server.ann, "map", day=5)


async def test_your_orders_are_on_your_map_and_not_on_the_public_one(server):
    await server.begin("planets", [server.ann, server.bob], orders="secret")
    while "Planned" not in (await server.panel(server.ann, "map", text=True)).text:
        await close(server)
        await server.do(server.ann, "roll expand")
    today = await posted(server, len(server.dispatches))
    own = await server.panel(server.ann, "map")
    assert await picture(own) != today
    assert await picture(await own.press("Public view")) == today
    assert await picture(await server.panel(server.ann, "map", view="public")) == today
    assert await picture(await server.panel(server.bob, "map")) == today
    assert "Planned" not in (await own.press("As text")).text
    assert "Planned" in (await own.press("My view")).text


async def test_a_seats_past_is_shown_only_to_whoever_has_held_it_since(secret_hills, server):
    async def seen(member, day):
        return await server.do(member, "map", day=day, text=True)

    await server.begin("planets", [server.ann, server.bob])
    await close(server)
    await server.do(dee := server.member("Dee"), "join")
    kept = await server.panel(server.ann, "map", day=2, text=True)
    assert "secret 1" in kept.text
    await server.do(server.ann, "leave")
    await server.cat.click(server.posts[-1], label=labels_of(server.posts[-1])[0])
    await close(server)

    assert "secret 2" in await seen(server.bob, 1)
    for newcomer, seat in ((server.cat, 1), (dee, 3)):
        before = await seen(newcomer, 2)
        assert "secret" not in before and "public map" in before
        assert f"secret {seat}" in await seen(newcomer, 3)
    assert "secret" not in await seen(server.ann, 1) + await seen(server.gm, 3)
    assert "secret" not in (await kept.press("◀ Day 1")).text


async def test_a_timelapse_is_the_same_for_everybody(secret_hills, server):
    await server.begin("planets", [server.ann, server.bob])
    await close(server)
    stories = []
    for member in (server.ann, server.cat):
        stories.append(await files_of((await server.panel(member, "timelapse")).message))
        await server.restart()
    assert stories[0] == stories[1]


@pytest.mark.long
async def test_the_text_map_names_every_place_and_goes_in_a_file_when_it_is_long(server):
    await server.create("planets", [], computers=19, players_per_planet=1)
    await server.do(server.ann, "join", name="*Ann* of ~Here~")
    await server.do(server.gm, "game start")
    await close(server)
    shown = await server.panel(server.ann, "map", text=True)
    whole = (await files_of(shown.message))["map.txt"].decode()
    places = (await server.campaign()).game.table.board.places
    assert all(place.name in whole for place in places.values())
    assert "*Ann* of ~Here~" in whole and not shown.result.followups

    here = places["A1"]
    near = await server.panel(server.ann, "map", place=here.name, text=True)
    assert all(f"{places[there].name}: " in near.text for there in ("A1", *here.neighbours))
    assert "Close-up of" in (await near.press("As a picture")).message.attachments[0].description


async def test_a_timelapse_has_a_frame_a_day_though_the_board_grows(server, monkeypatch):
    monkeypatch.setattr(timelapses, "MAX_FRAMES", 60)
    await server.begin("planets", [server.ann], computers=1)
    assert "a day that has ended" in await server.refused(server.ann, "timelapse")
    await close(server)
    await server.do(server.bob, "join")
    await close(server, 2)
    shown = await (await server.panel(server.bob, "map")).press("Timelapse")
    assert await frames_of(shown.message) == 4
    assert "Bob: from" in shown.message.attachments[1].description

    newest = list((await server.campaign()).game.table.board.places.values())[-1]
    assert "not on this map" in await server.do(server.bob, "map", place=newest.name, day=1)


@pytest.mark.long
async def test_two_imports_of_one_game_each_have_their_own_timelapse(server):
    await server.begin("planets", [server.ann, server.bob])
    data, stories = await exported(server, server.gm), []
    for winner in ("Ann", "Bob"):
        server.channel = server.guild.create_text_channel(winner.lower())
        await server.do(server.gm, "gm import", file=("campaign.json", data))
        game = (await server.campaign()).game
        place = game.table.board[game.state.realms[1].capital].neighbours[0]
        await server.do(server.gm, "gm adjust", empire=winner, place=game.table.board.name(place))
        await close(server)
        stories.append(await files_of((await server.panel(server.cat, "timelapse")).message))
    assert stories[0]["timelapse.gif"] != stories[1]["timelapse.gif"]


async def test_a_timelapse_that_runs_out_of_time_still_has_both_ends(server, monkeypatch):
    monkeypatch.setattr(timelapses, "SECONDS", -1)
    await server.begin("planets", [server.ann], computers=1)
    await close(server, 3)
    assert await frames_of((await server.panel(server.ann, "timelapse")).message) == 2


async def test_the_last_post_carries_the_timelapse_and_the_chart(server):
    await server.begin("planets", [server.ann], computers=3, length=2)
    await close(server, 2)
    *earlier, last = server.dispatches
    assert last == server.posts[-1] and "🏆" in last.content
    assert list(await files_of(last)) == ["map.png", "timelapse.gif", "chart.png"]
    assert [bool(embed.image.url) for embed in last.embeds] == [False, True, True]
    assert await frames_of(last) == 3
    assert [len(post.attachments) for post in earlier] == [1, 1]
    for row in (campaign := await server.campaign()).game.summary().standings:
        name = campaign.roster[row.seat].name
        assert f"{name}: from 1 to {row.score}" in last.attachments[2].description


@pytest.mark.faults
async def test_the_winner_and_the_map_are_posted_though_the_timelapse_fails(server, monkeypatch):
    monkeypatch.setattr(timelapses.timelapse, "animate", lambda frames: 1 / 0)
    await server.begin("planets", [server.ann], computers=1, length=1)
    await close(server)
    assert "🏆" in server.posts[-1].content
    assert list(await files_of(server.posts[-1])) == ["map.png"]


async def test_a_close_up_needs_no_bake_of_its_own(server, monkeypatch):
    await server.begin("planets", [server.ann, server.bob])
    baked = []
    monkeypatch.setattr(rasters, "fill", lambda *given: baked.append(1))
    first, second = [await server.panel(m, "map", place="A1") for m in (server.cat, server.gm)]
    assert await picture(first) == await picture(second) != await posted(server, 1)
    assert not baked


@pytest.mark.parametrize("ruleset", discover())
async def test_every_game_has_a_past_a_text_map_and_a_story(server, ruleset):
    await server.begin(ruleset, [server.ann], computers=2)
    while (await server.campaign()).game.summary().day < 2:
        await close(server)
    place, *_ = await server.ann.autocomplete(server.channel, "map", "place", "")
    shown = await server.panel(server.ann, "map", day=1, text=True, place=place["value"])
    assert place["value"] in shown.text
    await shown.press("Whole map")
    assert (await picture(await shown.press("As a picture"))).startswith(b"\x89PNG")
    await (await server.panel(server.gm, "gm end")).press("End the game")
    assert await frames_of(server.posts[-1]) >= 2


async def test_days_that_were_rewound_leave_the_timelapse(server, monkeypatch):
    monkeypatch.setattr(timelapses, "MAX_FRAMES", 60)
    await server.begin("planets", [server.ann], computers=1)
    await close(server, 3)
    assert await frames_of((await server.panel(server.ann, "timelapse")).message) == 4
    await (await server.panel(server.gm, "gm rewind", day=2)).press("Rewind")
    assert await frames_of((await server.panel(server.ann, "timelapse")).message) == 2
    assert "days 1 to 2" in await server.refused(server.ann, "map", day=3)
