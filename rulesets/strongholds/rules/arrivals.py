"""A newcomer to a game under way."""

from rulesets.kernel.forms import Joined
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code
from rulesets.kernel.wording import say
from rulesets.strongholds.model.options import PLAYERS
from rulesets.strongholds.model.state import Realm
from rulesets.strongholds.model.world import Ctx, World, steps_from, worth
from rulesets.strongholds.rules import building


def joinable(world: World) -> bool:
    state = world.state
    under_way = state.phase in ("orders", "battles")
    return under_way and len(state.realms) < PLAYERS[-1] and world.options.admits(state.day)


def join(world: World, _: int, action: Joined, ctx: Ctx) -> None:
    """With the starting army and a stronghold, on granted land or else far from everybody."""
    state, seat, options = world.state, action.seat, world.options
    if (founding := ctx.foundings.get(seat)) and founding.again:
        raise Refusal("You have lost your army, and Strongholds gives nobody a second.")
    taken = {*state.control, *world.occupants()}
    free = [place for place in world.borders if place not in taken]
    away = steps_from(state.control, world.borders)
    remotest = sorted(free, key=lambda place: (-away.get(place, 0), -len(world.borders[place])))
    if not (land := [place for place in state.granted if place in free] or remotest[:1]):
        raise Refusal(
            "No land is free for a newcomer. A game master can set some aside with "
            f"{code('/gm adjust what:grant')}."
        )
    home, *others = land
    state.realms[seat] = realm = Realm(len(land), home=home, retreat_below=options.retreat_below)
    building.raise_army(world, seat, home)
    for place in others:
        building.enlist(world, seat, place, options.picket, "guard")
    realm.bank = options.income * len(land) * (state.phase == "orders")
    realm.unaccounted = realm.bank + worth(realm.minis.values())
    state.control |= dict.fromkeys(land, seat)
    state.forts[home] = sorted({*state.forts.get(home, ()), "stronghold"})
    state.homes, state.granted = (*state.homes, home), []
    state.initiative.append(seat)
    said = say("strongholds.arrives", seat=seat, places=world.board.names(land))
    ctx.emit(said, "R21", places=land)
