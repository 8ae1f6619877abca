"""Gold at a close: gifts, income, tithes and upkeep."""

from rulesets.fealty.model import chain, land
from rulesets.fealty.model.actions import Give
from rulesets.fealty.rules.closing import Closing
from rulesets.kernel.wording import say


def give(closing: Closing) -> None:
    for seat, order in closing.orders(Give):
        if closing.pay(seat, order, order.gold):
            closing.receive(order.empire, order.gold)
            said = say("fealty.gave", seat=seat, other=order.empire, gold=order.gold)
            closing.ctx.emit(said, "R8", to=(seat, order.empire))
        elif order in closing.vaults[seat].promised:
            said = say("fealty.promise_unpaid", seat=seat, other=order.empire, gold=order.gold)
            closing.ctx.emit(said, "C19", ping=[order.empire])
    for vault in closing.vaults.values():
        vault.promised = []


def collect(closing: Closing) -> None:
    """From the bottom up, because a lord's tithe is also on the tithes that he is paid."""
    world = closing.world
    for seat in chain.bottom_up(world):
        if not world.empires[seat].out:
            _settle(closing, seat)


def _settle(closing: Closing, seat: int) -> None:
    vault, lords = closing.vaults[seat], closing.world.empires[seat].lords
    rules = closing.ctx.options
    received, harvest = closing.gains[seat], land.income(closing.world, seat, rules)
    closing.receive(seat, harvest)
    tithed = 0
    for lord in lords:
        paid = min(vault.gold, rules.tithe(closing.gains[seat]))
        vault.gold -= paid
        closing.receive(lord, paid)
        tithed += paid
    unpaid = max(0, vault.armies - vault.gold // rules.upkeep) if rules.upkeep else 0
    vault.armies -= unpaid
    vault.gold -= vault.armies * rules.upkeep
    books = {"land": harvest, "others": received, "tithes": -tithed}
    books |= {"fees": -closing.fees_paid[seat], "upkeep": -vault.armies * rules.upkeep}
    said = say(
        "fealty.accounts",
        round=closing.world.day,
        entries=[{"account": account, "gold": gold} for account, gold in books.items() if gold],
        got=closing.finished.get(seat),
        unpaid=unpaid,
    )
    closing.ctx.emit(said, "R8", to=seat)
