"""Work on imported maps, in a process of its own: parsing in a thread would still hold the GIL."""

import asyncio
import os
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from maps.custom.jobs import Answer, Exported, Fitted, Job, Refused, Shown
from maps.drawing import lettering
from rulesets.kernel.refusal import Refusal

AnswerT = TypeVar("AnswerT", Shown, Fitted, Exported)
WORKERS = 2
MAX_WAITING = 8
WORKER_TIMEOUT = 120
"""Seconds."""
_ROOT = Path(__file__).parents[2]


class MapWorkers:
    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(WORKERS)
        self._busy: set[int] = set()
        self._running: set[subprocess.Popen[bytes]] = set()

    @asynccontextmanager
    async def turn(self, user_id: int) -> AsyncIterator[None]:
        """Taken before an upload is fetched, so that those who wait hold no memory."""
        if user_id in self._busy:
            raise Refusal("Margrave is still working on your last map. Try again when it is done.")
        if len(self._busy) >= WORKERS + MAX_WAITING:
            raise Refusal("Margrave is busy with other maps. Try again in a minute.")
        self._busy.add(user_id)
        try:
            async with self._slots:
                yield
        finally:
            self._busy.discard(user_id)

    async def do(self, job: Job, expected: type[AnswerT]) -> AnswerT:
        """Within a `turn`."""
        output = await asyncio.to_thread(self._run, job)
        answer = msgspec.msgpack.decode(output, type=Answer)
        if isinstance(answer, Refused):
            raise Refusal(answer.cause)
        assert isinstance(answer, expected)
        return answer

    def close(self) -> None:
        for worker in list(self._running):
            worker.kill()

    def _run(self, job: Job) -> bytes:
        font = lettering.extra_font() and str(Path(lettering.extra_font()).resolve())
        command, pipe = [sys.executable, "-m", "maps.custom.worker", font], subprocess.PIPE
        settings = os.environ | {
            "OPENBLAS_NUM_THREADS": "1",
            "DISCORD_TOKEN": "",
            "DATABASE_URL": "",
        }
        with subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, cwd=_ROOT, env=settings
        ) as worker:
            self._running.add(worker)
            try:
                output, errors = worker.communicate(msgspec.msgpack.encode(job), WORKER_TIMEOUT)
            except subprocess.TimeoutExpired:
                worker.kill()
                raise Refusal(
                    f"That map took more than {WORKER_TIMEOUT} seconds to read, which is the "
                    "limit. Simplify it or scale it down."
                ) from None
            finally:
                self._running.discard(worker)
        if worker.returncode < 0:
            raise Refusal("Work on that map was stopped, perhaps for lack of memory. Try again.")
        if worker.returncode:
            raise RuntimeError(f"The map worker failed:\n{errors.decode(errors='replace')[-4000:]}")
        return output
