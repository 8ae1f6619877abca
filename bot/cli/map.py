"""`margrave map import`."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from maps.custom import doubts, editing, spreadsheet, uploads
from maps.custom import preview as previews
from maps.importers import limits
from maps.importers.formats import margrave
from maps.importers.imported_map import ImportedMap, Style
from maps.importers.survey import Hints
from rulesets.kernel.refusal import Refusal


def import_map(
    files: Annotated[list[Path], typer.Argument(help="A map's files, a folder or a zip.")],
    out: Annotated[
        Path | None, typer.Option(metavar="BOARD", help="Write the map in Margrave's format.")
    ] = None,
    preview: Annotated[Path | None, typer.Option(help="Write a numbered PNG of it.")] = None,
    layer: Annotated[str, typer.Option(help="Which one, if the files hold several maps.")] = "",
    link_islands: Annotated[bool, typer.Option(help="By the shortest crossing.")] = True,
    dots: Annotated[
        Path | None,
        typer.Option(help="A copy of the picture with a dot in each territory: blue for sea."),
    ] = None,
    expect: Annotated[
        int | None, typer.Option(min=2, metavar="N", help="How many territories there should be.")
    ] = None,
    water: Annotated[
        list[str] | None,
        typer.Option(metavar="COLOUR", help="A colour of water, such as #9cc8f0, or none."),
    ] = None,
    style: Annotated[
        Style | None,
        typer.Option(help="Draw games on the picture, on it without names, or without it."),
    ] = None,
    sheet: Annotated[
        Path | None, typer.Option(help="Write a CSV to correct, and to import beside the map.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print the counts as JSON.")] = False,
) -> None:
    """Read a map, and say what is in it."""
    sources = [path for path in _listed(files) if not dots or path.resolve() != dots.resolve()]
    if dots and not sources:
        raise Refusal(f"{dots} is the copy with dots. Give the picture without them too.")
    inputs = {path.resolve() for path in (*sources, dots) if path}
    for target in filter(None, (out, preview, sheet)):
        if target.resolve() in inputs and not _is_own(target, out):
            raise Refusal(f"{target} is one of the map's own files. Write to another.")
    hints = Hints(_sent([dots])[0] if dots else None, _codes(water) if water else None, expect or 0)
    imported = read_map(sources, layer, link_islands, hints)
    if style:
        editing.restyle(imported, style)
    if sheet:
        _write(sheet, spreadsheet.write(imported))
    if out:
        _write(out, margrave.dump(imported))
    if preview:
        _write(preview, previews.draw(imported)[0].png)
    found = doubts.doubts(imported)
    colours = imported.source.colours if imported.source else []
    if json:
        more = {"doubts": found, "style": imported.style, "colours": colours}
        typer.echo(msgspec.json.encode(doubts.counts(imported) | more))
        return
    typer.echo("\n- ".join([f"{imported.name}: {doubts.summary(imported)}.", *found]))
    if imported.artwork:
        typer.echo(f"Games are drawn {editing.STYLES[imported.style]}. --style changes that.")
    if colours:
        listed = (f"{c.code} ({c.percent}%{', water' * c.is_water})" for c in colours)
        typer.echo(f"Main colours, for --water: {', '.join(listed)}.")


def read_map(
    paths: Iterable[Path], layer: str = "", link_islands: bool = True, hints: Hints | None = None
) -> ImportedMap:
    return uploads.read(_sent(paths), layer, link_islands, hints)[0]


def _codes(typed: list[str]) -> list[str]:
    words = re.findall(r"[^\s,#]+", " ".join(typed).lower())
    if wrong := [word for word in words if not re.fullmatch("[0-9a-f]{6}|none", word)]:
        raise Refusal(f"“{wrong[0]}” is no colour. Give a code such as #9cc8f0, or none.")
    return [f"#{word}" for word in words if word != "none"]


def _sent(paths: Iterable[Path]) -> list[tuple[str, bytes]]:
    try:
        sources = _listed(paths)
        limits.check_upload(sum(path.stat().st_size for path in sources))
        return [(str(path), _content(path)) for path in sources]
    except OSError as error:
        raise Refusal(f"Cannot read {error.filename}: {error.strerror}.") from None


def _listed(paths: Iterable[Path]) -> list[Path]:
    """A folder stands for the files in it that are not hidden."""
    found: list[Path] = []
    for path in paths:
        within = sorted(path.rglob("*")) if path.is_dir() else []
        shown = [p for p in within if not any(s[0] == "." for s in p.relative_to(path).parts)]
        found += filter(Path.is_file, shown) if path.is_dir() else [path]
    return found


def _content(path: Path) -> bytes:
    with path.open("rb") as opened:
        return opened.read(limits.UPLOAD + 1)


def _is_own(target: Path, out: Path | None) -> bool:
    """A board may be tidied in place, but no other file is written over."""
    return target == out and target.is_file() and b'"margrave_map"' in _content(target)


def _write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Your own maps.", no_args_is_help=True)
    group.command("import")(import_map)
    app.add_typer(group, name="map")
