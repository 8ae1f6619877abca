"""Tags, generators and the like take their names from code, which a rename would change."""

from pathlib import Path

import pytest

from tests.releases.names import stored_names

LISTS = sorted(Path(__file__).parent.glob("*/names.txt"))


@pytest.mark.parametrize("kept", LISTS, ids=lambda path: path.parent.name)
def test_no_stored_name_has_changed(kept):
    assert set(kept.read_text("utf-8").splitlines()) - stored_names() == set()
