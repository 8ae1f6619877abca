"""Orders before they are given: what a march would meet, and what could not be paid for."""

from contextlib import suppress

from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action, Done
from rulesets.kernel.planning import Planning
from rulesets.kernel.refusal import Refusal
from rulesets.strongholds.computer import computer
from rulesets.strongholds.computer.scout import Scout
from rulesets.strongholds.model.actions import Move, WholeDay
from rulesets.strongholds.model.catalogue import ITEMS
from rulesets.strongholds.model.state import March
from rulesets.strongholds.model.world import World, worth
from rulesets.strongholds.rules import building, marches


def _ordering(world: World) -> bool:
    return world.state.phase == "orders"


def _forces(world: World, action: Action) -> tuple[int, int] | None:
    """All the points that would march on that foreign land, and those known to be there."""
    seat = world.viewer
    if seat and isinstance(action, Move) and not world.holds(seat, action.to):
        with suppress(Refusal):
            realm = world.realm(seat)
            joined = [o for o in realm.orders if isinstance(o, March) and o.path[-1] == action.to]
            parties = [*joined, marches.march(world, seat, action)]
            sent = worth(realm.minis[id] for party in parties for id in party.minis)
            return sent, Scout(world, seat).defence(action.to)
    return None


def _quote(world: World, action: Action, after: World | None) -> str | None:
    if (forces := _forces(world, action)) is None:
        return None
    sent, met = forces
    if not met:
        return "No enemy is known to be there."
    return f"Odds: {sent} points in all against about {met}, going by what you have seen."


def _ticket(world: World, action: Action, after: World | None) -> str:
    if forces := _forces(world, action):
        sent, met = forces
        return f"{sent} against about {met}" if met else f"{sent} · no enemy known"
    seat = world.viewer
    price = building.funds(world, seat) - building.funds(after, seat) if seat and after else 0
    return f"Costs {price}" if price > 0 else ""


def _adviser(world: World, rng: Rng) -> list[Action]:
    """One by one, so that they can be changed before the seat is done, unless they replace some."""
    day = computer(world, rng)
    if not isinstance(day, WholeDay):
        return [day]
    return [day, Done()] if world.realm(world.viewer or 0).orders else [*day.orders, Done()]


def _too_dear(world: World) -> dict[str, int]:
    seat = world.viewer
    if seat is None or not _ordering(world):
        return {}
    funds = building.funds(world, seat)
    prices = {item: world.options.work(item).cost for item in ITEMS}
    return {
        item.replace("_", " "): price
        for item, price in prices.items()
        if price > funds and building.sites(world, seat, item)
    }


PLANNING = Planning(
    known_state=lambda world: world.state if _ordering(world) else None,
    quote=_quote,
    ticket=_ticket,
    suggests=lambda world: world.state.phase != "battles",
    adviser=_adviser,
    too_dear=_too_dear,
)
