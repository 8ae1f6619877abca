"""The page of presets and a server's own sets: using, keeping, downloading and deleting one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import discord

from bot.campaign import Campaign
from bot.client import Interaction
from bot.manage import house_rules
from bot.manage.house_rules import STANDARD, Values
from bot.manage.rule_shelf import LONGEST_NAME, Shelf
from bot.messages import markup
from bot.messages.attachments import Attachment
from bot.messages.buttons import Address, key, option
from cogs.common.attachments import fetch
from cogs.common.presses import game_of, picked, press, show_dialog, text_box, typed_in
from cogs.common.replies import Reply, person_of, say
from cogs.lobby import options as options_panel
from rulesets.kernel.names import fold
from rulesets.kernel.prompts import fingerprint
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.text import bold, code, listing

_MAX_SHOWN = 20


def shelf_of(interaction: Interaction, ruleset: AnyRuleset) -> Shelf:
    database = interaction.client.database
    return Shelf(database, interaction.guild_id or 0, ruleset, person_of(interaction))


async def read_upload(ruleset: AnyRuleset, upload: discord.Attachment) -> Values:
    house_rules.check_size(upload.size)
    return house_rules.read_file(ruleset, await fetch(upload))


async def use(
    interaction: Interaction, campaign: Campaign, values: Mapping[str, Any], *, on_top: bool = False
) -> Reply:
    """A set takes the place of the game's house rules, unless it goes `on_top` as a preset does."""
    options, fields = options_panel.planned(campaign), campaign.ruleset.options.fields()
    now = options.every_value()
    changes = (
        {name: value for name, value in values.items() if value != now[name]}
        if on_top
        else house_rules.changes_to(options, values)
    )
    settled = [name for name in changes if not options_panel.is_open(campaign, fields[name])]
    possible = {name: value for name, value in changes.items() if name not in settled}
    left_out = f"The game has started, so it keeps its {listing(map(code, settled), most=8)}."
    if settled and not possible:
        raise Refusal(left_out)
    reply = await options_panel.change(interaction, campaign, possible, options_panel.FIRST_PAGE)
    return replace(reply, text=f"{reply.text}\n{markup.markdown(left_out)}") if settled else reply


async def use_named(interaction: Interaction, campaign: Campaign, typed: str) -> Reply:
    name, values = await shelf_of(interaction, campaign.ruleset).find(typed)
    return await use(interaction, campaign, values, on_top=_goes_on_top(campaign, name))


def _goes_on_top(campaign: Campaign, name: str) -> bool:
    return name != STANDARD and name in house_rules.presets(campaign.ruleset)


@press("sets")
async def sets_opened(interaction: Interaction, address: Address) -> Reply:
    campaign = await game_of(interaction, address)
    if chosen := picked(interaction):
        return await _one(interaction, campaign, chosen[0])
    return await _all(interaction, campaign)


@press("use_set", "get_set", "drop_set")
async def set_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign = await game_of(interaction, address)
    shelf = shelf_of(interaction, campaign.ruleset)
    if not address.details:
        values = house_rules.set_of(options_panel.planned(campaign))
        return _download(campaign, "house rules", values)
    name, values = await _meant(shelf, address.details[0])
    if address.kind == "use_set":
        return await use_named(interaction, campaign, name)
    if address.kind == "get_set":
        return _download(campaign, name, values)
    await shelf.delete(name)
    note = f"Deleted {bold(name)}. Its file is here, should you want it back."
    return replace(await _all(interaction, campaign, note), files=[_file(campaign, name, values)])


@press("keep_set", opens_dialog=True)
async def keep_pressed(interaction: Interaction, address: Address) -> None:
    campaign = await game_of(interaction, address)
    campaign.require_master(person_of(interaction))
    answered = key("", "kept_set", campaign.id).custom_id
    box = text_box("A name for the set", "name", max_length=LONGEST_NAME)
    await show_dialog(interaction, "Keep these house rules", answered, box)


@press("kept_set")
async def name_given(interaction: Interaction, address: Address) -> Reply:
    campaign = await game_of(interaction, address)
    campaign.require_master(person_of(interaction))
    values = house_rules.set_of(options_panel.planned(campaign))
    shelf = shelf_of(interaction, campaign.ruleset)
    done = await shelf.keep(typed_in(interaction).get("name", ""), values)
    note = f"{done} {code('/game create')} offers it as {code('rules')}."
    return await _all(interaction, campaign, note)


async def _all(interaction: Interaction, campaign: Campaign, note: str = "") -> Reply:
    shelf, master = shelf_of(interaction, campaign.ruleset), person_of(interaction)
    sets = await shelf.sets()
    offered = [
        option(choice.label, _mark(choice.label, sets[choice.label]), choice.detail)
        for choice in await shelf.choices()
    ]
    address = key("", "sets", campaign.id, "one").custom_id
    menu: discord.ui.Select[Any] = discord.ui.Select(
        custom_id=address, placeholder="Look at a set", options=offered
    )
    keys = [key("Keep these rules", "keep_set", campaign.id)] * campaign.is_master(master)
    keys += [key("Download", "get_set", campaign.id), key("Back", "options", campaign.id)]
    lines = [
        bold(f"{campaign.ruleset.title} · Presets and sets"),
        "Look at a set to use it here. A game master can keep this game's house rules for the "
        f"server's later games, or upload a file of them with {code('/game options file:')}.",
    ]
    return say("\n".join([*[note] * bool(note), *lines]), None, [menu], keys)


async def _one(interaction: Interaction, campaign: Campaign, mark: str) -> Reply:
    shelf, fields = shelf_of(interaction, campaign.ruleset), campaign.ruleset.options.fields()
    name, values = await _meant(shelf, mark)
    lines = [
        f"• {fields[each].ask.help}: {bold(house_rules.spell(fields[each], value))}"
        for each, value in values.items()
    ]
    if more := lines[_MAX_SHOWN:]:
        lines[_MAX_SHOWN:] = [f"…and {len(more)} more, which are in its file."]
    on_top = _goes_on_top(campaign, name)
    rest = "Every house rule goes" if not values else "The other house rules go"
    lines.append("The other options stay as they are." if on_top else f"{rest} back to the usual.")
    editing = options_panel.may_change(campaign, shelf.person)
    own = any(row.name == name and shelf.may_change(row) for row in await shelf.kept())
    keys = [
        *[key("Use it", "use_set", campaign.id, mark, style="primary")] * editing,
        key("Download", "get_set", campaign.id, mark),
        *[key("Delete", "drop_set", campaign.id, mark, style="danger")] * own,
        key("Back", "sets", campaign.id),
    ]
    return say("\n".join([bold(name), *lines]), None, keys)


def _mark(name: str, values: Values) -> str:
    return fingerprint([name, values])


async def _meant(shelf: Shelf, mark: str) -> tuple[str, Values]:
    for name, values in (await shelf.sets()).items():
        if _mark(name, values) == mark:
            return name, values
    raise Refusal("That set has been changed or deleted since, so nothing was done.")


def _file(campaign: Campaign, name: str, values: Values) -> Attachment:
    stem = f"{campaign.ruleset.id}-{fold(name)}"
    return Attachment(f"{stem}.toml", house_rules.write_file(campaign.ruleset, values))


def _download(campaign: Campaign, name: str, values: Values) -> Reply:
    text = f"Any text editor opens it. {code('/game options file:')} takes it back."
    reply = say(text, None, [key("Back", "sets", campaign.id)])
    return replace(reply, files=[_file(campaign, name, values)])
