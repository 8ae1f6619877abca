"""All that people do in a large game, through a real `margrave run`, beside a small game."""

import asyncio
import random
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path

from benchmarks.largest.recording import CHANNEL, GUILD, OPTIONS, Size, copy_of
from benchmarks.rush import FAILURES, peak_megabytes
from bot import slow_lane
from bot.campaign import Person
from bot.manage import lobby, seating
from bot.manage.empires import Wishes
from tests.support.process import Process, until
from tests.support.rig import Rig, Venue, rigged
from tests.support.stub import Command
from tests.support.table import MASTER
from tests.support.typed_orders import next_order

PLAYER = Person(1, "P1")
PATIENCE = 1800
RATES = {"status": 3, "order": 9}
"""The small game's commands a second. They come whether or not earlier ones are answered."""
IDLE = "idle"


@dataclass
class Figures:
    cpu: dict[str, float] = field(default_factory=dict)
    """Seconds, for each step with nothing else going on."""
    waits: dict[tuple[str, str], list[float]] = field(default_factory=lambda: defaultdict(list))
    """The small game's, by its command and the large game's step."""
    megabytes: float = 0
    files: dict[str, bytes] = field(default_factory=dict)


@dataclass
class Session:
    size: Size
    rig: Rig
    process: Process
    large: Venue
    small: Venue
    figures: Figures = field(default_factory=Figures)
    new: Venue | None = None

    async def answer(self, command: Command) -> Command:
        reply = await asyncio.wait_for(command.reply, PATIENCE)
        assert not any(words in reply for words in ("⚠️", *FAILURES[:2])), reply
        return command

    async def do(self, venue: Venue, person: Person, name: str, **options: object) -> Command:
        return await self.answer(await self.rig.send(venue, person.id, name, **options))

    async def press(self, venue: Venue, person: Person, address: str) -> Command:
        return await self.answer(await self.rig.press(venue, person.id, address))

    async def order(self, venue: Venue, person: Person, name: str, options: dict) -> None:
        if sure := (await self.do(venue, person, name, **options)).buttons.get("Go ahead"):
            await self.press(venue, person, sure)

    async def settled(self, venue: Venue) -> None:
        """Until the computers have moved, and everything is posted."""

        async def quiet() -> bool:
            due_at = await self.rig.due_at(venue)
            return not (due_at and due_at <= self.rig.clock()) and not await self.rig.unsent(venue)

        await until(quiet, PATIENCE)

    async def seat_player(self) -> None:
        """In the place of the leader, whose orders are the dearest."""
        leader = (await self.rig.host.game(self.large.id)).summary().standings[0].seat
        async with self.rig.host.referee.transaction(self.large.id) as transaction:
            await seating.hand_to(transaction, PLAYER, leader, "seated")

    async def open_lobby(self) -> None:
        referee, size, (guild, channel) = self.rig.host.referee, self.size, self.rig.place()
        made = await lobby.create(
            referee, size.ruleset, guild, channel, MASTER, OPTIONS, size.seats - 1, size.board()
        )
        await seating.join(referee, made.id, PLAYER, Wishes(), "")
        self.new = Venue(made.id, guild, channel)
        await self.rig.stub.dispatch(guild, "GUILD_CREATE", self.rig.stub.guild(guild))
        await self.settled(self.new)

    async def start(self) -> None:
        """With the draft, or whatever else comes before the first day."""
        await self.do(self.new, MASTER, "game start")
        await self.settled(self.new)
        await self.do(self.new, PLAYER, "status")
        await self.close(self.new)

    async def close(self, venue: Venue | None = None) -> None:
        await self.do(venue := venue or self.large, MASTER, "gm close")
        await self.settled(venue)
        if await self.rig.paused(venue):  # Its one player has missed two days.
            await self.do(venue, MASTER, "gm resume")

    async def status(self) -> None:
        await self.do(self.large, PLAYER, "status")

    async def play(self) -> None:
        campaign = await self.rig.host.games.get(self.large.id)
        # Off the loop, or the stub would be late in taking the small game's answers.
        order = await campaign.work(next_order, campaign, campaign.seat_of(PLAYER))
        await self.order(self.large, PLAYER, *order)

    async def await_turn(self) -> None:
        seat = (await self.rig.host.games.get(self.large.id)).seat_of(PLAYER)
        while seat not in (await self.rig.host.game(self.large.id)).awaited():
            await self.close()

    async def export(self) -> None:
        command = await self.do(self.large, MASTER, "gm export")
        _, several, rest = next(iter(command.files)).partition("-of-")
        await until(lambda: len(command.files) == (int(rest.split(".")[0]) if several else 1))
        self.figures.files = command.files

    async def public_record(self) -> None:
        await self.do(self.large, MASTER, "gm export", public=True)

    async def take_in(self) -> None:
        venue = Venue(0, *self.rig.place())
        await self.rig.stub.dispatch(venue.guild, "GUILD_CREATE", self.rig.stub.guild(venue.guild))
        for data in self.figures.files.values():
            command = await self.do(venue, MASTER, "gm import", file=data)
        assert command.reply.result().startswith("Imported")
        await until(lambda: self.rig.stub.messages[venue.channel], PATIENCE)

    async def rewind(self) -> None:
        shown = await self.do(self.large, MASTER, "gm rewind", day=1)
        await self.press(self.large, MASTER, shown.buttons["Rewind"])
        await self.settled(self.large)

    def cpu(self) -> float:
        return time.clock_gettime(~self.process.pid << 3 | 2)  # Linux's clock for that process.

    async def alone(self, name: str, step: Callable[[], Awaitable[None]]) -> None:
        began = self.cpu()
        await step()
        self.figures.cpu[name] = self.cpu() - began

    async def beside(self, name: str, step: Callable[[], Awaitable[None]], seconds: float) -> None:
        """Do a step again and again, at least once, while the small game is played."""

        async def repeat() -> None:
            ends = time.perf_counter() + seconds
            await step()
            while time.perf_counter() < ends:
                await step()

        busy, rng, sent = asyncio.create_task(repeat()), random.Random(name), []
        players, next_at = cycle(range(11, 17)), time.perf_counter()
        while not busy.done():
            (kind,) = rng.choices(list(RATES), list(RATES.values()))
            sent.append((kind, await self._probe(kind, next(players))))
            sent[-1][1].sent = next_at
            next_at += rng.expovariate(sum(RATES.values()))
            await asyncio.wait([busy], timeout=max(0, next_at - time.perf_counter()))
        busy.result()
        for kind, command in sent:
            await self.answer(command)
            self.figures.waits[kind, name].append(command.answered - command.sent)

    async def _probe(self, kind: str, user: int) -> Command:
        if kind == "status":
            return await self.rig.send(self.small, user, "status")
        return await self.rig.send(self.small, user, "done")


async def measure(size: Size, folder: Path, seconds: float | None) -> Figures:
    """Each step's own cost, or given `seconds` for each, what the small game feels of it."""
    async with rigged(await copy_of(size, folder), folder) as rig:
        large = Venue(1, GUILD, CHANNEL)
        rig.stub.guilds[GUILD].append(CHANNEL)
        rig.clock.jump_to(await rig.due_at(large))
        # The last of them never finishes, so its day stays open.
        small = await rig.game("fealty", range(11, 18))
        slow_lane.calm_collector()  # The stub's pauses are not the bot's.
        session = Session(size, rig, None, large, small)
        await session.seat_player()
        settings = {"COMMANDS_PER_MINUTE": "100000"}
        session.process = await rig.run(settings, polling=None)
        await until(lambda: session.process.entered["ready"].value)
        await session.settled(large)
        await session.alone("first map", session.status)
        await (_felt(session, seconds) if seconds else _costs(session))
        session.figures.megabytes = peak_megabytes(session.process)
        assert await session.process.end() == 0 and "ERROR" not in session.process.log
    return session.figures


async def _costs(session: Session) -> None:
    await session.close()
    await session.await_turn()
    await session.alone("status", session.status)
    await session.alone("order", session.play)
    await session.alone("close", session.close)
    await session.alone("public record", session.public_record)
    await session.alone("export", session.export)
    await session.alone("import", session.take_in)
    await session.alone("rewind", session.rewind)
    await session.open_lobby()
    await session.alone("start and draft", session.start)


async def _felt(session: Session, seconds: float) -> None:
    async def draft() -> None:
        await session.open_lobby()
        await session.start()

    async def day() -> None:
        await session.await_turn()
        await session.status()
        await session.play()
        await session.close()

    async def export() -> None:
        await session.public_record()
        await session.export()

    await session.beside("warming up", lambda: asyncio.sleep(2), 0)
    await session.beside(IDLE, lambda: asyncio.sleep(4 * seconds), 0)
    steps = {"draft": draft, "close": day, "export": export, "import": session.take_in}
    for name, step in (steps | {"rewind": session.rewind}).items():
        await session.beside(name, step, seconds)
