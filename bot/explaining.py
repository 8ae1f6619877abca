"""Why something happened, in Markdown: the rule, the rolls, and the orders that led to it."""

from collections.abc import Sequence
from itertools import groupby

from bot import markup
from bot.campaign import Campaign
from bot.export import revealed_seeds
from bot.history import History, Item
from rulesets.kernel import journal
from rulesets.kernel.clauses import COMMON
from rulesets.kernel.dice import DICE, Roll, message_of
from rulesets.kernel.forms import MASTER
from rulesets.kernel.journal import Entry
from rulesets.kernel.ruleset import Clause
from rulesets.kernel.text import bold, code, empire

RECEIPT_LENGTH = 16
LINE_LIMIT = 300
MOST_RELATED = 5
MOST_RECIPES = 2
LOOK_BACK = 150


def receipt_line(entry: Entry) -> str:
    """For the reply to an order of which anything is secret; otherwise empty."""
    receipt = journal.receipt_of(entry)
    secret = any(event.audience for event in entry.events)
    return f"-# Receipt `{receipt[:RECEIPT_LENGTH]}`" if receipt and secret else ""


def clause_of(campaign: Campaign, item: Item) -> Clause:
    known = (*campaign.ruleset.clauses, *COMMON)
    retired = Clause(item.event.clause, "", "This rule is no longer in the game.")
    return next((clause for clause in known if clause.id == item.event.clause), retired)


def day_name(campaign: Campaign, day: int) -> str:
    return (
        f"{'Round' if campaign.ruleset.options.in_turns else 'Day'} {day}" if day else "The start"
    )


def day_of(campaign: Campaign, item: Item) -> str:
    return day_name(campaign, item.entry.day_shown) + ", undone by a rewind" * item.undone


def line(campaign: Campaign, item: Item, *, cited: bool = False) -> str:
    """An event in brief. `cited` adds its rule and rolls in small print."""
    lock = "🔒 " * (item.event.audience is not None)
    text = markup.markdown(item.event.text.replace("\n", " · "), campaign.roster)
    brief = lock + markup.fit([text], LINE_LIMIT - 100 * cited)
    if not cited:
        return brief
    clause = clause_of(campaign, item)
    dice = ", ".join(str(roll.value) for roll in item.rolls[:6]) + " …" * (len(item.rolls) > 6)
    note = f"{clause.id} {clause.title}" + (f" · 🎲 {dice}" if dice else "")
    return f"{brief}\n-# {markup.markdown(markup.clip(note, 90))}"


async def explain(history: History, item: Item) -> str:
    campaign, clause = history.campaign, clause_of(history.campaign, item)
    when = f"<t:{int(item.entry.at.timestamp())}:f>"
    told = [item.event.text, "", bold(f"{clause.id} {clause.title}"), clause.text]
    beside = _beside(item)
    rolled = next((other for other in beside if other.rolls and _share_a_place(item, other)), item)
    rolled = item if item.rolls else rolled
    if rolled.rolls:
        told += ["", bold("Rolls"), *_rolls(rolled.rolls)]
    parts = [
        f"**{day_of(campaign, item)}** · {when}{_source(history, item.entry)}",
        markup.markdown("\n".join(told), campaign.roster),
    ]
    for heading, items in (
        ("What led to it", await _causes(history, item)),
        ("With it", beside),
    ):
        if items:
            parts += [f"\n**{heading}**", *(line(campaign, other, cited=True) for other in items)]
    if item.entry.actor in history.seats:
        parts.append(receipt_line(item.entry))
    return "\n".join([*parts, *await _recipes(history, rolled)])


def match_receipt(history: History, item: Item) -> str:
    campaign, entry = history.campaign, item.entry
    settled = entry.period < campaign.started().ledger.period
    said = "\n".join(event.text for event in item.seen)
    return "\n".join(
        [
            "✅ That receipt is for this order.",
            f"**{day_of(campaign, item)}**{_source(history, entry)}",
            markup.fit([markup.markdown(said, campaign.roster)], 600),
            "It is under the journal head that the channel has seen since."
            if settled
            else "The next journal head in the channel will cover it.",
            f"\nThe whole receipt is `{journal.receipt_of(entry)}`, the SHA-256 of:",
            f"```{journal.receipt_text(entry)}```"
            if "`" not in journal.receipt_text(entry)
            else markup.escape(journal.receipt_text(entry)),
        ]
    )


def _source(history: History, entry: Entry) -> str:
    """Who made a move, if that is the reader's to know."""
    if entry.actor in history.seats:
        by_computer = entry.trigger.startswith("computer:")
        return (
            " · ordered by the computer in your seat"
            if by_computer
            else " · ordered from your seat"
        )
    return " · set off by a game master" if entry.actor == MASTER else ""


def _rolls(rolls: Sequence[Roll]) -> list[str]:
    lines = []
    for (seat, purpose, sides), run in groupby(rolls, lambda r: (r.seat, r.purpose, r.sides)):
        die = f"d{sides}" if sides in DICE else f"1 to {sides:,}"
        values = ", ".join(str(roll.value) for roll in run)
        lines.append(f"{f'{empire(seat)}: ' * (seat > 0)}{purpose} ({die}) {bold(values)}")
    return lines if len(lines) <= 20 else [*lines[:20], f"… and {len(lines) - 20} more"]


def _share_a_place(item: Item, other: Item) -> bool:
    return not set(item.event.places).isdisjoint(other.event.places)


def _linked(item: Item, other: Item) -> bool:
    """By a place, or by a seat unless the two are about different places."""
    if item.event.places and other.event.places:
        return _share_a_place(item, other)
    return bool(item.seats & other.seats)


def _beside(item: Item) -> list[Item]:
    """The nearest events of the same move that share a place with it, or else a seat."""
    others = [Item(item.entry, item.seen, index, item.undone) for index in range(len(item.seen))]
    linked = [other for other in others if other.index != item.index and _linked(item, other)]
    linked.sort(key=lambda other: (not _share_a_place(item, other), abs(other.index - item.index)))
    return sorted(linked[:MOST_RELATED], key=lambda other: other.index)


async def _causes(history: History, item: Item) -> list[Item]:
    """The orders since the last dawn of those whom it is about."""
    orders = []
    for other in reversed(await history.take(LOOK_BACK, (item.entry.seq, 0), backwards=True)):
        if other.entry.dawn:
            break
        if other.entry.actor > 0 and other.entry.kind != "done":
            orders.append(other)
    causes = [other for other in orders if _linked(item, other)]
    if not any(other.rolls for other in (item, *causes)):  # A roll may spill onto other places.
        causes += [o for o in orders if o.rolls and o.seats & item.seats]
    causes.sort(key=lambda other: not (other.rolls or _share_a_place(item, other)))
    return sorted(causes[:MOST_RELATED], key=lambda other: other.spot)


async def _recipes(history: History, item: Item) -> list[str]:
    """The calls that recompute its rolls with the lines in the manual."""
    if not item.rolls:
        return []
    campaign, entry = history.campaign, item.entry
    seed = (await revealed_seeds(history.database, campaign)).get(journal.period_name(entry.period))
    seen = entry.events if campaign.over else item.seen
    trigger = journal.trigger_shown(entry, seen)
    if seed is None:
        return ["\n-# You can check these rolls yourself once the seed is out, at the next close."]
    if trigger is None:
        return ["\n-# You can check these rolls yourself once the game is over."]
    calls = []
    for roll in item.rolls[:MOST_RECIPES]:
        message = message_of(campaign.row.campaign, roll.seat, roll.purpose, roll.counter, trigger)
        calls.append(code(f'roll("{seed.hex()}", "{message}", {roll.sides})'))
    return ["\n**Check it yourself**", *(f"-# {markup.markdown(call)}" for call in calls)]
