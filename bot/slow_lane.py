"""Where long work on a game is done, so that no other game waits for it."""

import asyncio
import gc
import sys
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from pathlib import Path
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
Progress = Callable[[float], Awaitable[None]]
"""It is told what share of the work is done."""

SWITCH_INTERVAL = 0.0001
"""Seconds. A command asks for the GIL about a hundred times, and by default waits 5 ms for each."""
_USUAL_INTERVAL = sys.getswitchinterval()
PATIENCE = 0.005
"""Seconds that a lane may wait beyond that, before it takes the GIL back."""


def _be_patient() -> None:
    """The interval is the same for every thread, but Linux lets one thread's timers run late."""
    with suppress(OSError):
        Path(f"/proc/{threading.get_native_id()}/timerslack_ns").write_text(f"{PATIENCE * 1e9:.0f}")


_LANE = ThreadPoolExecutor(1, "slow lane", _be_patient)
_OUTER_LANE = ThreadPoolExecutor(1, "outer lane", _be_patient)
"""One thread each, since a further one would take another share of the GIL from the event loop."""
_under_way: set[object] = set()


async def run(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Games take turns here, so work of many seconds should come in pieces."""
    return await _run_in(_LANE, partial(work, *args, **kwargs))


async def overtake(work: Callable[[], T]) -> T:
    """A small game's work, which its players must not wait for behind a large game's."""
    return await _run_in(_OUTER_LANE, work)


async def _run_in(lane: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    _under_way.add(work)
    sys.setswitchinterval(SWITCH_INTERVAL)
    try:
        return await asyncio.get_running_loop().run_in_executor(lane, copy_context().run, work)
    finally:
        _under_way.discard(work)
        if not _under_way:
            sys.setswitchinterval(_USUAL_INTERVAL)


def calm_collector() -> None:
    """Once the code is loaded. A full collection stops every thread while it looks through all
    the boards and games in memory, and by default a few large games decoded bring one on."""
    gc.freeze()
    gc.set_threshold(10_000, 2, 50)


async def unwatched(share: float) -> None:
    """The `Progress` of work that nobody is waiting for."""
