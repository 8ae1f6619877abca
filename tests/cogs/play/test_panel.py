import pytest

from cogs.common import answered
from cogs.play.drafts import Draft
from rulesets.kernel.names import Choice
from rulesets.kernel.prompts import Prompt
from tests.support.games import hills
from tests.support.server import Panel, deadline_in, labels_of, text_of


async def last_action(server):
    game = (await server.campaign()).game
    return game.state.turns[1].order


async def test_the_panel_shows_position_and_deadline_and_plays_a_day(server):
    await server.begin("planets", [server.ann, server.bob])
    panel = await server.panel(server.ann)
    assert "1 region" in panel.text
    assert deadline_in(panel.text) == deadline_in(server.dispatches[0].content)
    await panel.press("Expand")
    assert "You rolled" in panel.text and "Expand" not in panel.labels
    assert "Ann" in server.posts[-1].content
    await panel.press("Map")
    assert panel.message.attachments[0].description
    await panel.press("Open my panel")
    assert "You hold" in panel.message.attachments[0].description


async def test_menus_survive_a_restart_half_way_through(server):
    await server.begin("planets", [server.ann, server.bob])
    panel = await (await server.panel(server.ann)).press("Offer a pact")
    await panel.pick("Bob")
    await server.restart()
    await panel.pick("non-aggression")
    offer = server.posts[-1]
    assert "Ann offers Bob a non-aggression pact" in offer.content
    assert "not yours" in text_of(await server.ann.click(offer, label="Accept Ann's pact"))
    await server.bob.click(offer, label="Accept Ann's pact")
    assert "have agreed" in server.posts[-1].content
    assert (server.posts[-2].content, labels_of(server.posts[-2])) == (offer.content, [])


async def test_an_answered_offer_that_is_too_far_up_to_find_says_that_it_has_lapsed(
    server, monkeypatch
):
    monkeypatch.setattr(answered, "MAX_SEARCHED", 0)
    await server.begin("planets", [server.ann, server.bob])
    await server.do(server.ann, "ally propose", empire="Bob")
    offer = server.posts[-1]
    await server.bob.click(offer, label="Accept Ann's pact")
    assert "lapsed" in text_of(await server.bob.click(offer, label="Decline Ann's pact"))


async def test_an_offer_loses_its_buttons_however_it_is_answered_and_another_keeps_them(server):
    def buttons():
        return [labels_of(post)[:1] for post in server.posts if " offers " in post.content]

    await server.begin("planets", [server.ann, server.bob, server.cat])
    await server.do(server.ann, "ally propose", empire="Bob")
    await server.do(server.cat, "ally propose", empire="Bob")
    await (await server.panel(server.bob)).press("Decline Ann")
    assert buttons() == [[], ["Accept Cat's pact"]]
    await server.do(server.cat, "ally decline", empire="Bob")
    assert buttons() == [[], []]


async def test_several_places_can_be_picked_at_once(server):
    await server.begin("planets", [server.ann, server.bob])
    panel = await (await server.panel(server.ann)).press("Expand to")
    first, _, third, *_ = panel.menu
    assert all(option["description"] for option in panel.menu.values())
    await panel.pick(first, third)
    board = (await server.campaign()).game.table.board
    assert [board.name(place) for place in (await last_action(server)).regions] == [first, third]


async def test_a_button_from_an_earlier_day_does_not_act_on_today(server):
    await server.begin("planets", [server.ann, server.bob])
    panel = await server.panel(server.ann)
    await server.wait()
    await panel.press("Expand")
    assert "before the last close" in panel.text and "Day 2" in panel.text
    assert 1 in (await server.campaign()).game.awaited()


async def test_a_panel_stops_working_once_its_seat_is_given_up(server):
    await server.begin("planets", [server.ann, server.bob])
    panel = await server.panel(server.ann)
    await server.do(server.ann, "leave")
    await panel.press("Where to fill")
    assert "no longer yours" in panel.text and "Where to fill" not in panel.labels


async def test_standing_orders_are_shown_and_changed_in_private(server):
    await server.begin("planets", [server.ann, server.bob])
    page = await (await server.panel(server.ann, "standing")).press("Where to fill")
    await page.pick(next(label for label in page.menu if "north" in label.lower()))
    assert "north" in await server.do(server.ann, "standing")
    assert "north" not in server.public_text + await server.do(server.bob, "standing")


async def test_a_game_can_be_set_up_by_buttons_alone(server):
    panel = await server.panel(server.ann, "game create", ruleset="planets")
    for label in ("Join", "Add a computer", "Start"):
        await panel.press(label)
    (dispatch,) = server.dispatches
    asked = Panel(server.ann, await server.ann.click(dispatch, label="End the day"))
    assert "Not done yet: Ann" in asked.text
    await asked.press("Close anyway")
    assert "already passed" in text_of(await server.ann.click(dispatch, label="End the day"))
    assert len(server.dispatches) == 2


@pytest.fixture
async def hill_panel(server, with_hills, monkeypatch):
    """A panel of the tiny game, with some of its parts replaced."""

    async def open_with(**parts):
        await server.create("planets", [server.ann, server.bob])
        async with server.env.bot.referee.transaction(1) as transaction:
            await transaction.db.exec_driver_sql("UPDATE games SET ruleset = 'hills'")
        await server.do(server.gm, "game start")
        for name, part in parts.items():
            monkeypatch.setitem(vars(hills.RULESET), name, part)
        return await server.panel(server.ann)

    return open_with


async def test_a_long_menu_has_pages_and_a_changed_one_is_not_misread(server, hill_panel):
    def choices(view, *_):
        filler = [Choice(f"far{n}", f"Far {n}") for n in range(30)]
        return filler + hills.choices(view, *_)[shift:]

    shift = 0
    panel = await hill_panel(choices=choices, preview=lambda view, claim: "It is steep.")
    await panel.press("Claim")
    await panel.press("More (1 of 2)")
    await panel.pick(name := list(panel.menu)[6])
    assert name in panel.text and "It is steep." in panel.text
    shift = 1
    await panel.press("Go ahead")
    assert "Things have changed" in panel.text
    assert (await server.campaign()).game.state.claims == {}


async def test_a_dialog_takes_what_no_menu_offers_even_after_a_restart(server, hill_panel):
    panel = await hill_panel(
        choices=lambda *_: [],
        prompts=lambda view: [Prompt("Claim", hills.Claim, ask=("hill",))],
    )
    await (await panel.press("Claim")).type(hill="Atlantis")
    assert "no place called" in panel.text and "You typed: Atlantis" in panel.text
    place = next(iter((await server.campaign()).game.table.board.places.values()))
    await panel.press("Claim")
    await server.restart()
    await panel.type(hill=place.name.upper())
    assert (await server.campaign()).game.state.claims == {1: place.id}


async def test_more_prompts_than_buttons_go_into_a_menu(server, hill_panel):
    def prompts(view):
        places = list(view.table.board.places) * 2
        return [
            Prompt(f"Go {n}", hills.Claim, {"hill": p}, about=str(n)) for n, p in enumerate(places)
        ]

    panel = await hill_panel(prompts=prompts)
    await panel.pick("Go 23")
    assert "You claim" in panel.text


def test_the_longest_likely_draft_fits_in_a_button():
    draft = Draft(9_999_999, 200, 9999, "f" * 10, ("fff+ffffff",) * 4 + ("ff",) * 2, "f" * 6, 99)
    assert len(draft.key("", "typed").custom_id) <= 100


async def test_private_news_that_waited_for_an_absent_player_says_so(server):
    await server.begin("fealty", [server.ann, server.bob])
    await (await server.panel(server.bob)).press("Done")
    await server.wait()
    assert "For your eyes only, since you last played" in (await server.panel(server.ann)).text
    assert "**For your eyes only**" in (await server.panel(server.bob)).text
