import gzip

import discord
import pytest
from sqlalchemy import select

from bot.history import export
from cogs.common import progress
from models import records, tables
from tests.support.records import secret_game


@pytest.fixture
async def parts(server, monkeypatch):
    """The files of a game that has been rewound, with its map and its journal over several."""
    await secret_game(server, computers=1)
    for _ in range(2):
        await server.do(server.gm, "gm close")
    await (await server.panel(server.gm, "gm rewind", day=2)).press("Rewind")
    monkeypatch.setattr(export, "UPLOAD_LIMIT", 12_000)
    monkeypatch.setattr(export, "BOARD_SLICE", 10_000)
    monkeypatch.setattr(export, "PART_SIZE", 12_000)
    monkeypatch.setattr(records, "RUN", 2)
    result = await server.gm.slash(server.channel, "gm export")
    messages = [result.response, *result.followups]
    files = {file.filename: await file.read() for sent in messages for file in sent.attachments}
    assert list(files) == [f"campaign-{n + 1}-of-{len(files)}.json.gz" for n in range(len(files))]
    assert f"It comes in {len(files)} files" in messages[0].content
    assert len(files) > 2 and max(map(len, files.values())) <= export.UPLOAD_LIMIT
    return files


async def undone(server, campaign):
    async with server.env.bot.database.read() as db:
        return [row.undone for row in await records.entries(db, campaign.id)]


async def test_an_export_in_parts_is_imported_in_any_order(server, parts, monkeypatch):
    original, (first, *others) = await server.campaign(), parts.items()
    server.channel = server.guild.create_text_channel("elsewhere")
    for file in [*reversed(others), others[0]]:
        asked = await server.do(server.cat, "gm import", file=file)
    assert f"has {len(parts)} files" in asked and "for part 1," in asked
    assert "for parts 2" in await server.do(server.bob, "gm import", file=first)
    assert await server.campaign() is None

    monkeypatch.setattr(progress, "PAUSE", 0)
    shown, show = [], discord.Interaction.edit_original_response

    async def watched(self, **changes):
        shown.append(changes["content"])
        return await show(self, **changes)

    monkeypatch.setattr(discord.Interaction, "edit_original_response", watched)
    assert "Imported" in await server.do(server.cat, "gm import", file=first)
    shares = [int(text.split()[-1].removesuffix("%")) for text in shown[:-1]]
    assert shown[0].startswith("Replaying every move… ") and shares == sorted(shares)
    assert shares[0] < 50 < shares[-1] < 100
    arrived = await server.campaign()
    assert arrived.game.state == original.game.state
    assert (await undone(server, arrived))[:-1] == await undone(server, original)
    assert any(await undone(server, original))


async def test_an_import_that_finds_no_room_at_the_end_leaves_no_row(server, parts, monkeypatch):
    original = await server.campaign()
    server.channel = server.guild.create_text_channel("elsewhere")
    monkeypatch.setattr(server.env.bot.referee, "_games_per_server", 1)
    *earlier, last = parts.items()
    for file in earlier:
        await server.do(server.cat, "gm import", file=file)
    assert "is full" in await server.refused(server.cat, "gm import", file=last)
    async with server.env.bot.database.read() as db:
        assert set(await db.scalars(select(tables.games.c.id))) == {original.id}


async def test_verify_takes_all_the_parts_and_names_what_is_amiss(parts, margrave, tmp_path):
    for name, data in parts.items():
        (tmp_path / name).write_bytes(data)
    first, second, *rest = parts
    code, out, _ = margrave(f"verify {' '.join(reversed(parts))}")
    assert code == 0 and "Every move was replayed" in out
    code, _, error = margrave(f"verify {first} {' '.join(rest)}")
    assert code == 2 and "Name part 2 too" in error
    (tmp_path / "other").write_bytes(gzip.decompress(parts[second]).replace(b"full", b"public", 1))
    code, _, error = margrave(f"verify {first} other")
    assert code == 2 and "not parts of one export" in error
