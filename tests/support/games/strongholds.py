"""A game of Strongholds on a hand-made board, with the dice in the test's hands."""

from itertools import pairwise

from rulesets.kernel.board import Board, Place
from rulesets.kernel.context import Context, Table
from rulesets.kernel.engine.autoplay import EPOCH
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.text import Empire, plain
from rulesets.shared.table_battles.forms import BattleConfirm
from rulesets.strongholds import RULESET
from rulesets.strongholds.model.actions import DESK, BattleReport, Close, Move
from rulesets.strongholds.model.state import Realm, State
from rulesets.strongholds.model.world import World
from rulesets.strongholds.rules import building, control
from tests.support.games.rehearsal import FixedDice, Rehearsal

ROSTER = {
    seat: Empire(name, name[:2].upper(), seat - 1)
    for seat, name in enumerate(["Aurel", "Borea", "Corvin", "Dray", "Esk"], 1)
}
TABLE = {"battles": "table", "auto_ratio": None}
"""Options under which a test says how each battle ends."""


def board_of(borders, islands=""):
    pairs = [pair for one, other in borders.split() for pair in ((one, other), (other, one))]
    ids = sorted({*islands, *(one for one, _ in pairs)})
    return Board({i: Place(i, i.upper(), tuple(b for a, b in pairs if a == i)) for i in ids})


LAND = board_of("ab bc cd de ef fg nc sc", islands="i")
"""A row from A to G. N and S also touch C. The ports A, G and I have lanes from A."""


class LoadedDice(FixedDice):
    """Lower seats win initiative. Once the faces run out, every die shows half its sides."""

    def __init__(self, faces, initiative):
        super().__init__()
        self.faces, self.initiative = list(faces), initiative

    def face(self, purpose, sides, seat):
        if purpose == "initiative":
            return 100 - self.initiative.index(seat)
        return self.faces.pop(0) if self.faces else sides // 2


class War(Rehearsal):
    """`War({"a": [100, 500]}, {"g": [100]})` gives each seat guards of those values."""

    ruleset, roster = RULESET, ROSTER

    def __init__(self, *armies, **options):
        seats = tuple(range(1, len(armies) + 1))
        self.table = Table(LAND, RULESET.options.settle(options), seats)
        lanes = {"a": ("g", "i"), "g": ("a",), "i": ("a",)}
        self.state = State(lanes, (), {seat: Realm() for seat in seats})
        self.world = World(self.state, LAND, self.table.options)
        self.initiative, self.events, self.result = seats, [], None
        for seat, army in zip(seats, armies, strict=True):
            for place, values in army.items():
                for value in values:
                    building.enlist(self.world, seat, place, value, "guard")
                if max(values) >= 100:
                    self.state.control[place] = seat
        control.collect_income(self.world)

    def realm(self, seat):
        return self.state.realms[seat]

    def act(self, seat, action, faces=(), holds=()):
        """What that seat is told, or for the clock everybody."""
        ctx = Context(self.table, EPOCH, LoadedDice(faces, self.initiative), b"hidden", holds)
        RULESET.apply(self.state, seat, action, ctx)
        self.events, self.result = ctx.events, ctx.result
        return self.told(seat if seat > 0 else None)

    def told(self, viewer):
        return "\n".join(plain(e.text, ROSTER) for e in self.events if e.reaches(viewer))

    def move(self, seat, origin, to, minis="all", **more):
        return self.act(seat, Move(origin, (minis,), to, **more))

    def close(self, *faces, days=1):
        return [self.act(CLOCK, Close(), faces) for _ in range(days)][-1]

    def pave(self, road):
        for one, other in pairwise(road):
            self.state.roads.setdefault(one, []).append(other)
            self.state.roads.setdefault(other, []).append(one)

    def battles(self):
        return [(b.place, b.attacker, b.defender) for b in self.state.table.open]

    def settle(self, winner, attackers_dead="", defenders_dead=""):
        """Report and confirm the first open battle."""
        battle = self.state.table.open[0]
        report = BattleReport(battle.number, winner, (attackers_dead,), (defenders_dead,))
        self.act(battle.attacker, report)
        return self.act(battle.defender, DESK.form(BattleConfirm)(battle.number))

    def army(self, seat):
        forces = self.world.forces(seat)
        return {place: sorted(mini.value for mini in minis) for place, minis in forces.items()}

    def land(self, seat):
        return "".join(self.world.land(seat))

    def points(self, seat):
        return sum(purse.points for purse in self.realm(seat).purses)

    def mini(self, seat, value):
        return next(mini for mini in self.realm(seat).minis.values() if mini.value == value)
