import tomllib

import pytest

from rulesets.kernel.engine.discovery import discover
from tests.support.server import text_of


async def choose(panel, placeholder, *values):
    """From the menu whose placeholder begins so."""
    parts = [part for row in panel.message.components for part in row["components"]]
    (menu,) = (part for part in parts if part.get("placeholder", "").startswith(placeholder))
    by_label = {each["label"].split(":")[0]: each["value"] for each in menu["options"]}
    picked = [by_label[value] for value in values]
    panel.result = await panel.member.select(panel.message, picked, custom_id=menu["custom_id"])
    return panel


async def options_of(server):
    return (await server.campaign()).options


async def test_several_options_change_at_once_and_the_rules_open_with_them(server):
    await server.create("planets", [server.ann])
    panel = await server.panel(server.gm, "game options")
    assert "`trips` **6**" in panel.text and "digit" not in panel.text
    await (await choose(panel, "Change", "trips", "orders", "dubs")).type(
        trips="7", orders=["secret"], dubs="4"
    )
    assert "`trips` **7** (usually 6)" in panel.text
    assert server.posts[-1].content == "Gem set `orders` to **secret** and `trips` to **7**."
    rules = await server.say(server.ann, "rules")
    assert rules.startswith("**How this game differs from the standard**")
    assert "Regions for trips: **7** (usually 6)" in rules

    await choose(panel, "Browse", "Fleets")
    await (await choose(panel, "Change", "fleet", "warships")).type(fleet="2", warships="12")
    assert "`warships` must be from 0 to 9, not 12" in text_of(panel.result)
    assert (await options_of(server)).fleet == 5


async def test_a_rule_is_looked_up_as_this_game_has_it(server):
    await server.create("deluxe", [], territory_ipc=4)
    assert "any other territory 4." in await server.say(server.ann, "rules", rule="C1")


@pytest.mark.parametrize("game", discover())
async def test_every_option_is_on_a_page_and_has_a_dialog(server, game):
    await server.create(game, [])
    panel = await server.panel(server.gm, "game options")
    for topic, fields in discover()[game].options.topics().items():
        await choose(panel, "Browse", topic)
        assert [f.name for f in fields if f"`{f.name}`" not in panel.text] == []
        names = [field.name for field in fields if field.ask.of != "file"]
        await choose(panel, "Change", *names[:5])
        assert panel.result.modal


async def test_a_player_browses_but_changes_nothing(server):
    await server.create("planets", [server.ann])
    panel = await server.panel(server.ann, "game options")
    assert "Fleets" in panel.menu
    await (await panel.press("Presets")).pick("quick")
    assert panel.labels == ["Download", "Back"]
    sent = ("ours.toml", b"trips = 7")
    assert "Only a game master" in await server.refused(server.ann, "game options", file=sent)


async def test_a_running_game_changes_from_the_next_dawn_but_keeps_its_board(server):
    await server.begin("planets", [server.ann, server.bob])
    panel = await server.panel(server.gm, "game options")
    assert not any(label.startswith("players_per_planet") for label in panel.menu)
    await (await choose(panel, "Change", "trips")).type(trips="9")
    assert "`trips` **6** (**9** from the next dawn)" in panel.text
    await (await (await panel.press("Presets")).pick("quick")).press("Use it")
    assert "keeps its `regions_each`" in panel.text
    await server.wait(2 * 3600)
    options = await options_of(server)
    assert (options.trips, options.fleet, options.regions_each) == (9, 3, 10)


async def test_a_set_is_uploaded_kept_downloaded_and_used_for_another_game(server):
    await server.create("planets", [], dubs=5)
    await server.do(server.gm, "game options", file=("ours.toml", b"Trips = 7\nperiod = 12h"))
    options = await options_of(server)
    assert (options.trips, options.period, options.dubs) == (7, 720, 4)
    panel = await (await server.panel(server.gm, "game options")).press("Presets")
    await (await panel.press("Keep")).type(name="Club *night*")
    await (await panel.pick("Club *night*")).press("Download")
    saved = server.env.backend.cdn.get(panel.message.attachments[0].url)
    assert tomllib.loads(saved.decode()) == {"game": "planets", "period": "12 hours", "trips": 7}

    await server.restart()
    server.channel = server.guild.create_text_channel("second")
    offered = await server.ann.autocomplete(
        server.channel, "game create", "rules", "cl", ruleset="planets"
    )
    await server.do(
        server.ann, "game create", ruleset="planets", rules=offered[0]["value"], length=9
    )
    options = await options_of(server)
    assert (options.trips, options.period, options.length) == (7, 720, 9)
    assert "House rules: `trips` 7." in server.public_text
    hers = await (await server.panel(server.ann, "game options")).press("Presets")
    await (await hers.press("Keep")).type(name="club night")
    assert "somebody else's" in text_of(hers.result)
    assert "Delete" not in (await hers.pick("Club *night*")).labels
    mine = await (await server.panel(server.gm, "game options")).press("Presets")
    await (await mine.pick("Club *night*")).press("Delete")
    assert "Club *night*" not in mine.menu
    assert "changed or deleted" in text_of((await hers.press("Use it")).result)


async def test_presets_combine_and_the_standard_puts_the_house_rules_back(server):
    await server.do(server.gm, "game create", ruleset="fealty", rules="Quick")
    await server.do(server.gm, "game options", option="preset", value="as written")
    options = await options_of(server)
    assert (options.conversion, options.actions, options.length) == ("at_once", 4, 12)
    await server.do(server.gm, "game options", option="preset", value="standard")
    assert set((await options_of(server)).differences()) == {"period", "early_close", "length"}


async def test_a_file_that_changes_every_number_is_announced_and_read(server):
    fields = discover()["fealty"].options.fields().values()
    lines = [f"{f.name} = {f.ask.high}" for f in fields if f.ask.of == "value" and f.item is int]
    sent = ("all.toml", "\n".join(lines).encode())
    await server.create("fealty", [server.ann, server.bob])
    await server.do(server.gm, "game options", file=sent)
    assert "Gem set" in server.posts[-1].content
    assert "more, which `/game options` lists" in await server.say(server.ann, "rules")


async def test_options_that_cannot_be_played_together_make_no_game(server):
    sent = ("ours.toml", b"least_bid = 7")
    why = await server.refused(server.gm, "game create", ruleset="deluxe", file=sent)
    assert "`starting_ipc` must be at least 14" in why and await server.campaign() is None


async def test_the_defaults_that_an_option_brings_are_announced_with_it(server):
    await server.create("strongholds", [], battles="table")
    assert server.posts[-1].content == "Gem set `battles` to **table** and `length` to **24**."


async def test_every_number_of_a_running_game_changes_with_one_rivals_consent(server):
    standard = discover()["deluxe"].options.settle({})
    numbers = [f for f in standard.fields().values() if f.item is int and f.ask.of == "value"]
    lines = [f"{f.name} = {f.ask.high}" for f in numbers if f.default and not f.ask.fixed]
    await server.begin("deluxe", [server.gm, server.bob])
    await server.do(server.gm, "game options", file=("all.toml", "\n".join(lines).encode()))
    assert not (await server.campaign()).game.ledger.pending
    request = server.posts[-1]
    await server.bob.click(request, label=request.components[0].children[0].label)
    assert (await server.campaign()).game.ledger.pending["infantry_cost"] == 100
    assert "infantry_cost" in text_of(server.posts[-1])


async def test_the_rules_show_a_house_rule_that_waits_for_the_next_dawn(server):
    await server.begin("league", [server.ann, server.bob])
    await server.do(server.gm, "game options", option="ground_power", value="35")
    guide = await server.do(server.ann, "rules")
    assert "**From the next dawn**" in guide and "map roll: **35** (now 10)" in guide
    now, coming = (await server.do(server.ann, "rules", rule="R23")).split("From the next dawn")
    assert "gain 10 power" in now and "gain 35 power" in coming
    assert "next dawn" not in await server.do(server.ann, "rules", rule="R12")
