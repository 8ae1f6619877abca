"""`margrave doctor`, `backup` and `restore`."""

import asyncio
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path
from urllib.parse import parse_qs, urlparse

import discord
import pytest

from models.upgrade import upgrade
from tests.support.postgres import on_both
from tests.support.stub import APPLICATION, TOKEN
from tests.support.table import Host


def add_game(url, channel=1):
    async def add():
        host = Host(url)
        await upgrade(host.database)
        await host.begin("hills", channel=channel)
        await host.database.close()

    asyncio.run(add())


@on_both
def test_doctor_passes_a_sound_host_and_asks_for_the_least_permissions(
    margrave, database_url, with_hills, tmp_path
):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\r\n", "utf-8-sig")
    assert "at the " in margrave("doctor")[1] and not (tmp_path / "margrave.db").exists()
    add_game(database_url)
    status, out, _ = margrave("doctor")
    assert (status, "with 1 game" in out, TOKEN in out) == (0, True, False)
    link = parse_qs(urlparse(out.split()[-1]).query)
    assert link["client_id"] == [str(APPLICATION)]
    assert {name for name, on in discord.Permissions(int(link["permissions"][0])) if on} == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "create_public_threads",
        "attach_files",
        "embed_links",
        "read_message_history",
    }


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("DISCORD_TOKEN", "", "Reset Token"),
        ("DISCORD_TOKEN", "hush0client0secret", "not a bot's token"),
        ("DISCORD_TOKEN", "hush my token", "no spaces"),
        ("DATABASE_URL", "sqlite:///notes.txt", "not a database"),
        ("DATABASE_URL", "sqlite:///notes.txt/games.db", "not a folder"),
        ("DATABASE_URL", "games.db", "not a URL"),
        ("EXTRA_FONT", "notes.txt", "not a readable"),
        ("HEALTH_PORT", "99999", "HEALTH_PORT"),
    ],
)
def test_doctor_names_what_is_wrong(margrave, monkeypatch, tmp_path, name, value, cause):
    (tmp_path / "notes.txt").write_text("My notes. " * 100)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setenv(name, value)
    status, out, err = margrave("doctor")
    assert status == 2 and cause in out + err and "hush" not in out + err


def test_a_restore_replaces_games_only_when_told_to_and_keeps_what_it_replaces(
    margrave, database_url, with_hills, tmp_path
):
    add_game(database_url)
    assert margrave("backup")[0] == 0
    (backup,) = (file.name for file in tmp_path.glob("margrave-2*.db"))
    add_game(database_url, channel=2)
    status, _, err = margrave(f"restore {backup}")
    assert status == 2 and "holds 2 games" in err and "--replace" in err
    assert "Restored 1 game" in margrave(f"restore {backup} --replace")[1]
    (kept,) = tmp_path.glob("before-restore-*.db")
    assert "Restored 2 games" in margrave(f"restore {kept.name} --replace")[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("backup notes.txt", "already exists"),
        ("backup margrave.db --replace", "the database itself"),
        ("backup nowhere/copy.db", "Cannot write"),
        ("restore nothing.db", "no file"),
        ("restore notes.txt --replace", "cannot be read as a backup"),
        ("restore empty.db --replace", "not a backup"),
        ("restore cut.db --replace", "cannot be read as a backup"),
        ("restore newer.db --replace", "newer Margrave"),
    ],
)
def test_a_file_that_will_not_do_is_refused_and_nothing_is_lost(
    margrave, database_url, with_hills, tmp_path, line, cause
):
    add_game(database_url)
    margrave("backup newer.db")
    (tmp_path / "cut.db").write_bytes((tmp_path / "newer.db").read_bytes()[:20_000])
    with closing(sqlite3.connect("newer.db")) as db, db:
        db.execute("UPDATE alembic_version SET version_num = 'later'")
    (tmp_path / "notes.txt").write_text("My notes. " * 100)
    (tmp_path / "empty.db").touch()
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    status, out, err = margrave(line)
    assert (status, out) == (2, "") and cause in err
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_folder_that_is_missing_is_made(
    margrave, database_url, with_hills, tmp_path, monkeypatch
):
    add_game(database_url)
    assert margrave("backup backups/")[0] == 0
    assert len(list(tmp_path.glob("backups/margrave-2*.db"))) == 1
    monkeypatch.setenv("BACKUP_FOLDER", "other/disk")
    assert margrave("backup")[0] == 0
    assert len(list(tmp_path.glob("other/disk/margrave-2*.db"))) == 1
    (tmp_path / "taken").touch()
    assert "is a file, not a folder" in margrave("backup taken/")[2]


def test_doctor_refuses_a_sqlite_without_returning(margrave, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    status, out, _ = margrave("doctor")
    assert status == 2 and "needs 3.35" in out


def test_the_version_is_the_projects(margrave):
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))
    assert margrave("--version")[:2] == (0, f"margrave {project['project']['version']}\n")
