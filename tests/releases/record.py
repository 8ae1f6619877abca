"""Stores this release's games for later ones to open: `python -m tests.releases.record NAME`."""

import asyncio
import gzip
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.campaign import Person
from bot.history.export import export
from bot.imports import importing
from bot.manage import powers, seating
from bot.manage.library import Library
from bot.pictures.map_workers import MapWorkers
from maps.custom.jobs import Import, Shown
from models import backups, outbox
from models.upgrade import upgrade
from rulesets.kernel.engine.controls import End
from rulesets.kernel.engine.discovery import discover
from tests.releases.names import stored_names
from tests.releases.stories import Story, Teller
from tests.support import map_files
from tests.support.table import MASTER, Host, on_day

HERE = Path(__file__).parent
SHIRE = {
    start + end: (x, y)
    for x, start in enumerate(["Ash", "Bel", "Cor", "Dun", "Elm"])
    for y, end in enumerate(["by", "ford", "ham", "ton"])
}


def _at_the_table(game):
    return game.summary().day >= 2 and any("battle" in wait.key for wait in game.deadlines())


def _in_mid_turn(game):
    turn = game.state.position.turn
    return bool(turn and turn.reports and turn.orders and game.state.checkpoint)


STORIES = {
    "planets": Story("planets", 4, 1, {"length": 30}, chaos=35),
    "planets-secret": Story(
        "planets",
        3,
        1,
        {"length": 24, "orders": "secret", "players_per_planet": 2, "absent": "none"},
        seed=2,
        chaos=50,
        idle=range(6, 10),
    ),
    "planets-late-joiner": Story(
        "planets", 2, 1, {"length": 6}, seed=3, late_joiner=True, rewind=True
    ),
    "planets-running": Story(
        "planets", 3, 1, {"orders": "secret", "players_per_planet": 3}, seed=4, until=on_day(6, 2)
    ),
    "deluxe": Story("deluxe", 3, 0, {"map": "small", "length": 9}, chaos=10, idle=range(1)),
    "deluxe-two-armies": Story(
        "deluxe",
        2,
        0,
        {"map": "small", "two_armies": True, "auction": "open", "length": 4},
        seed=2,
        rewind=True,
        chaos=20,
    ),
    "deluxe-duel": Story("deluxe", 1, 1, {"map": "small", "length": 15}, seed=5, chaos=40),
    "deluxe-running": Story("deluxe", 3, 0, {"map": "small"}, seed=3, chaos=5, until=_in_mid_turn),
    "league": Story("league", 4, 0, {"length": 12, "grace": 1}, chaos=30),
    "league-table": Story(
        "league", 4, 1, {"length": 5, "battles": "table"}, seed=2, chaos=60, idle=range(7, 9)
    ),
    "league-forfeits": Story(
        "league",
        3,
        0,
        {"length": 3, "battles": "table", "unplayed": "defender"},
        seed=6,
        chaos=60,
        idle=range(3, 9),
    ),
    "league-own-map": Story(
        "league",
        1,
        1,
        {"length": 8, "neutral": "free", "grace": 0},
        seed=3,
        own_map=True,
        rewind=True,
        idle=range(1),
    ),
    "league-running": Story("league", 3, 0, {"battles": "table"}, seed=4, until=_at_the_table),
    "league-dice-running": Story("league", 2, 1, {}, seed=5, until=on_day(4, 2)),
    "strongholds": Story("strongholds", 3, 1, {"length": 22, "homes": "chosen"}, chaos=25),
    "strongholds-table": Story(
        "strongholds", 3, 0, {"length": 12, "battles": "table", "fog": "full"}, seed=2, chaos=25
    ),
    "strongholds-duel": Story("strongholds", 1, 1, {"length": 30}, seed=4, chaos=90),
    "strongholds-running": Story(
        "strongholds", 3, 0, {"battles": "table"}, seed=3, chaos=0, until=_at_the_table
    ),
    "fealty": Story("fealty", 5, 3, {"length": 24, "spawn": 3, "cooldown": 1}, chaos=45),
    "fealty-late-joiner": Story(
        "fealty", 2, 1, {"length": 5}, seed=2, late_joiner=True, rewind=True
    ),
    "fealty-chains": Story(
        "fealty", 6, 6, {"length": 22, "spawn": 3, "cooldown": 1}, seed=7, chaos=25
    ),
    "deluxe-victory": Story("deluxe", 1, 2, {"map": "small", "length": 30}, seed=8, chaos=3),
    "planets-fleets": Story("planets", 3, 3, {"length": 40}, seed=9, chaos=20),
    "fealty-running": Story("fealty", 3, 2, {"spawn": 3}, seed=3, until=on_day(8, 3)),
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


async def _keep_map(library, workers, name, cells):
    shown = await workers.do(Import([("map.geojson", map_files.geojson(cells))]), Shown)
    await library.keep(await library.draft(shown), name)
    return [place.label for place in await library.places(await library.find(name))]


async def _exported(host, game_id):
    campaign = await host.games.get(game_id)
    if not campaign.over:
        campaign = await powers.unseal(host.referee, game_id, MASTER, f"{campaign.row.revision}")
    return campaign, await export(host.database, campaign)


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
    await seating.leave(host.referee, game_id, Person(3, "P3"), "leave")
    _, data = await _exported(host, game_id)
    arrived = await importing.take_in(host.referee, 1, 100, MASTER, data, "import")
    await powers.use(host.referee, arrived.id, MASTER, End(), "end")
    return arrived.id


async def record(folder, scratch):
    host, games, told = Host(f"sqlite:///{scratch / 'live.db'}"), {}, set()
    await upgrade(host.database)
    workers, library = MapWorkers(), Library(host.database, host.clock, 1, MASTER)
    places = await _keep_map(library, workers, "Grid", map_files.CELLS)
    await _keep_map(library, workers, "Shire", SHIRE)
    for channel, (name, story) in enumerate(STORIES.items(), start=1):
        host.seed = 1000 * story.seed + channel
        ruleset = discover()[story.ruleset]
        own = await library.board("Shire", ruleset, workers) if story.own_map else None
        stored = {name: await Teller(host, story, told, kinds_in).tell(channel, own)}
        if name == "planets-running":
            stored["planets-imported"] = await _moved_and_ended(host, stored[name])
        for each, game_id in stored.items():
            games[each] = await _store(host, game_id, folder / f"{each}.json.gz")
    workers.close()
    await backups.back_up(host.database, scratch / "copy.db")
    await host.database.close()
    _save(folder / "margrave.db.gz", (scratch / "copy.db").read_bytes())
    (folder / "expected.json").write_text(json.dumps({"games": games, "places": places}) + "\n")
    (folder / "names.txt").write_text("".join(f"{name}\n" for name in sorted(stored_names())))


if __name__ == "__main__":
    (new := HERE / sys.argv[1]).mkdir()
    with TemporaryDirectory() as temporary:
        asyncio.run(record(new, Path(temporary)))
