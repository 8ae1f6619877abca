"""Asking before a typed order that would be wasted, is final, or rests on a guess at a name."""

from collections.abc import Sequence
from dataclasses import dataclass

from cachetools import FIFOCache

from bot.campaign import Campaign, Person
from bot.client import Interaction
from bot.messages.buttons import Address, key
from cogs.common import submit
from cogs.common.replies import Reply, say
from rulesets.kernel.engine import moves
from rulesets.kernel.forms import Form
from rulesets.kernel.names import Choice
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, listing

MAX_HELD = 2000


@dataclass(frozen=True)
class Held:
    """An order that waits for its giver's word. It is too large to fit in the button."""

    period: int
    seat: int | None
    action: Form
    warning: str
    reason: str | None = None
    """A game master's, for an adjustment."""

    def check(self, campaign: Campaign, person: Person) -> None:
        campaign.require_period(self.period)
        if self.seat:
            campaign.require_seat(person, self.seat)
        if _warning(campaign, self.seat, self.action) not in (self.warning, ""):
            raise Refusal("Things have changed since that was shown, so nothing was done.")


_held = FIFOCache[str, Held](MAX_HELD)


async def question(
    interaction: Interaction,
    campaign: Campaign,
    person: Person,
    seat: int | None,
    action: Form,
    guessed: Sequence[Choice],
    button: str = "sure",
    reason: str | None = None,
) -> Reply | None:
    """None for an order that can go straight to the referee, to be taken or refused."""
    final = guessed and type(action) not in campaign.ruleset.revocable
    try:
        warning = await campaign.long_work(_warning, campaign, seat, action)
        if not warning and not final:
            return None
        await campaign.long_work(_rehearse, campaign, person, seat, action, interaction)
    except Refusal:
        return None
    period = campaign.started().ledger.period
    _held[str(interaction.id)] = Held(period, seat, action, warning, reason)
    meant = [f"Do you mean {listing(bold(c.label) for c in guessed)}?"] if guessed else []
    keys = [
        key("Go ahead", button, campaign.id, interaction.id, style="success"),
        key("Back", "panel", campaign.id, seat or 0),
    ]
    lines = [*meant, warning, "Nothing is done until you go ahead."]
    return say("\n".join(filter(None, lines)), campaign, keys)


def take(address: Address) -> Held:
    if held := _held.pop(address.details[0], None):
        return held
    raise Refusal("That question has been answered, or has lapsed. Give the order again.")


def _warning(campaign: Campaign, seat: int | None, action: Form) -> str:
    return str(campaign.ruleset.warning(campaign.started().view(seat), action) or "")


def _rehearse(
    campaign: Campaign, person: Person, seat: int | None, action: Form, interaction: Interaction
) -> None:
    """On a copy, with dice that mean nothing, so that nobody agrees to what is then refused."""
    order = submit.order_of(campaign, person, seat, action)
    move = moves.Move(order.actor, order.action, interaction.created_at, "", order.holds)
    moves.play(campaign.started().copy(), move, b"")
