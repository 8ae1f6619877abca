"""A temporary file for what a long record would otherwise keep in memory."""

import weakref
from collections.abc import Callable
from tempfile import SpooledTemporaryFile
from threading import Lock

from models.documents import packing

IN_MEMORY = 2**20


class Spool:
    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        self._turn = Lock()
        self.size = 0
        weakref.finalize(self, self._file.close)

    def keep(self, data: bytes) -> Callable[[], bytes]:
        """Answers with the way to get it back."""
        packed = packing.pack(data)
        with self._turn:
            start, length = self._file.seek(self.size), self._file.write(packed)
            self.size += length

        def fetch() -> bytes:
            with self._turn:
                self._file.seek(start)
                return packing.unpack(self._file.read(length))

        return fetch
