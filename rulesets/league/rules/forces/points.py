"""Empire points: the daily pool, tribute and gifts."""

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire
from rulesets.kernel.wording import say
from rulesets.league.model.actions import GiveGift
from rulesets.league.model.options import LeagueOptions
from rulesets.league.model.state import Gift, Purse
from rulesets.league.model.world import Ctx, World

_CROWD = 4


def income(options: LeagueOptions, territories: int) -> int:
    return max(options.least_income, territories * options.income)


def tribute(options: LeagueOptions, territories: int) -> int:
    """What a vassal owes each day. Paying never takes them below the floor."""
    return min(territories * options.tribute, income(options, territories) - options.least_income)


def owed(world: World, seat: int) -> int:
    return tribute(world.options, len(world.land(seat))) if world.lord(seat) else 0


def collected(world: World, seat: int) -> int:
    return sum(owed(world, vassal) for vassal in world.vassals(seat))


def amends(world: World, seat: int) -> int:
    """The last to choose a capital is left the most crowded site."""
    order, early = world.state.draft_order, world.state.day <= world.options.last_pick_days
    return world.options.last_pick_pay if early and order[_CROWD - 1 :][-1:] == [seat] else 0


def pool(world: World, seat: int) -> int:
    """Before gifts, and so known to everybody."""
    own = income(world.options, len(world.land(seat))) + amends(world, seat)
    return own - owed(world, seat) + collected(world, seat)


def given(world: World, seat: int) -> int:
    return sum(gift.points for gift in world.state.gifts if gift.giver == seat)


def received(world: World, seat: int) -> int:
    return sum(gift.points for gift in world.state.gifts if gift.taker == seat)


def full_purse(world: World, seat: int) -> Purse:
    return Purse(max(0, pool(world, seat) - given(world, seat)) + received(world, seat))


def can_give(world: World, seat: int) -> int:
    return max(0, pool(world, seat) - given(world, seat) - world.options.gift_floor)


def give(world: World, seat: int, gift: GiveGift, ctx: Ctx) -> None:
    ally, spare = empire(gift.empire), can_give(world, seat)
    if gift.empire not in world.allies(seat):
        raise Refusal(f"Gifts are for allies, and {ally} is not yours today.")
    if gift.points > spare:
        keep = f"must keep {floor}, and " if (floor := world.options.gift_floor) else ""
        raise Refusal(f"You can give {spare} EP at most: you {keep}cannot pass on a gift.")
    world.state.gifts.append(Gift(seat, gift.empire, gift.points))
    said = say("league.gift", seat=seat, other=gift.empire, points=gift.points)
    ctx.emit(said, "C34", to=(seat, gift.empire))
