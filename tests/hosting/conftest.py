import os

import pytest

from tests.support.rig import rigged

collect_ignore_glob = [] if os.name == "posix" else ["*"]


@pytest.fixture
async def rig(database_url, with_hills, tmp_path):
    async with rigged(database_url, tmp_path) as started:
        yield started
        for process in started.processes[-4:]:
            print(process.log[-3000:] if process.status != -9 else "", end="")
