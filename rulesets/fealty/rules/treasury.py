"""Gold at a close: gifts, income, tithes and upkeep."""

from rulesets.fealty.model import chain, land
from rulesets.fealty.model.actions import Give
from rulesets.fealty.model.alignments import tithe
from rulesets.fealty.model.economy import UPKEEP
from rulesets.fealty.rules.closing import Closing
from rulesets.kernel.text import count, empire, listing


def give(closing: Closing) -> None:
    for seat, order in closing.orders(Give):
        if closing.pay(seat, order, order.gold):
            closing.receive(order.empire, order.gold)
            text = f"{empire(seat)} gave {empire(order.empire)} {order.gold} gold."
            closing.ctx.emit(text, "R8", to=(seat, order.empire))


def collect(closing: Closing) -> None:
    """From the bottom up, because a lord's tithe is also on the tithes that he is paid."""
    world = closing.world
    for seat in chain.bottom_up(world):
        if not world.empires[seat].out:
            _settle(closing, seat)


def _settle(closing: Closing, seat: int) -> None:
    vault, lords = closing.vaults[seat], closing.world.empires[seat].lords
    received, harvest = closing.gains[seat], land.income(closing.world, seat)
    closing.receive(seat, harvest)
    tithed = 0
    for lord in lords:
        paid = min(vault.gold, tithe(closing.gains[seat]))
        vault.gold -= paid
        closing.receive(lord, paid)
        tithed += paid
    unpaid = max(0, vault.armies - vault.gold // UPKEEP)
    vault.armies -= unpaid
    vault.gold -= vault.armies * UPKEEP
    books = {"from land": harvest, "from others": received, "in tithes": -tithed}
    books |= {"for your allegiance": -closing.fees_paid[seat], "in upkeep": -vault.armies * UPKEEP}
    entries = [f"{gold:+} {label}".replace("-", "−") for label, gold in books.items() if gold]
    lines = [f"Round {closing.world.day}: {', '.join(entries) or 'no income'}."]
    if done := closing.finished.get(seat):
        lines.append(f"You got {listing(done)}.")
    if unpaid:
        lines.append(f"{count(unpaid, 'unpaid army', 'unpaid armies')} went home.")
    closing.ctx.emit(" ".join(lines), "R8", to=seat)
