"""Long games between computers, played once through the real store and kept in the user's cache."""

import shutil
from pathlib import Path
from time import process_time
from typing import NamedTuple

import msgspec
from platformdirs import user_cache_path
from sqlalchemy import delete

from benchmarks.largest.own_map import fitted
from bot.manage import lobby
from bot.manage.board_choice import OwnBoard
from bot.upkeep.tidying import tidy
from models import backups, tables
from models.upgrade import upgrade
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.ruleset import AnyRuleset
from tests.support.table import MASTER, Host

CACHE = user_cache_path("margrave", appauthor=False) / "largest"
TERRITORIES = 5900
DAYS = {"fealty": 300, "planets": 300, "league": 12, "strongholds": 12, "deluxe": 6}
EARLY_DAY = 30
GUILD, CHANNEL = 1 << 40, 1
OPTIONS = {"length": 1000}


class Size(NamedTuple):
    """A game at its largest, or with a tenth of the territories, or of Fealty's seats."""

    game: str
    tenth: bool = False

    @property
    def ruleset(self) -> AnyRuleset:
        return discover()[self.game]

    @property
    def seats(self) -> int:
        return self.ruleset.players[-1] // (10 if self.tenth and not self.ruleset.own_maps else 1)

    def file(self, ending: str) -> Path:
        return CACHE / f"{self.game}{'-tenth' * self.tenth}{ending}"

    def board(self) -> OwnBoard | None:
        if not self.ruleset.own_maps:
            return None
        if not (file := self.file(".board")).exists():
            own = fitted(self.ruleset, TERRITORIES // (10 if self.tenth else 1))
            file.write_bytes(msgspec.msgpack.encode(own))
        return msgspec.msgpack.decode(file.read_bytes(), type=OwnBoard)


async def copy_of(size: Size, folder: Path, *, early: bool = False) -> str:
    """The URL of a database whose first game is this one, on its last day or its `EARLY_DAY`."""
    if not size.file(".db").exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        await _record(size, folder)
    kept = size.file("-early.db" if early else ".db")
    return f"sqlite:///{shutil.copy(kept, folder)}"


async def _record(size: Size, folder: Path) -> None:
    host, began = Host(f"sqlite:///{folder}/recording-{size.file('.db').name}"), process_time()
    await upgrade(host.database)
    made = await lobby.create(
        host.referee, size.ruleset, GUILD, CHANNEL, MASTER, OPTIONS, size.seats, size.board()
    )
    await lobby.start(host.referee, made.id, MASTER, "start")
    for last, ending in ((EARLY_DAY, "-early.db"), (DAYS[size.game], ".db")):
        if last > DAYS[size.game]:
            continue
        while (game := await host.game(made.id)).day() < last:
            assert not game.ledger.result and not game.ledger.paused_at, f"{size} has stopped"
            host.clock.now = max(host.clock.now, (await host.games.get(made.id)).row.due_at)
            await host.scheduler.run_due()
        async with host.database.write() as db:
            await db.execute(delete(tables.outbox))
        await tidy(host.database, host.clock.now)
        await backups.back_up(host.database, size.file(ending))
    await host.database.close()
    print(f"Recorded {size.file('.db')} in {process_time() - began:.0f} s", flush=True)
