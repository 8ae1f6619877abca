"""`margrave map import`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from maps.custom import doubts
from maps.custom import preview as previews
from maps.importers import limits, reading
from maps.importers.formats import margrave
from maps.importers.imported_map import ImportedMap
from rulesets.kernel.refusal import Refusal


def import_map(
    files: Annotated[list[Path], typer.Argument(help="A map's files, a folder or a zip.")],
    out: Annotated[
        Path | None, typer.Option(metavar="BOARD", help="Write the map in Margrave's format.")
    ] = None,
    preview: Annotated[Path | None, typer.Option(help="Write a numbered PNG of it.")] = None,
    layer: Annotated[str, typer.Option(help="Which one, if the files hold several maps.")] = "",
    link_islands: Annotated[bool, typer.Option(help="By the shortest crossing.")] = True,
    json: Annotated[bool, typer.Option("--json", help="Print the counts as JSON.")] = False,
) -> None:
    """Read a map, and say what is in it."""
    sources = _listed(files)
    for target in filter(None, (out, preview)):
        if target.resolve() in map(Path.resolve, sources) and not _is_own(target, out):
            raise Refusal(f"{target} is one of the map's own files. Write to another.")
    imported = read_map(sources, layer, link_islands)
    if out:
        _write(out, margrave.dump(imported))
    if preview:
        _write(preview, previews.draw(imported)[0].png)
    found = doubts.doubts(imported)
    if json:
        typer.echo(msgspec.json.encode(doubts.counts(imported) | {"doubts": found}))
    else:
        typer.echo("\n- ".join([f"{imported.name}: {doubts.summary(imported)}.", *found]))


def read_map(paths: Iterable[Path], layer: str = "", link_islands: bool = True) -> ImportedMap:
    try:
        sources = _listed(paths)
        limits.check_upload(sum(path.stat().st_size for path in sources))
        sent = [(str(path), _content(path)) for path in sources]
    except OSError as error:
        raise Refusal(f"Cannot read {error.filename}: {error.strerror}.") from None
    return reading.read(sent, layer, link_islands)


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
