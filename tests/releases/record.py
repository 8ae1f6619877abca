"""Stores this release's games for later ones to open: `python -m tests.releases.record NAME`."""

import asyncio
import gzip
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.campaign import Person
from bot.history import export
from bot.imports import importing
from bot.manage import house_rules, lobby, powers, seating
from bot.manage.empires import Wishes
from bot.manage.library import Library
from bot.manage.rule_shelf import Shelf
from bot.pictures.map_workers import MapWorkers
from bot.upkeep.tidying import tidy
from cogs.play.drafts import Draft
from cogs.play.panel import usable_prompts
from maps.custom.jobs import Import, Shown
from models import backups, outbox
from models.upgrade import upgrade
from rulesets.kernel.engine.controls import End
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.text import plain
from tests.releases.club import gather_club
from tests.releases.names import stored_names
from tests.releases.stories import Story, Teller
from tests.support import map_files, paintings
from tests.support.records import volumes_of
from tests.support.table import MASTER, Host, on_day

HERE = Path(__file__).parent
CLUB_NIGHT = {"battles": "table", "close_at": "Thu 22:00", "zone": "Europe/London"}
WAITING = 200
"""The channel of a game that has its starting position, and has not begun."""
HOUSE_RULES = {"trips": 7, "orders": "secret"}


def _at_the_table(game):
    return game.summary().day >= 2 and any("battle" in wait.key for wait in game.deadlines())


def _in_mid_turn(game):
    turn = game.state.position.turn
    return bool(turn and turn.reports and turn.orders and game.state.checkpoint)


STORIES = {
    "planets": Story(
        "planets",
        3,
        0,
        {"length": 24, "orders": "secret", "players_per_planet": 2},
        chaos=35,
        levels=("easy", "hard"),
        amended={"trips": 7},
        idle=range(6, 10),
    ),
    "planets-live": Story("planets", 3, 1, {"length": 6}, 3, preset="live", late_joiner=True),
    "planets-running": Story("planets", 2, 0, seed=4, club=True, until=on_day(6, 2)),
    "deluxe": Story(
        "deluxe",
        2,
        0,
        {"map": "small", "two_armies": True, "auction": "open", "length": 5},
        seed=2,
        rewind=True,
        chaos=20,
    ),
    "deluxe-running": Story(
        "deluxe", 2, 0, {"map": "small"}, seed=3, chaos=5, levels=("hard",), until=_in_mid_turn
    ),
    "league": Story("league", 4, 1, {"length": 9, "grace": 1}, preset="as written"),
    "league-artwork": Story(
        "league", 1, 1, {"length": 5, "grace": 0}, seed=3, own_map="Painted", rewind=True
    ),
    "league-running": Story(
        "league",
        2,
        0,
        CLUB_NIGHT | {"lists": "free", "sizes": "500 to 2000 by 250"},
        seed=4,
        club=True,
        until=_at_the_table,
    ),
    "strongholds": Story(
        "strongholds", 3, 1, {"length": 14, "homes": "chosen"}, chaos=25, preset="as written"
    ),
    "strongholds-running": Story(
        "strongholds", 3, 0, {"battles": "table"}, seed=3, chaos=0, until=_at_the_table
    ),
    "fealty": Story("fealty", 5, 3, {"length": 16, "spawn": 3, "cooldown": 1}, chaos=45),
    "fealty-running": Story(
        "fealty", 2, 1, {"spawn": 3}, seed=3, late_joiner=True, until=on_day(26, 2)
    ),
}


def facts_of(campaign):
    """What must be the same however a later release stores or words it."""
    game = campaign.game
    return {
        "day": game.summary().day,
        "scores": [[row.seat, row.score] for row in game.summary().standings],
        "awaited": game.awaited(),
        "orders": [len(game.ruleset.briefing(game.view(n)).orders) for n in game.table.seats],
        "empires": [seat.name for seat in campaign.seats],
    }


def kinds_in(events):
    return {event.kind for event in events}


def _save(path, data):
    path.write_bytes(gzip.compress(data, mtime=0))


async def _keep_map(library, workers, name, file):
    shown = await workers.do(Import([file]), Shown)
    await library.keep(await library.draft(shown), name)
    return [place.label for place in await library.places(await library.find(name))]


async def _exported(host, game_id):
    campaign = await host.games.get(game_id)
    if not campaign.over:
        campaign = await powers.unseal(host.referee, game_id, MASTER, f"{campaign.row.revision}")
    return campaign, await export.export(host.database, campaign)


async def _store(host, game_id, file):
    """Its export, and what is expected of it. Only the posts from the last map on still wait."""
    campaign, data = await _exported(host, game_id)
    _save(file, data)
    async with host.database.write() as db:
        queue = await outbox.queue_of(db, game_id, 10**6)
        last_map = max(at for at, row in enumerate(queue) if '"picture"' in row.body)
        if last_map:
            await outbox.remove(db, *queue[:last_map])
    return {
        "ruleset": campaign.ruleset.id,
        "channel": campaign.row.channel_id,
        "head": campaign.row.head,
        "users": [seat.user_id for seat in campaign.seats],
        "facts": facts_of(campaign),
    }


async def _moved_and_ended(host, game_id):
    await seating.leave(host.referee, game_id, Person(2, "P2"), "leave")
    _, data = await _exported(host, game_id)
    arrived = await importing.take_in(host.referee, 1, 100, MASTER, volumes_of(data), "import")
    await powers.use(host.referee, arrived.id, MASTER, End(), "end")
    return arrived.id


async def _store_in_parts(host, game_id, folder):
    """As a game that is too long for one upload comes, and as its public record."""
    campaign = await host.games.get(game_id)
    _save(folder / "public.json.gz", await export.export(host.database, campaign, public=True))
    with patch.object(export, "UPLOAD_LIMIT", 20_000):
        for name, data in (await export.files(host.database, campaign, public=False)).items():
            (folder / name).write_bytes(data)


async def _waiting_club(host):
    made = await lobby.create(host.referee, discover()["strongholds"], 1, WAITING, MASTER, {})
    await seating.join(host.referee, made.id, Person(1, "P1"), Wishes(), "")
    return await gather_club(host, made.id)


def _buttons(campaign):
    for seat in campaign.seats:
        if campaign.user_at(seat.number) and not campaign.over:
            for prompt in usable_prompts(campaign, Person(seat.user_id, ""), seat.number):
                button = Draft.begin(campaign, seat.number, prompt.key).key("", "do")
                yield f"{button.custom_id} {plain(prompt.label, campaign.roster)}"


async def record(folder, scratch):
    host, games, told = Host(f"sqlite:///{scratch / 'live.db'}"), {}, set()
    await upgrade(host.database)
    workers, library = MapWorkers(), Library(host.database, host.clock, 1, MASTER)
    places = await _keep_map(library, workers, "Grid", ("map.geojson", map_files.geojson()))
    picture = paintings.saved(paintings.painting(paintings.world()[0]))
    await _keep_map(library, workers, "Painted", ("map.png", picture))
    await Shelf(host.database, 1, discover()["planets"], MASTER).keep("Ours", HOUSE_RULES)
    (folder / "ours.toml").write_bytes(house_rules.write_file(discover()["planets"], HOUSE_RULES))
    ids = {}
    for channel, (name, story) in enumerate(STORIES.items(), start=1):
        host.seed = 1000 * story.seed + channel
        ruleset = discover()[story.ruleset]
        own = await library.board(story.own_map, ruleset, workers) if story.own_map else None
        stored = {name: await Teller(host, story, told, kinds_in).tell(channel, own)}
        if name == "planets-running":
            stored["planets-imported"] = await _moved_and_ended(host, stored[name])
        for each, game_id in stored.items():
            games[each] = await _store(host, game_id, folder / f"{each}.json.gz")
        ids |= stored
    workers.close()
    await _store_in_parts(host, ids["planets-live"], folder)
    expected = {"games": games, "places": places, "waiting": await _waiting_club(host)}
    buttons = [line for id in ids.values() for line in _buttons(await host.games.get(id))]
    await tidy(host.database, host.clock.now)
    await backups.back_up(host.database, scratch / "copy.db")
    await host.database.close()
    _save(folder / "margrave.db.gz", (scratch / "copy.db").read_bytes())
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")
    for name, lines in (("names", sorted(stored_names())), ("buttons", buttons)):
        (folder / f"{name}.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")


if __name__ == "__main__":
    (new := HERE / sys.argv[1]).mkdir()
    with TemporaryDirectory() as temporary:
        asyncio.run(record(new, Path(temporary)))
