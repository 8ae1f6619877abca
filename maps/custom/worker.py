"""A process that does one job: it is read from standard input, and answered on standard output."""

import os
import sys
from contextlib import suppress

import msgspec

from maps.custom import doubts, editing, preview, spreadsheet, uploads
from maps.custom.fitting import fit
from maps.custom.jobs import (
    Answer,
    Edit,
    Export,
    Exported,
    Fit,
    Fitted,
    Import,
    Job,
    Refused,
    Reread,
    Restyle,
    Show,
    Shown,
)
from maps.drawing import lettering
from maps.importers.formats import margrave
from maps.importers.imported_map import ImportedMap
from maps.importers.reading import read
from rulesets.kernel.refusal import Refusal

_MEMORY = 3 * 2**30


def do(job: Job) -> Answer:
    if isinstance(job, Import):
        imported, said = uploads.read(
            job.files, job.layer, job.link_islands, job.hints, job.document
        )
        return _shown(imported, said=said)
    imported = read([("the map", job.document)])
    match job:
        case Show():
            imported.name = job.name or imported.name
            if not job.around:
                return _shown(imported)
            place = editing.find(imported, job.around).id
            return _shown(imported, place, doubts.links_of(imported, place))
        case Reread():
            return _shown(uploads.read_again(imported, job.water, job.expect))
        case Restyle():
            return _shown(imported, said=editing.restyle(imported, job.style))
        case Export():
            imported.name = job.name
            return Exported((spreadsheet.write if job.as_sheet else margrave.dump)(imported))
        case Edit():
            with doubts.correcting(imported):
                said = _edit(imported, job)
            return _shown(imported, said=said)
        case Fit():
            imported.name = job.name
            atlas, notes = fit(imported, job.needs)
            return Fitted(msgspec.json.encode(atlas), len(imported.lands), notes)


def _edit(imported: ImportedMap, job: Edit) -> str:
    match job.change:
        case "rename":
            return editing.rename(imported, *job.words)
        case "merge":
            return editing.merge(imported, *job.words)
        case "link":
            return editing.link(imported, *job.words)
        case "unlink":
            return editing.unlink(imported, *job.words)
        case mark:
            return editing.mark(imported, job.words[0], mark)


def _shown(imported: ImportedMap, around: str | None = None, said: str = "") -> Shown:
    (png, alt), unnumbered = preview.draw(imported, around)
    summary, found = doubts.summary(imported), doubts.doubts(imported)
    document = margrave.dump(imported, with_source=True)
    style = imported.style if imported.artwork else None
    colours = imported.source.colours if imported.source else []
    return Shown(
        document, imported.name, summary, found, png, alt, unnumbered, said, style, colours
    )


def _yield_to_games() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(OSError, ValueError):
            os.nice(10)
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))


def main() -> None:
    _yield_to_games()
    lettering.use_extra_font(sys.argv[1] or None)
    answer: Answer
    try:
        answer = do(msgspec.msgpack.decode(sys.stdin.buffer.read(), type=Job))
    except Refusal as refusal:
        answer = Refused(str(refusal))
    except MemoryError:
        answer = Refused("That map takes too much memory to read. Simplify it or scale it down.")
    sys.stdout.buffer.write(msgspec.msgpack.encode(answer))


if __name__ == "__main__":
    main()
