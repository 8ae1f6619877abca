import pytest

from bot.manage.empires import Wishes
from cogs.play.join_posts import wishes_in
from rulesets.kernel.names import Choice
from rulesets.planets.model.options import PlanetsOptions
from tests.support.server import text_of

STARTS = [Choice(name, name) for name in ("Brazil", "South Africa", "Japan", "Europe")]
MOTHS = Wishes("Moth Empire", "red", None, "Brazil")


@pytest.mark.parametrize(
    ("post", "wishes"),
    [
        ("Moth Empire, red, Brazil", MOTHS),
        ("Moth Empire\nred\nBrazil", MOTHS),
        ("red / Brazil / Moth Empire", MOTHS),
        ("Name: Moth Empire\nColor: red\nStart: Brazil", MOTHS),
        ("Name: Moth Empire Colour: red Location: Brazil", MOTHS),
        ("Can I join as Moth Empire in red starting in Brazil?", MOTHS),
        ("Joining! Moth Empire - red - Brazil. Fill north", MOTHS),
        ("Moth Empire red Brazil", MOTHS),
        ("Japan, blue, South Africa", Wishes("Japan", "blue", None, "South Africa")),
        ("Ann:#x\n>Brazil (+0)\n>Moths\n>red", Wishes("Ann", "red", "Moths", "Brazil")),
        ("join", Wishes()),
        ("count me in", Wishes()),
        ("nice map", None),
        ("how do I join?", None),
        ("join forces with red", None),
        ("lol, red is losing, Brazil is next", None),
        ("I think red takes Brazil", None),
    ],
)
def test_a_post_asks_for_a_seat_in_any_form(post, wishes):
    assert wishes_in(post, STARTS, []) == wishes


async def capitals(server):
    game = (await server.campaign()).game
    return [game.table.board.name(realm.capital) for _, realm in sorted(game.state.realms.items())]


async def test_people_join_by_post_before_the_start_and_on_a_late_day(server):
    await server.create("planets", [], map="world", early_close="on")
    assert "Moth Empire" in await server.post("@bot Moth Empire, green, Brazil")
    assert "Green is taken" in await server.post("@bot Borea, green, Japan", server.bob)
    assert "Did you mean Japan" in await server.post("@bot Borea, red, Japn", server.bob)
    said = await server.post("@bot Borea, orange, Japan", server.bob)
    assert "no orange. The nearest is **olive**. Still free: red, " in said
    assert "no white" in await server.post("@bot Borea, white, Peru", server.bob)
    assert "a continent" in await server.post("@bot Borea, red, Texas", server.bob)
    await server.post("@bot Borea, dark red, Japan", server.bob)
    await server.restart()
    await server.do(server.gm, "game start")
    assert await capitals(server) == ["Brazil", "Japan"]
    for _ in range(6):
        await server.post("@bot defend")
        await server.post("@bot defend", server.bob)
    said = await server.post("@bot Iron Pact, blue, Egypt\nFill south", server.cat)
    assert "Iron Pact joins the game at Egypt" in said
    assert "Expand south" in said
    campaign = await server.campaign()
    assert campaign.game.summary().day > 5
    assert [(seat.name, seat.colour) for seat in campaign.seats] == [
        ("Moth Empire", 4),
        ("Borea", 13),
        ("Iron Pact", 12),
    ]


async def test_a_listed_race_is_picked_at_join_or_else_dealt(server):
    await server.create("planets", [], computers=1, races="Orcs +1 attack; Elves +2; Imps +1 on 9")
    offered = await server.ann.autocomplete(server.channel, "join", "race", "")
    assert [each["name"] for each in offered][:2] == [
        "Orcs · +1 to attack",
        "Elves · +2 on every roll",
    ]
    assert "Choose from Orcs" in await server.refused(server.ann, "join", race="Dragons")
    await server.do(server.ann, "join", race="elves")
    await server.do(server.bob, "join")
    await server.do(server.gm, "game start")
    realms = (await server.campaign()).game.state.realms
    assert realms[2].race == "Elves"
    assert {realms[1].race, realms[3].race} == {"Orcs", "Imps"}
    assert "+2 Elves = " in await server.post("@bot roll")


async def test_a_game_that_deals_its_starts_says_so(server):
    await server.create("planets", [])
    assert "deals" in await server.do(server.ann, "join", start="Brazil")


async def test_a_live_game_closes_as_the_last_rolls_and_says_little(server):
    players = [server.member(f"Player {letter}") for letter in "ABCDEFGH"]
    # A longer turn than the preset's, which simcord would sit through in real time.
    await server.create("planets", players, **PlanetsOptions.presets["live"] | {"period": "1h"})
    await server.do(server.gm, "game start")
    before, requests = len(server.posts), len(server.env.http_requests)
    for player in players:
        await server.post("@bot expand", player)
    *rolls, dispatch = server.posts[before:]
    assert "Turn 2 of 25" in text_of(dispatch)
    assert [roll.content.count("\n") for roll in rolls] == [0] * 8
    assert len(server.env.http_requests) - requests == 9
    await server.wait(3601)
    assert "Turn 3 of 25" in text_of(server.dispatches[-1])


@pytest.mark.parametrize(("period", "kept"), [("10m", False), ("1h", True)])
async def test_only_a_live_game_clears_its_refusals_and_questions_away(server, period, kept):
    await server.create("planets", [], map="world", period=period)
    await server.post("@bot Aurel, green, Brazil")
    await server.post("@bot Borea, red, Japan", server.bob)
    await server.do(server.gm, "game start")
    before = len(server.posts)
    assert "in your reach" in await server.post("@bot take Japan, then attack Borea")
    await server.post("@bot gimme Peru")
    await server.post("@bot expand", server.bob)
    refusal, question, roll = (post.id for post in server.posts[before:])
    await server.wait(601)
    left = {post.id for post in server.posts}
    assert (refusal in left, question in left, roll in left) == (kept, kept, True)
