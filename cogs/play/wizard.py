"""Answering a prompt one menu at a time, so that nothing needs typing."""

from collections.abc import Mapping
from dataclasses import replace as changed

from msgspec.structs import replace

from bot.campaign import Campaign, Person
from bot.client import Interaction
from bot.manage import seating
from bot.messages import markup
from bot.messages.buttons import Address
from cogs.common import asking, submit
from cogs.common.presses import game_of, picked, press, show_dialog, text_box, typed_in
from cogs.common.replies import Reply, person_of, warning
from cogs.play import questions, results, review
from cogs.play.drafts import CHANGED, Draft, Progress
from cogs.play.panel import back_key, next_seat, panel
from rulesets.kernel.engine import reading
from rulesets.kernel.engine.procedure import seat_offer
from rulesets.kernel.forms import Form, Query
from rulesets.kernel.names import Choice
from rulesets.kernel.prompts import Prompt
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, clean, code, empire, plain
from rulesets.shared.table_battles.forms import ResultEntry

MAX_INPUTS = 5


@press("do", "more", "pick", "skip", "page", "area", "back", "go", "typed")
async def step(interaction: Interaction, address: Address) -> Reply:
    campaign, draft = await game_of(interaction, address), Draft.at(address)
    if address.kind == "more":
        draft = replace(draft, prompt=picked(interaction)[0])
    typed = typed_in(interaction) if address.kind == "typed" else None
    try:
        progress = await campaign.work(Progress.of, draft, campaign, person_of(interaction))
        if address.kind == "pick":
            await campaign.work(progress.pick, picked(interaction))
        elif address.kind == "skip":
            progress.skip()
        elif address.kind == "area":
            progress.draft = replace(draft, area=draft.area + picked(interaction)[0], camera="")
        elif address.kind == "back" and not progress.back():
            return panel(campaign, person_of(interaction), draft.seat)
        return await _proceed(interaction, campaign, progress, typed, sure=address.kind == "go")
    except Refusal as refusal:
        campaign = await game_of(interaction, address)
        note = warning(refusal, campaign)
        if typed:
            note += markup.markdown(f"\nYou typed: {' / '.join(map(clean, typed.values()))}")
        return panel(campaign, person_of(interaction), draft.seat, note)


@press("offer")
async def take_offer(interaction: Interaction, address: Address) -> Reply:
    """A button under a public post, which is for whoever has its prompt."""
    campaign, person, (wanted,) = (
        await game_of(interaction, address),
        person_of(interaction),
        address.details,
    )
    game, referee = campaign.started(), interaction.client.referee
    for seat in game.table.seats:
        if seat_offer(seat).key == wanted:
            campaign = await seating.take_over(
                referee, campaign.id, person, seat, str(interaction.id)
            )
            note = markup.markdown(f"You now play {bold(empire(seat))}.", campaign.roster)
            return panel(campaign, person, seat, note)
    seats = campaign.seats_of(person)
    for viewer in [*seats, None]:
        if prompt := _prompt(campaign, viewer, wanted):
            if prompt.form.by == "master":
                _check_master(campaign, person, prompt)
            progress = Progress.of(Draft.begin(campaign, viewer, wanted), campaign, person)
            return await _proceed(interaction, campaign, progress)
    closed = "That is not yours to answer, has lapsed or cannot be done now."
    if seats and not campaign.over:
        return panel(campaign, person, note=f"⚠️ {closed} Here is how things stand.")
    raise Refusal(f"{closed} {code('/status')} shows what is open to you.")


def _prompt(campaign: Campaign, viewer: int | None, wanted: str) -> Prompt | None:
    prompts = campaign.ruleset.prompts(campaign.started().view(viewer))
    return next((prompt for prompt in prompts if prompt.key == wanted), None)


def _check_master(campaign: Campaign, person: Person, prompt: Prompt) -> None:
    """Before any menu. A game offers a power to every seat but those that are party to it."""
    campaign.require_master(person)
    if not all(_prompt(campaign, seat, prompt.key) for seat in campaign.ever_held_by(person.id)):
        raise Refusal("You are a party to this, so another game master or a vote must settle it.")


@press("type", opens_dialog=True)
async def open_dialog(interaction: Interaction, address: Address) -> None:
    campaign = await game_of(interaction, address)
    progress = Progress.of(Draft.at(address), campaign, person_of(interaction))
    title = markup.clip(plain(progress.prompt.label, campaign.roster), 45)
    boxes = (
        text_box(
            reading.label_of(f).capitalize(), f.name, placeholder=f.ask.help, required=f.required
        )
        for f in progress.open_fields[:MAX_INPUTS]
    )
    await show_dialog(interaction, title, progress.draft.key("", "typed").custom_id, *boxes)


async def _proceed(
    interaction: Interaction,
    campaign: Campaign,
    progress: Progress,
    typed: Mapping[str, str] | None = None,
    *,
    sure: bool = False,
) -> Reply:
    entering = issubclass(progress.prompt.form, ResultEntry)
    if entering and not progress.draft.answers:
        return results.panel(campaign, person_of(interaction), progress)
    while typed is None and progress.open_fields:
        if await campaign.work(progress.is_asked):
            return await questions.ask(interaction.client.renderer, campaign, progress)
        if progress.open_fields[0].required:
            raise Refusal(CHANGED)
        progress.skip()
    guessed: list[Choice] = []
    person, draft = person_of(interaction), progress.draft
    form = await campaign.work(_form, progress, typed, guessed)
    seat = draft.seat or None
    if isinstance(form, Query):
        answer = await submit.ask(interaction, campaign, seat, form)
        return changed(answer, rows=[[back_key(campaign, seat)]])
    if typed is None and not (sure or entering):
        last_look = await review.last_look(interaction.client.renderer, campaign, progress, form)
        if last_look:
            return last_look
    if typed is not None and (
        asked := await asking.question(interaction, campaign, person, seat, form, guessed)
    ):
        return asked
    ruling = await submit.act(
        interaction,
        campaign,
        lambda locked: (seat, _form(Progress.of(draft, locked, person), typed, [])),
    )
    after, told = ruling.campaign, submit.result(ruling)
    if entering and not after.over and _prompt(after, seat, draft.prompt):
        return results.after(after, person, progress, told)
    for button in submit.sequels(ruling):
        if (prompt := _prompt(after, seat, button.key)) and prompt.ask:
            onward = Progress.of(Draft.begin(after, seat, button.key), after, person)
            question = await _proceed(interaction, after, onward)
            return changed(question, text=f"{told}\n\n{question.text}")
    return panel(after, person, next_seat(after, seat), told)


def _form(progress: Progress, typed: Mapping[str, str] | None, guessed: list[Choice]) -> Form:
    form, given = progress.prompt.form, {k: v for k, v in (typed or {}).items() if v.strip()}
    for field in progress.open_fields:
        if field.required and field.name not in given:
            raise Refusal(f"{reading.label_of(field).capitalize()} cannot be left empty.")
    return form(**progress.reader.read(form, given, progress.filled, guessed))
