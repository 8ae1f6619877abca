"""What one viewer knows. Orders are checked against this alone, so a refusal gives nothing away."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

from msgspec import Struct

from rulesets.fealty.model import chain, economy, hexes, land
from rulesets.fealty.model.actions import Abandon, Align, Annex, Attack, Build, Give, Order, Scout
from rulesets.fealty.model.alignments import BECOMES
from rulesets.fealty.model.options import FealtyOptions
from rulesets.fealty.model.state import Empire, Offer, State, Tile, Vault, World
from rulesets.kernel.context import Table
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean

OrderT = TypeVar("OrderT", bound=Order)
ONLOOKER = 0


class Outlook(Struct, dict=True):
    """It remembers what it works out, so take a new one after changing the state."""

    world: World
    options: FealtyOptions
    seat: int
    vault: Vault

    @property
    def me(self) -> Empire:
        return self.world.empires[self.seat]

    @property
    def playing(self) -> bool:
        return self.seat != ONLOOKER and not self.me.out and not self.world.over

    def tile(self, name: str) -> Tile:
        if name not in self.world.tiles:
            raise Refusal(f"Nobody has seen a tile called “{clean(name)}”.")
        return self.world.tiles[name]

    def ordered(self, kind: type[OrderT]) -> list[OrderT]:
        return [order for order in self.vault.orders if isinstance(order, kind)]

    def is_newcomer(self, seat: int) -> bool:
        return self.world.day < self.comes_of_age(seat)

    def comes_of_age(self, seat: int) -> int:
        """The first round in which it is no newcomer."""
        return self.world.empires[seat].joined + self.options.newcomer_rounds

    @cached_property
    def rim(self) -> tuple[str, ...]:
        return hexes.rim(self.me.land)

    @cached_property
    def neighbours(self) -> list[int]:
        return land.touching(self.world, self.me.land)

    @cached_property
    def kept(self) -> list[str]:
        """The land that is not being given up."""
        leaving = {order.tile for order in self.ordered(Abandon)}
        return [tile for tile in self.me.land if tile not in leaving]

    @cached_property
    def realm(self) -> set[int]:
        return chain.realm(self.world, self.seat)

    @cached_property
    def allies(self) -> list[int]:
        return self.world.pacts.partners(self.seat)

    @cached_property
    def offers(self) -> list[Offer]:
        """Those made by this seat or to it."""
        return [o for o in self.world.offers if o.sender == self.seat or self.seat in o.to]

    @cached_property
    def oath(self) -> Offer | None:
        return next((o for o in self.offers if o.kind == "oath" and o.sender == self.seat), None)

    @cached_property
    def surrender(self) -> Offer | None:
        """The one that this seat has agreed to."""
        return next(
            (o for o in self.offers if o.kind == "surrender" and self.seat in o.agreed), None
        )

    @cached_property
    def fees(self) -> int:
        """What is set aside for a surrender, an oath or the founding of a colour."""
        if self.surrender:
            return self.options.ransom(self.vault.gold)
        founds = any(BECOMES[self.me.colour][o.colour] == "fealty" for o in self.ordered(Align))
        return self.options.tithe(self.vault.gold) * (len(self.oath.to) if self.oath else founds)

    @cached_property
    def gold_left(self) -> int:
        orders = self.vault.orders
        spent = sum(self.price(order, orders[:index]) for index, order in enumerate(orders))
        return self.vault.gold - self.fees - spent

    @cached_property
    def actions_left(self) -> int:
        return self.options.actions_with(self.me.factories) - sum(
            map(actions_for, self.vault.orders)
        )

    @cached_property
    def armies_left(self) -> int:
        return self.vault.armies - sum(order.armies for order in self.ordered(Attack))

    def price(self, order: Order, earlier: Iterable[Order] | None = None) -> int:
        """What an order costs after `earlier` ones: by default, all that have been given."""
        before = self.vault.orders if earlier is None else earlier
        if isinstance(order, Annex):
            return self.options.next_tile_price(
                len(self.me.land) + sum(type(o) is Annex for o in before)
            )
        if isinstance(order, Build):
            number = order.count
            if order.what == "factory":
                number += self.me.factories + sum(other == order for other in before)
            return self.options.price(order.what) * number
        if isinstance(order, Give):
            return order.gold
        return self.options.scout_price if isinstance(order, Scout) else 0


def actions_for(order: Order) -> int:
    if isinstance(order, Build):
        return economy.WARES[order.what].actions
    return int(isinstance(order, Annex | Attack))


def view(state: State, seat: int | None, table: Table[FealtyOptions]) -> Outlook:
    vault = state.vaults[seat] if seat else Vault()
    return Outlook(state.world, table.options, seat or ONLOOKER, vault)
