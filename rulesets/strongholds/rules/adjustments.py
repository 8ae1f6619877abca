"""What a game master can mend by hand. Territory follows the minis, at the next close."""

from rulesets.kernel.adjustments import Adjustment, gain
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.wording import Phrase, say
from rulesets.strongholds.model.state import State
from rulesets.strongholds.model.world import Ctx, World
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


ADJUSTMENTS = (
    Adjustment("points", "Add to a bank, or take from it", ("empire", "amount"), _points),
    Adjustment("recruit", "Add a guard that can hold a territory", ("empire", "place"), _recruit),
)
