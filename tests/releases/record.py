"""Stores what this release writes, for later ones to open: `python -m tests.releases.record NAME`.

Every game stands on its third day, with some of that day's orders given.
"""

import asyncio
import gzip
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot import powers
from bot.export import export
from bot.library import Library
from bot.workshop import Workshop
from maps.own.jobs import Import, Shown
from models import backups
from models.upgrade import upgrade
from rulesets.kernel.discovery import discover
from tests.support import charts
from tests.support.table import MASTER, Host, on_day, play

HERE = Path(__file__).parent
DAY = 3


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


def _save(path, data):
    path.write_bytes(gzip.compress(data, mtime=0))


async def _keep_a_map(host):
    workshop, library = Workshop(), Library(host.referee, 1, MASTER)
    shown = await workshop.do(Import([("grid.geojson", charts.geojson())]), Shown)
    workshop.close()
    row = await library.draft(shown)
    await library.keep(row, "Grid")
    return [place.label for place in await library.places(await library.find("Grid"))]


async def record(folder, scratch):
    host, games = Host(f"sqlite:///{scratch / 'live.db'}"), {}
    await upgrade(host.database)
    for channel, ruleset in enumerate(discover(), start=1):
        game_id = await host.begin(ruleset, people=2, computers=1, channel=channel, length=6)
        await play(host, game_id, on_day(DAY, moves=2), at_random=False)
        campaign = await powers.unseal(host.referee, game_id, MASTER, "export")
        _save(folder / f"{ruleset}.json.gz", await export(host.database, campaign))
        games[ruleset] = {
            "channel": channel,
            "head": campaign.row.head,
            "users": [seat.user_id for seat in campaign.seats],
            "facts": facts_of(campaign),
        }
    expected = {"games": games, "places": await _keep_a_map(host)}
    await backups.back_up(host.database, scratch / "copy.db")
    await host.database.close()
    _save(folder / "margrave.db.gz", (scratch / "copy.db").read_bytes())
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    (new := HERE / sys.argv[1]).mkdir()
    with TemporaryDirectory() as temporary:
        asyncio.run(record(new, Path(temporary)))
