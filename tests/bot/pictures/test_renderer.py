import asyncio

from sqlalchemy import func, select

from bot.pictures.renderer import Renderer
from maps import render
from models.tables import boards
from tests.support.postgres import on_both


@on_both
async def test_stored_bakes_stay_within_their_room_and_a_dropped_one_is_made_again(
    host, shared_bakes, monkeypatch
):
    monkeypatch.setattr(render.Bake, "dump", lambda bake: bytes(400_000))
    monkeypatch.setattr(render, "load_bake", lambda data: None)
    campaigns, pictures = [], []
    for host.seed in (1, 2, 3):
        campaigns.append(await host.games.get(await host.begin("hills", channel=host.seed)))
    for _ in range(2):
        renderer = Renderer(host.database, stored_megabytes=1)
        pictures.append([await renderer.map_of(campaign) for campaign in campaigns])
        async with host.database.read() as db:
            assert await db.scalar(select(func.count(boards.c.bake))) == 2
    assert pictures[0] == pictures[1]


async def test_a_player_s_picture_does_not_wait_behind_a_rush_of_posts(host, monkeypatch):
    campaign, drawn = await host.games.get(await host.begin("hills")), []
    monkeypatch.setattr(render, "draw", lambda *given: drawn.append(given[-1]))
    posts = [host.renderer.for_post(campaign) for _ in range(8)]
    await asyncio.gather(*posts, host.renderer.map_of(campaign, around="asked"))
    assert len(drawn) == 9 and drawn.index("asked") <= 4
