"""What releases have stored since 0.2: events as facts, clubs, sets of rules, artwork and parts."""

import gzip
import json

import pytest
from sqlalchemy import select

from bot.history.volumes import Volumes
from bot.imports import importing
from bot.manage import house_rules, lobby, powers
from bot.manage.library import Library
from bot.manage.rule_shelf import Shelf
from bot.pictures.map_workers import MapWorkers
from models.tables import snapshots
from rulesets.kernel.engine import position_sheets
from rulesets.kernel.engine.controls import Rewind
from rulesets.kernel.engine.discovery import discover
from tests.releases import club
from tests.releases.record import HERE, HOUSE_RULES, WAITING, facts_of
from tests.releases.stored import RELEASES, check_it_plays_on
from tests.support.table import MASTER

pytestmark = pytest.mark.parametrize("release", sorted(RELEASES.keys() - {"0.1", "e600a8d"}))


async def stored(host, release, name):
    return await host.games.find(1, RELEASES[release]["games"][name]["channel"])


async def test_every_stored_event_is_still_worded(release, reopened):
    worded = set()
    for name in RELEASES[release]["games"]:
        for entry in await reopened.entries((await stored(reopened, release, name)).id):
            worded |= {event.kind for event in entry.events if event.text + event.working}
    exports = (HERE / release / f"{name}.json.gz" for name in RELEASES[release]["games"])
    journals = (json.loads(gzip.decompress(file.read_bytes()))["journal"] for file in exports)
    assert worded == {e["kind"] for j in journals for line in j for e in line.get("events", ())}


async def test_house_rules_stay_in_a_game_on_the_shelf_and_in_a_file(release, reopened):
    planets = discover()["planets"]
    assert (await stored(reopened, release, "planets")).options.trips == 7
    assert await Shelf(reopened.database, 1, planets, MASTER).find("Ours") == ("Ours", HOUSE_RULES)
    read = house_rules.read_file(planets, (HERE / release / "ours.toml").read_bytes())
    assert HOUSE_RULES.items() <= read.items()


async def test_a_team_and_a_proxy_keep_their_seats(release, reopened):
    campaign = await stored(reopened, release, "league-running")
    assert campaign.own_seats(club.MATE) == [1]
    assert [campaign.seats[seat - 1].player for seat in campaign.proxied_by(MASTER.id)] == ["Eve"]


async def test_a_game_starts_from_the_sheet_that_was_left_for_it(release, reopened, shared_bakes):
    waiting = await reopened.games.find(1, WAITING)
    campaign = await lobby.start(reopened.referee, waiting.id, MASTER, "start")
    game = campaign.game
    rows = position_sheets.rows_of(game.ruleset, game.table.board, game.view(1), campaign.roster)
    owners = {row.cells["Territory"]: row.cells["Owner"] for row in rows if row.cells["Owner"]}
    assert (owners, game.summary().day) == (RELEASES[release]["waiting"], club.DAY)


async def test_a_kept_picture_still_has_its_artwork(release, reopened):
    library, workers = Library(reopened.database, reopened.clock, 1, MASTER), MapWorkers()
    try:
        board = await library.board("Painted", discover()["league"], workers)
    finally:
        workers.close()
    assert board.territories == 24 and json.loads(board.atlas)["artwork"]


async def test_a_game_is_rewound_to_a_snapshot_that_was_thinned_out(release, reopened):
    campaign, its = await stored(reopened, release, "fealty-running"), snapshots.c
    thinned = select(its.revision).where(its.game_id == campaign.id, its.base < its.revision)
    async with reopened.database.read() as db:
        dawn = max(await db.scalars(thinned))
    await powers.use(reopened.referee, campaign.id, MASTER, Rewind(dawn), "rewind")
    await check_it_plays_on(reopened, campaign.id)


async def test_an_export_in_several_files_is_imported(release, host):
    volumes = Volumes(64)
    for file in (HERE / release).glob("campaign-*"):
        volumes.add(file.read_bytes())
    campaign = await importing.take_in(host.referee, 2, 2, MASTER, volumes, "import")
    assert volumes.parts > 1
    assert facts_of(campaign) == RELEASES[release]["games"]["planets-live"]["facts"]


def test_a_public_record_is_checked(release, margrave):
    status, said, _ = margrave(f"verify {HERE / release / 'public.json.gz'}")
    assert status == 3 and RELEASES[release]["games"]["planets-live"]["head"][:32] in said
