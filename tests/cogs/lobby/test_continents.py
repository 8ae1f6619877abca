"""Planets on a group's own map, whose file names its continents."""

import json

import pytest

from maps.atlas import unpack
from tests.cogs.lobby.test_library import in_process  # noqa: F401
from tests.support.map_files import square

GROUPS = ["Westland", "Westland", "Mid, Upper", "Mid, Upper", "Eastland", "Eastland"]
PLACES = [
    {"name": f"{name} {row}", "group": GROUPS[x], "shape": [[square(x, y)]]}
    for x, name in enumerate(["Ash", "Bel", "Cor", "Dun", "Elm", "Fen"])
    for y, row in enumerate(["Hill", "Vale"])
]


async def begin(server, places=PLACES, **options):
    file = json.dumps({"margrave_map": 1, "name": "Strip", "places": places}).encode()
    await server.do(server.gm, "maps import", file=("strip.json", file))
    await server.do(server.gm, "maps keep", name="Strip")
    await server.create("planets", [], **options)
    await server.do(server.gm, "game map", map="Strip")
    await server.post("@bot Aurel, green, Ash Hill")
    await server.post("@bot Borea, red, Fen Vale", server.bob)


@pytest.mark.usefixtures("in_process")
async def test_a_continent_of_an_own_map_held_whole_adds_to_the_roll(server):
    digits = {f"digit_{digit}": 3 for digit in range(10)}
    await begin(server, **digits)
    assert "It has 3 continents." in server.public_text
    await server.do(server.gm, "game start")
    assert "+1 Westland" not in await server.post("@bot fill Westland")
    await server.wait()
    assert "+1 Westland" in await server.post("@bot fill Mid Upper")


@pytest.mark.usefixtures("in_process")
async def test_as_planets_the_continents_of_an_own_map_bring_back_teleporters_and_fleets(server):
    await begin(server, continents="planets")
    await server.do(server.gm, "game start")
    assert "needs 8+" in await server.post("@bot build a teleporter")
    assert "no teleporter" in await server.post("@bot invade Westland", server.bob)
    await server.bob.click(server.posts[-1], label="Roll")
    assert "needs 5+" in server.posts[-1].content
    assert "Mid Upper" in await server.post("@bot Iron Pact, blue, Mid Upper", server.cat)
    campaign = await server.campaign()
    atlas = await server.env.bot.games.atlas(campaign.row.board)
    board, shapes = atlas.board, {atlas.board.name(p): unpack(s) for p, s in atlas.shapes.items()}
    assert shapes["Ash Hill"].intersects(shapes["Bel Hill"])
    assert shapes["Bel Hill"].disjoint(shapes["Cor Hill"])
    assert all(board[n].group == p.group for p in board.places.values() for n in p.neighbours)


@pytest.mark.usefixtures("in_process")
async def test_a_map_of_one_continent_cannot_be_played_as_planets(server):
    await begin(server, [place | {"group": "All"} for place in PLACES], continents="planets")
    assert "two continents" in await server.refused(server.gm, "game start")
