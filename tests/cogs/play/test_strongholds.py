"""Strongholds through the real bot."""

import re

from models import store
from rulesets.strongholds.model.world import World
from rulesets.strongholds.rules import building
from tests.support.server import DAY, Panel, labels_of, text_of


async def truth(server):
    game = (await server.campaign()).game
    return World(game.state, game.table.board, game.table.options)


async def close(server):
    await server.do(server.gm, "gm close")
    return text_of(server.dispatches[-1])


async def at_the_table(server, **options):
    """Ann has marched a 500 and a 100 on Bob's 300 and 200, and the battle has opened."""
    await server.begin(
        "strongholds", [server.ann, server.bob, server.cat], battles="table", **options
    )
    async with server.transaction() as transaction:
        game = transaction.campaign.game
        home = game.state.realms[1].home
        field = game.view(1).borders[home][0]
        for value in (300, 200):
            building.enlist(
                World(game.state, game.table.board, game.table.options), 2, field, value, "guard"
            )
        game.state.control[field] = 2
        await store.change_game(
            transaction.db, transaction.campaign.row, document=game.dump().decode()
        )
    origin, site = map(game.table.board.name, (home, field))
    await server.do(server.ann, "strongholds move", origin=origin, minis="1x500 1x100", to=site)
    assert f"waits for 1 table battle: {site}" in await close(server)
    (thread,) = server.channel.threads
    return site, thread


def said_in(thread):
    return "\n".join(text_of(m) for m in thread.history() if not m.flags.ephemeral)


async def press_in(thread, member, label):
    post = next(m for m in reversed(thread.history()) if label in labels_of(m))
    return Panel(member, await member.click(post, label=label))


async def test_an_army_is_moved_on_the_panel_and_shown_to_its_owner_alone(server):
    await server.begin("strongholds", [server.ann, server.bob])
    world, panel = await truth(server), await server.panel(server.ann)
    home = world.realm(1).home
    first, second, *_ = sorted(map(world.name, world.borders[home]))
    await panel.press("Move")
    await panel.pick("1 × 500", "2 × 100", "5 × 100")
    await panel.pick(first)
    assert f"{world.name(home)} → {first}: 1×500 7×100" in panel.text
    await (await (await panel.press("Move")).pick("All")).pick(second)
    assert "Careful" in panel.text and len((await truth(server)).realm(1).orders) == 1
    await (await (await (await panel.press("Cancel")).press("Move")).pick("All but one")).pick(
        second
    )
    await panel.press("Recruit a 100")
    assert "You have 0 left" in panel.text
    maps = [(await server.panel(m, "map")).message.attachments[0] for m in (server.ann, server.bob)]
    assert [f"to {first}" in picture.description for picture in maps] == [True, False]
    asked = {"empire": (await server.campaign()).roster[1].name}
    assert "No minis are known" in await server.do(server.bob, "strongholds roster", **asked)
    await close(server)
    assert sorted(len(force) for force in (await truth(server)).forces(1).values()) == [2, 8, 30]


async def test_a_typed_order_warns_and_an_illegal_one_costs_nothing(server):
    await server.begin("strongholds", [server.ann, server.bob])
    world = await truth(server)
    home, theirs = (world.name(world.realm(seat).home) for seat in (1, 2))
    near = world.name(world.borders[world.realm(1).home][0])
    for command, options, cause in (
        ("move", {"origin": home, "minis": "all", "to": theirs}, f"cannot be reached.*{near}"),
        ("move", {"origin": theirs, "minis": "all", "to": near}, f"Yours are at {home}"),
        ("move", {"origin": home, "minis": "21x100", "to": near}, "20×100"),
        ("build", {"item": "stronghold", "site": near}, "do not hold"),
        ("build", {"item": "earthworks", "site": home}, "costs 200 points, and you have 100"),
        ("home", {"territories": theirs}, f"Yours is {home}"),
        ("promote", {"mini": "Walking Keep 1"}, "no victory points"),
        ("battle ready", {"battle": "1"}, "battle"),
    ):
        reply = await server.refused(server.ann, f"strongholds {command}", **options)
        assert re.search(cause, reply)
    assert (await truth(server)).state == world.state
    reply = await server.do(server.ann, "strongholds move", origin=home, minis="all", to=near)
    assert f"stays to hold {home}" in reply
    (order,) = await server.ann.autocomplete(server.channel, "strongholds cancel", "order", "")
    assert not await server.bob.autocomplete(server.channel, "strongholds cancel", "order", "")
    await server.do(server.ann, "strongholds cancel", order=order["value"])
    await server.do(server.ann, "strongholds move", origin=home, minis="half", to=near)
    await server.do(server.ann, "strongholds cancel", order="all")
    assert (await truth(server)).state == world.state


async def test_a_disputed_battle_is_ruled_on_and_its_veteran_named(server):
    ann, bob = server.ann, server.bob
    site, thread = await at_the_table(server, length=2)
    us, them = "Ann", "Bob"
    assert thread.name == f"{site}: {us} v {them}" and "600 points" in said_in(thread)
    assert not text_of(await ann.slash(thread, "strongholds battle ready", battle=site)).startswith(
        "⚠"
    )
    report = "strongholds battle report"
    assert "all its minis dead" in await server.refused(
        ann, report, battle=site, winner=us, my_dead="all"
    )
    await server.do(ann, report, battle=site, winner=us, their_dead="1x300")
    await server.do(bob, "strongholds battle dispute", battle=site)
    await server.do(bob, report, battle=site, winner="draw")
    await server.do(server.cat, "strongholds battle vote", battle=site, uphold="defender")
    await server.refused(ann, "strongholds battle rule", battle=site, uphold="attacker")
    await server.do(server.gm, "strongholds battle rule", battle=site, uphold="attacker")
    assert "earns 40 VP" in text_of(server.dispatches[-1])
    hero = next(m for m in (await truth(server)).realm(1).minis.values() if m.revealed).name
    await server.do(ann, "strongholds sheet", mini=hero, name="Old** Bess", stats="@everyone")
    await server.do(ann, "strongholds promote", mini="Old** Bess")
    assert "🏆" in await close(server)
    sheet = await server.do(bob, "strongholds roster", mini="Old** Bess")
    assert "540 points, 40 of them earned" in sheet and r"Old\*\* Bess" in sheet


async def test_a_battle_is_reported_by_buttons_and_silence_confirms_it(server):
    site, thread = await at_the_table(server)
    assert "not yours" in (await press_in(thread, server.cat, f"Report: {site}")).text
    form = await press_in(thread, server.bob, f"Report: {site}")
    await (await form.press("Skip")).pick("All")
    await form.pick()
    await server.wait(DAY)
    assert "waiting for you" in said_in(thread) and "waiting for you" not in server.public_text
    assert (await truth(server)).state.day == 1
    await server.wait(DAY)
    assert "is final" in said_in(thread) and "wipes out" in text_of(server.dispatches[-1])


async def test_two_players_hand_their_battle_to_the_dice(server):
    site, thread = await at_the_table(server)
    await server.do(server.ann, "strongholds battle auto", battle=site)
    asked = await press_in(thread, server.bob, f"Agree to dice: {site}")
    assert "that is final" in asked.text
    await asked.press("Go ahead")
    assert "Day 2" in server.dispatches[-1].content and "⚔️" in text_of(server.dispatches[-1])


async def test_homes_are_chosen_and_two_whole_armies_fit_their_thread(server):
    ann, bob = server.ann, server.bob
    await server.begin("strongholds", [ann, bob], battles="table", homes="chosen")
    world = await truth(server)
    first, second = map(world.name, world.state.homes)
    await (await (await server.panel(ann)).press("Choose a home")).pick(second)
    await server.do(bob, "strongholds home", territories=f"{first}, {second}")
    assert f"Ann begins at **{second}**" in await close(server)
    assert "Day 1 of 24" in server.dispatches[-1].content
    tactics = await (await server.panel(ann, "standing")).press("Tactics")
    await (await (await tactics.pick("Archers in front")).pick("Never give up")).press("Skip")
    assert "Archers in front. Never give up." in tactics.text
    async with server.transaction() as transaction:
        game = transaction.campaign.game
        for seat, realm in game.state.realms.items():
            for mini in realm.minis.values():
                mini.place, mini.name = (
                    world.state.homes[0],
                    f"Sir {seat} {mini.id} ".ljust(30, "_"),
                )
        await store.change_game(
            transaction.db, transaction.campaign.row, document=game.dump().decode()
        )
    await close(server)
    (thread,) = server.channel.threads
    assert said_in(thread).count("Sir ") == 78
    form = await press_in(thread, ann, f"Report: {first}")
    form.hasty = False
    await form.pick("All 100s", one := list(form.menu)[8])
    await form.press("More (1 of 2)")
    await form.pick(other := next(iter(form.menu)))
    await (await (await form.press("That's all")).pick("All")).press("That's all")
    await form.pick("Ann")
    (paper,) = (await truth(server)).state.table.open[0].reports.values()
    minis = (await truth(server)).realm(1).minis
    dead = {minis[id].name for id in paper.content.dead if id in minis}
    assert dead == {one, other, *(m.name for m in minis.values() if m.value == 100)}
    confirm = next(label for label in labels_of(thread.history()[-1]) if "Confirm" in label)
    pages = await bob.click(thread.history()[-1], label=confirm)
    asked = Panel(bob, pages)
    assert "39 of your 39 minis dead" in asked.text
    asked.message = pages.followups[-1]
    assert "makes this final" in asked.text
    assert (await truth(server)).state.table.open
    await asked.press("Go ahead")
    assert not (await truth(server)).state.table.open


async def test_a_dispute_by_buttons_can_be_won_and_only_a_referee_sees_the_menu(server):
    site, thread = await at_the_table(server)
    await server.do(server.ann, "strongholds battle report", battle=site, winner="Ann")
    form = await press_in(thread, server.bob, f"Dispute: {site}")
    assert "Now give your own" in form.text
    await (await (await form.press("Skip")).press("Skip")).pick("Bob")
    for member, cause in ((server.cat, "game master"), (server.ann, "game master")):
        refused = await press_in(thread, member, f"Rule: {site}")
        assert refused.text.startswith("⚠️") and cause in refused.text
    ruling = await press_in(thread, server.gm, f"Rule: {site}")
    await (await ruling.pick("The report of Bob")).press("Go ahead")
    assert "rules for the report of Bob" in said_in(thread)
