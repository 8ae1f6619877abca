"""A game of Planets on a hand-made board, with the dice in the test's hands."""

import re

from msgspec.structs import replace

from rulesets.kernel.board import Board, Place
from rulesets.kernel.context import Context, Table
from rulesets.kernel.engine.autoplay import EPOCH
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.text import Empire, plain
from rulesets.planets import RULESET
from rulesets.planets.model.actions import Close
from rulesets.planets.model.state import Beacon, Realm, State
from rulesets.shared.pacts import Accept, Propose
from tests.support.games.rehearsal import FixedDice, Rehearsal

ROSTER = {
    1: Empire("Aurel", "AU", 0, "Zoë", "Moths"),
    2: Empire("Borea", "BO", 1),
    3: Empire("Iron Pact", "IP", 2),
    4: Empire("Dray", "DR", 3),
}
DUBS, PALI, TRIPS, QUADS = 12345600, 12344774, 12345777, 12347777


def row(planet, size):
    """A planet that is a line of regions from west to east: a0, a1, a2..."""
    ids = [f"{planet[0].lower()}{i}" for i in range(size)]
    return {
        id: Place(id, id.upper(), (*ids[:i][-1:], *ids[i + 1 : i + 2]), group=planet, at=(i, 0))
        for i, id in enumerate(ids)
    }


def linked(places, *pairs):
    for one, other in (*pairs, *(pair[::-1] for pair in pairs)):
        places[one] = replace(places[one], neighbours=(*places[one].neighbours, other))
    return places


def span(letter, first, last):
    return [f"{letter}{i}" for i in range(first, last + 1)]


GALAXY = Board(row("Nix", 4) | row("Ares", 12) | row("Bel", 12) | row("Cor", 12))


class LoadedDice(FixedDice):
    def __init__(self, numbers, initiative):
        super().__init__()
        self.numbers, self.initiative = list(numbers), initiative

    def face(self, purpose, sides, seat):
        if purpose == "initiative":
            return 100 - self.initiative.index(seat)
        if purpose not in ("post", "orbit"):
            return 1
        number = self.numbers.pop(0)
        return number if number > 9 else 12345670 + number + 10 * (number == 7)


class Match(Rehearsal):
    """Each seat starts with the land listed for it, and the first region is its capital.

    A number under 10 stands for a plain roll that ends in that digit.
    """

    ruleset, roster = RULESET, ROSTER

    def __init__(self, *lands, board=GALAXY, **options):
        lands = lands or (["a0"], ["b0"], ["c0"])
        seats = tuple(range(1, len(lands) + 1))
        self.table = Table(board, RULESET.options.settle(options), seats)
        self.state = State(realms={seat: Realm(lands[seat - 1][0], 1) for seat in seats})
        for seat in seats:
            self.give(seat, *lands[seat - 1])

    def give(self, seat, *places):
        self.state.owners |= dict.fromkeys(places, seat)
        return self

    def teleporter(self, *seats):
        self.state.teleporters |= {self.state.realms[seat].capital for seat in seats}
        return self

    def beacon(self, seat, place, *guests):
        self.state.beacons.append(Beacon(place, seat, set(guests)))
        return self

    def pact(self, one, other, kind="alliance"):
        self.act(one, Propose(other, kind))
        self.act(other, Accept(one))
        return self

    def act(self, actor, action, *numbers, initiative=(1, 2, 3, 4)):
        """Returns what was said, in plain words."""
        self.dice = LoadedDice(numbers, initiative)
        self.ctx = Context(self.table, EPOCH, self.dice, b"hidden")
        RULESET.apply(self.state, actor, action, self.ctx)
        assert not self.dice.numbers, "a roll that the test expected was never made"
        return self.told(actor)

    def close(self, *numbers, absent=(), initiative=(1, 2, 3, 4)):
        """Whoever has not rolled passes, unless `absent`. Returns the dispatch."""
        self.state.passed |= set(self.table.seats) - set(absent)
        return self.act(CLOCK, Close(), *numbers, initiative=initiative)

    def day(self, seat, order, number, *at_the_close):
        """The close's news, without its lines for those who did nothing."""
        self.act(seat, order, number)
        told = self.close(*at_the_close).split("\n")
        return "\n".join(line for line in told if not re.search("did not roll|took no land", line))

    def told(self, viewer):
        events = [event for event in self.ctx.events if event.reaches(viewer)]
        return "\n".join(plain(e.text, ROSTER) for e in events if viewer or not e.quiet)

    def land(self, seat):
        return {place for place, owner in self.state.owners.items() if owner == seat}

    def size(self, seat):
        return len(self.land(seat))

    def beacons(self):
        return {(beacon.place, beacon.owner) for beacon in self.state.beacons}


def neighbours(**options):
    """Two empires that share Ares and meet between a5 and a6, and a third far away."""
    return Match(span("a", 0, 5), span("a", 6, 11)[::-1], ["c0"], **options)


def spacefarers(**options):
    """Aurel has a teleporter. Borea holds all of Bel, with its capital at b0."""
    return Match(["a0"], span("b", 0, 11), ["c0"], **options).teleporter(1)
