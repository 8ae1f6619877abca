"""Deluxe on a small board, with positions laid out by hand and dice that a test dictates.

          S0 ~canal~ S1 ~~~~ S2 ~~~~ S3 ~~~~ S4 ~~~~ S5
touches   G          A B     C I     D E     F       J

A - B - C - D - E - F - H        I and J are islands.
 \\- G -/                         The canal needs A and G.
"""

from collections import Counter, defaultdict

import msgspec
import pytest

from rulesets.deluxe import RULESET
from rulesets.deluxe.model.state import Piece, Position, Power, Secrets, State
from rulesets.deluxe.model.units import spell
from rulesets.deluxe.rules import turns
from rulesets.deluxe.rules.shorthand import read_numbers
from rulesets.kernel.board import Board, Place
from rulesets.kernel.context import Context, Table
from rulesets.kernel.dice import Roll
from rulesets.kernel.engine.autoplay import EPOCH
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import Empire, plain

ROSTER = {seat: Empire(name, name[0], seat) for seat, name in enumerate(
    ["Red", "Blue", "Green", "Gold", "Pink", "Teal"], start=1
)}  # fmt: skip
_LINKS = (
    "A-B B-C C-D D-E E-F F-H A-G G-C S0-S1 S1-S2 S2-S3 S3-S4 S4-S5 "
    "S0-G S1-A S1-B S2-C S2-I S3-D S3-E S4-F S5-J"
)


def board_of(links, traits=None):
    around = defaultdict(list)
    for one, other in (link.split("-") for link in links.split()):
        around[one].append(other)
        around[other].append(one)
    return Board(
        {
            p: Place(
                p, p, tuple(n), "sea" if p[0] == "S" else "land", traits=(traits or {}).get(p, {})
            )
            for p, n in around.items()
        }
    )


COAST = board_of(_LINKS, {"S0": {"canal:S1": "A,G"}, "S1": {"canal:S0": "A,G"}})


class Loaded:
    """Dice that show the given faces, in order."""

    def __init__(self, faces):
        self.faces, self.rolls = iter(faces), []

    def roll(self, purpose, sides, seat):
        face = next(self.faces, None)
        assert face, f"one die too many was rolled, for {purpose}"
        self.rolls.append(Roll(seat, purpose, 0, sides, face))
        return face


class Match:
    """A game from its first auction."""

    def __init__(self, seats=2, dice=(), board=COAST, **options):
        self.table = Table(board, RULESET.options.settle(options), tuple(range(1, seats + 1)))
        self.state = self._run(RULESET.setup, dice)

    def _run(self, step, dice):
        loaded = Loaded(map(int, dice.replace(" ", "")) if isinstance(dice, str) else dice)
        self.ctx = Context(self.table, EPOCH, loaded, b"")
        self.rolls = loaded.rolls
        result = step(self.ctx)
        assert not hasattr(dice, "__len__") or next(loaded.faces, None) is None, "dice were left"
        return result

    def play(self, action, dice, seat=1):
        self._run(lambda ctx: RULESET.apply(self.state, seat, action, ctx), dice)

    def do(self, action, dice=(), seat=None):
        """Act for the awaited seat, using up exactly these dice. Returns all that was said."""
        actor = CLOCK if action.by == "clock" else seat or self.waiting[0]
        self.play(action, dice, actor)
        assert self.ctx.events
        return self.heard(actor)

    def refused(self, action, seat=None):
        before = msgspec.json.encode(self.state)
        with pytest.raises(Refusal) as refusal:
            self.do(action, seat=seat)
        assert msgspec.json.encode(self.state) == before
        return plain(str(refusal.value), ROSTER)

    def heard(self, viewer):
        return "\n".join(plain(e.text, ROSTER) for e in self.ctx.events if e.reaches(viewer))

    @property
    def posted(self):
        return [plain(event.text, ROSTER) for event in self.ctx.events if event.posted]

    @property
    def deadline(self):
        (wait,) = RULESET.deadlines(self.state, self.table)
        return wait

    @property
    def waiting(self):
        return self.deadline.waiting

    @property
    def position(self):
        return self.state.position

    def view(self, seat=1):
        return RULESET.view(self.state, seat, self.table)

    def cash(self, seat=1):
        return self.position.powers[seat].cash

    def owner(self, land):
        return self.position.owners.get(land)

    def at(self, place, seat=None):
        here = self.position.pieces.get(place, [])
        return spell(piece.kind for piece in here if seat in (None, piece.seat))

    def aboard(self, sea):
        return spell(unit.kind for ship in self.position.pieces.get(sea, []) for unit in ship.cargo)


class Front(Match):
    """A game at the start of Red's turn: `Front(A="1: 2 inf", B="0: 1 inf", S1="1: 1 tr + 2 inf")`.

    Red's capital is A, Blue's F, Green's H and Gold's J. Each has a factory. Whoever has units in
    a territory holds it, and `"2:"` is Blue's with none. Land that is not named is empty.
    """

    def __init__(self, seats=2, cash=30, techs=None, options=None, board=COAST, **stacks):
        seated = tuple(range(1, seats + 1))
        self.table = Table(board, RULESET.options.settle(options or {}), seated)
        powers = {seat: Power(cash, (techs or {}).get(seat, ())) for seat in seated}
        capitals = dict(zip("AFHJ", seated, strict=False))
        position = Position(powers, capitals, dict(capitals), order=list(seated))
        for place, stack in stacks.items():
            seat, _, units = stack.partition(":")
            if int(seat) and board[place].kind == "land":
                position.owners[place] = int(seat)
            if units.strip():
                position.pieces[place] = _pieces(units, int(seat))
        for land in capitals:
            position.pieces.setdefault(land, []).append(Piece("factory", position.owners[land]))
        self.state = State(position, {seat: Secrets() for seat in seated})
        self._run(lambda ctx: turns.begin_turn(position, 1, ctx), ())


def _pieces(typed, seat):
    units, _, cargo = typed.partition("+")
    pieces = [Piece(kind, seat) for kind in Counter(read_numbers(units)).elements()]
    if cargo:
        next(p for p in pieces if p.kind == "transport").cargo = tuple(_pieces(cargo, seat))
    return pieces
