"""What an order would waste, and what a word on a battle makes final."""

from rulesets.kernel.forms import Action, Done
from rulesets.kernel.text import bold, count, listing
from rulesets.kernel.wording import Phrase
from rulesets.shared.table_battles.forms import BattleConfirm
from rulesets.strongholds.model.actions import DESK, BattleReport, Build, Construct, Reinforce
from rulesets.strongholds.model.state import March, Project
from rulesets.strongholds.model.world import World
from rulesets.strongholds.rules import journeys, marches, orders, shorthand
from rulesets.strongholds.rules.fighting import tabletop


def preview(world: World, action: Action) -> str | None:
    said = (_vacating(world, action), warning(world, action))
    return "\n".join(str(each) for each in said if each) or None


def warning(world: World, action: Action) -> str | None:
    seat = world.viewer
    if seat is not None and isinstance(action, BattleReport):
        return _picked_for_you(world, seat, action)
    if seat is not None and isinstance(action, Build | Construct | Reinforce):
        return _too_late(world, seat, action)
    final = DESK.warning(world.state.table, seat, action)
    if final and seat is not None and isinstance(action, BattleConfirm):
        return f"{_losses(world, seat, action.battle)}\n{final}"
    return final


def _vacating(world: World, action: Action) -> Phrase | None:
    if (seat := world.viewer) is None or world.state.phase != "orders":
        return None
    if isinstance(action, orders.Ordering):
        return orders.caution(world, seat, orders.order_for(world, seat, action))
    places = marches.vacated(world, seat) if isinstance(action, Done) else []
    return marches.warning(world, seat, places) if places else None


def _losses(world: World, seat: int, number: int) -> str:
    """First, since the report of two great armies is too long to take in."""
    battle, bout = world.state.table.of_today(number), tabletop.bout_of(world, number)
    outcome = battle.reports[battle.other(seat)].content
    dead, force = bout.fates(outcome, seat)[0], count(len(bout.force(seat)), "mini")
    field = "hold" if outcome.winner == seat else "lose"
    return bold(f"You would {field} {battle.site}, with {len(dead)} of your {force} dead.")


def _too_late(world: World, seat: int, action: orders.Ordering) -> str | None:
    last, today = world.options.length, world.state.day
    if last is None:
        return None
    order, ends = orders.order_for(world, seat, action), f"The game ends with day {last}"
    if isinstance(order, March) and order.goal:
        closes = journeys.days_from(world, seat, order.goal)[order.path[0]]
        return f"{ends}, before they arrive." if today + closes - 1 > last else None
    # A mini that is finished at the last close still counts towards a tie.
    if isinstance(order, Project) and today + order.days_left - (order.item == "mini") > last:
        return f"{ends}, before this could be used."
    return None


def _picked_for_you(world: World, seat: int, action: BattleReport) -> str | None:
    """A count of the dead does not say which of several veterans of one value they were."""
    bout = tabletop.bout_of(world, world.state.table.fought_by(seat, action.battle).number)
    guessed = [
        mini.label
        for side, typed in ((seat, action.my_dead), (bout.other(seat), action.their_dead))
        for mini in shorthand.guessed(typed, bout.force(side), world.options.garrison)
    ]
    if not guessed:
        return None
    return (
        f"A count does not say who died, so this would report {listing(guessed, most=40)}. "
        f"To choose others, name them, or use {bold('Report')} on your panel."
    )
