"""Vassals: how they are made, what they lose, and how they get free."""

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire
from rulesets.kernel.wording import say
from rulesets.league.model.actions import Release, SetLoyalty
from rulesets.league.model.state import Capture, Front
from rulesets.league.model.world import Ctx, World
from rulesets.league.rules import alliances


def subjugate(world: World, ctx: Ctx) -> list[Front]:
    """Returns the capital battles that made a vassal."""
    state = world.state
    falls = {
        f.defender: f
        for f in state.fronts
        if f.victor and f.defender and world.is_capital(f.target)
    }
    sworn = {loser: front for loser, front in falls.items() if front.victor not in falls}
    freed = [s for s, realm in state.realms.items() if realm.lord in sworn and s not in sworn]
    for loser, front in falls.items():
        assert front.victor is not None
        if loser in sworn:
            state.realms[loser].lord, state.realms[loser].sworn_on = front.victor, state.day
            ctx.emit(say("league.kneels", vassal=loser, lord=front.victor), "C36")
        else:
            ctx.emit(say("league.need_not_kneel", loser=loser, winner=front.victor), "R17")
    for seat in freed:
        state.realms[seat].lord = None
    if freed:
        ctx.emit(say("league.lord_fell", seats=sorted(freed)), "C36")
    return list(sworn.values())


def prizes_for(world: World, lord: int, vassal: int) -> list[str]:
    """What a conqueror may take, that with the most borders on its own land first."""
    near = [p for p in world.reach(lord) if world.owner(p) == vassal and not world.is_capital(p)]
    return sorted(near, key=lambda p: -sum(world.owner(o) == lord for o in world.borders(p)))


def take_prizes(world: World, falls: list[Front], ctx: Ctx) -> None:
    for front in falls:
        assert front.victor is not None and front.defender is not None
        allowed = prizes_for(world, front.victor, front.defender)
        wanted = [place for place in front.warband(front.victor).prizes if place in allowed]
        for prize in list(dict.fromkeys(wanted + allowed))[: world.options.prizes]:
            world.hand_over(Capture(prize, front.victor, front.defender))
            said = say("league.prize", seat=front.victor, place=world.name(prize))
            ctx.emit(said, "C41", places=[prize])


def order_release(world: World, seat: int, action: Release, ctx: Ctx) -> None:
    council = world.state.councils[seat]
    if world.lord(action.empire) != seat:
        raise Refusal(f"{empire(action.empire)} is not your vassal.")
    said = say("league.will_release", vassal=action.empire, withdrawn=bool(council.attacks))
    council.release, council.attacks = action.empire, []
    ctx.emit(said, "C39", to=seat)
    alliances.tell_confidants(world, seat, ctx)


def release(world: World, ctx: Ctx) -> None:
    for seat, council in sorted(world.state.councils.items()):
        vassal, council.release = council.release, None
        if vassal and world.lord(vassal) == seat:
            world.state.realms[vassal].lord = None
            ctx.emit(say("league.releases", lord=seat, vassal=vassal), "C39")
        elif vassal:
            ctx.emit(say("league.not_yours_to_release", vassal=vassal), "C39", to=seat)


def set_loyalty(world: World, seat: int, action: SetLoyalty, ctx: Ctx) -> None:
    world.state.councils[seat].loyal = action.stay
    ctx.emit(say("league.loyalty", stay=action.stay), "R18", to=seat)


def break_free(world: World, ctx: Ctx) -> None:
    state = world.state
    for seat, realm in sorted(state.realms.items()):
        if not realm.lord or realm.sworn_on == state.day or state.councils[seat].loyal:
            continue
        if len(world.land(seat)) > len(world.land(realm.lord)):
            ctx.emit(say("league.outgrown", vassal=seat, lord=realm.lord), "C38")
            realm.lord = None
