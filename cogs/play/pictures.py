"""The panel's own picture, and the buttons that move any of its pictures."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.campaign import Campaign
from bot.messages.buttons import ID_LIMIT, Key, Row
from bot.pictures.renderer import Renderer
from cogs.play.drafts import Draft
from maps.render import Camera, Focus, Picture, Shot
from rulesets.kernel.forms import Field, fields_of
from rulesets.kernel.names import Choice
from rulesets.kernel.prompts import Prompt
from rulesets.kernel.scene import Scene

_PANS = {"←": (-1, 0), "↑": (0, -1), "↓": (0, 1), "→": (1, 0)}


def places_of(field: Field, choice: Choice) -> tuple[str, ...]:
    """Where a choice lies on the map, if anywhere."""
    return (str(choice.value),) if field.ask.of == "place" else choice.places


async def of_position(
    campaign: Campaign, seat: int | None, prompts: Sequence[Prompt], renderer: Renderer
) -> Picture:
    return (await position(campaign, seat, prompts, renderer)).picture


async def position(
    campaign: Campaign,
    seat: int | None,
    prompts: Sequence[Prompt],
    renderer: Renderer,
    camera: str = "",
) -> Shot:
    """A seat's land, and the places that its main buttons could send it to."""
    ruleset = campaign.ruleset

    def look() -> tuple[Scene, list[str]]:
        view, reach = campaign.started().view(seat), []
        for prompt in prompts:
            field = fields_of(prompt.form)[prompt.ask[0]] if prompt.ask else None
            if field and field.ask.of == "place" and prompt.kind == "main":
                choices = ruleset.choices(view, prompt.form, field.name, prompt.fixed)
                reach += [str(choice.value) for choice in choices]
        return ruleset.scene(view), reach

    scene, reach = await campaign.long_work(look)
    focus = Focus(None if campaign.over else seat, reach=tuple(reach), camera=Camera.read(camera))
    return await renderer.shot(campaign, scene, focus)


def camera_rows(draft: Draft, kind: str, shot: Shot) -> list[Row]:
    """Only those that would change the picture. They leave the draft as it is."""
    now, extent = shot.camera, shot.extent
    seen = {now}

    def keys(moves: dict[str, Camera]) -> list[Key]:
        found = []
        for label, wanted in moves.items():
            key = replace(draft, camera=str(camera := extent.held(wanted))).key(label, kind)
            if camera not in seen and len(key.custom_id) <= ID_LIMIT:
                seen.add(camera)
                found.append(key)
        return found

    whole = keys({"Whole map": extent.whole})
    zooms = keys({"Zoom in": now.zoomed(1), "Zoom out": now.zoomed(-1)})
    return [zooms + whole, keys({arrow: now.panned(*way) for arrow, way in _PANS.items()})]
