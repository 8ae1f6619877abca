"""The posts that tell the channel of one move."""

from collections.abc import Sequence

from bot.campaign import Campaign
from bot.messages import posts, reminders, terms
from bot.messages.buttons import key
from bot.messages.dispatch import dispatch, proof
from bot.messages.posts import Post
from rulesets.kernel.engine import controls
from rulesets.kernel.engine.moves import Outcome
from rulesets.kernel.forms import Action
from rulesets.kernel.prompts import Summary, fingerprint

_MOVES_THE_CLOCK = (
    *(controls.Postpone, controls.Resume, controls.Extend),
    *(controls.Hasten, controls.Amend, controls.Hand),
)


def posts_for(
    campaign: Campaign,
    action: Action,
    outcome: Outcome,
    byline: str,
    powers_used: Sequence[str],
    now: Summary | None,
    before: Summary | None,
) -> list[Post]:
    """`now` is given at a dawn. `before` is how the last dispatch left things."""
    events = [event for event in outcome.events if event.posted]
    amends = isinstance(action, controls.Amend | controls.Rewind)
    amends = amends or any(event.kind == "kernel.rules_changed" for event in outcome.events)
    corrections = [terms.correction(campaign)] if amends else []
    if now:
        news = [event for event in events if not posts.stands_alone(event)]
        apart = [event for event in events if posts.stands_alone(event)]
        daily = dispatch(campaign, news, byline, powers_used, now, before)
        others = posts.notices(campaign, apart)
        return [*others, daily] if campaign.over else [daily, *others, *corrections]
    if isinstance(action, controls.Remind):
        wait = next(w for w in campaign.started().deadlines() if w.key == action.key)
        return reminders.posts_for(campaign, wait, events)
    lines = [posts.deadline_line(campaign)] if isinstance(action, _MOVES_THE_CLOCK) else []
    lines += [byline] * bool(byline)
    if isinstance(action, controls.Request):
        asked = campaign.row.revision, fingerprint(action.action)
        agree = key("Agree", "grant", campaign.id, *asked, style="danger")
        return posts.notices(campaign, events, lines, [agree])
    if outcome.reseeded:
        lines.append(f"-# {proof(campaign)}")
    return [*posts.notices(campaign, events, lines), *corrections]
