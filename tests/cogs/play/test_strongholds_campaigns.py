"""A whole campaign by slash commands in each battle mode, from the first march to the last side."""

import re

import pytest

from rulesets.strongholds.model.world import steps_from, worth
from tests.cogs.play.test_strongholds import close, said_in, truth
from tests.support.server import text_of

ANN, BOB = 1, 2


class Campaign:
    """Ann's army, and Bob, who fights only when he is attacked."""

    def __init__(self, server, world):
        self.server, self.world, self.camp = server, world, world.realm(ANN).home

    async def order(self, member, command, **options):
        for key in options.keys() & {"origin", "to", "site"}:
            options[key] = self.world.name(options[key])
        return await self.server.do(member, f"strongholds {command}", **options)

    async def build(self, item, site, **options):
        return await self.order(self.server.ann, "build", item=item, site=site, **options)

    async def end_day(self):
        """Whatever reaches the table, Ann wins without loss."""
        await close(self.server)
        for battle in (await truth(self.server)).state.table.open:
            won = {"battle": battle.site, "winner": "Ann", "their_dead": "all"}
            await self.order(self.server.ann, "battle report", **won)
            await self.order(self.server.bob, "battle confirm", battle=battle.site)
        self.world = await truth(self.server)
        return text_of(self.server.dispatches[-1])

    async def march(self, goal):
        """However many days it takes, leaving garrisons. Answers with the last day's news."""
        news = ""
        while self.camp != goal:
            to = self.towards(goal, self.camp)
            await self.order(self.server.ann, "move", origin=self.camp, minis="all but one", to=to)
            self.camp, news = to, await self.end_day()
        return news

    def towards(self, goal, start):
        steps = steps_from([goal], self.world.borders)
        return min(self.world.borders[start], key=steps.__getitem__)


@pytest.mark.parametrize("battles", ["auto", "table"])
@pytest.mark.long
async def test_a_campaign_of_works_boats_and_veterans_is_played_to_the_last_side(server, battles):
    ann, bob = server.ann, server.bob
    await server.begin("strongholds", [ann, bob], battles=battles, auto_ratio="none")
    await server.do(server.gm, "gm adjust", what="points", empire="Ann", amount=52000)
    war = Campaign(server, await truth(server))
    home, theirs = (war.world.realm(seat).home for seat in (ANN, BOB))
    lanes = war.world.state.lanes
    await war.order(bob, "tactics", retreat_below=0)
    picket = war.towards(home, theirs)
    await war.order(bob, "move", origin=theirs, minis="1x200", to=picket)

    assert "Ready on day 3" in await war.build("earthworks", home)
    assert "Ready on day 7" in await war.build("watch_tower", home)
    assert "Ready on day 4" in await war.build("siege_weapon", home, count=2)
    await war.build("mini", home, value=750, count=60)
    await war.march(outpost := war.towards(picket, home))
    assert "Ready on day 6" in await war.build("road", home, to=outpost)
    assert "Ready on day 12" in await war.build("stronghold", outpost)

    assert "earns 20 VP" in await war.march(picket)
    hero = max(war.world.force(ANN, picket), key=lambda mini: mini.value).name
    await war.order(ann, "sheet", mini=hero, name="Old Bess", stats="Move 6, Fight 4")
    await war.order(ann, "promote", mini="Old Bess")

    steps = steps_from([picket], war.world.borders)
    await war.march(port := next(place for place in steps if place in lanes and place != theirs))
    await war.build("boat", port)
    for _ in range(5):
        await war.end_day()

    oversea = next(end for end in lanes[port] if end not in war.world.state.control)
    crossing = {"origin": war.world.name(port), "to": war.world.name(oversea), "way": "boat"}
    assert "need 2 boats" in await server.refused(
        ann, "strongholds move", minis="10x200 1x100", **crossing
    )
    await war.order(ann, "move", origin=port, minis="10x200", to=oversea, way="boat")
    await war.end_day()
    assert worth(war.world.force(ANN, oversea)) == 2000 and war.world.holds(ANN, oversea)
    await war.order(ann, "sail", origin=oversea, to=port)

    sheet = await server.do(bob, "strongholds roster", mini="Old Bess")
    assert "770 points, 20 of them earned" in sheet and "Move 6, Fight 4" in sheet

    war.camp = home
    last = await war.march(theirs)
    assert war.world.realm(ANN).boats == {port: 1}
    assert "Bob has no minis left" in last and "🏆 **Ann** wins." in last
    for work in ("earthworks", "a road", "a watch tower", "a stronghold"):
        assert f"Ann finishes {work}" in server.public_text
    assert not re.search("Ready|a boat|to spend|Careful|Build ", server.public_text)
    threads = list(map(said_in, server.channel.threads))
    assert len(threads) == (2 if battles == "table" else 0)
    assert all("8 sections of 60" in told and "2 siege weapons" in told for told in threads[1:])
