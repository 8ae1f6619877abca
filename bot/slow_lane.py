"""Where long work on a game is done, so that no other game waits for it."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
Progress = Callable[[float], Awaitable[None]]
"""It is told what share of the work is done."""

SWITCH_INTERVAL = 0.0001
"""Seconds. A command asks for the GIL about a hundred times, and by default waits 5 ms for each."""
_LANE = ThreadPoolExecutor(1, "slow lane")
"""One thread, since each further one would take another share of the GIL from the event loop."""


async def run(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Games take turns here, so work of many seconds should come in pieces."""
    context = copy_context()

    def yielding() -> T:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(SWITCH_INTERVAL)
        try:
            return context.run(work, *args, **kwargs)
        finally:
            sys.setswitchinterval(usual)

    return await asyncio.get_running_loop().run_in_executor(_LANE, yielding)


async def unwatched(share: float) -> None:
    """The `Progress` of work that nobody is waiting for."""
