"""A game of Fealty laid out by hand on plains, with the dice in the test's hands."""

from rulesets.fealty import RULESET
from rulesets.fealty.model import chain, hexes, land
from rulesets.fealty.model.actions import Agree, Close
from rulesets.fealty.model.state import Empire, State, Tile, Vault
from rulesets.fealty.rules.batches import action_for
from rulesets.kernel import text
from rulesets.kernel.board import Board
from rulesets.kernel.context import Context, Table
from rulesets.kernel.engine.autoplay import EPOCH
from rulesets.kernel.forms import CLOCK
from tests.support.games.rehearsal import FixedDice, Rehearsal

ROSTER = {seat: text.Empire(f"Empire {seat}", f"E{seat}", 0) for seat in range(1, 300)}
STANDARD = RULESET.options()
VETERAN = 10
"""A round in which those who were there from the start are no longer new."""


class LoadedDice(FixedDice):
    """Each side of a battle throws 7 unless told otherwise. The lowest seat has the initiative."""

    def __init__(self, throws=(), initiative=()):
        super().__init__()
        self.faces = [face for throw in throws for face in (throw // 2, throw - throw // 2)]
        self.initiative, self.thrown = list(initiative), 0

    def face(self, purpose, sides, seat):
        if purpose == "initiative":
            return -(self.initiative.index(seat) if self.initiative else seat)
        self.thrown += 1
        return self.faces.pop(0) if self.faces else 3 + self.thrown % 2


class Game(Rehearsal):
    """`Game("red M50 M51", "grey M52")` seats two empires. A column's tiles touch in order."""

    ruleset, roster = RULESET, ROSTER

    def __init__(self, *empires, gold=1000, armies=0, **options):
        self.state, self.events = State(), []
        self.world, self.vaults = self.state.world, self.state.vaults
        self.world.day = VETERAN
        seats = tuple(range(1, len(empires) + 1))
        self.table = Table(Board({}), RULESET.options.settle(options), seats)
        for seat, words in zip(seats, empires, strict=True):
            colour, *tiles = words.split()
            self.world.empires[seat] = Empire(joined=1, colour=colour)
            self.vaults[seat] = Vault(gold, 0 if colour == "white" else armies)
            for tile in tiles:
                for seen in (near for far in (1, 2, 3) for near in hexes.ring(tile, far)):
                    self.world.tiles.setdefault(seen, Tile("plains"))
                self.world.tiles.setdefault(tile, Tile("plains"))
                land.transfer(self.state, tile, seat, self.context())

    def __getitem__(self, seat):
        return self.world.empires[seat]

    def context(self, dice=None):
        return Context(self.table, EPOCH, dice or LoadedDice(), b"hidden")

    def do(self, seat, *actions, dice=None):
        self.ctx = self.context(dice)
        for action in actions:
            RULESET.apply(self.state, seat, action_for(action), self.ctx)
        self.events = self.ctx.events
        return self

    act = do

    def close(self, *throws, initiative=()):
        return self.do(CLOCK, Close(), dice=LoadedDice(throws, initiative))

    def bind(self, *bonds):
        """Each is a vassal and its lord."""
        for vassal, lord in bonds:
            chain.bind(self.world, vassal, lord)
        return self

    def sworn(self, seat, action):
        """Make an offer, and have it accepted by all who are asked."""
        self.do(seat, action)
        for lord in self.view(seat).oath.to:
            self.do(lord, Agree(seat))
        return self

    def tile(self, name):
        return self.world.tiles[name]

    def gold(self):
        return [vault.gold for vault in self.vaults.values()]

    def armies(self):
        return [vault.armies for vault in self.vaults.values()]

    def colours(self):
        return [empire.colour for empire in self.world.empires.values()]

    def lords(self):
        return [empire.lords for empire in self.world.empires.values()]

    def told(self, viewer=None):
        """What the last move said to a viewer."""
        heard = (event.text for event in self.events if event.reaches(viewer))
        return text.plain("\n".join(heard), ROSTER)

    def panel(self, seat):
        return text.plain("\n".join(RULESET.briefing(self.view(seat)).position), ROSTER)


def column(letter, first, last):
    return " ".join(f"{letter}{row}" for row in range(first, last + 1))
