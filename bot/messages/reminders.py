"""How each player is reminded: by a ping, by a direct message, or not at all."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.messages import markup, posts
from bot.messages.posts import Post
from rulesets.kernel.events import Event
from rulesets.kernel.ruleset import Deadline


def posts_for(campaign: Campaign, wait: Deadline, events: Sequence[Event]) -> list[Post]:
    (event,) = events
    line, keys = posts.deadline_line(campaign, wait), (posts.panel_key(campaign),)

    def wanting(how: str) -> list[Event]:
        seats = (seat for seat in event.ping if campaign.seats[seat - 1].reminders == how)
        return [replace(event, ping=tuple(seats))]

    pings = wanting("ping")
    said = f"{markup.markdown(event.text)} <#{campaign.row.channel_id}>\n{line}"
    return [
        *(posts.notices(campaign, pings, [line], keys) if posts.pinged(campaign, pings) else []),
        *(
            Post(f"<@{user}> {said}", pings=(user,), direct=True)
            for user in posts.pinged(campaign, wanting("dm"))
        ),
    ]
