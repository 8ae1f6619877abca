"""Taking back an order that waits for the close."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from rulesets.kernel.names import Choice
from rulesets.kernel.prompts import fingerprint
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code
from rulesets.kernel.wording import Phrase

OrderT = TypeVar("OrderT")
EVERY_ORDER = Choice("all", "All my orders", aliases=("all",))


def listed(orders: Sequence[OrderT], spell: Callable[[OrderT], Phrase]) -> list[Choice]:
    """Each is known by its content, so an old suggestion never cancels another order."""
    given = {fingerprint(order): order for order in orders}
    return or_all([Choice(key, str(spell(order))) for key, order in given.items()], len(orders))


def or_all(found: list[Choice], orders: int) -> list[Choice]:
    """A single order needs no second line in a menu, but `all` can still be typed for it."""
    if orders > 1:
        return [*found, EVERY_ORDER]
    return [replace(only, aliases=(*only.aliases, "all", EVERY_ORDER.label)) for only in found]


def take_back(
    orders: list[OrderT], wanted: str, key: Callable[[OrderT], str] = fingerprint
) -> OrderT:
    for order in orders:
        if key(order) == wanted:
            orders.remove(order)
            return order
    raise Refusal(f"You have no such order. {code('/orders')} lists yours.")
