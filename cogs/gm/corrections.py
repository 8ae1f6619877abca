"""Looking into a game and putting it right: a game master's peek, adjustment and rewind."""

from collections.abc import Mapping

from bot.campaign import Campaign
from bot.client import Interaction
from bot.manage import powers, rewinds
from bot.messages import markup
from bot.messages.buttons import Address, key
from bot.referee.referee import Order
from cogs.common import asking
from cogs.common.presses import game_of, press
from cogs.common.progress import progress_of
from cogs.common.replies import Reply, person_of, say, typed_part
from cogs.common.submit import result
from cogs.play.panel import back_key, section
from rulesets.kernel import adjustments, names
from rulesets.kernel.adjustments import Adjust, Adjustment
from rulesets.kernel.engine.controls import Peek
from rulesets.kernel.engine.menus import Reader
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, clean, code, empire


async def peek(interaction: Interaction, campaign: Campaign, whose: str | None) -> Reply:
    bot, person = interaction.client, person_of(interaction)
    campaign.started()
    seat = campaign.seat_named(whose) if whose else None
    ruling = await powers.use(bot.referee, campaign.id, person, Peek(seat), str(interaction.id))
    campaign, game = ruling.campaign, ruling.campaign.started()
    lines = ["The channel has been told that you peeked."]
    for each in [seat] if seat else sorted(game.table.seats, key=campaign.by_computer):
        briefing = game.ruleset.briefing(game.view(each))
        lines += section(empire(each), briefing.orders or ["No orders yet."], campaign)
        if seat:
            lines += section("Their position, as they are told it", briefing.position, campaign)
            lines += section("Their standing orders", briefing.standing, campaign)
            lines += section("Their news", game.ledger.news.get(seat, []), campaign)
    return Reply(
        "\n".join(lines), picture=await bot.renderer.map_of(campaign, seat) if seat else None
    )


async def adjust(
    interaction: Interaction,
    campaign: Campaign,
    what: str | None,
    given: Mapping[str, str],
    reason: str | None,
) -> Reply:
    person = person_of(interaction)
    campaign.started()
    if what is None and not given:
        return say(_usage(campaign))
    adjustment, seat = _meant(campaign, what, set(given)), campaign.viewer(person)
    typed = {name: campaign.with_empires_named(text) for name, text in given.items()}
    guessed: list[names.Choice] = []
    reader = Reader(campaign.started(), seat, campaign.roster)
    change = Adjust(adjustment.id, **reader.read(Adjust, typed, guessed=guessed))
    asked = guessed and await asking.question(
        interaction, campaign, person, seat, change, guessed, "adjust", reason
    )
    return asked or await _make(interaction, campaign, change, reason)


@press("adjust")
async def adjust_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign, held = await game_of(interaction, address), asking.take(address)
    held.check(campaign, person_of(interaction))
    assert isinstance(held.action, Adjust)
    return await _make(interaction, campaign, held.action, held.reason)


async def _make(
    interaction: Interaction, campaign: Campaign, change: Adjust, reason: str | None
) -> Reply:
    def decide(locked: Campaign) -> Order:
        order = powers.master_order(locked, person_of(interaction), change)
        why = markup.markdown(f". Reason: {clean(reason)}") if reason else ""
        return Order(order.actor, change, order.holds, order.byline + why)

    return Reply(
        result(await interaction.client.referee.act(campaign.id, str(interaction.id), decide))
    )


def _usage(campaign: Campaign) -> str:
    ruleset = campaign.ruleset
    lines = [f"• {adjustment.usage}" for adjustment in ruleset.adjustments]
    return "\n".join([f"In {bold(ruleset.title)}, set {code('what')} to one of these:", *lines])


def _meant(campaign: Campaign, what: str | None, given: set[str]) -> Adjustment:
    """Left unnamed, it is the first that takes just what was given."""
    known = campaign.ruleset.adjustments
    if what:
        return adjustments.named(known, typed_part(what))
    for adjustment in known:
        if set(adjustment.needs) == given:
            return adjustment
    raise Refusal(_usage(campaign))


async def offer_rewind(interaction: Interaction, campaign: Campaign, dawn: int) -> Reply:
    progress = progress_of(interaction, "Reading what would be undone")
    plan = await rewinds.plan(interaction.client.games, campaign, dawn, progress)
    period = campaign.started().ledger.period
    keys = [key("Rewind", "rewind", campaign.id, dawn, period, style="danger")]
    for label, other in (("Further back", plan.earlier), ("Less far", plan.later)):
        keys += [key(label, "dawn", campaign.id, other)] if other else []
    return say(plan.text, campaign, [*keys, back_key(campaign, None, "Keep playing")])


@press("dawn")
async def dawn_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign = await game_of(interaction, address)
    campaign.require_master(person_of(interaction))
    return await offer_rewind(interaction, campaign, int(address.details[0]))


@press("rewind")
async def rewind_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign, (dawn, period) = await game_of(interaction, address), map(int, address.details)
    referee, person = interaction.client.referee, person_of(interaction)
    if await rewinds.rewind(referee, campaign, person, dawn, period, str(interaction.id)):
        return say("Rewound. The map is on its way.")
    return say(powers.ASKED)


@press("agree")
async def agree_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign, (dawn, period, master) = (
        await game_of(interaction, address),
        map(int, address.details),
    )
    referee, person = interaction.client.referee, person_of(interaction)
    await rewinds.consent(referee, campaign.id, person, dawn, period, master, str(interaction.id))
    return say("You agreed, and the game is rewound.")
