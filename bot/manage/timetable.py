"""A game master's changes to when a game's days end, and to its options once it runs."""

from collections.abc import Mapping
from typing import Any

from bot.campaign import Campaign, Person
from bot.manage import lobby, powers
from bot.messages import markup, posts
from bot.referee.referee import Order, Referee, Ruling
from rulesets.kernel import calendar
from rulesets.kernel.engine.controls import Amend, Extend, Hasten, Remind, Request
from rulesets.kernel.forms import CLOCK, Action, tag_of
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean

LONGEST_SHIFT = 14 * calendar.DAY
_MINUS = ("-", "\u2212", "\u2013")


async def change_options(
    referee: Referee, game_id: int, master: Person, values: Mapping[str, Any], trigger: str
) -> tuple[Campaign, str]:
    """Before the start or after it. Answers with Markdown for what came of it, if after."""
    if (await referee.games.get(game_id)).game is None:
        return await lobby.set_options(referee, game_id, master, values), ""
    ruling = await powers.use(referee, game_id, master, Amend(dict(values)), trigger)
    said = (markup.markdown(event.text, ruling.campaign.roster) for event in ruling.events)
    note = _outcome(ruling, " ".join(said))
    if ruling.campaign.options.period % calendar.DAY and values.keys() & {"close_at", "zone"}:
        note += "\nThat has no effect until `period` is a whole number of days."
    return ruling.campaign, note


async def shift_deadline(
    referee: Referee, game_id: int, master: Person, by: str | None, trigger: str
) -> str:
    """`by` is a length of time as it was typed, with a minus for earlier. Answers in Markdown."""
    typed = clean(by or "")
    earlier = typed.startswith(_MINUS)

    def decide(campaign: Campaign) -> Order:
        minutes = calendar.read_period(typed[earlier:]) if by else campaign.options.period
        if not 1 <= minutes <= LONGEST_SHIFT:
            raise Refusal("An extension must be from 1 minute to 14 days.")
        wait = powers.wait_named(campaign, None)
        action: Action = Hasten(wait.key, minutes) if earlier else Extend(minutes)
        return powers.master_order(campaign, master, action)

    ruling = await referee.act(game_id, trigger, decide)
    return _outcome(ruling, "Moved earlier." if earlier else "Extended.")


async def remind_now(
    referee: Referee, game_id: int, master: Person, mark: str, trigger: str
) -> Ruling:
    """For a group that closes its days before the usual reminder is due."""

    def decide(campaign: Campaign) -> Order:
        campaign.require_master(master)
        remind = Remind(powers.wait_named(campaign, mark).key, early=True)
        return Order(CLOCK, remind)

    return await referee.act(game_id, trigger, decide)


def _outcome(ruling: Ruling, done: str) -> str:
    if ruling.entry.action["type"] == tag_of(Request):
        return powers.ASKED
    return f"{done} {posts.deadline_line(ruling.campaign)}"
