"""Handing a filled form to the referee, or to the ruleset if it is only a question."""

from collections.abc import Callable

from bot.campaign import Campaign, Person
from bot.client import Interaction
from bot.history.explaining import receipt_line
from bot.manage import powers
from bot.messages import markup
from bot.messages.attachments import Attachment
from bot.messages.buttons import Key
from bot.messages.posts import offer_key
from bot.referee.referee import Order, Ruling
from cogs.common import answered
from cogs.common.replies import Reply, person_of
from rulesets.kernel.engine import moves
from rulesets.kernel.events import Button
from rulesets.kernel.files import sheets
from rulesets.kernel.forms import Action, Form, Query
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire, plain
from rulesets.shared.pacts import PACT_ACTIONS

Fill = Callable[[Campaign], tuple[int | None, Form]]
"""Fills a form from the game as it stands under the lock, and says from which seat."""


def check_offered(campaign: Campaign, form: type[Form]) -> None:
    ruleset = campaign.ruleset
    if form in ruleset.forms:
        return
    if form in PACT_ACTIONS:
        raise Refusal(ruleset.without_pacts)
    raise Refusal(f"That command is for another game. This channel plays {ruleset.title}.")


def order_of(campaign: Campaign, person: Person, seat: int | None, action: Form) -> Order:
    assert isinstance(action, Action)
    if action.by == "master":
        return powers.master_order(campaign, person, action)
    return powers.seat_order(campaign, person, seat or campaign.seat_of(person), action)


async def act(interaction: Interaction, campaign: Campaign, fill: Fill) -> Ruling:
    person = person_of(interaction)
    ruling = await interaction.client.referee.act(
        campaign.id, str(interaction.id), lambda locked: order_of(locked, person, *fill(locked))
    )
    await answered.clear(interaction.client, campaign, ruling)
    return ruling


async def ask(
    interaction: Interaction, campaign: Campaign, viewer: int | None, query: Query
) -> Reply:
    game = campaign.started()
    moves.check_fields(game, query)
    assert game.ruleset.answer is not None
    found = await campaign.long_work(game.ruleset.answer, game.view(viewer), query)
    picture = await interaction.client.renderer.draw(campaign, found.scene) if found.scene else None
    roster = campaign.roster
    rows = [[plain(c, roster) if isinstance(c, str) else c for c in row] for row in found.sheet]
    files = [Attachment("results.csv", sheets.write(rows))] if rows else []
    return Reply(markup.markdown(found.text, roster), picture=picture, files=files)


def result(ruling: Ruling) -> str:
    """What the actor is told: their private events, or else what the channel is about to hear."""
    heard = [event for event in ruling.events if event.reaches(ruling.actor)]
    told = [event for event in heard if not event.posted] or heard
    roster = ruling.campaign.roster
    lines = [markup.markdown(event.text, roster) for event in told] or ["Done."]
    by_proxy = f"Entered as the proxy of {empire(ruling.actor)}"
    marked = f"-# {markup.markdown(by_proxy, roster)}" if ruling.entry.by_proxy else ""
    return "\n".join(filter(None, [*lines, marked, receipt_line(ruling.campaign, ruling.entry)]))


def sequels(ruling: Ruling) -> list[Button]:
    """What the rules ask of the actor next: the buttons of the events that only they hear."""
    own = (event for event in ruling.events if event.audience == (ruling.actor,))
    return [button for event in own for button in event.buttons]


def next_steps(ruling: Ruling) -> list[Key]:
    return [offer_key(ruling.campaign, button, "primary") for button in sequels(ruling)]
