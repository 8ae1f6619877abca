"""What a game master can mend by hand. Like a roll, it makes the turn's orders so far final."""

from functools import partial

from rulesets.deluxe.model import economy
from rulesets.deluxe.model.state import GARRISON, Piece, State
from rulesets.deluxe.model.units import WORKS, Kind
from rulesets.deluxe.model.war import Ctx, War
from rulesets.deluxe.rules import orders
from rulesets.kernel.adjustments import Adjustment, gain
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire
from rulesets.kernel.wording import Phrase, say

MAX_UNITS = 50


def _cash(state: State, ctx: Ctx, seat: int, amount: int) -> Phrase:
    war, said = _war(state, ctx), gain(seat, amount, say("deluxe.ipc"))
    power = war.position.powers[seat]
    power.cash = max(0, power.cash + amount)
    if seat == war.seat:
        war.turn.budget = max(0, war.turn.budget + amount)
    orders.seal(state, ctx)
    return said


def _give(state: State, ctx: Ctx, seat: int, land: str) -> Phrase:
    war, name = _war_at_rest(state, ctx, land), ctx.board.name(land)
    position, owner = war.position, war.position.owners.get(land)
    if owner == seat:
        raise Refusal(f"{empire(seat)} already holds {name}.")
    if owner and economy.lands_of(position, owner) == [land]:
        raise Refusal(f"{name} is all that {empire(owner)} has left.")
    works = [Piece(piece.kind, seat) for piece in war.at(land) if piece.kind in WORKS]
    position.owners[land], position.pieces[land] = seat, [Piece("infantry", seat), *works]
    war.turn.held = tuple(economy.lands_of(position, war.seat))
    orders.seal(state, ctx)
    return say("deluxe.given", place=name, seat=seat)


def _troops(kind: Kind, state: State, ctx: Ctx, land: str, amount: int) -> Phrase:
    war, name = _war_at_rest(state, ctx, land), ctx.board.name(land)
    seat = war.position.owners.get(land, GARRISON)
    there = [piece for piece in war.at(land) if piece.kind == kind]
    if not amount or not -len(there) <= amount <= MAX_UNITS:
        raise Refusal(f"{name} has {len(there)} {kind}. Take up to that, or add up to {MAX_UNITS}.")
    war.add(land, (Piece(kind, seat) for _ in range(amount)))
    war.remove(land, there[: max(0, -amount)])
    orders.seal(state, ctx)
    return say("deluxe.troops", seat=seat, amount=amount, unit=kind, place=name)


def _war(state: State, ctx: Ctx) -> War:
    if state.auction:
        raise Refusal("Nothing can be adjusted until the auctions are over.")
    return War(state.position, ctx.table)


def _war_at_rest(state: State, ctx: Ctx, land: str) -> War:
    war = _war(state, ctx)
    if war.is_sea(land):
        raise Refusal(f"{ctx.board.name(land)} is a sea zone. Name a territory.")
    if war.turn.phase != "purchase" or war.turn.bought:
        raise Refusal(
            f"{empire(war.seat)} is in the middle of a turn. The map can be adjusted at the start "
            "of one, before anything is bought or moved."
        )
    return war


ADJUSTMENTS = (
    Adjustment("cash", "Add or take IPC", ("empire", "amount"), _cash),
    Adjustment("give", "Hand over a territory, with 1 infantry", ("empire", "place"), _give),
    *(
        Adjustment(kind, f"Add or remove {kind}", ("place", "amount"), partial(_troops, kind))
        for kind in ("infantry", "armour", "fighter", "bomber")
    ),
)
