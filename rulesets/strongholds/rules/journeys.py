"""Reinforcements: marches through a side's own land that renew themselves each dawn."""

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code
from rulesets.kernel.wording import say
from rulesets.strongholds.model.actions import Reinforce
from rulesets.strongholds.model.state import March
from rulesets.strongholds.model.world import Ctx, World, steps_from
from rulesets.strongholds.rules import marches


def days_from(world: World, seat: int, place: str) -> dict[str, int]:
    """To each territory that a seat can reach from this one without leaving its land."""
    links = {start: list(marches.routes(world, start, within=seat)) for start in world.land(seat)}
    return steps_from([place] * world.holds(seat, place), links)


def begin(world: World, seat: int, action: Reinforce) -> March:
    origin, goal = action.origin, action.to
    minis = marches.party(world, seat, origin, action.minis)
    siege = marches.siege_train(world, seat, origin, action.minis, None)
    if march := _leg(world, seat, origin, goal, tuple(mini.id for mini in minis), siege):
        return march
    reach = world.names(days_from(world, seat, origin).keys() - {origin}, "or")
    raise Refusal(
        f"Reinforcements keep to your own land, so from {world.name(origin)} they can go "
        f"{f'to {reach}' if reach else 'nowhere'}. {code('/strongholds move')} goes beyond it."
    )


def set_out(world: World) -> None:
    """Before the day's orders are cleared."""
    for seat, realm in world.state.realms.items():
        realm.journeys = [march for march in world.orders(seat, March) if march.goal]


def go_on(world: World, ctx: Ctx) -> None:
    """Each next leg is an order like any other, which its owner may take back."""
    for seat, realm in world.state.realms.items():
        for done in realm.journeys:
            here, goal = done.path[-1], done.goal
            if set(done.path[1:]) & set(world.state.battlefields) or any(
                id not in realm.minis or realm.minis[id].place != here for id in done.minis
            ):
                kind = "strongholds.reinforcements_met"
            elif march := _leg(world, seat, here, goal, done.minis, done.siege):
                realm.orders.append(march)
                continue
            else:
                kind = "strongholds.reinforcements_cut"
            ctx.emit(say(kind, place=world.name(goal)), "R20", to=seat)
        realm.journeys = []


def _leg(
    world: World, seat: int, start: str, goal: str, minis: tuple[str, ...], siege: int
) -> March | None:
    days = days_from(world, seat, goal)
    if not days.get(start):
        return None
    paths = marches.routes(world, start, within=seat)
    stop = min(paths, key=lambda place: (days[place], len(paths[place])))
    return March(paths[stop], minis, siege, goal=goal if stop != goal else "")
