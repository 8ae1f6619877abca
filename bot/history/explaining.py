"""Why something happened, in Markdown: the rule, the rolls, and the orders that led to it."""

from collections import defaultdict
from collections.abc import Sequence

from bot.campaign import Campaign
from bot.history.causes import context_of
from bot.history.export import revealed_seeds
from bot.history.reader import History, Item
from bot.messages import markup
from rulesets.kernel.clauses import COMMON
from rulesets.kernel.dice import DICE, Roll, message_of
from rulesets.kernel.forms import MASTER
from rulesets.kernel.journal import journal
from rulesets.kernel.journal.journal import Entry
from rulesets.kernel.options import Options
from rulesets.kernel.ruleset import Clause
from rulesets.kernel.text import bold, code, empire

RECEIPT_LENGTH = 16
LINE_LIMIT = 300
SECTION_LIMIT = 1300
MAX_RECIPES = 2


def receipt_line(campaign: Campaign, entry: Entry) -> str:
    """For the reply to an order of which anything is secret; otherwise empty."""
    receipt = journal.receipt_of(entry)
    told = campaign.options.rolls_show_orders and any(e.rolls and e.posted for e in entry.events)
    secret = not told and any(event.audience for event in entry.events)
    return f"-# Receipt `{receipt[:RECEIPT_LENGTH]}`" if receipt and secret else ""


def clause_of(campaign: Campaign, item: Item, options: Options | None = None) -> Clause:
    known = (*campaign.ruleset.clauses, *COMMON)
    retired = Clause(item.event.clause, "", "This rule is no longer in the game.")
    found = next((clause for clause in known if clause.id == item.event.clause), retired)
    return found.under(options or campaign.options)


def day_name(campaign: Campaign, day: int) -> str:
    return f"{campaign.options.period_name.capitalize()} {day}" if day else "The start"


def day_of(campaign: Campaign, item: Item) -> str:
    when = "A rewind" if item.entry.kind == "rewind" else day_name(campaign, item.entry.day)
    return when + ", undone by a rewind" * item.undone


def line(campaign: Campaign, item: Item, *, cited: bool = False) -> str:
    """An event in brief. `cited` adds its rule and rolls in small print."""
    lock = "🔒 " * (item.event.audience is not None)
    text = markup.markdown(item.event.text.replace("\n", " · "), item.roster)
    mark = " (by proxy)" * item.entry.by_proxy
    brief = lock + markup.fit([text], LINE_LIMIT - 100 * cited - len(mark)) + mark
    if not cited:
        return brief
    clause = clause_of(campaign, item)
    faces = [str(roll.value) for roll in item.rolls if roll.sides in DICE]
    dice = ", ".join(faces[:6]) + " …" * (len(faces) > 6)
    note = f"{clause.id} {clause.title}" + (f" · 🎲 {dice}" if dice else "")
    return f"{brief}\n-# {markup.markdown(markup.clip(note, 90))}"


async def explain(history: History, item: Item) -> str:
    campaign, options = history.campaign, await history.options_at(item)
    clause = clause_of(campaign, item, options)
    found = await context_of(history, item, clause)
    story = [item, *found.twins]
    rolled = next((each for each in story if each.rolls), item)
    when = f"<t:{int(item.entry.at.timestamp())}:f>"
    told = [each.event.text for each in sorted(story, key=lambda each: each.spot)]
    sections = [
        f"**{day_of(campaign, item)}** · {when}{_source(history, item.entry)}\n"
        + markup.markdown("\n".join(dict.fromkeys(told)), item.roster),
        *(
            _section(campaign, f"{each.id} {each.title}", [each.text])
            for each in dict.fromkeys(clause_of(campaign, each, options) for each in story)
        ),
        _section(campaign, "The sums", [each.event.working for each in story]),
        _section(campaign, "Rolls", _rolls(rolled.rolls)),
        _related(campaign, "What led to it", found.causes),
        _related(campaign, "With it", found.beside),
        "\n".join(await _recipes(history, rolled)),
        receipt_line(history.campaign, item.entry) if item.entry.actor in history.seats else "",
    ]
    return "\n\n".join(filter(None, sections))


def _section(campaign: Campaign, heading: str, lines: Sequence[str]) -> str:
    text = "\n".join(filter(None, lines))
    marked = markup.markdown(f"{bold(heading)}\n{text}", campaign.roster)
    return markup.fit([marked], SECTION_LIMIT) if text else ""


def _related(campaign: Campaign, heading: str, items: Sequence[Item]) -> str:
    lines = [line(campaign, item, cited=True) for item in items]
    return "\n".join([f"**{heading}**", *lines]) if lines else ""


def match_receipt(history: History, item: Item) -> str:
    campaign, entry = history.campaign, item.entry
    settled = entry.period < campaign.started().ledger.period
    said = "\n".join(event.text for event in item.seen)
    return "\n".join(
        [
            "✅ That receipt is for this order.",
            f"**{day_of(campaign, item)}**{_source(history, entry)}",
            markup.fit([markup.markdown(said, item.roster)], 600),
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
    """One line for each empire's dice of one kind."""
    thrown: defaultdict[str, list[str]] = defaultdict(list)
    for roll in rolls:
        die = f"d{roll.sides}" if roll.sides in DICE else f"1 to {roll.sides:,}"
        whose = (
            f"{empire(roll.seat)}: {roll.purpose}" if roll.seat > 0 else roll.purpose.capitalize()
        )
        thrown[f"{whose} ({die})"].append(str(roll.value))
    return [f"{kind} {bold(', '.join(values))}" for kind, values in thrown.items()]


async def _recipes(history: History, item: Item) -> list[str]:
    """The calls that recompute its rolls with the lines in the manual."""
    if not item.rolls:
        return []
    campaign, entry = history.campaign, item.entry
    seed = (await revealed_seeds(history.database, campaign)).get(journal.period_name(entry.period))
    seen = entry.events if campaign.over else item.seen
    trigger = journal.trigger_shown(entry, seen)
    if seed is None:
        return ["-# You can check these rolls yourself once the seed is out, at the next close."]
    if trigger is None:
        return ["-# You can check these rolls yourself once the game is over."]
    calls = []
    for roll in item.rolls[:MAX_RECIPES]:
        message = message_of(campaign.row.campaign, roll.seat, roll.purpose, roll.counter, trigger)
        calls.append(code(f'roll("{seed.hex()}", "{message}", {roll.sides})'))
    return ["**Check it yourself**", *(f"-# {markup.markdown(call)}" for call in calls)]
