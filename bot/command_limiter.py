"""The limit on commands, and letting those in hand finish when the bot stops."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from math import ceil

from cachetools import LRUCache

from bot.clock import Clock
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import count

MINUTE = timedelta(minutes=1)
USERS_REMEMBERED = 50_000
MAX_IN_HAND = 500
"""On a host that cannot keep up, the queue would otherwise grow until memory ran out."""


class CommandLimiter:
    """Lets commands in, each user's at a limited pace, and knows which are still being served."""

    def __init__(self, per_minute: int, clock: Clock) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._rested_at = LRUCache[int, datetime](USERS_REMEMBERED)
        """When each user will have their whole minute's allowance back."""
        self._serving: set[asyncio.Future[None]] = set()
        self.closed = False
        self.admitted = 0
        self.refused = 0

    @contextmanager
    def serving(self) -> Iterator[None]:
        served = asyncio.get_running_loop().create_future()
        self._serving.add(served)
        try:
            yield
        finally:
            self._serving.remove(served)
            served.set_result(None)

    def admit(self, user_id: int) -> None:
        if self.closed:
            raise Refusal("Margrave is restarting, so nothing was done. Try again in a minute.")
        if len(self._serving) > MAX_IN_HAND:
            self.refused += 1
            raise Refusal("Margrave is very busy, so nothing was done. Try again in a minute.")
        now = self._clock()
        # Never more than a minute ahead, in case the host's clock has been set back.
        rested_at = min(max(self._rested_at.get(user_id, now), now), now + MINUTE)
        self._rested_at[user_id] = rested_at
        rested_at += MINUTE / self._per_minute
        if rested_at > now + MINUTE:
            self.refused += 1
            wait = ceil((rested_at - now - MINUTE).total_seconds())
            raise Refusal(
                f"Too fast, so nothing was done. The limit is {count(self._per_minute, 'command')} "
                f"a minute. Try again in {count(wait, 'second')}."
            )
        self._rested_at[user_id] = rested_at
        self.admitted += 1

    async def close(self, within: timedelta) -> None:
        """Let nobody else in, and wait for those who are inside to get their answers."""
        self.closed = True
        if self._serving:
            await asyncio.wait(self._serving, timeout=within.total_seconds())
