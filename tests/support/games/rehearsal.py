"""What every game that a test lays out by hand has in common."""

import pytest

from rulesets.kernel.dice import Dice
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import plain


class Rehearsal:
    """A subclass has a `ruleset`, `roster`, `state` and `table`, and a way to `act`."""

    def view(self, viewer=None):
        return self.ruleset.view(self.state, viewer, self.table)

    def refused(self, seat, action):
        """The refusal in plain words. It must have changed nothing."""
        before = repr(self.state)
        with pytest.raises(Refusal) as refusal:
            self.act(seat, action)
        assert repr(self.state) == before
        return plain(str(refusal.value), self.roster)


class FixedDice(Dice):
    """Records its rolls like real dice, but shows the `face` that a subclass chooses."""

    def __init__(self):
        super().__init__(b"seed", "test", "test", {})

    def roll(self, purpose, sides, seat):
        super().roll(purpose, sides, seat)
        return self.face(purpose, sides, seat)
