"""**Suggest**: the computer drafts a seat's orders, and nothing is done until they are accepted."""

import discord
from msgspec.structs import replace

from bot.campaign import Campaign, Person
from bot.client import Interaction
from bot.history.explaining import receipt_line
from bot.messages import markup
from bot.messages.attachments import Attachment
from bot.messages.buttons import Address
from bot.referee.referee import Ruling
from cogs.common import submit
from cogs.common.presses import game_of, press
from cogs.common.replies import Reply, person_of, warning
from cogs.play import pictures, review
from cogs.play.drafts import CHANGED, Draft
from cogs.play.panel import PANEL_LIMIT, back_key, next_seat, panel, section
from maps.render import Camera, Focus
from rulesets.kernel.engine import rehearsal
from rulesets.kernel.engine.menus import Reader
from rulesets.kernel.engine.rehearsal import Suggestion
from rulesets.kernel.forms import Action, Done
from rulesets.kernel.prompts import fingerprint
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.scene import Scene


@press("suggest", "accept", "adopt")
async def suggestion_pressed(interaction: Interaction, address: Address) -> Reply:
    """`adopt` gives the orders alone, and leaves the dice and the last word to the player."""
    campaign, draft = await game_of(interaction, address), Draft.at(address)
    person, seat = person_of(interaction), draft.seat
    try:
        draft.verify(campaign, person)
        if not _may_suggest(campaign, seat):
            raise Refusal(CHANGED)
        suggestion = await campaign.long_work(rehearsal.suggest, campaign.started(), seat)
        if address.kind == "suggest":
            return await _show(interaction, campaign, draft, suggestion)
        if _mark_of(suggestion) != draft.prompt:
            note = warning(Refusal(CHANGED), campaign)
            return await _show(interaction, campaign, draft, suggestion, note)
        actions = _whole(suggestion) if address.kind == "accept" else _undoable(suggestion)
        rulings = await _give(interaction, draft, person, actions)
    except Refusal as refusal:
        campaign = await game_of(interaction, address)
        return panel(campaign, person, seat, warning(refusal, campaign))
    campaign, note = rulings[-1].campaign, _result(rulings, whole=address.kind == "accept")
    if address.kind == "accept" and not suggestion.finishes and _may_suggest(campaign, seat):
        following = await campaign.long_work(rehearsal.suggest, campaign.started(), seat)
        return await _show(interaction, campaign, Draft.begin(campaign, seat, ""), following, note)
    return panel(campaign, person, next_seat(campaign, seat), note)


def _may_suggest(campaign: Campaign, seat: int) -> bool:
    game = campaign.started()
    return bool(seat) and rehearsal.can_suggest(game, seat, game.view(seat))


def _whole(suggestion: Suggestion) -> list[Action]:
    return [*(step.action for step in suggestion.steps), *[Done()] * suggestion.finishes]


def _undoable(suggestion: Suggestion) -> list[Action]:
    return [step.action for step in suggestion.steps if step.after is not None]


def _mark_of(suggestion: Suggestion) -> str:
    return fingerprint(_whole(suggestion))


async def _give(
    interaction: Interaction, draft: Draft, person: Person, actions: list[Action]
) -> list[Ruling]:
    """All or none. The last has the tap's own id, since only it can roll."""
    trigger, rulings = str(interaction.id), []
    async with interaction.client.referee.transaction(draft.game_id, trigger) as transaction:
        campaign = transaction.campaign
        if entry := transaction.repeated:
            return [Ruling(campaign, entry.actor, entry)]
        draft.verify(campaign, person)
        for number, action in enumerate(actions, start=1):
            order = submit.order_of(campaign, person, draft.seat, action)
            own = trigger if number == len(actions) else f"{trigger}.{number}"
            entry = await transaction.play(
                order.actor, action, own, holds=order.holds, byline=order.byline
            )
            rulings.append(Ruling(campaign, order.actor, entry))
    return rulings


def _result(rulings: list[Ruling], *, whole: bool) -> str:
    """The panel lists the orders themselves, so only their receipts are kept here."""
    *earlier, last = (receipt_line(ruling.campaign, ruling.entry) for ruling in rulings)
    told = submit.result(rulings[-1]).removesuffix(last).rstrip()
    receipts = [line.split()[-1] for line in (*earlier, last) if line]
    small_print = f"\n-# Receipt{'s' * (len(receipts) > 1)} {' '.join(receipts)}" * bool(receipts)
    return (told if whole else "The orders are yours to change.") + small_print


async def _show(
    interaction: Interaction,
    campaign: Campaign,
    draft: Draft,
    suggestion: Suggestion,
    note: str = "",
) -> Reply:
    lines, scene = await campaign.long_work(_described, campaign, draft.seat, suggestion)
    routes = tuple(route for step in suggestion.steps for route in rehearsal.routes(step.action))
    tickets = await campaign.long_work(review.tickets, campaign.ruleset, suggestion.steps)
    focus = Focus(draft.seat, routes=routes, tickets=tickets, camera=Camera.read(draft.camera))
    shot = await interaction.client.renderer.shot(campaign, scene, focus)
    draft = replace(draft, prompt=_mark_of(suggestion))
    rolls = any(step.rolls for step in suggestion.steps)
    label = "Accept and finish" if suggestion.finishes else "Accept and roll" if rolls else "Accept"
    keys = [draft.key(label, "accept", "success")]
    if 0 < len(_undoable(suggestion)) < len(_whole(suggestion)):
        keys.append(draft.key("Accept, then change", "adopt", "primary"))
    keys.append(back_key(campaign, draft.seat))
    embed = discord.Embed(
        title="The computer suggests",
        description=markup.fit(lines := section("", lines, campaign), PANEL_LIMIT),
    )
    embed.set_footer(text="It knows only what you know. Nothing is done until you accept.")
    rows = [keys, *pictures.camera_rows(draft, "suggest", shot)]
    return Reply(note, embed, rows, shot.picture, Attachment.of_overflow(lines, PANEL_LIMIT))


def _described(campaign: Campaign, seat: int, suggestion: Suggestion) -> tuple[list[str], Scene]:
    """The seat's list of orders as it would stand, and then all that the list does not say."""
    game, ruleset, steps = campaign.started(), campaign.ruleset, suggestion.steps
    reader = Reader(game, seat, campaign.roster)
    last = next((step.after for step in reversed(steps) if step.after is not None), reader.view)
    orders, others = list(ruleset.briefing(last).orders), []
    for step in steps:
        added = review.added_lines(ruleset, step)
        quote = str(ruleset.planning.quote(step.before, step.action, step.after) or "")
        if not added and not hasattr(step.action, "orders"):
            reader.view = step.before
            others.append(f"{review.in_words(reader, step.action)} {quote}".strip())
        elif (
            quote and "\n" not in quote and (first := min(added, default=-1)) in range(len(orders))
        ):
            orders[first] = f"{orders[first].removesuffix('.')}. {quote}"
        else:
            others.append(quote)
        if step.after is None:
            others.append(str(ruleset.preview(step.before, step.action) or ""))
    if suggestion.finishes:
        others += ["No more orders."] * (not (orders or any(others)))
        others.append(str(ruleset.preview(last, Done()) or ""))
    scene = rehearsal.scene_after(game, steps[-1]) if steps else ruleset.scene(last)
    return [*orders, *filter(None, others)], scene
