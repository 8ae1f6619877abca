"""A real PostgreSQL of the tests' own, on a socket in a temporary folder."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

on_both = pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)
on_postgres = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)


def programs():
    """The folder of PostgreSQL's server programs, which Debian keeps off the PATH."""
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
    return next((Path(initdb).resolve().parent for initdb in found if initdb), None)


class Cluster:
    def __init__(self, folder):
        self.folder, self._numbers, self._server = folder, count(), None
        self._user = "nobody" if os.geteuid() == 0 else None  # It will not run as root.
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "-D", "data", "-U", "margrave", "-A", "trust", "-E", "UTF8", "-N")

    def start(self):
        if self._server and self._server.poll() is None:
            return
        with (self.folder / "log").open("a") as log:
            command = [programs() / "postgres", "-D", "data", "-h", "", "-k", self.folder]
            self._server = subprocess.Popen(command, cwd=self.folder, user=self._user, stderr=log)
        for _ in range(600):
            ready = [
                programs() / "pg_isready",
                "-q",
                "-h",
                self.folder,
                "-U",
                "margrave",
                "-d",
                "postgres",
            ]
            if subprocess.run(ready).returncode == 0:
                return
            time.sleep(0.1)
        raise TimeoutError((self.folder / "log").read_text())

    def stop(self):
        """As in a crash: connections are cut, and the next start recovers from the log."""
        if self._server.poll() is None:
            self._server.send_signal(signal.SIGQUIT)
            self._server.wait(60)

    def new_database(self):
        """A user with an empty schema of their own, which is far quicker made than a database."""
        name = f"test{next(self._numbers)}"
        make = f"CREATE ROLE {name} LOGIN; CREATE SCHEMA AUTHORIZATION {name}"
        self._run("psql", "-X", "-h", self.folder, "-U", "margrave", "-c", make, "postgres")
        return f"postgresql://{name}@/postgres?host={self.folder}"

    def _run(self, program, *arguments):
        command = [programs() / program, *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self._user, check=True, stdout=subprocess.PIPE
        )


@contextmanager
def cluster():
    if os.name != "posix" or programs() is None:
        missing = "PostgreSQL's server is not installed, so nothing was tested on it"
        (pytest.fail if os.environ.get("REQUIRE_POSTGRES") else pytest.skip)(missing)
    with tempfile.TemporaryDirectory(prefix="margrave-pg-") as folder:
        running = Cluster(Path(folder))
        try:
            running.start()
            yield running
        finally:
            running.stop()
