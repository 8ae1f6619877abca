from bot.history.export import export
from tests.support.server import text_of


async def test_a_channels_finished_games_stay_within_reach(server):
    await server.do(server.gm, "game create", ruleset="planets", name="Autumn *War*", length=1)
    for player in (server.ann, server.bob):
        await server.do(player, "join")
    await server.do(server.gm, "game start")
    assert server.dispatches[0].content.startswith("## Autumn \\*War\\* · Day 1 of 1")
    await server.do(server.gm, "gm close")
    verdict = server.dispatches[-1].content.split("\n")[1]
    await server.begin("fealty", [server.ann, server.bob])

    assert verdict.startswith("🏆") and verdict in await server.do(server.cat, "game list")
    offered = await server.cat.autocomplete(server.channel, "log", "game", "")
    assert [each["value"] for each in offered] == ["Fealty", "Autumn *War*"]
    assert "Day 1" in await server.do(server.cat, "log", game="autumn war")
    assert "Day 1" not in await server.do(server.cat, "log")
    old = await server.panel(server.cat, "map", game="Autumn War")
    assert "Day 1 of 1" in old.message.attachments[0].description
    story = await server.panel(server.cat, "timelapse", game="Autumn War")
    assert story.message.attachments[0].filename.endswith(".gif")
    assert "Did you mean Autumn" in await server.refused(server.cat, "map", game="Autum Wa")


async def test_only_a_game_master_renames_a_game(server):
    await server.begin("fealty", [server.ann, server.bob])
    await server.refused(server.ann, "game options", name="Mine")
    await server.refused(server.gm, "game options", name="@everyone")
    await server.do(server.gm, "game options", name="The Long Winter")
    assert "**The Long Winter**, Fealty" in await server.do(server.cat, "game list")


async def test_status_in_a_direct_message_lists_every_server_with_what_waits_first(server):
    await server.begin("planets", [server.ann, server.bob])
    await server.do(server.ann, "roll expand")
    far = server.env.create_guild("Far away")
    there, ann = far.create_text_channel("hexes"), far.add_member(server.ann.user)
    await ann.slash(there, "game create", ruleset="fealty", computers=2)
    await ann.slash(there, "join")
    await ann.slash(there, "game start")
    told = text_of(await server.ann.user.slash("status"))
    order = [
        "Waiting for you",
        f"<#{there.id}> (Far away)",
        "Nothing to do",
        f"{server.channel.id}",
    ]
    assert sorted(order, key=told.index) == order
    assert "in no game" in text_of(await server.cat.user.slash("status"))


async def test_a_name_goes_with_an_export(server):
    await server.begin("fealty", [server.ann, server.bob])
    await server.do(server.gm, "game options", name="The Long Winter")
    data = await export(server.env.bot.database, await server.campaign())
    server.channel = server.guild.create_text_channel("again")
    await server.do(server.gm, "gm import", file=("campaign.json", data))
    assert (await server.campaign()).title == "The Long Winter"
