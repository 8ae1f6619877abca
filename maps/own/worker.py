"""A process that does one job: it is read from standard input, and answered on standard output."""

import os
import sys
from contextlib import suppress

import msgspec

from maps import lettering
from maps.importers import margrave
from maps.importers.reading import read
from maps.own import doubts, editing, preview
from maps.own.chart import Chart
from maps.own.fitting import fit
from maps.own.jobs import Edit, Fit, Fitted, Import, Job, Refused, Show, Shown
from rulesets.kernel.refusal import Refusal

_MEMORY = 3 * 2**30


def do(job: Job) -> Shown | Fitted:
    if isinstance(job, Import):
        return _shown(read(job.files, job.layer, job.link_islands))
    chart = read([("the map", job.document)])
    match job:
        case Show():
            chart.name = job.name or chart.name
            if not job.around:
                return _shown(chart)
            place = editing.find(chart, job.around).id
            return _shown(chart, place, doubts.links_of(chart, place))
        case Edit():
            return _shown(chart, said=_edit(chart, job))
        case Fit():
            chart.name = job.name
            atlas, notes = fit(chart, job.needs)
            return Fitted(msgspec.json.encode(atlas), len(chart.lands), notes)


def _edit(chart: Chart, job: Edit) -> str:
    match job.change:
        case "rename":
            return editing.rename(chart, *job.words)
        case "merge":
            return editing.merge(chart, *job.words)
        case "link":
            return editing.link(chart, *job.words)
        case "unlink":
            return editing.unlink(chart, *job.words)
        case mark:
            return editing.mark(chart, job.words[0], mark)


def _shown(chart: Chart, around: str | None = None, said: str = "") -> Shown:
    (png, alt), unnumbered = preview.draw(chart, around)
    summary, found = doubts.summary(chart), doubts.doubts(chart)
    return Shown(margrave.dump(chart), chart.name, summary, found, png, alt, unnumbered, said)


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
