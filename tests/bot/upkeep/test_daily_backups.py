from datetime import timedelta

import pytest

from bot.settings import Settings
from bot.upkeep.daily_backups import DailyBackups
from models import backups
from models.database import Database, DatabaseError


async def test_each_day_has_one_and_only_the_oldest_of_its_own_are_dropped(host, tmp_path):
    await host.begin("hills")
    (folder := tmp_path / "backups").mkdir()
    foreign = {"margrave-20200101-000000.db", "other-daily-2020-01-01.db"}
    for name in foreign:
        (folder / name).touch()
    daily, made = DailyBackups(host.database, Settings(backups_kept=2), host.clock), []
    for _ in range(3):
        await daily.run()
        made.append(folder / f"margrave-daily-{host.clock.now:%Y-%m-%d}.db")
        written = made[-1].stat().st_mtime_ns
        await daily.run()
        assert made[-1].stat().st_mtime_ns == written
        host.clock.now += timedelta(days=1)
    kept = foreign | {file.name for file in made[1:]}
    assert {file.name for file in folder.iterdir()} == kept
    async with backups.opened(made[-1]) as backup:
        assert await backups.games_in(backup) == 1
    await host.database.close()
    host.database.file.unlink()
    with pytest.raises(DatabaseError):
        await daily.run()
    assert {file.name for file in folder.iterdir()} == kept


@pytest.mark.parametrize(
    ("url", "wanted", "kept"),
    [
        ("sqlite:///games.db", None, 7),
        ("sqlite:///games.db", 0, 0),
        ("postgresql:///war", None, 0),
        ("postgresql:///war", 3, 3),
    ],
)
def test_they_are_on_by_default_for_sqlite_alone(database_url, url, wanted, kept):
    assert DailyBackups(Database(url), Settings(backups_kept=wanted), None).kept == kept
