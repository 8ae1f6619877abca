"""How each player is reminded: by a ping, by a direct message, or not at all."""

from collections.abc import Sequence

from bot.campaign import Campaign
from bot.messages import markup, posts
from bot.messages.posts import Post
from rulesets.kernel.events import Event
from rulesets.kernel.ruleset import Deadline
from rulesets.kernel.text import empire, listing


def posts_for(campaign: Campaign, wait: Deadline, events: Sequence[Event]) -> list[Post]:
    (event,) = events
    line, keys = posts.deadline_line(campaign, wait), (posts.panel_key(campaign),)

    ways = {
        user: campaign.seats[seat - 1].reminders_of(user)
        for seat in event.ping
        for user in campaign.users_at(seat)
    }
    pings = tuple(user for user, how in ways.items() if how == "ping")
    served = [seat for seat in event.ping if campaign.seats[seat - 1].off_discord]
    if served:
        proxies = f"Proxies, this is also for {listing(map(empire, served))}."
        line = f"{markup.markdown(proxies, campaign.roster)}\n{line}"
    said = f"{markup.markdown(event.text)} <#{campaign.row.channel_id}>\n{line}"
    return [
        *(posts.notice(campaign, [event], [line], keys, pings) if pings else []),
        *(
            Post(f"<@{user}> {said}", pings=(user,), direct=True)
            for user, how in ways.items()
            if how == "dm"
        ),
    ]
