"""One command for several tiles, so that a round takes a few taps."""

from msgspec.structs import replace

from rulesets.fealty.model.actions import (
    Abandon,
    AbandonTiles,
    Annex,
    AnnexTiles,
    Attack,
    AttackTiles,
    Batch,
    Build,
    BuildOnTiles,
    Order,
)
from rulesets.fealty.model.economy import WARES
from rulesets.fealty.model.state import Ctx
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import orders
from rulesets.kernel.forms import Action, Form
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.wording import say


def enter(view: Outlook, batch: Batch, ctx: Ctx) -> None:
    """A tile that could not be ordered alone refuses all. Those beyond your means are left out."""
    wanted = orders_in(batch)
    if not wanted:
        raise Refusal("Name at least one tile.")
    for order in wanted:
        orders.check(view, order)
    kept, left_out, reason = [], [], None
    for order in wanted:
        try:
            kept.append(orders.check(view, order))
        except Refusal as refusal:
            left_out.append(getattr(order, "tile", ""))
            reason = reason or refusal.reason
        else:
            view.vault.orders.append(kept[-1])
            view = replace(view)
    orders.acknowledge(view, kept, ctx)
    if left_out:
        ctx.emit(
            say("fealty.left_out", tiles=left_out, reason=reason), "G2", to=view.seat, quiet=True
        )


def orders_in(batch: Batch) -> list[Order]:
    tiles = dict.fromkeys(batch.tiles)
    match batch:
        case AnnexTiles():
            return [Annex(tile) for tile in tiles]
        case AbandonTiles():
            return [Abandon(tile) for tile in tiles]
        case AttackTiles():
            return [Attack(tile, batch.armies, batch.aim) for tile in tiles]
        case BuildOnTiles() if tiles and WARES[batch.what].on_tile:
            return [Build(batch.what, tile, batch.count) for tile in tiles]
        case BuildOnTiles():
            return [Build(batch.what, None, batch.count)]


def action_for(wish: Form) -> Action:
    """The action that gives one order."""
    match wish:
        case Annex():
            return AnnexTiles((wish.tile,))
        case Abandon():
            return AbandonTiles((wish.tile,))
        case Attack():
            return AttackTiles((wish.tile,), wish.armies, wish.aim)
        case Build():
            return BuildOnTiles(wish.what, (wish.tile,) if wish.tile else (), wish.count)
    assert isinstance(wish, Action)
    return wish
