"""The posts that tell the channel of one move."""

from bot.campaign import Campaign
from bot.messages import posts, reminders
from bot.messages.dispatch import dispatch, small_print
from bot.messages.posts import Post
from rulesets.kernel.engine import controls
from rulesets.kernel.engine.moves import Outcome
from rulesets.kernel.forms import Action

_MOVES_THE_CLOCK = (controls.Postpone, controls.Resume, controls.Extend)


def posts_for(
    campaign: Campaign,
    action: Action,
    outcome: Outcome,
    byline: str,
    seed: bytes,
    next_seed: bytes | None,
) -> list[Post]:
    """`seed` is the one that the move rolled with, and `next_seed` any that it began."""
    events = [event for event in outcome.events if event.posted]
    if outcome.dawned:
        news = [event for event in events if not posts.stands_alone(event)]
        apart = [event for event in events if posts.stands_alone(event)]
        daily = dispatch(campaign, news, byline, seed, next_seed)
        others = posts.notices(campaign, apart)
        return [*others, daily] if campaign.over else [daily, *others]
    if isinstance(action, controls.Remind):
        wait = next(w for w in campaign.started().deadlines() if w.key == action.key)
        return reminders.posts_for(campaign, wait, events)
    lines = [posts.deadline_line(campaign)] if isinstance(action, _MOVES_THE_CLOCK) else []
    lines += [byline] * bool(byline)
    if outcome.reseeded:
        lines += [f"-# {line}" for line in small_print(campaign, seed, next_seed).split("\n")]
    return posts.notices(campaign, events, lines)
