"""A game master's early end to a day or to the game, and the buttons that confirm one."""

from datetime import timedelta

from bot.campaign import Campaign
from bot.client import Interaction
from bot.manage import lobby, powers, timetable
from bot.messages import posts
from bot.messages.buttons import Address, Key, key
from cogs.common.presses import game_of, press
from cogs.common.replies import Reply, person_of, say
from cogs.play.panel import back_key, panel
from rulesets.kernel.calendar import spell_period
from rulesets.kernel.engine import controls, timekeeping
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire, listing


async def close(interaction: Interaction, campaign: Campaign, mark: str | None = None) -> Reply:
    referee, person = interaction.client.referee, person_of(interaction)
    ruling = await powers.close(referee, campaign.id, person, str(interaction.id), mark)
    if ruling is None:
        return say(powers.ASKED, None, remind_keys(campaign))
    if interaction.message and interaction.message.flags.ephemeral:
        return panel(ruling.campaign, person, note="Closed.")
    return Reply(f"Closed. {posts.deadline_line(ruling.campaign)}")


@press("close")
async def close_pressed(interaction: Interaction, address: Address) -> Reply | None:
    campaign, person = await game_of(interaction, address), person_of(interaction)
    campaign.require_master(person)
    mark, *sure = address.details
    wait = powers.wait_named(campaign, mark)
    if not sure and (people := campaign.started().persons_among(wait.waiting)):
        keys = [
            key("Close anyway", "close", campaign.id, mark, "sure", style="danger"),
            *remind_keys(campaign),
            back_key(campaign, None, "Open my panel"),
        ]
        return say(f"Not done yet: {listing(map(empire, people))}.", campaign, keys)
    return await close(interaction, campaign, mark)


def remind_keys(campaign: Campaign) -> list[Key]:
    game = campaign.started()
    if (wait := game.next_deadline()) and timekeeping.can_remind(game, wait):
        return [key("Remind them now", "chase", campaign.id, posts.mark_of(campaign, wait))]
    return []


@press("chase")
async def remind_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign, (mark,) = await game_of(interaction, address), address.details
    referee, person = interaction.client.referee, person_of(interaction)
    await timetable.remind_now(referee, campaign.id, person, mark, str(interaction.id))
    notice = spell_period(timekeeping.notice(campaign.started()) // timedelta(minutes=1))
    return say(
        f"Reminded. After {notice}, an early close counts as missed for whoever is idle, "
        "though for nobody twice in one period."
    )


@press("consent")
async def consent_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign, (mark, master) = await game_of(interaction, address), address.details
    referee, person = interaction.client.referee, person_of(interaction)
    await powers.consent(referee, campaign.id, person, mark, int(master), str(interaction.id))
    return say("You agreed, and it is closed.")


@press("grant")
async def grant_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign, (seq, mark) = await game_of(interaction, address), address.details
    await powers.grant(interaction.client.referee, campaign, person_of(interaction), int(seq), mark)
    return say("You agreed, and it is done.")


async def offer_end(interaction: Interaction, campaign: Campaign) -> Reply:
    if campaign.over:
        raise Refusal("This game is already over.")
    if campaign.game is None:
        await lobby.call_off(interaction.client.referee, campaign.id, person_of(interaction))
        return say("The game is called off.")
    keys = [
        key("End the game", "end", campaign.id, style="danger"),
        back_key(campaign, None, "Keep playing"),
    ]
    warning = (
        "End the game for good? Whoever leads the standings now wins, and orders that are "
        "still waiting are not carried out."
    )
    return say(warning, campaign, keys)


@press("end")
async def end_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign, person = await game_of(interaction, address), person_of(interaction)
    referee = interaction.client.referee
    await powers.use(referee, campaign.id, person, controls.End(), str(interaction.id))
    return say("The game is over.")
