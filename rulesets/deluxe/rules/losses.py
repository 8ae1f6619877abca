"""Standing casualty orders, which let a battle run without its defender."""

from msgspec.structs import replace

from rulesets.deluxe.model.actions import Losses
from rulesets.deluxe.model.options import armies_of
from rulesets.deluxe.model.state import Casualty, LossOrder, State
from rulesets.deluxe.rules.raids import Ctx
from rulesets.deluxe.rules.shorthand import kind_named, words_of
from rulesets.kernel.refusal import Refusal

USUAL = LossOrder()
_WITHDRAWALS = {
    "when_helpless": "withdraw when they can hit nothing",
    "always": "withdraw after the first round",
    "never": "never withdraw",
}


def read_order(typed: str, usual: tuple[Casualty, ...]) -> tuple[Casualty, ...]:
    """The kinds that are named fall first, and the rest in the usual order."""
    named: list[Casualty] = []
    loaded = False
    for word in words_of(typed):
        if word not in ("loaded", "empty", "then", "first"):
            kind = kind_named(word)
            named.append("loaded transport" if loaded and kind == "transport" else kind)
        loaded = word == "loaded"
    if not named or not set(named) <= set(usual):
        raise Refusal(f"List them in the order they should fall, from: {', '.join(usual)}.")
    return tuple(dict.fromkeys((*named, *usual)))


def set_losses(state: State, seat: int, action: Losses, ctx: Ctx) -> None:
    """A player with two armies gives the order to both."""
    secrets, place = state.secrets[seat], action.at
    order = secrets.loss_order(place or "")
    if action.reset:
        order = secrets.losses if place else USUAL
    order = replace(
        order,
        land=order.land if action.land is None else read_order(action.land, USUAL.land),
        sea=order.sea if action.sea is None else read_order(action.sea, USUAL.sea),
        withdraw=action.withdraw or order.withdraw,
        keep_one=order.keep_one if action.keep_one is None else action.keep_one,
    )
    armies = armies_of(seat, ctx.options)
    for own in (state.secrets[army] for army in armies):
        if place is None:
            own.losses = order
        elif order == own.losses:
            own.losses_at.pop(place, None)
        else:
            own.losses_at[place] = order
    lines = describe(order, ctx.board[place].kind if place else None)
    heading = f"Your losses in {ctx.board.name(place)}:" if place else "Your losses:"
    ctx.emit("\n".join([heading, *lines]), "R12", to=armies, quiet=True)


def describe(order: LossOrder, only: str | None = None) -> list[str]:
    kept = " In attack, one land unit is kept until last." if order.keep_one else ""
    lines = {
        "land": f"On land, first to fall: {', '.join(order.land)}.{kept}",
        "sea": f"At sea: {', '.join(order.sea)}. "
        f"Defending submarines {_WITHDRAWALS[order.withdraw]}.",
    }
    return [line for kind, line in lines.items() if only in (None, kind)]
