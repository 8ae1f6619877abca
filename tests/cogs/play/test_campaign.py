import hashlib
import io
import re

from PIL import Image

from rulesets.kernel.engine import autoplay
from tests.support.server import DAY, Panel, deadline_in, text_of


async def test_a_campaign_runs_from_create_to_a_winner_across_a_restart(server):
    """Ann types what the computer would play. Bob only presses buttons, and soon only passes."""
    ann, bob = server.ann, server.bob
    await server.do(ann, "game create", ruleset="planets", close_at="8pm", zone="Berlin")
    await server.do(ann, "game options", option="players_per_planet", value="2")
    await server.do(ann, "join", name="Zoë’s Reach", colour="RED", race="Moths")
    await bob.click(server.posts[0], label="Join")
    await server.do(ann, "game start")

    for day in range(1, 41):
        today = server.dispatches[-1]
        assert f"Day {day} " in today.content
        if day == 3:
            await server.restart()
        while 1 in (game := (await server.campaign()).game).awaited():
            await server.type_out(ann, autoplay.choose(game, 1))
        panel = Panel(bob, await bob.click(today, label="Open my panel"))
        await panel.press("Expand" if day <= 3 else "Pass")
        due = deadline_in(today.content)
        assert due % DAY == 19 * 3600
        await server.wait(due - server.env.now().timestamp() - 1)
        assert len(server.dispatches) == day
        await server.wait(1)
        assert len(server.dispatches) == day + 1
        if "🏆" in server.dispatches[-1].content:
            break

    dispatches = server.dispatches
    assert "🏆 **Zoë’s Reach** wins." in dispatches[-1].content
    assert "Moths" in server.public_text
    audit = await server.do(bob, "audit")
    promised, hidden = re.findall(r"Hidden seed (?:commitment )?`(\w+)`", audit)
    assert "✅" in audit and hashlib.sha256(bytes.fromhex(hidden)).hexdigest() == promised
    head = (await server.campaign()).row.head
    assert dispatches[-1].embeds[0].footer.text == f"Proof {head[:32]}"
    maps = [await dispatch.attachments[0].read() for dispatch in dispatches]
    assert len(set(maps)) == len(maps)
    assert Image.open(io.BytesIO(maps[-1])).width == 2048

    assert "over" in await server.refused(ann, "roll expand")
    await server.wait(3 * DAY)
    assert len(server.dispatches) == len(dispatches)
    assert "wins" in await server.do(bob, "status")
    await server.do(bob, "game create", ruleset="planets")


async def test_only_those_who_have_not_acted_are_pinged_before_the_deadline(server):
    await server.begin("planets", [server.ann, server.bob, server.cat], computers=1)
    await server.do(server.ann, "roll expand")
    await server.do(server.cat, "done")
    await server.wait(DAY - 60)
    reminder = server.posts[-1]
    assert [user.id for user in reminder.mentions] == [server.bob.id]
    assert deadline_in(reminder.content) == deadline_in(server.dispatches[0].content)
    assert server.public_text.count("not acted") == 1


async def test_a_day_closes_early_once_everyone_is_done_if_that_was_chosen(server):
    await server.begin("planets", [server.ann], computers=2, early_close="on")
    await server.do(server.ann, "roll expand")
    assert len(server.dispatches) == 2


async def test_a_secret_order_reaches_only_its_owner(server):
    await server.begin("planets", [server.ann, server.bob], orders="secret")
    assert "teleporter" in await server.do(server.ann, "roll build", what="teleporter")
    assert "teleporter" in await server.do(server.ann, "orders")
    await server.ann.send(server.channel, f"{server.env.bot.user.mention} roll")
    elsewhere = [await server.do(member, "status") for member in (server.bob, server.gm)]
    assert "teleporter" not in "".join([server.public_text, *elsewhere])


async def test_a_full_table_with_the_longest_names_fits_in_discord(server):
    players = [server.member(f"Player {number}") for number in range(3)]
    await server.create("planets", [], computers=17, players_per_planet=3)
    for number, player in enumerate(players):
        await server.do(player, "join", name="_*" * 15 + f"{number}😀")
    assert "20 players at most" in await server.refused(server.ann, "join")
    await server.do(server.gm, "game start")
    await server.wait()
    assert len(server.dispatches) == 2
    assert "Standings" in text_of(server.dispatches[-1])
    assert len(await players[0].autocomplete(server.channel, "map", "place", "")) == 25
