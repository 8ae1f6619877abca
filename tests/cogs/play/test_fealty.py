"""Fealty through the real bot."""

import io
from unittest.mock import patch

import pytest
from PIL import Image

from bot.messages import markup
from models import store
from rulesets.fealty.model.actions import Agree, Align
from rulesets.kernel.engine import autoplay
from tests.support.games.crowds import install, ready
from tests.support.games.fealty import Game, column
from tests.support.server import Panel, deadline_in, labels_of, text_of


async def lay_out(server, game):
    """Begin a game between as many members as it has seats, from a position made by hand."""
    await server.begin(
        "fealty", [server.ann, server.bob, server.cat][: len(game.vaults)], cooldown=1
    )
    async with server.transaction() as transaction:
        stored = transaction.campaign.game
        stored.state = game.state
        stored.ledger.timers = {f"close:{game.world.day}": stored.ledger.timers["close:1"]}
        await store.change_game(
            transaction.db, transaction.campaign.row, document=stored.dump().decode()
        )


async def close(server):
    await server.do(server.gm, "gm close")
    return text_of(server.dispatches[-1])


async def picture(panel):
    return await panel.message.attachments[0].read()


@pytest.mark.long
async def test_a_season_is_played_by_slash_commands_and_a_latecomer_by_buttons(server):
    """Ann types what the computer would play."""
    ann, bob, typed = server.ann, server.bob, set()
    await server.begin("fealty", [ann], computers=2, length=16, spawn=3)
    for day in range(1, 17):
        today = server.dispatches[-1]
        assert f"Round {day} of 16" in today.content
        if day == 4:
            await server.restart()
            assert "**White**" in await server.do(bob, "join")
        while 3 in (game := (await server.campaign()).game).awaited():
            await server.type_out(ann, action := autoplay.choose(game, 3))
            typed.add(action.command)
        if day in (4, 5):
            panel = Panel(bob, await bob.click(today, label="Open my panel"))
            await (await (await panel.press("Annex")).pick()).press("Done")
        await server.wait(deadline_in(today.content) - server.env.now().timestamp())
    assert typed >= {f"fealty {verb}" for verb in ("annex", "build", "align", "attack", "scout")}
    assert "🏆" in server.dispatches[-1].content
    assert "first of White" in text_of(server.dispatches[-1])
    assert "first of White" not in text_of(server.dispatches[-2])
    assert "**Bob** (BO) · 9 points ▲2, White" in text_of(server.dispatches[5])
    last = Image.open(io.BytesIO(await server.dispatches[-1].attachments[0].read()))
    assert last.width == 2048
    assert "over" in await server.refused(ann, "fealty build", what="wall")


async def test_an_oath_a_levy_and_a_surrender_are_answered_by_their_buttons(server):
    ann, bob, cat = server.ann, server.bob, server.cat
    await lay_out(server, Game("red M50", "grey M51", "blue M49"))
    await server.do(bob, "fealty align", colour="red")
    oath = server.posts[-1]
    assert f"<@{ann.id}>" in oath.content
    assert labels_of(oath) == ["Accept Bob's oath", "Refuse Bob"]
    assert "not yours to answer" in text_of(await cat.click(oath, label="Accept Bob's oath"))
    await server.restart()
    await ann.click(oath, label="Accept Bob's oath")
    assert [labels_of(post) for post in server.posts if post.id == oath.id] == [[]]
    assert "Bob turns **Red** and swears fealty to Ann" in await close(server)

    await server.do(ann, "fealty liege levy", empire="Bob", gold=200)
    await bob.click(server.posts[-1], label="Pay Ann 200")
    await server.do(ann, "fealty liege demand", empire="Cat")
    asked = Panel(cat, await cat.click(server.posts[-1], label="Surrender to Ann"))
    assert "You would pay 555 gold" in asked.text
    await asked.press("Go ahead")
    assert "Cat surrenders to Ann and turns **Red**" in await close(server)
    assert "Bob gave Ann 200 gold" in (await server.panel(ann)).text

    await server.do(ann, "fealty liege levy", empire="Cat", gold=5)
    levy = server.posts[-1]
    await close(server)
    assert "Ann's levy has lapsed" in await close(server)
    assert "lapsed" in text_of(await cat.click(levy, label="Pay Ann 5"))


async def test_an_oath_to_two_lords_keeps_its_buttons_until_both_have_answered(server):
    await lay_out(server, Game("red M50", "grey M51", "red M52"))
    await server.do(server.bob, "fealty align", colour="red")
    oath = server.posts[-1]
    for lord, left in ((server.ann, 2), (server.cat, 0)):
        await lord.click(oath, label="Accept Bob's oath")
        assert [len(labels_of(post)) for post in server.posts if post.id == oath.id] == [left]


async def test_a_lord_rules_by_slash_commands(server):
    ann, bob, cat = server.ann, server.bob, server.cat
    await lay_out(server, Game("red M40 M41", "red M50", "red M60").bind((2, 1)))
    await server.do(cat, "fealty liege swear", empire="Bob")
    await server.do(ann, "fealty liege refuse", empire="Cat")
    await server.do(ann, "fealty liege delegate")
    await server.do(cat, "fealty liege swear", empire="Bob")
    await server.do(bob, "fealty liege accept", empire="Cat")
    await server.do(ann, "fealty liege order", text="**Hold** the @everyone pass")
    await server.do(ann, "fealty abandon", tiles="m41")
    await server.do(ann, "fealty give", empire="Cat", gold=10)
    assert "Cat swears fealty to Bob" in await close(server)
    assert "pass" not in server.public_text
    assert "\\*\\*Hold\\*\\* the" in (await server.panel(bob)).text
    assert "**1** Ann · 2" in await server.do(server.gm, "fealty rankings", statistic="level")
    tree = await server.panel(server.gm, "fealty tree")
    assert "Cat (Red) serves Bob" in tree.message.attachments[0].description
    assert "direct vassal" in await server.refused(
        ann, "fealty liege reassign", empire="Cat", under="Bob"
    )
    assert "changing colour" in await server.refused(bob, "fealty liege renounce")
    await (await server.panel(cat, "standing")).press("Stay if my lord converts")
    await server.do(ann, "fealty liege expel", empire="Bob")
    assert "Ann forces Bob to **Grey**" in await close(server)


async def test_a_seat_has_no_colour_that_could_pass_for_an_alignment(server):
    await server.create("fealty", [server.ann], computers=1)
    assert "name and colour" not in server.public_text
    assert "· red" not in (await server.panel(server.ann)).text
    assert "only on the chart" in await server.do(server.bob, "join", colour="blue")

    await server.do(server.gm, "game start")
    assert (await server.panel(server.ann)).message.embeds[0].colour is None


async def test_a_destroyed_player_joins_again_as_a_new_empire(server):
    ann, bob = server.ann, server.bob
    game = Game("black M50", "white M51", armies=7)
    await lay_out(server, game)
    assert "You have Bob already" in await server.refused(bob, "join")
    panel = await (await (await server.panel(ann)).press("Attack")).pick("M51")
    assert panel.menu["2 armies"]["description"] == "wins 87%"
    await panel.pick("7 armies")
    assert "Bob is destroyed" in await close(server)
    assert "`/join` starts a new one" in await server.refused(bob, "done")
    assert "You play **Phoenix**" in await server.do(bob, "join", name="Phoenix")
    assert "**100 gold and 3 actions**" in (await server.panel(bob)).text
    await server.do(bob, "done")
    assert "Phoenix" in (await server.panel(bob)).text
    assert "You have Phoenix already" in await server.refused(bob, "join")
    assert "**Bob** (BO) · destroyed" in await close(server)


async def test_a_destroyed_empire_sees_the_standings_and_starts_again_by_a_tap(server):
    game = Game("red M50", "blue M51", "green A10")
    game.vaults[1].armies = 30
    await lay_out(server, game)
    await server.do(server.ann, "fealty attack", tiles="M51", armies=30)
    await close(server)
    assert "Start a new empire" not in (await server.panel(server.ann)).labels
    panel = await server.panel(server.bob)
    assert "destroyed" in panel.text and "Standings" in panel.text
    await panel.press("Start a new empire")
    assert "**100 gold and 3 actions**" in panel.text


async def test_a_computer_answers_an_oath_only_after_it_has_been_posted(server):
    await lay_out(server, Game("red M50", "grey M51", "red M52"))
    script = iter([Align("red"), Agree(2)])
    async with server.transaction() as transaction:
        with patch.object(autoplay, "choose", lambda game, seat: next(script)):
            seats = iter([2, 3, None])
            await transaction.move_computers(lambda game: next(seats))
    await server.env.settle()
    asked, answered = server.posts[-2:]
    assert "Bob offers fealty" in asked.content and "Cat accepts the oath" in answered.content


async def test_the_map_closes_in_on_a_player_or_a_tile(server):
    await lay_out(server, Game(f"red {column('A', 10, 25)}", "blue V60"))
    whole, player, tile = [
        await server.panel(server.cat, "map", **place)
        for place in ({}, {"place": "ann"}, {"place": "w60"})
    ]
    assert len({await picture(shown) for shown in (whole, player, tile)}) == 3
    alts = [shown.message.attachments[0].description for shown in (whole, player, tile)]
    assert [("Ann (Red): 16 tiles" in alt, "Bob" in alt) for alt in alts] == [
        (True, True),
        (True, False),
        (False, True),
    ]
    own = await (await server.panel(server.ann)).press("My land")
    assert await picture(own) == await picture(player)
    assert "A10" in await server.do(server.cat, "map", place="Ann", text=True)
    assert "no place called" in await server.refused(server.ann, "fealty annex", tiles="ZZ999")


@pytest.mark.long
async def test_the_dispatch_of_two_hundred_players_at_war_is_posted_as_one_message(server):
    await server.begin("fealty", [server.ann, server.bob])
    await install(server.env.bot.referee, (await server.campaign()).id, ready(200))
    before = len(server.posts)
    await close(server)
    (post,) = server.posts[before:]
    (embed,), (chart, everything) = post.embeds, post.attachments
    assert "Round 16 of 30" in post.content and "… and" in embed.description
    assert markup.size(post.content) <= 2000 and markup.size(embed.description) <= 4096
    assert markup.size(embed.fields[0].value) <= 1024 and len(embed) <= 6000
    assert Image.open(io.BytesIO(await chart.read())).width == 2048
    world = (await server.campaign()).game.state.world
    wars = {(clash.attacker, clash.defender, clash.outcome) for clash in world.clashes}
    assert (await everything.read()).decode().count("⚔️") == len(wars) > 200
    assert "You may fight" in (await server.panel(server.ann)).text
    assert (await server.panel(server.cat, "fealty tree")).message.attachments
    await server.wait(deadline_in(post.content) - server.env.now().timestamp() - 3600)
    assert sum(reminder.content.count("<@") for reminder in server.posts[before + 1 :]) == 200


async def test_several_tiles_are_picked_at_once_or_typed_with_spaces_or_commas(server):
    ann = server.ann
    await lay_out(server, Game("red M50", "blue M60", armies=9))
    panel = await (await (await server.panel(ann)).press("Attack")).pick("M49", "M51")
    assert list(panel.menu)[-1] == "4 armies"
    assert "Take M49 with 4 armies. Take M51 with 4 armies." in (await panel.pick("4 armies")).text
    for typed, meant in (("farm", "works"), ("armies", "army")):
        first, *_ = await ann.autocomplete(server.channel, "fealty build", "what", typed)
        assert first["value"] == meant
    told = await server.do(ann, "fealty annex", tiles="l50 N50")
    assert "Annex L50." in told and "**Left out**: N50. You have used all" in told
    assert "Annex M59. Annex M61." in await server.do(server.bob, "fealty annex", tiles="M59, M61")


async def test_a_lords_panel_has_buttons_for_the_round_and_a_menu_for_the_rest(server):
    await lay_out(server, Game("red M50 M51", "red M52", "blue M49", armies=6).bind((2, 1)))
    await server.do(server.ann, "fealty attack", tiles="M49", armies=4)
    panel = await server.panel(server.ann)
    assert panel.labels == [
        *("Suggest", "Annex", "Build", "Raise armies", "Attack", "Done", "My land"),
        *("Take back an order", "Map", "Refresh", "Zoom", "How to play", "My empire"),
    ]
    await (await (await panel.pick("Levy gold")).pick("Bob")).pick("2500 gold")
    told = text_of(await server.bob.click(server.posts[-1], label="Pay Ann 2500"))
    assert "cannot be done now" in told
    assert (
        "levy of 2500 gold awaits you. That costs 2500 gold, and you have 1000 left"
        in (await server.panel(server.bob)).text
    )
