import re

from rulesets.kernel.engine.discovery import discover
from tests.support.games.crowds import install, ready
from tests.support.server import Panel, labels_of, text_of


async def test_a_dispatch_has_room_for_all_twenty_empires_of_planets(server):
    await server.begin("planets", [server.ann], computers=discover()["planets"].players[-1] - 1)
    told = "\n".join(field.value for field in server.dispatches[-1].embeds[0].fields)
    assert all(seat.name in told for seat in (await server.campaign()).seats)


async def test_every_one_of_sixty_empires_can_be_found_and_the_reader_is_on_each_page(server):
    await server.begin("fealty", [server.ann, server.bob])
    await install(server.env.bot.referee, (await server.campaign()).id, ready(60))
    await server.do(server.gm, "gm close")
    tags = {seat.tag for seat in (await server.campaign()).seats}
    assert "All standings" in labels_of(server.dispatches[-1])
    assert "more" in text_of(server.dispatches[-1])

    page = Panel(server.bob, await server.bob.click(server.dispatches[-1], label="All standings"))
    pages = [page.text]
    while "Lower" in page.labels:
        await page.press("Lower")
        pages.append(page.text)
    assert len(pages) == 3 and set(re.findall(r"\((\w+)\) · ", "".join(pages))) == tags
    assert all(re.search(r"\*\*Bob\*\*.* ◀ you", text) for text in pages)
    assert "All standings" in (await server.panel(server.cat)).labels

    (sheet,) = (await server.panel(server.bob, "fealty rankings")).message.attachments
    assert len((await sheet.read()).splitlines()) == 1 + 60


async def test_a_reply_that_is_too_long_for_a_few_messages_is_attached_whole(server):
    await server.begin("fealty", [server.ann, server.bob])
    await install(server.env.bot.referee, (await server.campaign()).id, ready(200))
    (whole,) = (await server.panel(server.gm, "gm peek")).message.attachments
    listed = (await whole.read()).decode().split("\n")
    assert {seat.name for seat in (await server.campaign()).seats} <= set(listed)
