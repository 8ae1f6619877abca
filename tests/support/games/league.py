"""A game of League on a grid, with the dice in the test's hands."""

from rulesets.kernel.board import Board, Place
from rulesets.kernel.context import Context, Table
from rulesets.kernel.engine.autoplay import EPOCH
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.text import Empire, plain
from rulesets.league import RULESET
from rulesets.league.model.actions import Attack, EndOrders
from rulesets.league.model.bestiary import BUILT_IN
from rulesets.league.model.figures import Key
from rulesets.league.model.state import Council, Realm, State
from rulesets.league.model.world import World
from rulesets.league.rules.forces import points
from rulesets.shared.pacts import Accept, Propose
from tests.support.games.rehearsal import FixedDice, Rehearsal

NAMES = ("Aurel", "Borea", "Corvin", "Dray", "Elmar", "Fenn")
ROSTER = {seat: Empire(name, name[:2].upper(), seat) for seat, name in enumerate(NAMES, start=1)}
ROWS = "abcdefg"


def grid():
    """A1 to G8. The North Sea joins A1, A8 and Isle; the South Sea, G1 and G8. The seas meet."""
    ids = [f"{row}{column}" for row in ROWS for column in range(1, 9)]
    links = [(id, f"{id[0]}{int(id[1]) + 1}") for id in ids if id[1] != "8"]
    links += [(id, f"{chr(ord(id[0]) + 1)}{id[1]}") for id in ids if id[0] != ROWS[-1]]
    links += [("north", shore) for shore in ("a1", "a8", "isle", "south")]
    links += [("south", "g1"), ("south", "g8")]
    names = {id: id.upper() for id in ids} | {"isle": "Isle"}
    seas = {"north": "North Sea", "south": "South Sea"}
    return Board(
        {
            id: Place(
                id,
                name,
                tuple(other for link in links if id in link for other in link if other != id),
                "sea" if id in seas else "land",
            )
            for id, name in (names | seas).items()
        }
    )


GRID = grid()


def row(letter, first=1, last=8):
    return [f"{letter}{column}" for column in range(first, last + 1)]


class LoadedDice(FixedDice):
    """Those listed first in `lucky` roll best in everything. Others, and levies, roll 1."""

    def __init__(self, lucky, fixed):
        super().__init__()
        self.lucky, self.fixed = list(lucky), {key: list(rolls) for key, rolls in fixed.items()}

    def face(self, purpose, sides, seat):
        if self.fixed.get(purpose):
            return self.fixed[purpose].pop(0)
        if purpose in ("clash", "fortune"):
            return sides // (1 + self.lucky.index(seat)) if seat in self.lucky else 1
        order = [*self.lucky, *(other for other in ROSTER if other not in self.lucky)]
        return sides - order.index(seat)


class Match(Rehearsal):
    """Day 5, with the land listed for each seat, its capital first.

    Every capital is Crown Martial, no other land is marked, and the uniques all live in G4.
    """

    ruleset, roster = RULESET, ROSTER

    def __init__(self, *lands, computers=(), **options):
        lands = lands or (row("b", 1, 5), row("c", 1, 5), row("e", 1, 5))
        seats = tuple(range(1, len(lands) + 1))
        self.table, self.computers = Table(GRID, RULESET.options.settle(options), seats), computers
        self.state = State(
            {seat: Realm(lands[seat - 1][0]) for seat in seats},
            {seat: Council() for seat in seats},
            {land[0]: Key("Crown", "Martial") for land in lands},
            {figure.name: "g4" for figure in BUILT_IN if figure.rarity == "unique"},
            day=5,
            phase="orders",
        )
        self.world = World(self.state, GRID, self.table.options)
        for seat in seats:
            self.give(seat, *lands[seat - 1])

    @classmethod
    def drafting(cls, seats, rolls=(), **options):
        match = cls(*([place] for place in row("a", 1, seats)), **options)
        match.ctx = match._context((), {"draft": rolls})
        match.state = RULESET.setup(match.ctx)
        match.state.homes = dict.fromkeys(match.state.homes, "g4")
        match.world = World(match.state, GRID, match.table.options)
        return match

    def give(self, seat, *places):
        self.state.owners |= dict.fromkeys(places, seat)
        return self

    def mark(self, place, key):
        self.state.keys[place] = Key(*key.split())
        return self

    def swear(self, vassal, lord):
        self.state.realms[vassal].lord = lord
        return self

    def ally(self, one, other):
        self.act(one, Propose(other))
        self.act(other, Accept(one))
        return self

    def _context(self, lucky, fixed, holds=()):
        self.dice = LoadedDice(lucky, fixed)
        return Context(self.table, EPOCH, self.dice, b"hidden", holds, self.computers)

    def act(self, actor, action, lucky=(), holds=(), **fixed):
        """Returns what the actor was told. Keywords give the next rolls for a purpose."""
        self.ctx = self._context(lucky, fixed, holds)
        RULESET.apply(self.state, actor, action, self.ctx)
        return self.told(actor if actor > 0 else None)

    def attack(self, seat, *targets, **details):
        return "\n".join(self.act(seat, Attack(target, **details)) for target in targets)

    def close(self, *lucky, **fixed):
        """End the orders, and return the dispatch."""
        return self.act(CLOCK, EndOrders(), lucky, **fixed)

    def fire(self, prefix, *lucky):
        (wait,) = (wait for wait in self.deadlines() if wait.key.startswith(prefix))
        return self.act(CLOCK, wait.action, lucky)

    def deadlines(self):
        return RULESET.deadlines(self.state, self.table)

    def told(self, viewer):
        events = [event for event in self.ctx.events if event.reaches(viewer)]
        return "\n".join(plain(e.text, ROSTER) for e in events if viewer or not e.quiet)

    def page(self, seat):
        briefing = RULESET.briefing(self.view(seat))
        return plain("\n".join(briefing.position + briefing.orders + briefing.standing), ROSTER)

    def ask(self, seat, query):
        return plain(RULESET.answer(self.view(seat), query).text, ROSTER)

    def menu(self, seat, form, name, **filled):
        found = RULESET.choices(self.view(seat), form, name, filled)
        return {plain(choice.label, ROSTER): plain(choice.detail, ROSTER) for choice in found}

    def recap(self, place):
        return plain("\n".join(str(r.words) for r in self.state.recaps if r.place == place), ROSTER)

    def fought(self):
        """Each battle of the last close: its place, then its attacker and any defender."""
        return sorted((recap.place, *recap.sides) for recap in self.state.recaps)

    def land(self, seat):
        return set(self.world.land(seat))

    def pool(self, seat):
        return points.full_purse(self.world, seat).points

    def lords(self):
        return {seat: realm.lord for seat, realm in self.state.realms.items() if realm.lord}
