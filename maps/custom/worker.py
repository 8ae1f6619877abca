"""A process that does one job: it is read from standard input, and answered on standard output."""

import os
import sys
from contextlib import suppress

import msgspec

from maps.custom import doubts, editing, preview
from maps.custom.fitting import fit
from maps.custom.jobs import Edit, Fit, Fitted, Import, Job, Refused, Show, Shown
from maps.drawing import lettering
from maps.importers.formats import margrave
from maps.importers.imported_map import ImportedMap
from maps.importers.reading import read
from rulesets.kernel.refusal import Refusal

_MEMORY = 3 * 2**30


def do(job: Job) -> Shown | Fitted:
    if isinstance(job, Import):
        return _shown(read(job.files, job.layer, job.link_islands))
    imported = read([("the map", job.document)])
    match job:
        case Show():
            imported.name = job.name or imported.name
            if not job.around:
                return _shown(imported)
            place = editing.find(imported, job.around).id
            return _shown(imported, place, doubts.links_of(imported, place))
        case Edit():
            return _shown(imported, said=_edit(imported, job))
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
    return Shown(margrave.dump(imported), imported.name, summary, found, png, alt, unnumbered, said)


def _yield_to_games() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(OSError, ValueError):
            os.nice(10)
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))


def main() -> None:
    _yield_to_games()
    lettering.use_extra_font(sys.argv[1] or None)
    answer: Shown | Fitted | Refused
    try:
        answer = do(msgspec.msgpack.decode(sys.stdin.buffer.read(), type=Job))
    except Refusal as refusal:
        answer = Refused(str(refusal))
    except MemoryError:
        answer = Refused("That map takes too much memory to read. Simplify it or scale it down.")
    sys.stdout.buffer.write(msgspec.msgpack.encode(answer))


if __name__ == "__main__":
    main()
