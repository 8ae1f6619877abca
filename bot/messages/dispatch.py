"""The daily dispatch: the map, what happened, the standings and the small print."""

from collections.abc import Sequence

import discord

from bot.campaign import Campaign
from bot.messages import markup, posts, power_lines
from bot.messages.buttons import Key, key
from bot.messages.posts import Post
from rulesets.kernel.dice import commitment
from rulesets.kernel.events import Event
from rulesets.kernel.ruleset import Deadline
from rulesets.kernel.text import bold, empire, listing, plain

NEWS_LIMIT = 4000
FIELD_LIMIT = 1024
MAX_PINGS = 40
GOLD = 0xF0D278


def dispatch(
    campaign: Campaign,
    events: Sequence[Event],
    byline: str,
    powers_used: Sequence[str],
    last_seed: bytes,
    seed: bytes | None,
) -> Post:
    """`seed` is that of the new dice period, of which a finished game has none."""
    game, roster = campaign.started(), campaign.roster
    news = [markup.markdown(event.text, roster) for event in events]
    powers = power_lines.listed(powers_used)
    shown = markup.fit(powers, FIELD_LIMIT)
    told = markup.fit(news or ["Nothing changed."], NEWS_LIMIT - markup.size(shown))
    embed = discord.Embed(description=told, colour=GOLD)
    embed.add_field(name="Standings", value=markup.fit(standings(campaign), FIELD_LIMIT))
    if powers:
        embed.add_field(name="Powers used since the last dispatch", value=shown, inline=False)
    first = campaign.row.revision == 1
    embed.set_footer(text=small_print(campaign, last_seed, seed, new_hidden_seed=first))
    pings = posts.pinged(campaign, events)[:MAX_PINGS]
    title = markup.markdown(f"{campaign.ruleset.title} · {game.summary().title}", roster)
    state = ending(campaign) if campaign.over else posts.deadline_line(campaign)
    heading = [f"## {title}", state, byline, posts.mentions(pings)]
    cut = (news and told != "\n".join(news)) or shown != "\n".join(powers)
    whole = [*(plain(event.text, roster) for event in events), *powers]
    return Post(
        markup.fit([line for line in heading if line], markup.MESSAGE_LIMIT),
        dict(embed.to_dict()),
        _keys(campaign),
        pings,
        picture=campaign.row.revision,
        story=campaign.over,
        text_file="\n".join(whole) if cut else None,
    )


def standings(campaign: Campaign) -> list[str]:
    roster = campaign.roster
    return [
        f"`{row.rank}` "
        + markup.markdown(
            f"{bold(empire(row.seat))} ({roster[row.seat].tag}) · {row.detail}"
            + campaign.proxy_note(row.seat),
            roster,
        )
        for row in campaign.started().summary().standings
    ]


def ending(campaign: Campaign) -> str:
    result = campaign.started().ledger.result
    assert result is not None
    winners = listing(bold(empire(seat)) for seat in result.winners)
    verb = "wins" if len(result.winners) == 1 else "share the win"
    how = "" if result.ended_by == "victory" else " on the standings"
    return markup.markdown(f"🏆 {winners} {verb}{how}.", campaign.roster)


def close_key(campaign: Campaign, wait: Deadline) -> Key:
    label = "End the day" if wait.after is None else "Call time"
    return key(label, "close", campaign.id, posts.mark_of(campaign, wait))


def _keys(campaign: Campaign) -> tuple[Key, ...]:
    wait = campaign.started().next_deadline()
    if wait is None:
        return (key("Download the record", "record", campaign.id),)
    users = {user for seat in campaign.seats for user in campaign.users_at(seat.number)}
    alone = users <= {campaign.row.master_id}
    return (posts.panel_key(campaign), *([close_key(campaign, wait)] if alone else []))


def small_print(
    campaign: Campaign, last_seed: bytes, seed: bytes | None, *, new_hidden_seed: bool
) -> str:
    row = campaign.row
    lines = [f"Dice commitment {commitment(seed)}"] if seed else []
    lines += [f"Last seed {last_seed.hex()}"] if last_seed else []
    lines.append(f"Journal head {row.head}")
    if new_hidden_seed:
        lines.append(f"Hidden seed commitment {commitment(row.hidden_seed)}")
    if campaign.over:
        lines.append(f"Hidden seed {row.hidden_seed.hex()}")
    return "\n".join(lines)
