"""One step of an order: a menu and, where it asks for a place, the map numbered to match."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord
from msgspec.structs import replace

from bot.campaign import Campaign
from bot.messages import markup
from bot.messages.buttons import MAX_OPTIONS, Key, Row, option
from bot.pictures.renderer import Renderer
from cogs.common.replies import Reply
from cogs.play import pictures
from cogs.play.drafts import CHANGED, Draft, Progress, can_type
from cogs.play.panel import back_key
from maps.phone import areas
from maps.phone.camera import Point
from maps.render import Camera, Focus, Mark
from rulesets.kernel.board import Board
from rulesets.kernel.names import Choice
from rulesets.kernel.prompts import fingerprint
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import as_called, bold, count, listing

LETTERS = "abcdefghijklmnopqrstuvwxy"
"""One for each area that a menu can hold."""


@dataclass
class Question:
    """What a step shows, before anything is drawn."""

    draft: Draft
    text: str
    menu: discord.ui.Select[Any] | None
    keys: list[Key]
    marks: Sequence[Mark] = ()


async def ask(renderer: Renderer, campaign: Campaign, progress: Progress) -> Reply:
    field, choices = progress.open_fields[0], progress.choices()
    chosen = [p for f, picks in progress.picks for c in picks for p in pictures.places_of(f, c)]
    spatial = bool(choices) and all(pictures.places_of(field, choice) for choice in choices)
    if not (spatial or chosen):
        return _reply(campaign, progress, _in_pages(progress))
    scene = await campaign.long_work(campaign.ruleset.scene, progress.reader.view)
    ground = await renderer.ground(campaign, scene)
    question = await campaign.work(pose, progress, campaign.started().table.board, ground.spots)
    draft = question.draft
    focus = Focus(
        draft.seat or None, tuple(question.marks), tuple(chosen), camera=Camera.read(draft.camera)
    )
    shot = await renderer.shot(campaign, scene, focus, ground)
    reply = _reply(campaign, progress, question)
    rows = [*reply.rows, *pictures.camera_rows(draft, "page", shot)]
    return Reply(reply.text, rows=rows, picture=shot.picture)


def heading(campaign: Campaign, progress: Progress, text: str) -> str:
    trail = " → ".join([bold(progress.prompt.label), *progress.chosen])
    return markup.markdown(f"{trail}\n{text}", campaign.roster)


def pose(progress: Progress, board: Board, spots: Mapping[str, Point]) -> Question:
    field = progress.open_fields[0]
    places = {choice: pictures.places_of(field, choice) for choice in progress.choices()}
    if not places or not all(own and own[0] in spots for own in places.values()):
        return _in_pages(progress)
    groups = {c: board[own[0]].group for c, own in places.items() if own[0] in board.places}
    order = {choice: index for index, choice in enumerate(places)}
    within, wanted, path = list(places), progress.draft.area, ""
    while len(within) > MAX_OPTIONS:
        parts = areas.divide({c: spots[places[c][0]] for c in within}, groups, MAX_OPTIONS)
        parts = [sorted(part, key=order.__getitem__) for part in parts]
        if progress.undone:
            number = next(n for n, part in enumerate(parts) if progress.undone in part)
        elif len(path) == len(wanted):
            return _of_areas(progress, parts, places, groups)
        elif (number := LETTERS.find(wanted[len(path)])) not in range(len(parts)):
            raise Refusal(CHANGED)
        within, path = parts[number], path + LETTERS[number]
    return _of_places(progress, replace(progress.draft, area=path), within, places)


def _of_places(
    progress: Progress, draft: Draft, within: list[Choice], places: Mapping[Choice, tuple[str, ...]]
) -> Question:
    """A number stays with its place while others are picked, so the picture keeps still."""
    numbered = {str(number): choice for number, choice in enumerate(within, start=1)}
    left = [
        replace(c, label=f"{n}. {c.label}")
        for n, c in numbered.items()
        if c not in progress.ranking
    ]
    keys = _keys(progress, draft, may_type=bool(draft.area))
    if draft.area and progress.ranking:
        keys.insert(1, replace(draft, area="", camera="").key("Other areas", "page"))
    if draft.area and not (progress.ranking and progress.ranking[-1] in within):
        keys[-1] = _out_of_area(draft)
    marks = [Mark(n, places[c], picked=c in progress.ranking) for n, c in numbered.items()]
    return Question(draft, _text(progress), _menu(progress, draft, left), keys, marks)


def _of_areas(
    progress: Progress,
    parts: list[list[Choice]],
    places: Mapping[Choice, tuple[str, ...]],
    groups: Mapping[Choice, str],
) -> Question:
    draft, options, marks = progress.draft, [], []
    by_group = len({groups.get(part[0]) for part in parts}) == len(parts) and all(
        groups.get(choice) == groups.get(part[0]) for part in parts for choice in part
    )
    for number, part in enumerate(parts):
        name = (by_group and groups.get(part[0])) or f"Around {part[0].label}"
        names = f"{count(len(part), 'place')}: {listing(choice.label for choice in part)}"
        options.append(option(f"{number + 1}. {name}", LETTERS[number], names))
        marks.append(Mark(str(number + 1), tuple(places[c][0] for c in part), outlined=True))
    menu: discord.ui.Select[Any] = discord.ui.Select(
        custom_id=draft.key("", "area").custom_id, placeholder="Choose an area", options=options
    )
    keys = _keys(progress, draft, may_type=True)
    if draft.area:
        keys[-1] = _out_of_area(draft)
    return Question(draft, f"{_text(progress)}\nChoose an area first.", menu, keys, marks)


def _out_of_area(draft: Draft) -> Key:
    return replace(draft, area=draft.area[:-1], camera="").key("Back", "page")


def _in_pages(progress: Progress) -> Question:
    choices = [choice for choice in progress.choices() if choice not in progress.ranking]
    draft, pages = progress.draft, max(1, -(-len(choices) // MAX_OPTIONS))
    page = (
        choices.index(progress.undone) // MAX_OPTIONS if progress.undone in choices else draft.page
    )
    draft = replace(draft, page=min(page, pages - 1))
    keys = _keys(progress, draft, may_type=pages > 1 or progress.open_fields[0].ask.of == "value")
    if pages > 1:
        following = replace(draft, page=(draft.page + 1) % pages)
        keys.insert(0, following.key(f"More ({draft.page + 1} of {pages})", "page"))
    shown = choices[draft.page * MAX_OPTIONS :][:MAX_OPTIONS]
    return Question(draft, _text(progress), _menu(progress, draft, shown), keys)


def _text(progress: Progress) -> str:
    ask = progress.open_fields[0].ask
    asked = ask.menu if ask.menu and progress.choices() else ask.help
    if not progress.ranking:
        return asked
    between = ", then " if ask.ranked else ", "
    return f"{asked}\nSo far: {between.join(bold(c.label) for c in progress.ranking)}."


def _keys(progress: Progress, draft: Draft, *, may_type: bool) -> list[Key]:
    """Back comes last."""
    field, keys = progress.open_fields[0], []
    if progress.ranking:
        keys.append(draft.key("That's all", "skip", "primary"))
    elif not field.required:
        keys.append(draft.key("Skip", "skip", "primary"))
    if can_type(field) and may_type and not progress.ranking:
        keys.append(draft.key("Type it", "type"))
    return [*keys, draft.key("Back", "back")]


def _menu(progress: Progress, draft: Draft, choices: list[Choice]) -> discord.ui.Select[Any] | None:
    """Discord does not say in which order several were picked, so a ranking takes one at a time."""
    field = progress.open_fields[0]
    several, placeholder = field.many and not field.ask.ranked, "Choose"
    if field.many:
        ranked = f"Choose your {'next' if progress.ranking else 'first'}"
        placeholder = "Choose one or more" if several else ranked
    if not choices:
        return None
    called = partial(as_called, roster=progress.reader.roster)
    return discord.ui.Select(
        custom_id=draft.key("", "pick").custom_id,
        placeholder=placeholder,
        options=[option(c.label, fingerprint(c.value), called(c.detail)) for c in choices],
        max_values=min(len(choices), field.ask.most) if several else 1,
    )


def _reply(campaign: Campaign, progress: Progress, question: Question) -> Reply:
    rows: list[Row] = [[question.menu]] if question.menu else []
    draft = question.draft
    leave = [back_key(campaign, draft.seat, "Cancel")] * bool(draft.answers or draft.area)
    return Reply(heading(campaign, progress, question.text), rows=[*rows, question.keys + leave])
