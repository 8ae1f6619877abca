"""The daily dispatch: the map, what happened, the standings and the proof."""

from collections.abc import Collection, Mapping, Sequence

import discord

from bot.campaign import Campaign
from bot.messages import headlines, markup, posts, power_lines
from bot.messages.buttons import Key, key
from bot.messages.posts import Post
from rulesets.kernel.events import Event
from rulesets.kernel.prompts import Standing, Summary
from rulesets.kernel.ruleset import Deadline
from rulesets.kernel.text import bold, count, empire, listing, plain

NEWS_LIMIT = 4000
FIELD_LIMIT = 1024
PAGE = 20
MAX_PINGS = 40
MAX_WARNINGS = 4
PROOF_DIGITS = 32
GOLD = 0xF0D278


def dispatch(
    campaign: Campaign,
    events: Sequence[Event],
    byline: str,
    powers_used: Sequence[str],
    now: Summary,
    before: Summary | None,
) -> Post:
    """`before` is how the last dispatch left things, if this one follows on from it."""
    game, roster = campaign.started(), campaign.roster
    gains = headlines.gains(now, before)
    warnings = headlines.near_wins(game, now)
    texts = [event.text for event in events]
    news = [markup.markdown(text, roster) for text in texts if f"🏁 {text}" not in warnings]
    powers = power_lines.listed(powers_used)
    shown = markup.fit(powers, FIELD_LIMIT)
    quiet = "The standings moved, out of everybody's sight." if gains else "There is no news."
    first, *others = markup.pages(ranking := standings(campaign, now, gains), FIELD_LIMIT)
    # A second field has room for every game but a crowded Fealty, which gets a button instead.
    second = others[0] if len(others) == 1 else ""
    first = markup.fit(ranking, FIELD_LIMIT) if len(others) > 1 else first
    earned = game.ruleset.honours(game.view(None)) if campaign.over else []
    honours = markup.fit([markup.markdown(line, roster) for line in earned], FIELD_LIMIT)
    told = markup.fit(news or [quiet], NEWS_LIMIT - markup.size(shown + second + honours))
    embed = discord.Embed(description=told, colour=GOLD)
    embed.add_field(name="Standings", value=first, inline=not second)
    if second:
        embed.add_field(name="\u200b", value=second, inline=False)
    if earned:
        embed.add_field(name="Honours", value=honours, inline=False)
    if powers:
        embed.add_field(name="Powers used since the last dispatch", value=shown, inline=False)
    embed.set_footer(text=proof(campaign))
    everybody = (user for seat in campaign.seats for user in campaign.users_at(seat.number))
    pings = tuple(dict.fromkeys(everybody)) if campaign.over else posts.pinged(campaign, events)
    pings = pings[:MAX_PINGS]
    title = f"{markup.markdown(campaign.title)} · {markup.markdown(now.title, roster)}"
    if campaign.over:
        lead, state = [], ending(campaign)
    else:
        lead = [headlines.headline(now, before, events), *warnings[:MAX_WARNINGS]]
        state = posts.deadline_line(campaign)
    lead = [markup.markdown(line, roster) for line in lead]
    heading = [f"## {title}", *lead, state, byline, posts.mentions(pings)]
    cut = (news and told != "\n".join(news)) or shown != "\n".join(powers)
    whole = [*(plain(text, roster) for text in texts), *powers]
    return Post(
        markup.fit([line for line in heading if line], markup.MESSAGE_LIMIT),
        dict(embed.to_dict()),
        (*_keys(campaign), *[standings_key(campaign)] * (len(others) > 1)),
        pings,
        picture=campaign.row.revision,
        story=campaign.over,
        text_file="\n".join(whole) if cut else None,
    )


def standings(
    campaign: Campaign, now: Summary, gains: Mapping[int, int] | None = None
) -> list[str]:
    roster, gains = campaign.roster, gains or {}
    return [
        f"`{row.rank}` "
        + markup.markdown(
            f"{bold(empire(row.seat))} ({roster[row.seat].tag}) · "
            + _with_change(row, gains.get(row.seat, 0), now.counts)
            + campaign.proxy_note(row.seat),
            roster,
        )
        for row in now.standings
    ]


def page_of_standings(campaign: Campaign, own: Collection[int], page: int = 0) -> list[str]:
    """With the reader's own lines marked, on whichever page they belong."""
    now = campaign.started().summary()
    rows = enumerate(zip(now.standings, standings(campaign, now), strict=True))
    return [
        line + " ◀ you" * (row.seat in own)
        for place, (row, line) in rows
        if place // PAGE == page or row.seat in own
    ]


def standings_key(campaign: Campaign) -> Key:
    return key("All standings", "standings", campaign.id, 0)


def _with_change(row: Standing, gain: int, counts: tuple[str, str]) -> str:
    """Beside the score if the detail begins with that, and otherwise with its unit."""
    arrow, score = "▲" if gain > 0 else "▼", count(row.score, *counts)
    if not gain:
        return row.detail
    if row.detail.startswith(score):
        return f"{score} {arrow}{abs(gain)}{row.detail.removeprefix(score)}"
    return f"{row.detail}, {arrow}{count(abs(gain), *counts)}"


def ending(campaign: Campaign) -> str:
    result = campaign.started().ledger.result
    assert result is not None
    winners = listing(bold(empire(seat)) for seat in result.winners)
    verb = "wins" if len(result.winners) == 1 else "share the win"
    how = "" if result.ended_by == "victory" else " on the standings"
    return markup.markdown(f"🏆 {winners} {verb}{how}.", campaign.roster)


def close_key(campaign: Campaign, wait: Deadline) -> Key:
    label = plain("End the day", campaign.roster) if wait.after is None else "Call time"
    return key(label, "close", campaign.id, posts.mark_of(campaign, wait))


def _keys(campaign: Campaign) -> tuple[Key, ...]:
    wait = campaign.started().next_deadline()
    if wait is None:
        return (key("Download the record", "record", campaign.id),)
    users = {user for seat in campaign.seats for user in campaign.users_at(seat.number)}
    alone = users <= {campaign.row.master_id}
    return (posts.panel_key(campaign), *([close_key(campaign, wait)] if alone else []))


def proof(campaign: Campaign) -> str:
    """The journal's head, which covers all that has happened and the commitment to each seed."""
    return f"Proof {campaign.row.head[:PROOF_DIGITS]}"
