"""URLs as hosting services hand them out, on a real PostgreSQL and through a real PgBouncer."""

import asyncio
import os
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import make_url, text

from models import backups
from models.database import Database, DatabaseError, Unavailable
from models.upgrade import upgrade
from tests.support.postgres import on_postgres
from tests.support.process import until
from tests.support.table import Host


async def shown(url, *settings):
    database = Database(url)
    try:
        async with database.write() as db:
            return [await db.scalar(text(f"SHOW {name}")) for name in settings]
    finally:
        await database.close()


@on_postgres
async def test_the_parameters_of_libpq_are_understood(database_url):
    extras = (
        "connect_timeout=15&application_name=war+room&sslmode=disable&channel_binding=require"
        "&keepalives=1&pgbouncer=true&options=-c%20work_mem%3D5MB&load_balance_hosts=disable"
    )
    assert await shown(f"{database_url}&{extras}", "application_name", "work_mem") == [
        "war room",
        "5MB",
    ]
    assert await shown(database_url, "application_name") == ["margrave"]
    with pytest.raises(Unavailable, match="sslmoed"):
        await shown(f"{database_url}&sslmoed=require")


@pytest.mark.parametrize("extra", ["connect_timeout=soon", "sslrootcert=nowhere.pem"])
def test_a_parameter_that_will_not_do_is_named(extra):
    with pytest.raises(DatabaseError, match=f"DATABASE_URL: {extra.split('=')[0]}"):
        Database(f"postgresql:///war?{extra}")


def certificate(file):
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=127.0.0.1"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", file.with_suffix(".key")]
    subprocess.run(
        ["openssl", *request.split(), *names, "-out", file], check=True, capture_output=True
    )
    file.with_suffix(".key").chmod(0o644)
    return file


@asynccontextmanager
async def pgbouncer(folder, user):
    """Two servers for all its clients, handed round after every transaction."""
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        (pytest.fail if os.environ.get("REQUIRE_POSTGRES") else pytest.skip)("No PgBouncer")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\nwar = host={folder} dbname=postgres user={user}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
        f"client_tls_sslmode = require\nclient_tls_cert_file = {certificate(folder / 'own.pem')}\n"
        f"client_tls_key_file = {folder / 'own.key'}\nlogfile = {folder / 'pgbouncer.log'}\n"
    )
    log, owner = folder / "pgbouncer.log", "nobody" if os.geteuid() == 0 else None
    process = await asyncio.create_subprocess_exec(
        program, "-q", folder / "pgbouncer.ini", user=owner
    )
    try:
        await until(lambda: log.exists() and "process up" in log.read_text(), 30)
        yield f"postgresql://{user}@127.0.0.1:{port}/war?sslmode=verify-full"
    finally:
        process.kill()
        await process.wait()


@on_postgres
async def test_games_are_played_and_backed_up_through_pgbouncer_with_a_private_certificate(
    database_url, postgres, with_hills, tmp_path
):
    async with pgbouncer(postgres.folder, make_url(database_url).username) as pooled:
        for stranger in (certificate(tmp_path / "other.pem"), "system"):
            with pytest.raises(Unavailable, match="certificate verify failed"):
                await shown(f"{pooled}&sslrootcert={stranger}")
        url = f"{pooled}&sslrootcert={postgres.folder / 'own.pem'}&tcp_user_timeout=9000"
        assert await shown(url, "idle_in_transaction_session_timeout") == ["5min"]
        host = Host(url)
        await upgrade(host.database)
        await asyncio.gather(*(host.begin("hills", channel=channel) for channel in (1, 2, 3)))
        await backups.back_up(host.database, tmp_path / "copy.db")
        async with backups.opened(tmp_path / "copy.db") as backup:
            await backups.restore(backup, host.database)
        assert await backups.games_in(host.database) == 3
        await host.database.close()
