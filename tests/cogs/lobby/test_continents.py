"""Planets on a group's own map, whose file names its continents."""

import json

import numpy as np
import pytest
from msgspec.structs import replace

from maps import boards, render
from maps.atlas import unpack
from maps.regions.baking import bake
from rulesets.kernel.text import Empire
from rulesets.planets import RULESET
from tests.cogs.lobby.test_library import in_process  # noqa: F401
from tests.support.games.planets import Match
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


CONQUEST = """[Continents]
West Land=5
East Land=0
Far Land=many
[Territories]
Ash,10,10,West Land,Bel
Bel,50,10,West Land,Ash,Cor
Cor,90,10,East Land,Bel,Dun
Dun,90,50,East Land,Cor,Elm
Elm,50,50,Far Land,Dun,Fen
Fen,10,50,Far Land,Elm
"""
DOMINATION = """[continents]
West-Land 5 red
East_Land 0 blue
Far-Land
[countries]
1 Ash 1 10 10
2 Bel 1 50 10
3 Cor 2 90 10
4 Dun 2 90 50
5 Elm 3 50 50
6 Fen 3 10 50
[borders]
1 2
2 3
3 4
4 5
5 6
"""


@pytest.mark.usefixtures("in_process")
@pytest.mark.parametrize(
    ("file", "own", "bonuses"),
    [(CONQUEST, "on", [5, 0, 1]), (DOMINATION, "on", [5, 0, 1]), (CONQUEST, "off", [1, 1, 1])],
    ids=["conquest", "domination", "by size"],
)
async def test_a_map_files_own_bonuses_are_shown_and_paid(server, file, own, bonuses):
    await server.do(server.gm, "maps import", file=("ring.map", file.encode()))
    await server.do(server.gm, "maps keep", name="Ring")
    await server.create("planets", [], map_bonuses=own, **{f"digit_{n}": 3 for n in range(10)})
    await server.do(server.gm, "game map", map="Ring")
    await server.post("@bot Aurel, green, Ash")
    await server.post("@bot Borea, red, Fen", server.bob)
    await server.do(server.gm, "game start")
    campaign = await server.campaign()
    shown = campaign.ruleset.scene(campaign.game.view(None)).groups
    names = ["West Land", "East Land", "Far Land"]
    assert [shown[name][0].text for name in names] == [f"+{bonus}" for bonus in bonuses]
    assert (await server.env.bot.games.atlas(campaign.row.board)).groups.keys() == {*names}
    await server.post("@bot take Bel")
    await server.wait()
    assert f"+{bonuses[0]} West Land" in await server.post("@bot defend")


def test_a_heavy_line_parts_continents_only_where_they_give_a_bonus():
    atlas = boards.build(RULESET.plan(RULESET.options.settle({"map": "world"}), 2), 0)
    baked, scene = bake(atlas), RULESET.scene(Match(["BRA"], ["JAP"], board=atlas.board).view(1))
    roster = {seat: Empire("", "AB", seat) for seat in (1, 2)}
    marked, bare = (
        render.paint(each, baked, roster).pixels for each in (scene, replace(scene, groups={}))
    )

    def differ(one, other):
        ends = baked.points[one], baked.points[other]
        x, y = np.linspace(*ends, 400).astype(int).T
        return (marked[y, x] != bare[y, x]).any()

    assert differ("RUS", "URA")
    assert not differ("RUS", "UKR")
