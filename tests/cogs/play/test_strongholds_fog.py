"""One game is played twice, with other secrets. No command may tell a rival which it is in."""

import json
import re

import pytest

from tests.cogs.play.test_strongholds import close, truth
from tests.support.server import labels_of, text_of

pytestmark = pytest.mark.clause("R3")
CHANCE = re.compile(r"[0-9a-f]{16,}|<t:\d+|\(1 to 1,000,000,000\).*|🎲.*|Initiative.*")
"""Hashes, times and the draw for initiative, all of which hang on Discord's ids."""


async def modestly(server, home, near):
    await server.do(server.ann, "strongholds move", origin=home, minis="100", to=near)


async def lavishly(server, home, near):
    for command, options in (
        ("sheet", {"mini": "Walking Keep 1", "name": "Zyzzyva", "stats": "Fire 9"}),
        ("move", {"origin": home, "minis": "Zyzzyva, 3x500", "to": near}),
        ("move", {"origin": home, "minis": "all but one", "to": near}),
        ("build", {"item": "watch_tower", "site": home}),
        ("build", {"item": "mini", "site": home, "value": 130}),
        ("tactics", {"line": "archers"}),
    ):
        await server.do(server.ann, f"strongholds {command}", **options)


async def taken_in(message):
    files = [(each.description, await each.read()) for each in message.attachments]
    return CHANCE.sub("", text_of(message)), labels_of(message), files


async def all_that_is_shown(server, member, place):
    """The last two days, by every way of looking."""
    shown = {}
    for command, options in (
        ("status", {}),
        ("log", {}),
        ("log", {"day": 1}),
        ("why", {}),
        ("why", {"place": place}),
        ("why", {"outcome": "Ann takes"}),
        ("audit", {}),
        ("map", {}),
        ("map", {"text": True}),
        ("map", {"day": 2, "text": True, "place": place}),
        ("timelapse", {}),
        ("strongholds roster", {"empire": "Ann"}),
        ("strongholds roster", {"mini": "Zyzzyva"}),
    ):
        panel = await server.panel(member, command, **options)
        shown[command, *options] = await taken_in(panel.message)
    for command, option in (("why", "outcome"), ("strongholds roster", "mini")):
        offered = await member.autocomplete(server.channel, command, option, "")
        shown[option] = [CHANCE.sub("", each["name"]) for each in offered]
    record = await (await server.panel(member, "audit")).press("Download the record")
    file = await (record.result.followups or [record.message])[-1].attachments[0].read()
    events = (event for entry in json.loads(file)["journal"] for event in entry["events"])
    shown["record"] = [
        (event["kind"], event.get("facts"))
        for event in events
        if event["kind"] != "kernel.initiative"
    ]
    assert not re.search(rb"Zyzzyva|watch.tower|Fire 9|archers", file)
    return shown


async def played(server, give_orders):
    """What the channel, a rival and Ann herself see on day 2, when she has given orders again."""
    await server.begin("strongholds", [server.ann, server.bob])
    await server.do(server.gm, "gm adjust", what="points", empire="Ann", amount=3000)
    world = await truth(server)
    start = world.realm(1).home
    home, near, other = map(world.name, (start, *world.borders[start][:2]))
    await give_orders(server, home, near)
    await close(server)
    if give_orders is lavishly:
        await server.do(server.ann, "strongholds move", origin=home, minis="all", to=other)
    channel = [await taken_in(post) for post in server.dispatches[-2:]]
    rival = await all_that_is_shown(server, server.bob, near)
    own = await taken_in((await server.panel(server.ann, "map", day=2, text=True)).message)
    await (await server.panel(server.gm, "gm delete")).press("Delete the game")
    return channel, rival, own


async def test_no_command_picture_or_file_tells_a_rival_what_was_ordered(server):
    channel, rival, own = await played(server, modestly)
    second_channel, second_rival, second_own = await played(server, lavishly)
    assert channel == second_channel and own != second_own
    assert [way for way in rival if rival[way] != second_rival[way]] == []
    assert "Ann takes" in rival["log",][0] and len(rival["timelapse",][2]) == 2
