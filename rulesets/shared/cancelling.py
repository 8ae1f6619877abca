"""Taking back an order that waits for the close."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from rulesets.kernel.names import Choice
from rulesets.kernel.prompts import fingerprint
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code
from rulesets.kernel.wording import Phrase

OrderT = TypeVar("OrderT")


def listed(orders: Iterable[OrderT], spell: Callable[[OrderT], Phrase]) -> list[Choice]:
    """Each is known by its content, so an old suggestion never cancels another order."""
    given = {fingerprint(order): order for order in orders}
    return [Choice(key, str(spell(order))) for key, order in given.items()]


def take_back(
    orders: list[OrderT], wanted: str, key: Callable[[OrderT], str] = fingerprint
) -> OrderT:
    for order in orders:
        if key(order) == wanted:
            orders.remove(order)
            return order
    raise Refusal(f"You have no such order. {code('/orders')} lists yours.")
