"""A backup each day, of which the newest few are kept."""

import logging
from pathlib import Path

from bot.clock import Clock
from bot.settings import Settings, data_folder
from models import backups
from models.database import Database

log = logging.getLogger(__name__)

KEPT_FOR_SQLITE = 7
"""A PostgreSQL server usually has backups of its own, so it gets none unless its host asks."""


class DailyBackups:
    def __init__(self, database: Database, settings: Settings, clock: Clock) -> None:
        self._database, self._clock = database, clock
        file, wanted = database.file, settings.backups_kept
        self.kept = (KEPT_FOR_SQLITE if file else 0) if wanted is None else wanted
        home = file.parent if file else data_folder()
        self.folder = (settings.backup_folder or home / "backups").expanduser()
        self._prefix = f"{file.stem if file else database.url.database}-daily-"

    async def run(self) -> None:
        """Make today's if it is missing. Older ones go only once it is whole."""
        today = self.folder / f"{self._prefix}{self._clock():%Y-%m-%d}.db"
        if not self.kept or today.exists():
            return
        backups.make_folder(self.folder)
        await backups.back_up(self._database, today)
        log.info("Backed up to %s", today)
        others = sorted((file for file in self._made() if file != today), reverse=True)
        for old in others[self.kept - 1 :]:
            old.unlink(missing_ok=True)

    def _made(self) -> list[Path]:
        dated = self.folder.glob("*-daily-????-??-??.db")
        return [file for file in dated if file.stem[: -len("YYYY-MM-DD")] == self._prefix]
