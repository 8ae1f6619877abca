"""What the steps of one close share: the initiative, the books, and the way to drop an order."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from rulesets.fealty.model import land
from rulesets.fealty.model.actions import Order
from rulesets.fealty.model.state import NATURE, Ctx, State
from rulesets.fealty.model.view import OrderT, Outlook
from rulesets.fealty.rules import orders
from rulesets.kernel.wording import Phrase, Words, say


class Books:
    """The world and its gold, for what happens at a close or at once."""

    def __init__(self, state: State, ctx: Ctx) -> None:
        self.state, self.world, self.vaults, self.ctx = state, state.world, state.vaults, ctx
        self.fees: dict[int, int] = {}
        self.fees_paid: Counter[int] = Counter()
        self.gains: Counter[int] = Counter()
        """What each seat has obtained this round, which its lords tithe."""

    def view(self, seat: int) -> Outlook:
        return Outlook(self.world, self.ctx.options, seat, self.vaults[seat])

    def receive(self, seat: int, gold: int) -> None:
        self.vaults[seat].gold += gold
        self.gains[seat] += gold

    def relinquish(self, seat: int, tile: str) -> None:
        land.transfer(self.state, tile, NATURE, self.ctx)
        self.ctx.emit(say("fealty.abandoned", seat=seat, tile=tile), "R17", places=[tile])


class Closing(Books):
    def __init__(self, state: State, ctx: Ctx) -> None:
        super().__init__(state, ctx)
        self.initiative = ctx.initiative(self.world.living())
        ctx.emit(say("fealty.initiative", round=self.world.day), "G2", quiet=True)
        self.dawn_colours = {seat: self.world.empires[seat].colour for seat in self.initiative}
        self.dawn_sizes = {seat: len(self.world.empires[seat].land) for seat in self.initiative}
        self.fees = {seat: self.view(seat).fees for seat in self.initiative}
        self.given = {seat: self.vaults[seat].orders for seat in self.initiative}
        self.settled: Counter[int] = Counter()
        """The tiles that each seat has bought or taken from nature."""
        self.finished: defaultdict[int, list[str | Phrase]] = defaultdict(list)
        """The tiles that each seat has bought, and what it has built."""
        self.last_attacker: dict[int, int] = {}
        for seat in self.initiative:
            self.vaults[seat].orders = []
            self.gains[seat], self.vaults[seat].gained = self.vaults[seat].gained, 0

    def orders(self, kind: type[OrderT]) -> Iterator[tuple[int, OrderT]]:
        """By initiative, and then as they were given."""
        for seat in self.initiative:
            yield from ((seat, order) for order in self.given[seat] if isinstance(order, kind))

    def drop(self, seat: int, order: Order, reason: Words, clause: str) -> None:
        said = say("fealty.dropped", order=orders.spell(self.view(seat), order), reason=reason)
        self.ctx.emit(said, clause, to=seat)

    def pay(self, seat: int, order: Order, price: int) -> bool:
        """Pay for an order, or else drop it."""
        vault = self.vaults[seat]
        if price > vault.gold:
            self.drop(seat, order, say("fealty.short", price=price, gold=vault.gold), "R8")
            return False
        vault.gold -= price
        return True
