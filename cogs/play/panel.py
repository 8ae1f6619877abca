"""The status panel: your position, the deadline, and all that you can do now."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.campaign import Campaign, Person
from bot.client import Interaction, Margrave
from bot.manage import seating
from bot.messages import buttons, dispatch, headlines, markup, posts, terms
from bot.messages.attachments import Attachment
from bot.messages.buttons import MAX_OPTIONS, Address, Key, Row, Style, key, option
from cogs.common.presses import game_of, press
from cogs.common.replies import Reply, game_here, person_of, private
from cogs.play import advice, agenda, pictures
from cogs.play.drafts import Draft, can_type
from maps.drawing.palette import COLOURS
from rulesets.kernel.engine import rehearsal
from rulesets.kernel.engine.menus import Reader
from rulesets.kernel.forms import Query, fields_of
from rulesets.kernel.prompts import Prompt
from rulesets.kernel.text import bold, empire, listing, plain
from rulesets.kernel.wording import Words

PANEL_LIMIT = 3800
MAX_BUTTONS = 15
MAX_UTILITIES = 15
MAX_ROWS, PER_ROW = 5, 5
_STYLES: dict[str, Style] = {
    "main": "primary",
    "other": "secondary",
    "undo": "danger",
    "standing": "secondary",
}


def panel(campaign: Campaign, person: Person, seat: int | None = None, note: str = "") -> Reply:
    """`note` is Markdown to put above it, such as the result of the last press."""
    if campaign.game is None:
        return _lobby_panel(campaign, person, note)
    make = partial(_panel, campaign, person, seat, note)
    return Reply(later=partial(campaign.work, make)) if campaign.large else make()


def _panel(campaign: Campaign, person: Person, seat: int | None, note: str) -> Reply:
    seat = seat if seat in campaign.seats_of(person) else campaign.viewer(person)
    game, roster = campaign.started(), campaign.roster
    view = game.view(seat)
    title = plain(game.ruleset.summary(view).title, roster)
    summary = game.summary()
    out = any(row.seat == seat and row.out for row in summary.standings)
    near_wins = section("", headlines.near_wins(game, summary), campaign)
    sections = [_timing(campaign, seat) + near_wins]
    if seat and not campaign.over:
        briefing = game.ruleset.briefing(view)
        sections += [
            section("", [*briefing.position, *_too_dear(campaign, view)], campaign),
            section("Your orders", briefing.orders, campaign),
        ]
    # News is kept until its reader plays again, so an absent player's may be days old.
    private = "For your eyes only" + ", since you last played" * (seat in game.ledger.absences)
    sections.append(section(private, game.ledger.news.get(seat or 0, []), campaign))
    if not seat or campaign.over or out:
        standings = dispatch.page_of_standings(campaign, campaign.seats_of(person))
        sections.insert(1, ["**Standings**", *standings])
    lines = "\n\n".join("\n".join(lines) for lines in sections if lines).split("\n")
    prompts = usable_prompts(campaign, person, seat)
    rare = [prompt for prompt in prompts if prompt.rare or prompt.kind == "standing"]
    first = []
    if seat and rehearsal.can_suggest(game, seat, view):
        first.append(Draft.begin(campaign, seat, "").key("Suggest", "suggest", "success"))
    utilities = buttons.rows_of(_utilities(campaign, person, seat, out=out))
    room = (MAX_ROWS - len(utilities) - 1) * PER_ROW - len(first)  # One row is the menu's.
    rare += [prompt for prompt in prompts if prompt not in rare][room:]
    names = advice.button_names(prompts, rare, game.ruleset.advised, roster)
    lines, note = [advice.by_button(line, names) for line in lines], advice.by_button(note, names)
    heading = f"{roster[seat].name} ({roster[seat].tag})" if seat else campaign.title
    embed = discord.Embed(
        title=markup.markdown(f"{heading} · {title}"),
        description=markup.fit(lines, PANEL_LIMIT),
        colour=_colour(roster[seat].colour) if seat and game.ruleset.seat_colours else None,
    )
    return Reply(
        note,
        embed,
        [*prompt_rows(campaign, seat, prompts, rare, first), *utilities],
        files=Attachment.of_overflow(lines, PANEL_LIMIT),
        drawing=partial(pictures.of_position, campaign, seat, prompts),
    )


def next_seat(campaign: Campaign, seat: int | None) -> int | None:
    """Stay in a seat while it is awaited; otherwise the panel turns to whichever is."""
    return seat if seat in campaign.started().awaited() else None


def _too_dear(campaign: Campaign, view: Any) -> list[str]:
    prices = campaign.ruleset.planning.too_dear(view)
    wares = [f"{ware} ({prices[ware]})" for ware in sorted(prices, key=prices.__getitem__)]
    return [f"Too dear for now: {listing(wares)}."] if wares else []


def section(heading: str, lines: Sequence[Words], campaign: Campaign) -> list[str]:
    headed = [bold(heading), *lines] if heading and lines else lines
    roster = campaign.roster
    return [markup.markdown(str(line), roster) for line in headed]


def usable_prompts(campaign: Campaign, person: Person, seat: int | None) -> list[Prompt]:
    game = campaign.started()
    allowed = {"seat": bool(seat), "master": campaign.is_master(person), "clock": False}
    prompts = [
        prompt
        for prompt in game.ruleset.prompts(game.view(seat))
        if issubclass(prompt.form, Query) or (allowed[prompt.form.by] and not campaign.over)
    ]
    return sorted(prompts, key=lambda prompt: list(_STYLES).index(prompt.kind))


def prompt_rows(
    campaign: Campaign,
    seat: int | None,
    prompts: Sequence[Prompt],
    rare: Sequence[Prompt] = (),
    first: Sequence[Key] = (),
) -> list[Row]:
    """Buttons, and a menu for the `rare` prompts and those that do not fit."""
    reader = Reader(campaign.started(), seat, campaign.roster)
    usual = [prompt for prompt in prompts if prompt not in rare][: MAX_BUTTONS - len(first)]
    rows = buttons.rows_of([*first, *(_prompt_key(campaign, seat, p, reader) for p in usual)])
    if rest := [prompt for prompt in prompts if prompt not in usual][:MAX_OPTIONS]:
        options = [option(plain(p.label, reader.roster), p.key) for p in rest]
        address = Draft.begin(campaign, seat, "").key("", "more").custom_id
        rows.append([discord.ui.Select(custom_id=address, placeholder="More…", options=options)])
    return rows


def back_key(campaign: Campaign, seat: int | None, label: str = "Back") -> Key:
    return key(label, "panel", campaign.id, seat or 0)


def _prompt_key(campaign: Campaign, seat: int | None, prompt: Prompt, reader: Reader) -> Key:
    first = fields_of(prompt.form)[prompt.ask[0]] if prompt.ask else None
    typed = (
        first is not None
        and first.required
        and can_type(first)
        and not reader.offered(prompt.form, first, prompt.fixed)
    )
    label, kind = plain(prompt.label, reader.roster), "type" if typed else "do"
    return Draft.begin(campaign, seat, prompt.key).key(label, kind, _STYLES[prompt.kind])


def _timing(campaign: Campaign, seat: int | None) -> list[str]:
    if campaign.over:
        return [dispatch.ending(campaign)]
    game = campaign.started()
    own = (wait for wait in game.deadlines() if seat in wait.waiting and not wait.minor)
    wait = next(own, None) or game.next_deadline()
    late = wait.waiting if wait else ()
    names = [bold("you")] * (seat in late) + [empire(other) for other in late if other != seat]
    shown = [f"Waiting for {listing(names, most=6)}."] if late else []
    return [posts.deadline_line(campaign, wait), *section("", shown, campaign)]


def _utilities(campaign: Campaign, person: Person, seat: int | None, *, out: bool) -> list[Key]:
    game, roster = campaign.started(), campaign.roster
    keys = [key("Map", "map", campaign.id, seat or 0), back_key(campaign, seat, "Refresh")]
    fallen = out and seat in campaign.own_seats(person) and not seating.is_playing(campaign, person)
    if (fallen or not seat) and not campaign.over and game.ruleset.joinable(game.view(None)):
        label = "Start a new empire" if seat else "Join"
        keys.append(key(label, "join", campaign.id, style="success"))
    if not seat:
        keys += seating.offer_keys(campaign)[:1]
    if (wait := game.next_deadline()) and campaign.is_master(person):
        keys.append(dispatch.close_key(campaign, wait))
    if len(campaign.seats) > dispatch.PAGE:
        keys.append(dispatch.standings_key(campaign))
    zoom = Draft.begin(campaign, seat, "").key("Zoom", "look")
    keys += [zoom, key("How to play", "guide", campaign.id)]
    keys += [_empire_key(campaign, seat)] if seat and not campaign.over else []
    # Beginning with the next seat, so that all can be reached where not all fit.
    others = sorted(set(campaign.seats_of(person)) - {seat}, key=lambda n: (n < (seat or 0), n))
    switches = [back_key(campaign, other, f"Switch to {roster[other].name}") for other in others]
    return [*keys[:2], *switches[: MAX_UTILITIES - len(keys)], *keys[2:]]


def _empire_key(campaign: Campaign, seat: int) -> Key:
    return key("My empire", "empire", campaign.id, seat)


def _lobby_panel(campaign: Campaign, person: Person, note: str) -> Reply:
    if campaign.over:
        return Reply(note or "This game was called off. `/game create` makes a new one.")
    seats = []
    for seat in campaign.seats:
        colour = [COLOURS[seat.colour].name] if campaign.ruleset.seat_colours else []
        player = [seat.player] if seat.player != seat.name else []
        seats.append(" · ".join([bold(seat.name), *colour, *player]))
    lines = [terms.timetable(campaign.options), "", *(seats or ["Nobody has joined yet."])]
    embed = discord.Embed(
        title=markup.markdown(f"{campaign.title} · not started yet"),
        description=markup.fit(lines := section("", lines, campaign), PANEL_LIMIT),
    )
    seated = campaign.seats_of(person)
    keys = [
        key("Leave", "leave", campaign.id)
        if seated
        else key("Join", "join", campaign.id, style="success")
    ]
    keys += [_empire_key(campaign, seat) for seat in seated[:1]]
    if campaign.is_master(person):
        keys.append(key("Add a computer", "computer", campaign.id))
        if campaign.seats:
            keys.append(key("Remove…", "remove", campaign.id))
        keys.append(key("Start", "start", campaign.id, style="primary"))
    keys += [back_key(campaign, None, "Refresh"), key("How to play", "guide", campaign.id)]
    files = Attachment.of_overflow(lines, PANEL_LIMIT)
    return Reply(note, embed, buttons.rows_of(keys), files=files)


def _colour(index: int) -> discord.Colour:
    return discord.Colour.from_rgb(*COLOURS[index % len(COLOURS)].rgb)


@press("panel")
async def open_panel(interaction: Interaction, address: Address) -> Reply:
    seat = int(address.details[0]) if address.details else None
    return panel(await game_of(interaction, address), person_of(interaction), seat)


@press("look")
async def look_around(interaction: Interaction, address: Address) -> Reply:
    """The panel's picture by itself, with the buttons that move it."""
    campaign, draft, person = (
        await game_of(interaction, address),
        Draft.at(address),
        person_of(interaction),
    )
    seat = draft.seat if draft.seat in campaign.seats_of(person) else None
    prompts, renderer = usable_prompts(campaign, person, seat), interaction.client.renderer
    shot = await pictures.position(campaign, seat, prompts, renderer, draft.camera)
    rows = [*pictures.camera_rows(draft, "look", shot), [back_key(campaign, seat)]]
    return Reply(picture=shot.picture, rows=rows)


class Panel(commands.Cog):
    @app_commands.command()
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
    @private
    async def status(self, interaction: Interaction) -> Reply:
        """Your private panel, with all that you can do now. In a direct message: all your games."""
        if interaction.guild_id is None:
            return await agenda.own_games(interaction)
        return panel(await game_here(interaction), person_of(interaction))


async def setup(bot: Margrave) -> None:
    await bot.add_cog(Panel())
