"""A game master's uses of their powers, a line each, for the dispatch."""

from collections import Counter
from collections.abc import Iterable

from bot.campaign import Campaign
from bot.messages.markup import markdown
from rulesets.kernel.clauses import POWERS
from rulesets.kernel.engine.moves import Outcome
from rulesets.kernel.events import Event
from rulesets.shared.table_battles.clauses import REPORTS

SIGNATURE = "-# Game master"
"""How the last line of a byline begins if a power was used."""


def of_move(campaign: Campaign, outcome: Outcome, byline: str) -> str | None:
    signed = byline.rpartition("\n")[2]
    # A request uses no power. What it asks for is listed once it is granted.
    asked = any(event.phrase.kind == "kernel.requested" for event in outcome.events)
    if asked or not signed.startswith(SIGNATURE):
        return None
    public = [event for event in outcome.events if event.audience is None]
    # What a close that was called early went on to do is the day's news.
    own = [event for event in public if event.clause == POWERS.id] or public[:1]
    said = " ".join(event.text.replace("\n", " ") for event in own)
    # A night's results have each been posted, and would crowd out the powers that matter.
    if own and _is_first_result(own[0]):
        said = "A battle's result was entered."
    return line(markdown(said, campaign.roster), signed)


def _is_first_result(event: Event) -> bool:
    entered = event.kind == "shared.entered" and not event.phrase.facts["again"]
    return entered or event.clause == REPORTS.id


def line(what: str, byline: str) -> str:
    return f"{what} ({byline.removeprefix(SIGNATURE).lstrip(':. ')})"


def listed(lines: Iterable[str]) -> list[str]:
    return [f"• {line}" + f" ×{n}" * (n > 1) for line, n in Counter(lines).items()]
