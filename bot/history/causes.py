"""Which other events bear on one. It goes only by what the reader may see of them."""

from collections import Counter
from dataclasses import dataclass

from bot.history.reader import History, Item
from rulesets.kernel import clauses
from rulesets.kernel.ruleset import Clause

MAX_RELATED = 4
LOOK_BACK = 150


@dataclass(frozen=True)
class Related:
    twins: list[Item]
    """Other tellings of the same happening, which may have its rolls or its sums."""
    causes: list[Item]
    beside: list[Item]


async def context_of(history: History, item: Item, clause: Clause) -> Related:
    orders = await _orders_before(history, item)
    same_move = [other for other in item.siblings if other.index != item.index]
    twins = [other for other in same_move if paired(item, other)]
    if item.event.places and not item.rolls:  # A turn's dispatch repeats what its battles said.
        earlier = [*orders, *same_move[: item.index]]
        twins += [other for other in earlier if other.event.phrase == item.event.phrase][-1:]
    spots = {twin.spot for twin in twins}
    orders, same_move = ([i for i in items if i.spot not in spots] for items in (orders, same_move))
    drawn = clause.id in (clauses.ORDERS.id, *history.campaign.ruleset.by_initiative)
    return Related(twins, _causes(item, orders), _beside(item, same_move, drawn))


async def _orders_before(history: History, item: Item) -> list[Item]:
    """What players did between the last dawn and an event's own move, oldest first."""
    orders = []
    for other in reversed(await history.take(LOOK_BACK, (item.entry.seq, 0), backwards=True)):
        if other.entry.dawn:
            break
        if other.entry.actor > 0 and other.event.clause != clauses.ABSENCE.id:
            orders.append(other)
    return orders[::-1]


def paired(one: Item, other: Item) -> bool:
    """Of one move's events: a throw of the dice, and straight after it what came of that."""
    first, second = sorted((one, other), key=lambda item: item.index)
    if second.index != first.index + 1 or not first.rolls or second.rolls:
        return False
    if first.event.places:
        return first.event.places == second.event.places
    return len(first.seen) == 2 and not first.entry.dawn


def _linked(item: Item, other: Item) -> bool:
    if item.event.places:
        return not set(item.event.places).isdisjoint(other.event.places)
    return bool(item.seats & other.seats)


def _causes(item: Item, orders: list[Item]) -> list[Item]:
    if item.is_initiative:
        return []
    throws = Counter(order.entry.actor for order in orders if order.rolls)

    def spills(order: Item) -> bool:
        """An empire's one roll of the day lies behind all that the close tells of it."""
        alone = bool(order.rolls) and throws[order.entry.actor] == 1
        return alone and item.entry.actor <= 0 and bool(order.seats & item.seats)

    causes = [order for order in reversed(orders) if _linked(item, order) or spills(order)]
    causes.sort(key=lambda order: not order.rolls)
    return sorted(causes[:MAX_RELATED], key=lambda order: order.spot)


def _beside(item: Item, same_move: list[Item], drawn: bool) -> list[Item]:
    """The nearest that are linked to it, and the initiative if its rule is `drawn` by that."""
    beside = [
        other
        for other in same_move
        if (
            drawn
            if other.is_initiative
            else _linked(item, other) and bool(item.event.places) == bool(other.event.places)
        )
    ]
    beside.sort(key=lambda other: (not other.is_initiative, abs(other.index - item.index)))
    return sorted(beside[:MAX_RELATED], key=lambda other: other.index)
