"""`/game position`, and a list of figures in a club's own words."""

import csv
import io

import pytest

from tests.support.games.catalogues import text, workbook
from tests.support.records import exported, file_of, verified

OWN_COLUMNS = {
    "league": {"Lord": "Ann", "Faction": "Wild", "Keyword": "Fey", "Perk": "=SUM(A1)"},
    "strongholds": {"Forts": "watch tower", "Units": "2x300 archer", "Bank": "1200"},
    "planets": {"Teleporter": "x"},
    "deluxe": {"Units": "2 infantry", "Cash": "33"},
}


def rows_in(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


async def blank(server, game, players=None):
    await server.create(game, players or [server.ann, server.bob, server.cat])
    rows = rows_in(await file_of(await server.panel(server.gm, "game position")))
    assert list(rows[0])[:3] == ["Territory", "Owner", "Capital"]
    return rows


def table(rows):
    return [list(rows[0]), *(list(row.values()) for row in rows)]


@pytest.mark.parametrize("game", OWN_COLUMNS)
async def test_a_game_goes_on_from_a_sheet_and_verifies(server, game):
    rows = await blank(server, game)
    for row, owner in zip(rows, ("Ann", "Bob", "Cat"), strict=False):
        row |= {"Owner": owner, "Capital": "yes"}
    rows[1] |= OWN_COLUMNS[game]
    file = "map.csv", text([["Our campaign"], [], *table(rows)], "utf-16", delimiter=";")
    preview = await server.panel(server.gm, "game position", file=file, day=4)
    assert preview.message.attachments[0].filename == "map.png"
    await server.restart()
    await preview.press("Start")
    assert (await server.campaign()).game.summary().day == 4

    back = rows_in(await file_of(await server.panel(server.bob, "game position")))
    assert [(row["Owner"], row["Capital"]) for row in back[:4]] == [
        *((name, "x") for name in ("Ann", "Bob", "Cat")),
        ("", ""),
    ]
    given = OWN_COLUMNS[game] | ({"Perk": "'=SUM(A1)"} if game == "league" else {})
    assert {name: back[1][name] for name in given} == given
    assert "already started" in await server.refused(server.gm, "game position", file=file)
    await server.do(server.gm, "gm close")
    assert " 4" in await server.do(server.gm, "gm rewind", day=4)
    assert "from 4 to" in await server.refused(server.gm, "gm rewind", day=3)
    await server.do(server.gm, "gm end")
    assert "moved in with" in await server.refused(server.ann, "map", day=3)
    assert verified(await exported(server, server.gm)).replay.game.summary().day >= 4


async def test_a_bad_sheet_names_each_row_and_changes_nothing(server):
    rows = await blank(server, "strongholds", [server.gm, server.ann])
    rows[0] |= {"Owner": "Gem", "Units": "9x100"}
    rows[1] |= {"Owner": "Ann"}
    good = "map.xlsx", workbook(Map=table(rows))
    assert "no capital marked" in await server.do(server.gm, "game position", file=good)
    assert "game master" in await server.refused(server.ann, "game position", file=good)
    rows[2] |= {"Owner": "Anne"}
    rows[3] |= {"Territory": "Atlantis"}
    rows[4] |= {"Owner": "Ann", "Units": "lots"}
    rows[5] |= {"Capital": "x"}
    refusal = await server.refused(server.gm, "game position", file=("m.csv", text(table(rows))))
    causes = ("4: There is no empire", "5: There is no territory", "6: “lots”", "7: it has a mark")
    assert all(f"Row {cause}" in refusal for cause in causes)
    await server.do(server.gm, "game start")
    assert len((await server.campaign()).game.state.realms[1].minis) == 9
    assert b"9x100" in await server.posts[-1].attachments[0].read(), "Gem has seen Ann's too"


async def test_in_deluxe_a_capital_a_factory_and_a_gun_each_need_an_owner(server):
    rows = await blank(server, "deluxe", [server.ann, server.bob])
    rows[0]["Owner"], rows[1]["Owner"] = "Ann", "Bob"
    rows[2]["Capital"], rows[3]["Units"], rows[4]["Units"] = "Ann", "1 aa", "1 factory"
    refusal = await server.refused(server.gm, "game position", file=("m.csv", text(table(rows))))
    assert "Row 4: it has something under Capital, but no owner." in refusal
    assert all(f"Row {row}: a factory or an AA gun needs an owner." in refusal for row in (5, 6))


async def test_a_game_master_says_from_menus_which_column_is_which(server):
    await server.create("league", [])
    rows = [["Name", "Points", "Army", "Race", "Type"], *[["Hob", 10, "Wild", "Goblin", "U"]] * 2]
    panel = await server.panel(server.gm, "league catalogue", file=("real.csv", text(rows)))
    for label in ("Type", "Army", "Race", "Uncommon"):
        await panel.pick(label)
    assert "2 entries" in panel.text and "numbered: Hob 2" in panel.text
    figure = (await server.campaign()).options.catalogue[1]
    assert (figure.rarity, *figure.factions, *figure.keywords) == ("uncommon", "Wild", "Goblin")


async def test_a_newcomer_never_shrinks_the_board_that_the_sheet_was_made_for(server):
    await server.create("planets", [server.ann, server.bob], computers=2, players_per_planet=1)
    rows = rows_in(await file_of(await server.panel(server.gm, "game position")))
    await server.do(server.gm, "game computer", count=2, remove=True)
    rows[0]["Owner"], rows[-1]["Owner"] = "Ann", "Bob"
    file = "map.csv", text(table(rows))
    await (await server.panel(server.gm, "game position", file=file)).press("Start")
    await server.do(server.cat, "join")
    assert len((await server.campaign()).game.table.board.places) == len(rows)


@pytest.mark.parametrize(("game", "phase"), [("league", "draft"), ("strongholds", "homes")])
async def test_a_sheet_without_owners_gives_a_new_campaign_its_perks(server, game, phase):
    await server.create(game, [server.ann, server.bob], lists="free")
    if game == "strongholds":
        await server.do(server.gm, "game options", option="homes", value="chosen")
    rows = rows_in(await file_of(await server.panel(server.gm, "game position")))
    rows[0]["Perk"] = "Ruins"
    file = "perks.csv", text(table(rows))
    assert "owns no territory" in await server.refused(server.gm, "game position", file=file, day=2)
    preview = await server.panel(server.gm, "game position", file=file)
    assert "usual way, with 1 perk" in preview.text
    await preview.press("Start")
    assert (await server.campaign()).game.state.phase == phase
    back = rows_in(await file_of(await server.panel(server.bob, "game position")))
    assert [row["Perk"] for row in back[:2]] == ["Ruins", ""]
