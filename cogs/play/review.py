"""The last look before an order is given: its arrow on the map, its price and its odds."""

from collections.abc import Sequence

from bot.campaign import Campaign
from bot.pictures.renderer import Renderer
from cogs.common.replies import Reply
from cogs.play import pictures, questions
from cogs.play.drafts import Progress
from cogs.play.panel import back_key
from maps.render import Camera, Focus
from rulesets.kernel.engine import reading, rehearsal
from rulesets.kernel.engine.menus import Reader
from rulesets.kernel.engine.rehearsal import Step
from rulesets.kernel.forms import Action, Form, fields_of, summary_of
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.scene import Scene

MAX_TICKETS = 3


async def last_look(
    renderer: Renderer, campaign: Campaign, progress: Progress, action: Form
) -> Reply | None:
    """None for an order that needs no second thought: no warning, no place and no roll to draw."""
    assert isinstance(action, Action)
    game, draft, view = campaign.started(), progress.draft, progress.reader.view
    warning = str(await campaign.long_work(game.ruleset.preview, view, action) or "")
    go = draft.key("Go ahead" if warning else "Give the order", "go", "success")
    keys = [go, draft.key("Back", "back")]
    keys += [back_key(campaign, draft.seat, "Cancel")] * bool(draft.answers)
    routes = tuple(rehearsal.routes(action))
    places = [p for f, picks in progress.picks for c in picks for p in pictures.places_of(f, c)]
    fields = fields_of(type(action))
    asked = places or any(fields[name].ask.of == "place" for name in progress.prompt.ask)
    drawn = bool(asked) or await campaign.long_work(_is_sketched, game.ruleset, view, action)
    if not (drawn and draft.seat and progress.prompt.kind in ("main", "other")):
        return (
            Reply(questions.heading(campaign, progress, warning), rows=[keys]) if warning else None
        )

    def rehearse() -> tuple[list[str], Scene, tuple[tuple[str, str], ...]]:
        step = rehearsal.rehearse(game, draft.seat, view, action)
        lines = _foreseen(game.ruleset, step, progress)
        return lines, rehearsal.scene_after(game, step), tickets(game.ruleset, [step])

    lines, scene, priced = await campaign.long_work(rehearse)
    text = "\n".join([*(line for line in lines if line not in warning), warning]).strip()
    lit = (*places, *(end for _, end in routes))
    focus = Focus(
        draft.seat, lit=lit, routes=routes, tickets=priced, camera=Camera.read(draft.camera)
    )
    shot = await renderer.shot(campaign, scene, focus)
    rows = [keys, *pictures.camera_rows(draft, "page", shot)]
    return Reply(questions.heading(campaign, progress, text), rows=rows, picture=shot.picture)


def _is_sketched(ruleset: AnyRuleset, view: object, action: Action) -> bool:
    return ruleset.planning.sketch(view, action) is not None


def tickets(ruleset: AnyRuleset, steps: Sequence[Step]) -> tuple[tuple[str, str], ...]:
    """Price and odds for the picture. Of several orders, only the first few that name a place."""
    found: dict[str, str] = {}
    for step in steps:
        place = next((end for _, end in rehearsal.routes(step.action)), "")
        wanted = (place or len(steps) == 1) and (place in found or len(found) < MAX_TICKETS)
        if wanted and (text := ruleset.planning.ticket(step.before, step.action, step.after)):
            found[place] = text
    return tuple(found.items())


def _foreseen(ruleset: AnyRuleset, step: Step, progress: Progress) -> list[str]:
    """What the order would add to the seat's own list, or else what the menus said of it."""
    quote = ruleset.planning.quote(step.before, step.action, step.after)
    lines = list(added_lines(ruleset, step).values())
    if not (lines or quote):
        lines = [f"{c.label}: {c.detail}" for _, picks in progress.picks for c in picks if c.detail]
    return [*lines, str(quote)] if quote else lines


def added_lines(ruleset: AnyRuleset, step: Step) -> dict[int, str]:
    """By their positions in the list of orders."""
    if step.after is None:
        return {}
    before, after = (ruleset.briefing(view).orders for view in (step.before, step.after))
    return {
        n: line for n, line in enumerate(after) if after[: n + 1].count(line) > before.count(line)
    }


def in_words(reader: Reader, action: Action) -> str:
    """Any action, by the button and the choices that would give it."""
    form, given = type(action), {name: getattr(action, name) for name in action.__struct_fields__}
    prompts = (p for p in reader.game.ruleset.prompts(reader.view) if p.form is form)
    fitting = [p for p in prompts if all(given[name] == value for name, value in p.fixed.items())]
    prompt = max(fitting, key=lambda each: len(each.fixed), default=None)
    parts = []
    for name, field in fields_of(form).items():
        if given[name] != field.default and not (prompt and name in prompt.fixed):
            labels = {choice.value: choice.label for choice in reader.known(form, field, given)}
            values: Sequence[str] = given[name] if field.many else [given[name]]
            words = ", ".join(labels.get(value, str(value)) for value in values)
            bare_number = field.item is int and field.ask.of != "seat"
            parts.append(f"{reading.label_of(field)} {words}" if bare_number else words)
    title = prompt.label if prompt else summary_of(form).removesuffix(".")
    return f"{title}: {', '.join(parts)}." if parts else f"{title}."
