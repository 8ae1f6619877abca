import pytest

from tests.releases.record import HERE
from tests.support.shortcuts import migrated
from tests.support.table import Host


@pytest.fixture
async def reopened(release, tmp_path):
    host = Host(f"sqlite:///{tmp_path / 'old.db'}")
    await migrated(host.database, HERE / release / "margrave.db.gz")
    yield host
    await host.database.close()
