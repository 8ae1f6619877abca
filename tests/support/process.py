"""`margrave run` as a real process, which can reach nothing but the stub."""

import asyncio
import multiprocessing.forkserver
import os
import signal
import sys
import threading
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from unittest.mock import patch

import discord
import yarl

from bot import cli, client
from bot.delivery.courier import Courier
from bot.referee.referee import Referee
from bot.scheduling.scheduler import Scheduler
from bot.settings import Settings
from bot.upkeep import logins
from maps.drawing.canvas import Canvas
from rulesets.kernel.engine.controls import Fire
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.engine.procedure import PROCEDURE
from tests.support.games import hills

PHASES = ("action", "close", "post")
CURSED_LENGTH = 13
LONGEST_WAIT = 240
"""Seconds. Only a failing test waits this long, so it can allow for a very slow machine."""
_FORKS = multiprocessing.get_context("forkserver")


def shared(value=0.0):
    """A number that both processes see. It has no lock for a killed process to take with it."""
    return _FORKS.RawValue("d", value)


class SharedClock:
    """The real time, plus however far a test has jumped ahead."""

    def __init__(self):
        self._ahead, self._stopped_at = shared(), shared()

    def __call__(self):
        real = datetime.fromtimestamp(self._stopped_at.value or time.time(), UTC)
        return real + timedelta(seconds=self._ahead.value)

    def stop(self):
        """From now on only jumps move it, so a slow machine cannot miss a moment."""
        self._stopped_at.value = time.time()

    def jump(self, **span):
        self._ahead.value += timedelta(**span).total_seconds()

    def jump_to(self, moment):
        self._ahead.value += max(0, (moment - self()).total_seconds())


@dataclass
class Process:
    address: str
    clock: SharedClock
    settings: dict[str, str]
    log_file: Path
    polling: float | None = 0.1
    """Seconds until it notices a jump of the clock; None leaves the bot's own pace."""
    doom: tuple[str, int, float] | None = None
    """A phase, which entry into it, and how many seconds after that SIGKILL comes."""
    cursed: object = field(default_factory=shared)
    """While set, a game of Hills that is `CURSED_LENGTH` days long raises at its close."""
    stalled: object = field(default_factory=shared)
    """While set, a close of Hills waits, with its game locked."""
    encoding: object = field(default_factory=shared)
    """Seconds of CPU spent on encoding pictures."""
    inside: dict = field(default_factory=lambda: {phase: shared() for phase in PHASES})
    entered: dict = field(
        default_factory=lambda: {phase: shared() for phase in (*PHASES, "look", "connect", "ready")}
    )

    def start(self):
        with patch.dict(os.environ, PYTHONPATH=str(Path(__file__).parents[2])):
            _FORKS.set_forkserver_preload(["tests.support.warmup"])
            multiprocessing.forkserver.ensure_running()
        child = _FORKS.Process(target=_live, args=(self,), daemon=True)
        child.start()
        self._child, self.pid = child, child.pid
        return self

    @property
    def status(self):
        return self._child.exitcode

    @property
    def log(self):
        return self.log_file.read_text()

    async def looks(self, times):
        """Wait until its scheduler has looked at the clock so many more times."""
        enough = self.entered["look"].value + times + 1
        await until(lambda: self.entered["look"].value >= enough)

    async def end(self, how=signal.SIGTERM):
        if self.status is None:
            os.kill(self.pid, how)
        await until(lambda: self.status is not None)
        return self.status


async def until(condition, seconds=LONGEST_WAIT):
    """Wait for something that another process does. `condition` may be a coroutine function."""
    began = time.monotonic()
    while (waited := time.monotonic() - began) < seconds:
        found = condition()
        if found := await found if asyncio.iscoroutine(found) else found:
            return found
        await asyncio.sleep(min(0.02 + waited / 10, 0.5))  # Asking often would slow a slow machine.
    raise TimeoutError(f"Waited {seconds} s in vain.")


def _live(process):
    assert process.address.startswith("127.0.0.1:")
    discord.http.Route.BASE = f"http://{process.address}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{process.address}/gateway/")
    discord.utils.utcnow = process.clock
    if process.polling:
        client.POLL_INTERVAL = logins.FIRST_WAIT = timedelta(seconds=process.polling)
    client.STOP_TIMEOUT = timedelta(seconds=LONGEST_WAIT)
    with process.log_file.open("a") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    os.chdir(process.log_file.parent)
    for name in Settings.model_fields:
        os.environ.pop(name.upper(), None)
    os.environ.update(process.settings)
    discover()["hills"] = hills.RULESET
    _watch(process)
    _time_encoding(process)
    sys.argv = ["margrave", "run"]
    cli.main()


def _watch(process):
    """Keep count of the phases that the bot is in, where the test can see it after a kill."""
    close = hills.close

    def enter(phase):
        process.entered[phase].value += 1
        if process.doom and process.doom[:2] == (phase, process.entered[phase].value):
            threading.Timer(process.doom[2], os.kill, (os.getpid(), signal.SIGKILL)).start()

    def close_unless_cursed(state, ctx):
        process.inside["close"].value = 1  # Until the step has been committed.
        enter("close")
        while process.stalled.value:
            time.sleep(0.02)
        if process.cursed.value and ctx.options.length == CURSED_LENGTH:
            raise KeyError([ctx.board.name(hill) for hill in state.claims.values()])
        close(state, ctx)

    def during(phase, work):
        async def watched(*args):
            process.inside[phase].value += 1
            enter(phase)
            try:
                return await work(*args)
            finally:
                process.inside[phase].value -= 1

        return watched

    async def step(*args, work=Scheduler._step):
        try:
            return await work(*args)
        finally:
            process.inside["close"].value = 0

    async def look(*args, work=Scheduler.run_due):
        enter("look")
        return await work(*args)

    def connect(*args, work=Scheduler.start):
        work(*args)
        enter("connect")

    async def ready(*args, work=client.Margrave.on_ready):
        await work(*args)
        enter("ready")

    PROCEDURE[Fire] = partial(_fire, process, enter, PROCEDURE[Fire])
    Scheduler.start, client.Margrave.on_ready = connect, ready
    hills.close, Scheduler._step, Scheduler.run_due = close_unless_cursed, step, look
    Referee.act, Courier._deliver = during("action", Referee.act), during("post", Courier._deliver)


def _fire(process, enter, work, game, action, ctx):
    if game.ruleset.id != "hills":
        process.inside["close"].value = 1
        enter("close")
    work(game, action, ctx)


def _time_encoding(process):
    encode, adding = Canvas.png, threading.Lock()

    def timed(canvas):
        began = time.thread_time()
        png = encode(canvas)
        with adding:
            process.encoding.value += time.thread_time() - began
        return png

    Canvas.png = timed
