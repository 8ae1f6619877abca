"""What a game master can mend by hand. Territory follows the minis, at the next close."""

from rulesets.kernel.adjustments import Adjustment, gain
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire
from rulesets.kernel.wording import Phrase, say
from rulesets.strongholds.model.state import March, Order, Project, State
from rulesets.strongholds.model.world import Ctx, World, shift, steps_from
from rulesets.strongholds.rules import building


def _points(state: State, ctx: Ctx, seat: int, amount: int) -> Phrase:
    """What today's orders have spent is left alone."""
    world, said = (
        World(state, ctx.board, ctx.options),
        gain(seat, amount, say("strongholds.points")),
    )
    realm = world.realm(seat)
    realm.bank += max(amount, -building.funds(world, seat))
    realm.unaccounted += max(0, amount)
    return said


def _recruit(state: State, ctx: Ctx, seat: int, place: str) -> Phrase:
    world = World(state, ctx.board, ctx.options)
    if state.phase != "orders":
        raise Refusal("A mini can be added only while the day's orders are being given.")
    if place not in world.borders:
        raise Refusal(f"{world.name(place)} is sea. Name a territory.")
    value = ctx.options.picket
    building.enlist(world, seat, place, value, "guard")
    world.realm(seat).unaccounted += value
    return say("strongholds.recruit_given", seat=seat, value=value, place=world.name(place))


def _grant(state: State, ctx: Ctx, place: str) -> Phrase:
    """Whatever stands there goes to its owner's nearest other territory."""
    world = World(state, ctx.board, ctx.options)
    if state.phase != "orders" or place not in world.borders:
        raise Refusal("Name a territory, while the day's orders are being given.")
    if seat := state.control.get(place):
        steps, realm = steps_from([place], world.borders, state.lanes), world.realm(seat)
        others = [other for other in world.land(seat) if other != place]
        if not others:
            raise Refusal(f"{world.name(place)} is all that {empire(seat)} holds.")
        refuge = min(others, key=lambda other: steps.get(other, len(steps)))
        for mini in world.force(seat, place):
            mini.place = refuge
        shift(realm.siege, realm.siege.get(place, 0), place, refuge)
        realm.orders = [order for order in realm.orders if not _touches(order, place)]
        realm.territories -= 1
        del state.control[place]
    state.granted = [*dict.fromkeys([*state.granted, place])]
    return say("shared.granted", places=ctx.board.names(state.granted))


def _touches(order: Order, place: str) -> bool:
    if isinstance(order, March):
        return place in order.path
    return isinstance(order, Project) and place in order.sites


ADJUSTMENTS = (
    Adjustment("points", "Add to a bank, or take from it", ("empire", "amount"), _points),
    Adjustment("recruit", "Add a guard that can hold a territory", ("empire", "place"), _recruit),
    Adjustment("grant", "Set a territory aside for the next newcomer", ("place",), _grant),
)
