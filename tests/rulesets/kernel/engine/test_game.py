import pytest

from bot.offline.simulation import Simulation
from rulesets.kernel.engine import game
from rulesets.kernel.engine.discovery import discover


@pytest.mark.parametrize("name", discover())
def test_the_short_cut_for_long_dicts_gives_the_bytes_that_old_journals_hashed(name, monkeypatch):
    playout = Simulation(discover()[name], 3, {}).playout(1)
    for _ in range(60):
        playout.step()
    monkeypatch.setattr(game, "LONG_DICT", 0)
    quickly = playout.game.dump(canonical=True)
    monkeypatch.setattr(game, "_with_long_dicts_encoded", lambda value: value)
    assert quickly == playout.game.dump(canonical=True)
