"""What a game master can mend by hand."""

from rulesets.fealty.model import land
from rulesets.fealty.model.state import NATURE, Ctx, State
from rulesets.kernel.adjustments import Adjustment, gain
from rulesets.kernel.clauses import POWERS
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, empire
from rulesets.kernel.wording import Phrase, say


def _gold(state: State, ctx: Ctx, seat: int, amount: int) -> Phrase:
    said, vault = gain(seat, amount, say("fealty.gold")), state.vaults[seat]
    vault.gold = max(0, vault.gold + amount)
    return said


def _give(state: State, ctx: Ctx, seat: int, tile: str) -> Phrase:
    _transfer(state, ctx, seat, tile)
    return say("kernel.given", place=tile, seat=seat)


def _free(state: State, ctx: Ctx, tile: str) -> Phrase:
    _transfer(state, ctx, NATURE, tile)
    return say("fealty.back_to_nature", tile=tile)


def _transfer(state: State, ctx: Ctx, seat: int, tile: str) -> None:
    world = state.world
    if tile not in world.tiles:
        raise Refusal(f"There is no tile called “{clean(tile)}” on the map.")
    owner = world.tiles[tile].owner
    if owner == seat:
        raise Refusal(f"{tile} already belongs to {empire(seat) if seat else 'nature'}.")
    if owner and world.empires[owner].land == [tile]:
        raise Refusal(f"{tile} is all that {empire(owner)} has left. Give it another tile first.")
    land.transfer(state, tile, seat, ctx)
    for each, vault in state.vaults.items():
        kept = [order for order in vault.orders if getattr(order, "tile", None) != tile]
        if kept != vault.orders:
            vault.orders = kept
            ctx.emit(say("fealty.order_void", tile=tile), POWERS.id, to=each)


ADJUSTMENTS = (
    Adjustment("gold", "Add or take gold", ("empire", "amount"), _gold),
    Adjustment("give", "Hand a tile to an empire", ("empire", "place"), _give),
    Adjustment("free", "Give a tile back to nature", ("place",), _free),
)
