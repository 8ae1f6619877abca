"""Standing casualty orders, which let a battle run without its defender."""

from msgspec.structs import replace

from rulesets.deluxe.model.actions import Losses
from rulesets.deluxe.model.options import armies_of
from rulesets.deluxe.model.state import Casualty, LossOrder, State
from rulesets.deluxe.model.war import Ctx
from rulesets.deluxe.rules.shorthand import kind_named, words_of
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.wording import Phrase, say

USUAL = LossOrder()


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
    told = describe(order, ctx.board[place].kind if place else None)
    ctx.emit(
        say("deluxe.losses", place=place and ctx.board.name(place), orders=told),
        "R12",
        to=armies,
        quiet=True,
    )


def describe(order: LossOrder, only: str | None = None) -> list[Phrase]:
    told = {
        "land": say("deluxe.losses_on_land", order=order.land, keep_one=order.keep_one),
        "sea": say("deluxe.losses_at_sea", order=order.sea, withdraw=order.withdraw),
    }
    return [line for kind, line in told.items() if only in (None, kind)]
