"""The organiser's panel for club night: a menu for each battle, which enters its result."""

import discord
from msgspec.structs import replace

from bot.campaign import Campaign, Person
from bot.messages import markup
from bot.messages.buttons import Row, option
from cogs.common.replies import Reply
from cogs.play.drafts import Draft, Progress
from cogs.play.panel import back_key
from rulesets.kernel.names import Choice
from rulesets.kernel.prompts import fingerprint
from rulesets.kernel.text import bold

PER_PAGE = 4
"""The fifth row of a message is for its buttons."""
_SETTLED = "✓"


def panel(campaign: Campaign, person: Person, progress: Progress, note: str = "") -> Reply:
    """Each menu is the second step of the prompt, with its battle already picked."""
    draft, battles = progress.draft, progress.choices()
    pages = -(-len(battles) // PER_PAGE)
    page = min(draft.page, pages - 1)
    rows: list[Row] = [
        [_menu(campaign, person, draft, battle)] for battle in battles[page * PER_PAGE :][:PER_PAGE]
    ]
    more = replace(draft, page=(page + 1) % pages).key(f"More ({page + 1} of {pages})", "page")
    rows.append([*[more] * (pages > 1), back_key(campaign, draft.seat)])
    settled = sum(battle.detail.startswith(_SETTLED) for battle in battles)
    lines = [
        f"{bold('Results')}: {settled} of {len(battles)} are in.",
        *(f"{battle.label} · {battle.detail}" for battle in battles),
        "Pick each winner, or another to correct it. Everybody sees what you enter.",
    ]
    text = markup.markdown("\n".join(lines), campaign.roster)
    return Reply("\n\n".join(filter(None, [note, text])), rows=rows)


def after(campaign: Campaign, person: Person, done: Progress, note: str) -> Reply:
    """The same page again, once a result has been entered from it."""
    fresh = Progress.of(Draft.begin(campaign, done.draft.seat, done.draft.prompt), campaign, person)
    numbers = [battle.value for battle in fresh.choices()]
    at = numbers.index(done.filled["battle"]) if done.filled["battle"] in numbers else 0
    fresh.draft = replace(fresh.draft, page=at // PER_PAGE)
    return panel(campaign, person, fresh, note)


def _menu(
    campaign: Campaign, person: Person, draft: Draft, battle: Choice
) -> discord.ui.Select[discord.ui.View]:
    progress = Progress.of(draft, campaign, person)
    progress.pick([fingerprint(battle.value)])
    *sides, drawn = progress.choices()
    labels = {**{side: f"{side.label} won" for side in sides}, drawn: drawn.label}
    options = [option(label, fingerprint(choice.value)) for choice, label in labels.items()]
    mark = f"{_SETTLED} " * battle.detail.startswith(_SETTLED)
    return discord.ui.Select(
        custom_id=progress.draft.key("", "pick").custom_id,
        placeholder=markup.clip(mark + battle.label, 150),
        options=options,
    )
