"""The phases of a turn, and the orders that roll no dice and so can be taken back."""

from collections.abc import Sequence
from typing import get_args

from rulesets.deluxe.model.actions import Advance, Attack, Buy, Move, Order, Place
from rulesets.deluxe.model.options import armies_of
from rulesets.deluxe.model.state import Phase, Position, State
from rulesets.deluxe.model.superseded import as_revision_1
from rulesets.deluxe.model.war import Ctx, War
from rulesets.deluxe.rules import production
from rulesets.deluxe.rules.moving import aircraft, movement
from rulesets.deluxe.rules.raids import raided
from rulesets.deluxe.rules.shorthand import read_units
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code
from rulesets.kernel.wording import Phrase, Words, say, sentences

PHASES: tuple[Phase, ...] = get_args(Phase)
_CLAUSES = {Buy: "A10", Attack: "A3", Move: "A3", Place: "A10", Advance: "A1"}


def war_of(position: Position, ctx: Ctx) -> War:
    return War(position, ctx.table, revision_1=as_revision_1(ctx.options))


def planners(war: War, ctx: Ctx) -> tuple[int, ...] | None:
    """Who hears of an order while it can be taken back. The computer takes none back."""
    return None if war.seat in ctx.computers else armies_of(war.seat, ctx.options)


def must_fight(war: War) -> bool:
    """Whether attacks have been ordered that still need dice."""
    turn = war.turn
    return bool(turn.battles or (turn.phase == "attack" and (turn.rocket or raided(war))))


def carry_out(war: War, order: Order) -> Phrase:
    """Do as ordered and say what was done, or refuse and change nothing.

    An order of a later phase moves the turn on to it. Buying stays open until the first battle,
    since nothing has been learnt by then.
    """
    match order:
        case Buy():
            _check_phase(war, "attack", "buy")
            return production.buy(war, order)
        case Attack():
            _check_phase(war, "attack", "attack")
            said = movement.attack(war, order)
            war.turn.phase = "attack"
            return said
        case Move():
            _check_phase(war, "move", "move")
            said = movement.move(war, order)
            war.turn.phase = "move"
            return said
        case Place():
            _check_phase(war, "place", "place")
            kinds = production.placeable(war, order.at, read_units(order.units))
            return sentences(end_moves(war), production.place(war, kinds, order.at))
        case Advance():
            return _advance(war)


def end_moves(war: War) -> Phrase | None:
    if war.turn.phase == "place":
        return None
    war.turn.phase = "place"
    return aircraft.land_all(war)


def give(state: State, orders: Sequence[Order], ctx: Ctx) -> None:
    """Carry out all of the orders, or none."""
    if not orders:
        raise Refusal("Give at least one order.")
    war = war_of(state.position.copy(), ctx)
    said = [carry_out(war, order) for order in orders]
    war.turn.orders += map(_listed, orders, said)
    state.checkpoint = state.checkpoint or state.position
    state.position = war.position
    state.orders += orders
    for order, done in zip(orders, said, strict=True):
        _tell(war, order, done, planners(war, ctx), ctx)


def _tell(war: War, order: Order, done: Words, to: Sequence[int] | None, ctx: Ctx) -> None:
    places = [getattr(order, name) for name in ("target", "to", "at") if hasattr(order, name)]
    told = say("deluxe.order", seat=war.seat, done=done)
    ctx.emit(told, _CLAUSES[type(order)], to=to, places=places, quiet=True)


def take_back(state: State, number: int, ctx: Ctx) -> None:
    if state.checkpoint is None:
        raise Refusal("There is nothing to take back. Whatever came before a roll is final.")
    kept = state.orders[:-number]
    undone = list(filter(None, War(state.position, ctx.table).turn.orders[len(kept) :]))
    war = war_of(state.checkpoint.copy(), ctx)
    war.turn.orders += [_listed(order, carry_out(war, order)) for order in kept]
    state.position, state.orders = war.position, kept
    state.checkpoint = state.checkpoint if kept else None
    only = undone[0] if len(undone) == 1 else None
    said = say("deluxe.undone", seat=war.seat, order=only, orders=len(undone), phase=war.turn.phase)
    ctx.emit(said, "R13", to=planners(war, ctx), quiet=True)


def seal(state: State, ctx: Ctx) -> None:
    """A die is to be rolled, so the orders so far are final, and the rivals learn of them."""
    if state.orders and (told := planners(war := war_of(state.position, ctx), ctx)):
        rivals = [seat for seat in ctx.table.seats if seat not in told]
        for order, done in zip(state.orders, war.turn.orders, strict=True):
            if done:
                _tell(war, order, done, rivals, ctx)
    state.checkpoint, state.orders = None, []
    if state.position.turn:
        state.position.turn.orders = []


def _listed(order: Order, said: Phrase) -> Phrase | None:
    return None if isinstance(order, Advance) else said


def _check_phase(war: War, last: Phase, verb: str) -> None:
    turn = war.turn
    if PHASES.index(turn.phase) > PHASES.index(last):
        way = f" {code('/deluxe undo')} takes back what you did since." if turn.orders else ""
        order = "A turn goes: buy, attack, fight, move, place."
        raise Refusal(f"It is too late to {verb} this turn. {order}{way}")
    if last != "attack" and must_fight(war):
        raise Refusal(f"Your attacks come first. Roll for them with {code('/deluxe fight')}.")


def _advance(war: War) -> Phrase:
    turn = war.turn
    if turn.phase == "purchase":
        turn.phase = "attack"
        return say("deluxe.to_attacks")
    _check_phase(war, "move", "go on")
    if turn.phase == "attack":
        turn.phase = "move"
        return say("deluxe.to_moves")
    return sentences(say("deluxe.to_placing"), end_moves(war))
