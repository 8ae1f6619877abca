"""What a game master can mend by hand."""

from rulesets.kernel.adjustments import Adjustment
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire
from rulesets.kernel.wording import Phrase, say
from rulesets.league.model.state import Capture, State
from rulesets.league.model.world import Ctx, World
from rulesets.league.rules import alliances


def _world(state: State, ctx: Ctx) -> World:
    if state.phase != "orders":
        raise Refusal("The map can be mended only while a day's orders are open.")
    return World(state, ctx.board, ctx.options)


def _hand(state: State, ctx: Ctx, place: str, seat: int | None = None) -> Phrase:
    world, name = _world(state, ctx), ctx.board.name(place)
    if place not in world.territories:
        raise Refusal(f"{name} is a sea, and nobody can hold it.")
    if world.is_capital(place):
        raise Refusal(f"{name} is a capital, and never changes hands.")
    if world.owner(place) == seat:
        raise Refusal(f"That would change nothing about {name}.")
    world.hand_over(Capture(place, seat, world.owner(place)))
    alliances.drop_void_offers(world)
    return say("kernel.given" if seat else "league.unclaimed", place=name, seat=seat)


def _grant(state: State, ctx: Ctx, place: str) -> Phrase:
    if place in state.owners or ctx.board[place].kind != "land":
        _hand(state, ctx, place)
    state.granted = [*dict.fromkeys([*state.granted, place])]
    return say("shared.granted", places=ctx.board.names(state.granted))


def _swear(state: State, ctx: Ctx, seat: int, place: str) -> Phrase:
    world = _world(state, ctx)
    lord = world.owner(place)
    if lord is None or lord in (seat, world.lord(seat)):
        raise Refusal("Name a territory of the empire that is to be its new lord.")
    for vassal in world.vassals(seat):
        state.realms[vassal].lord = None
    state.realms[seat].lord, state.realms[seat].sworn_on = lord, state.day - 1
    alliances.drop_void_offers(world)
    return say("league.made_vassal", vassal=seat, lord=lord)


def _release(state: State, ctx: Ctx, seat: int) -> Phrase:
    world = _world(state, ctx)
    if not world.lord(seat):
        raise Refusal(f"{empire(seat)} is nobody's vassal.")
    state.realms[seat].lord = None
    alliances.drop_void_offers(world)
    return say("league.made_free", seat=seat)


ADJUSTMENTS = (
    Adjustment(
        "give",
        "Hand a territory to an empire",
        ("empire", "place"),
        lambda state, ctx, seat, place: _hand(state, ctx, place, seat),
    ),
    Adjustment("free", "Leave a territory unclaimed", ("place",), _hand),
    Adjustment(
        "vassal", "Make an empire the vassal of a place's owner", ("empire", "place"), _swear
    ),
    Adjustment("grant", "Set a territory aside for the next newcomer", ("place",), _grant),
    Adjustment("release", "Free a vassal", ("empire",), _release),
)
