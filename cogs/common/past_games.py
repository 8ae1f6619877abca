"""The `game` option, which reaches the games that a channel has played before."""

from bot.campaign import Campaign
from bot.client import Interaction
from cogs.common import replies
from cogs.common.replies import Suggestions
from models import finding
from rulesets.kernel import names
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.names import Choice

HELP = "An earlier game of this channel. Default: the latest"


async def chosen(interaction: Interaction, typed: str | None) -> Campaign:
    latest = await replies.game_here(interaction)
    if not typed:
        return latest
    found = names.find(typed, await _choices(interaction, latest), "game in this channel")
    interaction.extras["game"] = int(found.value)
    return await interaction.client.games.get(int(found.value))


async def being_typed(interaction: Interaction) -> Campaign | None:
    """For the autocomplete of a command's other options."""
    latest = await replies.find_game(interaction)
    if latest and (typed := interaction.namespace.game):
        found = names.lookup(typed, await _choices(interaction, latest))
        return await interaction.client.games.get(int(found.value)) if found else None
    return latest


async def suggest(interaction: Interaction, typed: str) -> Suggestions:
    latest = await replies.find_game(interaction)
    return replies.by_name(typed, await _choices(interaction, latest)) if latest else []


async def _choices(interaction: Interaction, latest: Campaign) -> list[Choice]:
    """Newest first. Those that share a title are numbered, from the oldest."""
    async with interaction.client.database.read() as db:
        played = await finding.played_in(db, latest.row.guild_id, latest.row.channel_id)
    titles = [game.name or discover()[game.ruleset].title for game in played]
    choices = []
    for index, (game, title) in enumerate(zip(played, titles, strict=True)):
        label = title if titles.count(title) == 1 else f"{title} {titles[: index + 1].count(title)}"
        detail = f"{discover()[game.ruleset].title}, made {game.created_at:%d %b %Y}"
        choices.append(Choice(game.id, label, detail))
    return choices[::-1]
