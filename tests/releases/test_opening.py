"""What each release stored still opens whole, and plays on."""

import gzip
import json
from datetime import timedelta

import pytest

from bot.history import archive
from bot.history.export import export
from bot.imports import importing
from bot.imports.verification import Verification
from bot.manage import powers
from bot.manage.library import Library
from bot.pictures.renderer import Renderer
from models.upgrade import upgrade
from rulesets.kernel.engine.controls import Resume
from rulesets.kernel.engine.discovery import discover
from tests.releases.record import HERE, facts_of
from tests.support.table import MASTER, Host, on_day, play

RELEASES = {
    path.parent.name: json.loads(path.read_text()) for path in sorted(HERE.glob("*/expected.json"))
}
every_stored_game = pytest.mark.parametrize(
    ("release", "name"),
    [(name, game) for name, kept in RELEASES.items() for game in kept["games"]],
)


@pytest.fixture
async def reopened(release, tmp_path):
    file = tmp_path / "old.db"
    file.write_bytes(gzip.decompress((HERE / release / "margrave.db.gz").read_bytes()))
    host = Host(f"sqlite:///{file}")
    await upgrade(host.database)
    yield host
    await host.database.close()


async def check_it_plays_on(host, game_id):
    """A finished game has only to be exported again."""
    campaign = await host.games.get(game_id)
    if not campaign.over:
        game = await play(host, game_id, on_day(campaign.game.summary().day + 1))
        assert not game.ledger.result
        campaign = await powers.unseal(host.referee, game_id, MASTER, "a later export")
    check = Verification(archive.read(await export(host.database, campaign), 64))
    assert len(list(check.links())) == campaign.row.revision
    assert check.replay.game.state == campaign.game.state


def test_every_game_is_stored():
    stored = {name.split("-")[0] for kept in RELEASES.values() for name in kept["games"]}
    assert stored == set(discover())


@every_stored_game
async def test_a_stored_database_opens_and_plays_on(release, name, reopened, shared_bakes):
    expected = RELEASES[release]["games"][name]
    campaign = await reopened.games.find(1, expected["channel"])
    assert facts_of(campaign) == expected["facts"]
    assert campaign.row.head == expected["head"]
    assert [seat.user_id for seat in campaign.seats] == expected["users"]
    assert any(post.picture for post in await reopened.posts(campaign.id))
    first_day = await reopened.games.as_of(campaign.row, 1)
    assert (await Renderer(reopened.database).map_of(first_day)).png.startswith(b"\x89PNG")
    await check_it_plays_on(reopened, campaign.id)


@pytest.mark.parametrize("release", RELEASES)
async def test_stored_deadlines_fall_due(release, reopened):
    channels = [game["channel"] for game in RELEASES[release]["games"].values()]
    stored = [await reopened.games.find(1, channel) for channel in channels]
    games = [campaign.id for campaign in stored if not campaign.over]
    fired = {game: len(await reopened.entries(game, "fire")) for game in games}
    last = max([await reopened.deadline(game) for game in games])
    await reopened.run_until(last + timedelta(minutes=1))
    assert all([len(await reopened.entries(game, "fire")) > fired[game] for game in games])


@pytest.mark.parametrize("release", RELEASES)
async def test_a_stored_library_opens(release, reopened):
    library = Library(reopened.database, reopened.clock, 1, MASTER)
    places = await library.places(await library.find("Grid"))
    assert [place.label for place in places] == RELEASES[release]["places"]


@every_stored_game
async def test_a_stored_export_is_imported_and_plays_on(release, name, host):
    data = (HERE / release / f"{name}.json.gz").read_bytes()
    campaign = await importing.take_in(host.referee, 2, 2, MASTER, data, "import")
    assert facts_of(campaign) == RELEASES[release]["games"][name]["facts"]
    if not campaign.over:
        await powers.use(host.referee, campaign.id, MASTER, Resume(), "resume")
    await check_it_plays_on(host, campaign.id)
