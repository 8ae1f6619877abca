"""`/status` in a direct message: a person's games in every server."""

from datetime import UTC, datetime
from typing import NamedTuple

from bot.campaign import Campaign, Person
from bot.client import Interaction
from bot.messages import markup, posts
from cogs.common.replies import Reply, person_of
from models import finding

MAX_GAMES = 50
_NEVER = datetime.max.replace(tzinfo=UTC)


class Item(NamedTuple):
    can_wait: bool
    due: datetime
    text: str


async def own_games(interaction: Interaction) -> Reply:
    bot, person, items = interaction.client, person_of(interaction), []
    async with bot.database.read() as db:
        found = await finding.in_play_with(db, person.id, MAX_GAMES)
    for game_id in found:
        campaign = await bot.games.get(game_id)
        if campaign.seats_of(person):
            guild = bot.get_guild(campaign.row.guild_id)
            items.append(_item(campaign, person, guild.name if guild else ""))
    lines = []
    for can_wait, heading in ((False, "Waiting for you"), (True, "Nothing to do now")):
        texts = [item.text for item in sorted(items) if item.can_wait == can_wait]
        lines += [f"### {heading}", *texts] * bool(texts)
    return Reply("\n".join(lines) or "You are in no game. `/join` one in its server's channel.")


def _item(campaign: Campaign, person: Person, server: str) -> Item:
    name = f"**{markup.escape(campaign.title)}** in <#{campaign.row.channel_id}>"
    name += f" ({markup.escape(server)})" * bool(server)
    if not (game := campaign.game):
        return Item(True, _NEVER, f"{name} · Not started yet.")
    seats = set(campaign.seats_of(person))
    own = (w for w in game.deadlines() if not w.minor and seats.intersection(w.waiting + w.asked))
    wait = next(own, None)
    due = game.ledger.timers[wait.key].due if wait else campaign.row.due_at or _NEVER
    title = markup.markdown(game.summary().title, campaign.roster)
    return Item(wait is None, due, f"{name} · {title}\n{posts.deadline_line(campaign, wait)}")
