import gzip
import json
import re

from bot.history import export
from bot.imports import importing
from models import store
from rulesets.kernel.dice import commitment
from tests.support.records import exported, file_of, neighbour_of, rechained, secret_game, verified
from tests.support.server import Panel, labels_of, text_of


async def open_seed(server):
    campaign = await server.campaign()
    async with server.env.bot.database.read() as db:
        return await store.seed_of(db, campaign.id, campaign.game.ledger.period)


async def test_a_player_gets_only_the_public_record_until_the_game_is_over(server):
    await secret_game(server)
    target = await neighbour_of(server, 1)
    await server.do(server.ann, "roll expand", regions=target)
    before, campaign = len(server.posts), await server.campaign()
    record = await file_of(await (await server.panel(server.bob, "audit")).press("Download"))
    assert record == await exported(server, server.gm, public=True)
    assert len(server.posts) == before and verified(record).chain.head == campaign.row.head
    for secret in (
        target,
        'expand"',
        (await open_seed(server)).hex(),
        campaign.row.hidden_seed.hex(),
    ):
        assert secret not in record.decode()
    await (await server.panel(server.gm, "gm end")).press("End the game")
    whole = await file_of(await (await server.panel(server.cat, "audit")).press("Download"))
    assert target in whole.decode() and verified(whole).replay.game.ledger.result
    assert not any(str(member.id) in whole.decode() for member in (server.ann, server.gm))


async def test_a_game_master_who_plays_cannot_foresee_a_close_by_peek_export_or_import(server):
    gm, home = server.gm, server.channel
    await secret_game(server, [gm, server.ann])
    await server.do(gm, "roll expand")
    first = await open_seed(server)
    assert first.hex() not in await server.do(gm, "gm peek") + await server.do(gm, "audit")
    data = await exported(server, gm)
    announced, live = server.posts[-1].content, await open_seed(server)
    assert "counts as a peek" in announced and "Game master: Gem" in announced
    record = json.loads(data)
    assert re.findall(r"[0-9a-f]{12,}", announced) == [record["head"][:32]]
    assert commitment(live) in record["journal"][-1]["commitments"].values()
    assert first.hex() in await server.do(server.ann, "audit")
    assert first.hex() in data.decode() and live.hex() not in data.decode()
    game = (await server.campaign()).game
    assert game.computer_seed and game.computer_seed.hex() not in data.decode()

    server.channel = server.guild.create_text_channel("rehearsal")
    await server.do(gm, "gm import", file=("campaign.json", data))
    assert await open_seed(server) != live
    await server.do(gm, "gm close")
    rehearsed = re.search(r"was away and gets \*\*(\d+)", server.public_text)[1]
    server.channel = home
    await server.wait()
    assert re.search(r"was away and gets \*\*(\d+)", server.public_text)[1] != rehearsed


async def test_an_import_goes_on_in_another_server_with_seats_claimed_by_button(
    server, monkeypatch
):
    await secret_game(server, computers=1)
    await server.do(server.gm, "gm close")
    await server.do(server.gm, "gm adjust", empire="Bob", place=await neighbour_of(server, 2))
    await server.do(server.ann, "roll expand")
    orders, original = await server.do(server.ann, "orders"), await server.campaign()
    monkeypatch.setattr(
        export, "UPLOAD_LIMIT", len(await export.export(server.env.bot.database, original))
    )
    data = await exported(server, server.gm)
    head = re.findall(r"Proof (\w+)", server.public_text)[-1]
    assert json.loads(gzip.decompress(data))["head"][:32] == head

    server.guild = server.env.create_guild("Elsewhere")
    server.channel = server.guild.create_text_channel("war")
    host, ann = server.member("Hal"), server.guild.add_member(server.ann.user)
    await server.do(host, "gm import", file=("campaign.json.gz", data))
    assert head in server.posts[0].content and server.posts[0].attachments
    assert not re.search(r"[0-9a-f]{33}", server.public_text)
    assert (await server.campaign()).game.state == original.game.state
    assert "not a player" in await server.refused(ann, "orders")
    assert (await server.panel(ann, "join")).labels == labels_of(server.posts[-1])
    assert labels_of(server.posts[-1]) == ["Take over Ann", "Take over Bob"]
    Panel(ann, await ann.click(server.posts[-1], label="Take over Ann"))
    assert (await server.do(ann, "orders")).split("\n")[:-1] == orders.split("\n")[:-1]
    await server.do(host, "gm resume")
    await server.wait(2 * 24 * 3600)
    assert "Day 3" in text_of(server.dispatches[0])
    assert "✅ The journal is whole" in await server.do(ann, "audit")
    assert "adjusted the game" in await server.do(ann, "log", day=2)
    await (await server.panel(host, "gm rewind", day=1)).press("Rewind")
    assert verified(await exported(server, host)).replay.game.summary().day == 1


async def test_a_bad_file_is_refused_with_its_cause_and_nothing_is_stored(server, monkeypatch):
    await secret_game(server)
    await server.do(server.ann, "roll expand")
    data, public = await exported(server, server.gm), await exported(server, server.gm, public=True)
    assert "already has a game" in await server.refused(server.gm, "gm import", file=("c", data))

    def changed(change):
        document = json.loads(data)
        change(document)
        return json.dumps(document).encode()

    def twice(document):
        document["journal"].insert(2, dict(document["journal"][1]))
        document.update(rechained(document))

    server.channel = server.guild.create_text_channel("other")
    monkeypatch.setattr(importing, "UNPACKED_MEGABYTES", 1)
    for cause, file in {
        "not a Margrave campaign": b"\x89PNG\r\n\x1a\n",
        "damaged": data[: len(data) // 2],
        "too large": gzip.compress(b"{" + b" " * 2**21),
        "public record": public,
        "Entry 3 is wrong: the rules refuse": changed(twice),
        "unknown field": changed(lambda d: d["seats"][0].update(user_id=server.cat.id)),
        "names 1 empire for a game of 2": changed(lambda d: d["seats"].pop()),
        "cannot contain a mention": changed(lambda d: d["seats"][0].update(name="@everyone")),
    }.items():
        assert cause in await server.refused(server.gm, "gm import", file=("campaign.json", file))
    monkeypatch.setattr(importing, "REPLAY_SECONDS", -1)
    assert "too long" in await server.refused(server.gm, "gm import", file=("c.json", data))
    assert await server.campaign() is None


async def test_a_finished_game_is_imported_to_be_read(server):
    await server.begin("planets", [server.ann, server.bob])
    await (await server.panel(server.gm, "gm end")).press("End the game")
    data = await exported(server, server.gm)
    server.channel = server.guild.create_text_channel("museum")
    await server.do(server.cat, "gm import", file=("campaign.json", data))
    assert "share the win" in server.public_text
    assert "ended the game" in await server.do(server.ann, "log")
    assert await exported(server, server.cat) == data
