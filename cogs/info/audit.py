"""`/audit`: whether the dice were fair, and whether an order is the one that was given."""

import re

import discord
from discord import app_commands
from discord.ext import commands

from bot.campaign import Campaign
from bot.client import Interaction, Margrave
from bot.history import audit, explaining
from bot.history.reader import History
from bot.messages import markup
from bot.messages.attachments import Attachment
from bot.messages.buttons import Address, key
from bot.messages.markup import EMBED_LIMIT
from cogs.common.presses import game_of, press
from cogs.common.progress import progress_of
from cogs.common.replies import Reply, game_here, private
from cogs.info.log import history_of
from rulesets.kernel.dice import commitment
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, count, empire

PERIODS_A_PAGE = 4


def _period_lines(campaign: Campaign, period: audit.Period, every: list[audit.Period]) -> list[str]:
    day = "Before a rewind" if period.day is None else explaining.day_name(campaign, period.day)
    if period.day and len(same_day := [other for other in every if other.day == period.day]) > 1:
        day += f", seed {same_day.index(period) + 1}"
    rolls = count(period.rolls, "roll")
    if period.seed:
        state, seed = f"✅ {rolls} rechecked", [f"-# Seed `{period.seed.hex()}`"]
    else:
        state, seed = (
            "seed never used" if period.head else f"🔒 {rolls}, seed secret until the close",
            [],
        )
    head = [f"-# Journal head `{period.head}`"] if period.head else []
    return [f"**{day}** · {state}", f"-# Commitment `{period.commitment}`", *seed, *head]


def _hidden_lines(campaign: Campaign) -> list[str]:
    seed = campaign.row.hidden_seed
    return [
        "-# A dispatch's proof is the start of the journal head at that moment.",
        f"-# Hidden seed commitment `{commitment(seed)}`",
        *[f"-# Hidden seed `{seed.hex()}`"] * campaign.over,
    ]


def _luck_lines(history: History, found: audit.Audit) -> list[str]:
    """The reader's own come first, since a large game's list is cut short."""
    ordered = sorted(found.luck.items(), key=lambda own: (own[0][0] not in history.seats, own[0]))
    return [
        markup.markdown(
            f"{bold(empire(seat))} · {count(luck.rolls, 'roll')}, {unit}: averaged "
            f"{bold(f'{luck.total / luck.rolls:.2f}')} against {luck.expected / luck.rolls:.2f} "
            f"expected, {luck.verdict}",
            history.campaign.roster,
        )
        for (seat, unit), luck in ordered
    ]


async def _audit(
    interaction: Interaction, history: History, last: int | None = None, day: int | None = None
) -> Reply:
    progress = progress_of(interaction, "Checking every roll")
    campaign, found = history.campaign, await audit.audit(history, progress)
    periods = found.periods
    if day is not None:
        numbers = [number for number, period in enumerate(periods) if period.day == day]
        if not numbers:
            raise Refusal(f"{explaining.day_name(campaign, day)} has not been played.")
        last = numbers[-1]
    last = len(periods) - 1 if last is None else last
    shown = periods[max(0, last + 1 - PERIODS_A_PAGE) : last + 1]
    checked = count(sum(period.rolls for period in periods if period.seed), "roll")
    verdict = (
        f"❌ {markup.markdown(str(found.flaw))} Tell whoever hosts the bot."
        if found.flaw
        else f"✅ The journal is whole, and each revealed seed matches its commitment and its "
        f"rolls ({checked} that you may see)."
    )
    lucks = _luck_lines(history, found)
    luck = markup.fit(lucks or ["Nothing to judge yet."], EMBED_LIMIT // 2)
    restores = [
        f"⚠️ It was restored from a backup on <t:{int(at.timestamp())}:f>, and given new seeds. "
        "What the channel saw between that backup and then is not in this journal."
        for at in found.restores[-3:]
    ]
    lines = [verdict, *restores, *_hidden_lines(campaign), "", "**Luck**", luck, ""]
    for period in reversed(shown):
        lines += _period_lines(campaign, period, periods)
    keys = [
        key(label, "audit", campaign.id, min(number, len(periods) - 1))
        for label, number, any_there in (
            ("Earlier", last - PERIODS_A_PAGE, last >= PERIODS_A_PAGE),
            ("Later", last + PERIODS_A_PAGE, last < len(periods) - 1),
        )
        if any_there
    ]
    embed = discord.Embed(title="The dice", description=markup.fit(lines, EMBED_LIMIT))
    keys.append(key("Download the record", "record", campaign.id))
    return Reply(embed=embed, rows=[keys], files=Attachment.of_overflow(lucks, EMBED_LIMIT // 2))


async def _receipt(history: History, typed: str) -> Reply:
    receipt = re.search(r"[0-9a-f]{8,64}", typed.lower())
    item = await history.receipted(receipt[0]) if receipt else None
    if item is None:
        raise Refusal(
            "No order from your seat has that receipt. Give at least its first 8 characters."
        )
    return Reply(explaining.match_receipt(history, item))


@press("audit")
async def audit_pressed(interaction: Interaction, address: Address) -> Reply:
    history = history_of(interaction, await game_of(interaction, address))
    return await _audit(interaction, history, int(address.details[0]))


class Audit(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        day="Show this day's seed", receipt="Find the order that has this receipt"
    )
    @private
    async def audit(
        self, interaction: Interaction, day: int | None = None, receipt: str | None = None
    ) -> Reply:
        """Recheck the dice, see everybody's luck, or match an order's receipt."""
        history = history_of(interaction, await game_here(interaction))
        if receipt:
            return await _receipt(history, receipt)
        return await _audit(interaction, history, day=day)


async def setup(bot: Margrave) -> None:
    await bot.add_cog(Audit())
