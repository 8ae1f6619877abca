"""Background work that runs when it is due or is woken, and otherwise costs nothing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from bot.clock import Clock
from models.database import Unavailable

log = logging.getLogger(__name__)

RETRY = timedelta(seconds=30)
LONGEST_SLEEP = timedelta(hours=1)
"""Timers do not follow the wall clock when that is set, or when the host is suspended."""


Work = Callable[[], Awaitable[datetime | None]]
"""It answers when it next wants to run, if ever."""


class Alarm:
    """Runs some work, never twice at once. It can be rung before that work exists."""

    _work: Work

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._armed = False
        self._again = False
        self._set_for: datetime | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None

    def start(self, work: Work) -> None:
        self._work, self._armed = work, True
        self.ring()

    def ring(self) -> None:
        self._again = True
        if self._armed and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._run())

    def ring_by(self, moment: datetime) -> None:
        """Make sure that the work runs no later than this."""
        if self._set_for is None or moment < self._set_for:
            self.ring()

    def disarm(self) -> None:
        """Start nothing more, but let what is running finish."""
        self._armed = False
        self._set(None)

    async def stop(self) -> None:
        self.disarm()
        if self._task:
            await asyncio.wait([self._task])

    async def _run(self) -> None:
        while self._again and self._armed:
            self._again = False
            self._set(None)
            try:
                due = await self._work()
            except Unavailable as outage:
                log.warning("%s. Trying again shortly", outage)
                due = self._clock() + RETRY
            except Exception:
                log.exception("Background work failed, and will be tried again")
                due = self._clock() + RETRY
            if due and due <= self._clock():
                self._again = True
            elif self._armed:
                self._set(due)

    def _set(self, due: datetime | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._set_for, self._timer = due, None
        if due:
            delay = min(due - self._clock(), LONGEST_SLEEP).total_seconds()
            self._timer = asyncio.get_running_loop().call_later(delay, self.ring)


def back_off(earlier_failures: int, first: timedelta, longest: timedelta) -> timedelta:
    """Twice as long each time."""
    return min(first * (1 << min(earlier_failures, 10)), longest)
