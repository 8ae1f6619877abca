"""What each release stored still opens whole, and plays on."""

import gzip
import json
from datetime import timedelta

import pytest

from bot.campaign import Person
from bot.history import explaining
from bot.history.reader import History
from bot.imports import importing
from bot.manage import powers
from bot.manage.library import Library
from bot.messages.buttons import Address
from bot.pictures.renderer import Renderer
from cogs.play.drafts import Draft, Progress
from rulesets.kernel.engine.controls import Resume, Rewind
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.engine.game import load
from rulesets.kernel.refusal import Refusal
from tests.releases.record import HERE, facts_of
from tests.releases.stored import RELEASES, check_it_plays_on, position_of
from tests.support.records import verified, volumes_of
from tests.support.table import MASTER

USUAL = ("-running", "-own-map", "-artwork")
every_stored_game = pytest.mark.parametrize(
    ("release", "name"),
    [
        pytest.param(name, game, marks=() if game.endswith(USUAL) else pytest.mark.long)
        for name, kept in RELEASES.items()
        for game in kept["games"]
    ],
)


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
    check = verified((HERE / release / f"{name}.json.gz").read_bytes())
    assert not check.replay.skipped and check.chain.head == expected["head"]
    assert position_of(check.replay.game) == position_of(campaign.game)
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
    campaign = await importing.take_in(host.referee, 2, 2, MASTER, volumes_of(data), "import")
    assert facts_of(campaign) == RELEASES[release]["games"][name]["facts"]
    if not campaign.over:
        await powers.use(host.referee, campaign.id, MASTER, Resume(), "resume")
    await check_it_plays_on(host, campaign.id)


def test_verify_never_accuses_a_stored_export(margrave):
    for path in sorted(HERE.glob("*/*-running.json.gz")):
        status, said, _ = margrave(f"verify {path}")
        assert status in (0, 3) and "could not be replayed" not in said, path


@pytest.mark.parametrize("release", ["e600a8d"])
async def test_old_entries_show_as_they_were_stored(release, reopened):
    channel = RELEASES[release]["games"]["planets"]["channel"]
    campaign = await reopened.games.find(1, channel)
    stored = json.loads(gzip.decompress((HERE / release / "planets.json.gz").read_bytes()))
    public = [e for entry in stored["journal"] for e in entry["events"] if "audience" not in e]
    history = History(reopened.database, campaign, [])
    items = await history.take(10**6, (1, 0))
    assert [item.event.text for item in items] == [e["text"] for e in public if e["clause"] != "G3"]
    taking = next(item for item in items if item.event.working and item.event.places)
    assert taking.seats and "The sums" in await explaining.explain(history, taking)


@pytest.mark.parametrize("release", sorted(RELEASES.keys() - {"0.1"}))
@pytest.mark.parametrize("ruleset", discover())
async def test_a_game_is_rewound_to_a_dawn_of_an_earlier_release(release, ruleset, reopened):
    channel = RELEASES[release]["games"][f"{ruleset}-running"]["channel"]
    campaign = await reopened.games.find(1, channel)
    dawn = max(await reopened.games.dawns(campaign))
    await powers.use(reopened.referee, campaign.id, MASTER, Rewind(dawn), "rewind")
    await check_it_plays_on(reopened, campaign.id)


@pytest.mark.parametrize("release", ["e600a8d"])
async def test_a_figure_that_was_stored_with_its_cost_keeps_both(release, reopened):
    channel = RELEASES[release]["games"]["strongholds-running"]["channel"]
    campaign = await reopened.games.find(1, channel)
    document = json.loads(campaign.row.document)
    id, mini = next(iter(document["state"]["realms"]["1"]["minis"].items()))
    mini["figure"] = "Ogre, Bloody, 90 points"
    upgraded = load(campaign.ruleset, json.dumps(document))[1].realms[1].minis[id]
    assert (upgraded.figure, upgraded.figure_cost) == ("Ogre, Bloody", 90)


@pytest.mark.parametrize("release", sorted(RELEASES.keys() - {"0.1"}))
async def test_the_buttons_of_a_panel_that_was_left_open_still_work(release, reopened):
    """The list is of all that the release's panels offered in its stored games."""
    dead = []
    for line in (HERE / release / "buttons.txt").read_text("utf-8").splitlines():
        draft = Draft.at(Address.read(line.split()[0]))
        campaign = await reopened.games.get(draft.game_id)
        try:
            Progress.of(draft, campaign, Person(campaign.user_at(draft.seat), ""))
        except Refusal:
            dead.append(line)
    assert not dead
