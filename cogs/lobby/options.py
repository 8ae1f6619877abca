"""The panel of `/game options`: a first page, a page for each topic, and dialogs to change them."""

from collections.abc import Mapping, Sequence
from typing import Any

import discord

from bot.campaign import Campaign, Person
from bot.client import Interaction
from bot.manage import board_choice, house_rules, timetable
from bot.manage.house_rules import Values, spell
from bot.messages import markup, terms
from bot.messages.buttons import Address, Row, key, option
from cogs.common.presses import game_of, picked, press, show_dialog, typed_in
from cogs.common.replies import Reply, person_of
from cogs.play.panel import PANEL_LIMIT
from rulesets.kernel.engine import reading
from rulesets.kernel.forms import Field
from rulesets.kernel.options import Options
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, code, count, listing

FIRST_PAGE = ""
MAX_AT_ONCE = 5
"""All that a dialog holds."""
_MAX_DIFFERENCES = 12


async def page(
    interaction: Interaction, campaign: Campaign, topic: str = FIRST_PAGE, note: str = ""
) -> Reply:
    """`note` is Markdown."""
    options, topics = campaign.options, campaign.ruleset.options.topics()
    topic = topic if topic in topics else FIRST_PAGE
    common = (field for own in topics.values() for field in own if field.ask.common)
    fields = topics.get(topic) or [field for field in common if is_open(campaign, field)]
    lines = [_described(campaign, field) for field in fields]
    if topic == FIRST_PAGE:
        own = await board_choice.own_atlas(interaction.client.games, campaign)
        played_on = [f"This game is played on your map {bold(own.imported_as)}."] if own else []
        lines = [terms.timetable(options), *played_on, "", *lines, *_others(campaign, fields)]
    editing = may_change(campaign, person_of(interaction))
    embed = discord.Embed(
        title=f"{campaign.ruleset.title} · {topic or 'Options'}",
        description=markup.fit([markup.markdown(line) for line in lines], PANEL_LIMIT),
    )
    if editing and campaign.game:
        embed.set_footer(text="The timetable changes at once, and a house rule from the next dawn.")
    back = key("Back", "options", campaign.id) if topic else key("My panel", "panel", campaign.id)
    rows: list[Row] = [
        _change_menu(campaign, topic, fields) if editing else [],
        [_topic_menu(campaign, topics)],
        [key("Presets and sets", "sets", campaign.id), back],
    ]
    return Reply(note, embed, rows)


async def change(
    interaction: Interaction, campaign: Campaign, values: Mapping[str, Any], topic: str
) -> Reply:
    person, referee = person_of(interaction), interaction.client.referee
    campaign.require_master(person)
    campaign.require_unfinished()
    if not values:
        return await page(interaction, campaign, topic, "That is how it is set already.")
    campaign, note = await timetable.change_options(
        referee, campaign.id, person, values, str(interaction.id)
    )
    done = markup.markdown(f"Set {listing(map(code, values), most=8)}.")
    return await page(interaction, campaign, topic, note or done)


def may_change(campaign: Campaign, person: Person) -> bool:
    return campaign.is_master(person) and not campaign.over


def planned(campaign: Campaign) -> Options:
    """With the house rules that wait for the next dawn."""
    options: Options = campaign.options
    return options.with_values(campaign.game.ledger.pending) if campaign.game else options


def is_open(campaign: Campaign, field: Field) -> bool:
    return field.ask.of != "file" and not (campaign.game and field.ask.fixed)


@press("options")
async def page_opened(interaction: Interaction, address: Address) -> Reply:
    topic = next(iter(picked(interaction)), FIRST_PAGE)
    return await page(interaction, await game_of(interaction, address), topic)


@press("edit", opens_dialog=True)
async def options_picked(interaction: Interaction, address: Address) -> None:
    campaign = await game_of(interaction, address)
    campaign.require_master(person_of(interaction))
    campaign.require_unfinished()
    options, wanted = planned(campaign), picked(interaction)[:MAX_AT_ONCE]
    fields = (field for field in options.fields().values() if field.name in wanted)
    boxes = (_box(field, getattr(options, field.name)) for field in fields)
    answered = key("", "edited", campaign.id, *address.details).custom_id
    await show_dialog(interaction, f"Change {count(len(wanted), 'option')}", answered, *boxes)


@press("edited")
async def dialog_sent(interaction: Interaction, address: Address) -> Reply:
    campaign, problems = await game_of(interaction, address), []
    values: Values = {}
    for name, typed in typed_in(interaction).items():
        try:
            values |= house_rules.read_options(campaign.ruleset, {name: typed})
        except Refusal as refusal:
            problems.append(str(refusal))
    if problems:
        raise Refusal(" ".join([*problems, "Nothing was changed."]))
    now = planned(campaign).every_value()
    changed = {name: value for name, value in values.items() if value != now[name]}
    return await change(interaction, campaign, changed, ":".join(address.details))


def _described(campaign: Campaign, field: Field) -> str:
    now = getattr(campaign.options, field.name)
    usual = getattr(campaign.ruleset.options.settle({}), field.name)
    coming = campaign.game.ledger.pending.get(field.name, now) if campaign.game else now
    notes = {
        f"{bold(spell(field, coming))} from the next dawn": coming != now,
        f"usually {spell(field, usual)}": usual != now,
        "settled": bool(campaign.game) and field.ask.fixed,
    }
    aside = ", ".join(note for note, applies in notes.items() if applies)
    value = bold(spell(field, now)) + f" ({aside})" * bool(aside)
    upload = f": {code(f'/{campaign.ruleset.id} {field.name}')}" * (field.ask.of == "file")
    return f"{code(field.name)} {value} · {campaign.options.called(field.ask.help)}{upload}"


def _others(campaign: Campaign, shown: Sequence[Field]) -> list[str]:
    """The first page leaves out no option that has been changed, up to a dozen."""
    fields = campaign.ruleset.options.fields()
    changed = {*campaign.options.differences(), *planned(campaign).differences()}
    rest = [field for name, field in fields.items() if name in changed and field not in shown]
    lines = [_described(campaign, field) for field in rest[:_MAX_DIFFERENCES]]
    if more := rest[_MAX_DIFFERENCES:]:
        lines.append(f"…and {len(more)} more, under their topics.")
    return ["", bold("Also changed"), *lines] if lines else []


def _change_menu(campaign: Campaign, topic: str, fields: Sequence[Field]) -> Row:
    options = planned(campaign)
    offered = [
        option(
            f"{field.name}: {spell(field, getattr(options, field.name))}",
            field.name,
            options.called(field.ask.help),
        )
        for field in fields
        if is_open(campaign, field)
    ]
    most = min(MAX_AT_ONCE, len(offered))
    address = key("", "edit", campaign.id, topic).custom_id
    placeholder = f"Change up to {most} of these" if most > 1 else "Change one"
    if not offered:
        return []
    return [
        discord.ui.Select(
            custom_id=address, placeholder=placeholder, options=offered, max_values=most
        )
    ]


def _topic_menu(campaign: Campaign, topics: Mapping[str, list[Field]]) -> discord.ui.Select[Any]:
    changed, offered = planned(campaign).differences(), []
    for title, fields in topics.items():
        own = sum(field.name in changed for field in fields)
        settled = not any(is_open(campaign, field) for field in fields)
        notes = [count(len(fields), "option"), *[f"{own} changed"] * bool(own)]
        notes += ["settled"] * settled
        offered.append(discord.SelectOption(label=title, description=", ".join(notes)))
    address = key("", "options", campaign.id, "topic").custom_id
    return discord.ui.Select(custom_id=address, placeholder="Browse by topic", options=offered)


def _box(field: Field, value: Any) -> discord.ui.Label[Any]:
    """A menu where the values are few, and otherwise a text box with its bounds."""
    choices = [] if field.ask.examples else reading.fixed_choices(field)
    box: discord.ui.Select[Any] | discord.ui.TextInput[Any]
    if choices and not field.nullable:
        offered = [discord.SelectOption(label=c.label, default=c.value == value) for c in choices]
        box = discord.ui.Select(custom_id=field.name, options=offered)
        label = field.name
    else:
        box = discord.ui.TextInput(
            custom_id=field.name,
            default=reading.spell(field, value),
            required=not field.nullable,
            max_length=field.ask.longest,
        )
        label = f"{field.name} ({bounds})" if (bounds := reading.bounds(field)) else field.name
    return discord.ui.Label(text=markup.clip(label, 45), description=field.ask.help, component=box)
