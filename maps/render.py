"""Turning a scene into a picture: `bake` once for a board, then `draw` as often as wanted."""

from typing import assert_never

from maps.drawing import describing, legend, ramps
from maps.drawing.canvas import Canvas, Picture
from maps.drawing.lettering import use_extra_font
from maps.hexes import chains, world
from maps.phone.camera import Camera
from maps.phone.ground import Ground
from maps.phone.hexes import Hexes
from maps.phone.regions import Regions
from maps.phone.shots import Focus, Mark, Shot, shoot
from maps.regions import colouring, lines
from maps.regions.baking import Bake, bake, load_bake
from maps.regions.layout import Layout
from rulesets.kernel.hexscene import ChainScene, HexScene
from rulesets.kernel.scene import MapScene, Scene
from rulesets.kernel.text import Roster

__all__ = [
    "Bake",
    "Camera",
    "Focus",
    "Ground",
    "Mark",
    "Picture",
    "Shot",
    "bake",
    "draw",
    "ground",
    "load_bake",
    "shoot",
    "use_extra_font",
]


def draw(scene: Scene, bake: Bake, roster: Roster, around: str | None = None) -> Picture:
    """The whole map, or a close-up `around` the place with that id. Any thread may call it."""
    match scene:
        case MapScene():
            if around is None or not bake.window.height:
                png = paint(scene, bake, roster).png()
            elif around in bake.numbers:
                png = shoot(
                    ground(scene, bake, roster), "", roster, Focus(around=around)
                ).picture.png
            else:
                raise ValueError(f"This map has no place with the id {around!r}.")
            return Picture(png, describing.alt_text(scene, bake.atlas.board, roster, around))
        case HexScene():
            return world.draw(scene, roster, around)
        case ChainScene():
            return chains.draw(scene, roster)
        case _:
            assert_never(scene)


def ground(scene: Scene, bake: Bake, roster: Roster) -> Ground:
    """For `shoot`, which draws any part of it for a phone without baking again."""
    assert not isinstance(scene, ChainScene)
    return Regions(scene, bake, roster) if isinstance(scene, MapScene) else Hexes(scene, roster)


def paint(scene: MapScene, bake: Bake, roster: Roster) -> Canvas:
    changed = any(area.changed for area in scene.areas.values())
    strip = legend.lay_out(scene.title, scene.legend, scene.key, roster, changed)
    palette = colouring.palette_for(bake, roster)
    canvas = Canvas(bake.window.height + strip.height, palette)
    canvas.pixels[bake.window.height :] = ramps.INK
    if bake.window.height:
        layout = Layout(scene, bake, roster)
        colouring.colour(canvas, scene, bake, roster)
        lines.draw(canvas, scene.lines, bake, layout, roster)
        layout.paste(canvas)
        canvas.pixels[bake.window.height :][:3] = palette.index[ramps.GREY, 12]
    canvas.paste(strip.stamps, down=bake.window.height)
    return canvas
