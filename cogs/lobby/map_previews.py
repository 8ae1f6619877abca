"""The preview of an imported map: its words, and the controls under it."""

import colorsys
from string import ascii_uppercase
from typing import Any

import discord

from bot.messages import markup
from bot.messages.buttons import Address, Row, key
from cogs.common.replies import Reply
from maps.custom.editing import STYLES
from maps.custom.jobs import Shown
from maps.drawing.canvas import Picture
from maps.importers.imported_map import Colour
from models.library import MapRow
from rulesets.kernel.text import bold, code, count

NO_WATER = "none"
_CORRECT = (
    f"Correct it with {code('/maps')} rename, merge, link, unlink or mark, or all at once in the "
    "spreadsheet."
)
_ROOM_FOR_DOUBTS = 1400
_HUES = {
    18: "red",
    45: "orange",
    68: "yellow",
    170: "green",
    255: "blue",
    330: "purple",
    361: "red",
}
_SQUARES = dict(
    zip(
        ("red", "orange", "yellow", "green", "blue", "purple", "brown", "black", "white", "grey"),
        "🟥🟧🟨🟩🟦🟪🟫⬛⬜⬜",
        strict=True,
    )
)


def preview(row: MapRow, shown: Shown, *, is_new: bool = False, can_undo: bool = False) -> Reply:
    """Doubts are listed in full only when nothing else has just been said."""
    lines = [shown.said, f"{bold(row.name)}: {shown.summary}."]
    doubts = [d for d in shown.doubts if not shown.said or d.startswith("Cut off")]
    text = markup.markdown("\n".join(filter(None, lines)))
    if doubts:
        listed = [f"- {markup.markdown(doubt)}" for doubt in doubts]
        text += "\n" + markup.fit(listed, _ROOM_FOR_DOUBTS)
    hints = [_CORRECT] * (not shown.said)
    if shown.unnumbered and not shown.said:
        hidden = count(shown.unnumbered, "number")
        hints.append(f"{hidden} did not fit: {code('/maps preview place:')} zooms in.")
    if is_new and can_undo:
        hints.append("It replaces your last draft, which Undo brings back.")
    text += "\n" + markup.markdown("\n".join(hints))
    picture = Picture(shown.png, shown.alt)
    return Reply(text.strip(), rows=_controls(row, shown, can_undo), picture=picture)


def _controls(row: MapRow, shown: Shown, can_undo: bool) -> list[Row]:
    at = row.id, row.revision
    keys = [key("Keep in the library", "keep map", *at, style="success")] * (not row.kept)
    keys += [key("Undo", "undo map", *at)] * can_undo
    keys += [key("How many territories?", "ask map count", *at)] * bool(shown.colours)
    keys.append(key("Spreadsheet", "map sheet", *at))
    menus = [_water_menu(row, shown.colours)] if shown.colours else []
    if shown.style:
        styles = [
            discord.SelectOption(label=f"Drawn {words}", value=style, default=style == shown.style)
            for style, words in STYLES.items()
        ]
        menus.append(discord.ui.Select(custom_id=address("map style", row), options=styles))
    return [*([menu] for menu in menus), keys]


def address(kind: str, row: MapRow) -> str:
    return str(Address(kind, row.id, (str(row.revision),)))


def _water_menu(row: MapRow, colours: list[Colour]) -> discord.ui.Select[Any]:
    """The letters are those of the swatches under the picture."""
    options = [
        discord.SelectOption(
            label=f"{letter}: {(name := _name_of(colour.code))}",
            value=colour.code,
            description=f"{colour.percent}% of the picture{', water now' * colour.is_water}",
            emoji=_SQUARES[name.split()[-1]],
        )
        for letter, colour in zip(ascii_uppercase, colours, strict=False)
    ]
    return discord.ui.Select(
        custom_id=address("map water", row),
        placeholder="Which colours are water?",
        options=[*options, discord.SelectOption(label="None of them", value=NO_WATER)],
        max_values=len(options),
    )


def _name_of(colour: str) -> str:
    channels = [channel / 255 for channel in bytes.fromhex(colour[1:])]
    hue, light, saturation = colorsys.rgb_to_hls(*channels)
    if max(channels) - min(channels) < 0.07:
        return "black" if light < 0.15 else "white" if light > 0.9 else "grey"
    name = next(name for below, name in _HUES.items() if hue * 360 < below)
    if name == "orange" and (light < 0.48 or saturation < 0.35):
        return "brown" if light < 0.55 else "pale brown"
    return f"pale {name}" if light > 0.7 else f"dark {name}" if light < 0.28 else name
