"""The files of one export, gathered in any order."""

from collections.abc import Callable, Iterator

from bot.history import archive
from bot.history.archive import Archive
from bot.history.spool import Spool
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import listing


class Volumes:
    def __init__(self, megabytes: int) -> None:
        """Each may be this large, unpacked."""
        self._megabytes = megabytes
        self._spool = Spool()
        self._files: dict[int, Callable[[], bytes]] = {}
        self._export: tuple[object, ...] = ()
        self.scope = ""
        self.parts = 1
        self.entries = 0

    def add(self, data: bytes) -> bool:
        """False, with nothing changed, if it belongs to another export than the earlier ones."""
        part = archive.read(data, self._megabytes)
        export = (part.campaign, part.head, part.scope, part.parts)
        if self._files and export != self._export:
            return False
        if part.part > part.parts:
            raise Refusal(f"That file is damaged: it is part {part.part} of {part.parts}.")
        self._export, self.scope, self.parts = export, part.scope, part.parts
        self.entries += len(part.journal) * (part.part not in self._files)
        self._files[part.part] = self._spool.keep(data)
        return True

    @property
    def size(self) -> int:
        return self._spool.size

    @property
    def missing(self) -> str:
        """In words, or empty once all are here."""
        numbers = [str(n) for n in range(1, self.parts + 1) if n not in self._files]
        return f"part{'s' * (len(numbers) > 1)} {listing(numbers, most=10)}" if numbers else ""

    def opened(self) -> Iterator[Archive]:
        """In order, and only one in memory at a time."""
        for number in range(1, self.parts + 1):
            yield archive.read(self._files[number](), self._megabytes)
