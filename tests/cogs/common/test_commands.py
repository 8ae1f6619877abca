import re

import pytest

from bot.referee.referee import Ruling
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.forms import fields_of
from tests.support.server import menu_of, text_of


def syncs(server):
    return [r for r in server.env.http_requests if r.method == "PUT" and "/commands" in r.path]


def leaves(options, path=()):
    for option in options:
        children = option.get("options", [])
        if any(child["type"] in (1, 2) for child in children):
            yield from leaves(children, (*path, option["name"]))
        else:
            yield " ".join((*path, option["name"])), {o["name"]: o for o in children}


async def test_every_form_is_synced_with_all_of_its_fields(server):
    for ruleset in discover():
        server.channel = server.guild.create_text_channel(ruleset)
        await server.create(ruleset, [])
    synced = dict(leaves([command for request in syncs(server) for command in request.json]))
    for form in (f for ruleset in discover().values() for f in ruleset.forms if f.command):
        required = {
            name: bool(option.get("required")) for name, option in synced[form.command].items()
        }
        assert required == {name: field.required for name, field in fields_of(form).items()}
    for command in ("join", "leave", "status", "orders", "standing", "done", "roll expand"):
        assert not any(option.get("required") for option in synced[command].values())
    assert [name for name, o in synced["game create"].items() if o.get("required")] == ["ruleset"]


async def test_a_games_commands_appear_only_where_it_is_played_and_are_synced_once(server):
    other = server.env.create_guild("Elsewhere")
    stranger, lounge = other.add_member(server.ann.user), other.create_text_channel("lounge")
    await server.begin("planets", [server.ann, server.bob])
    await server.restart()
    assert "planets capital" in server.ann.available_commands(server.channel)
    assert "planets capital" not in stranger.available_commands(lounge)
    assert len(syncs(server)) == 2
    (site, *_) = await server.ann.autocomplete(server.channel, "planets capital", "region", "")
    await server.do(server.ann, "planets capital", region=site["value"])


async def test_a_finished_games_commands_are_withdrawn_at_the_next_start(server):
    await server.create("planets", [])
    await server.do(server.gm, "gm end")
    await server.restart()
    assert "planets capital" not in server.ann.available_commands(server.channel)


@pytest.mark.faults
async def test_a_command_that_discord_still_lists_but_the_bot_has_lost_is_answered(server):
    await server.create("planets", [])
    server.env.bot.tree.clear_commands(guild=server.guild)
    assert "out of date" in await server.refused(server.ann, "planets capital", region="x")


async def test_autocomplete_gives_detail_and_what_it_gives_is_understood(server):
    ann, channel = server.ann, server.channel
    await server.create("planets", [ann])
    await server.do(server.bob, "join", name="Ørsted Höfði")
    await server.do(server.gm, "game start")
    (empire,) = await ann.autocomplete(channel, "ally propose", "empire", "orsted")
    await server.do(ann, "ally propose", empire=empire["name"])
    first, *_ = await ann.autocomplete(channel, "roll expand", "regions", "")
    assert first["name"].startswith(f"{first['value']} · ")
    pair, *_ = await ann.autocomplete(channel, "roll expand", "regions", f"{first['name']}, ")
    assert re.fullmatch(rf"{first['value']}, \w+", pair["value"])
    await server.do(ann, "roll expand", regions=pair["name"].upper())
    assert len((await server.campaign()).game.state.turns[1].order.regions) == 2


async def test_options_and_zones_autocomplete(server):
    gm, channel = server.gm, server.channel
    zones = await gm.autocomplete(channel, "game create", "zone", "sao p")
    assert zones[0]["value"] == "America/Sao_Paulo"
    await server.create("planets", [])
    values = await gm.autocomplete(channel, "game options", "value", "", option="orders")
    assert [value["value"] for value in values] == ["open", "secret"]
    assert "**secret**" in await server.do(gm, "game options", option="orders", value="Secret")


async def test_help_and_rules_work_with_or_without_a_game(server):
    assert "`/game create`" in await server.do(server.ann, "help")
    assert "Planets" in await server.do(server.ann, "rules")
    for ruleset in discover().values():
        guide = await server.panel(server.ann, "rules", ruleset=ruleset.id)
        await guide.pick()
        assert ruleset.clauses[0].title in guide.text and menu_of(guide.message)
    await server.create("planets", [])
    assert "/planets" in await server.do(server.ann, "help")
    assert "secret seed" in await server.do(server.ann, "rules", rule="g8")


async def test_the_map_zooms_on_a_place(server):
    await server.begin("planets", [server.ann, server.bob])
    place, *_ = await server.cat.autocomplete(server.channel, "map", "place", "")
    whole = await server.panel(server.cat, "map")
    close = await server.panel(server.cat, "map", place=place["value"].lower())
    pictures = [await shown.message.attachments[0].read() for shown in (whole, close)]
    assert pictures[0] == await server.dispatches[0].attachments[0].read() != pictures[1]


@pytest.mark.parametrize(
    ("game", "listed"), [("planets", {"ally", "planets", "roll"}), ("strongholds", {"strongholds"})]
)
async def test_help_lists_no_command_of_another_game(server, game, listed):
    await server.create(game, [])
    names = set(re.findall(r"^`/(\w+)`", await server.do(server.ann, "help"), re.MULTILINE))
    assert names & {"ally", "roll", *discover()} == listed
    assert {"status", "gm"} <= names


async def test_commands_are_for_servers_and_one_without_the_bot_gets_the_invite_link(server):
    (everywhere,) = syncs(server)
    for command in everywhere.json:
        assert command["integration_types"] == [0]
        assert command["contexts"] in ([0], [0, 1]), "never somebody else's conversation"
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})
    reply = await server.refused(server.gm, "game create", ruleset="planets")
    assert f"client_id={server.env.bot.application_id}&scope=bot" in reply
    assert await server.campaign() is None


@pytest.mark.parametrize(("lines", "attached"), [(100, False), (1000, True)])
async def test_a_long_result_is_paged_or_attached_whole(server, monkeypatch, lines, attached):
    await server.begin("planets", [server.ann, server.bob])
    monkeypatch.setattr(Ruling, "events", property(lambda ruling: ruling.entry.events[:1] * lines))
    result = await server.ann.slash(server.channel, "roll defend")
    told, files = text_of(result), result.response.attachments
    assert bool(files) == attached == ("… and" in told)
    whole = (await files[0].read()).decode() if attached else told
    assert whole.count(whole.partition("\n")[0]) == lines
