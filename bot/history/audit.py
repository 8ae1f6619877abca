"""Checking a game's dice for one reader: each period's seed, and each empire's luck."""

import asyncio
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from bot.history.export import revealed_seeds
from bot.history.reader import History, seen_in
from models import records
from models.records import EntryRow
from rulesets.kernel.dice import Gauge
from rulesets.kernel.journal import journal
from rulesets.kernel.journal.chain import Chain, Flaw

FEWEST_TO_JUDGE = 10
ORDINARY = 2
"""In standard deviations."""


@dataclass
class Period:
    day: int | None
    """None if a rewind ended it before any other move."""
    commitment: str
    seed: bytes | None
    rolls: int = 0
    """Those that the reader may see."""
    head: str = ""
    """The chain's head as the period ended."""


@dataclass
class Luck:
    rolls: int = 0
    total: float = 0
    expected: float = 0
    variance: float = 0

    def add(self, gauge: Gauge) -> None:
        self.rolls += 1
        self.total += gauge.value
        self.expected += gauge.mean
        self.variance += gauge.variance

    @property
    def verdict(self) -> str:
        if self.rolls < FEWEST_TO_JUDGE:
            return "too few to judge"
        off = (self.total - self.expected) / math.sqrt(self.variance)
        if abs(off) < ORDINARY:
            return "ordinary"
        one_in = 1 / max(math.erfc(abs(off) / math.sqrt(2)), 1e-6)
        return f"{'high' if off > 0 else 'low'}, as about 1 run in {one_in:,.0f} is this far out"


@dataclass
class Audit:
    periods: list[Period] = field(default_factory=list)
    luck: dict[tuple[int, str], Luck] = field(default_factory=dict)
    """By seat and unit."""
    restores: list[datetime] = field(default_factory=list)
    flaw: Flaw | None = None


async def audit(history: History) -> Audit:
    campaign = history.campaign
    seeds = await revealed_seeds(history.database, campaign)
    async with history.database.read() as db:
        stored = await records.entries(db, campaign.id, last=campaign.row.revision)
    return await asyncio.to_thread(_audit, history, stored, seeds)


def _audit(history: History, stored: list[EntryRow], seeds: Mapping[str, bytes]) -> Audit:
    game, found = history.campaign.started(), Audit()
    chain = Chain(game.campaign, seeds)

    def period(number: int, day: int | None) -> Period:
        if number == len(found.periods):
            name = journal.period_name(number)
            found.periods.append(Period(day, chain.commitments[name], seeds.get(name)))
        return found.periods[number]

    for row in stored:
        entry = journal.decode(row.body)
        try:
            chain.add(entry, row.head)
        except Flaw as flaw:
            found.flaw = flaw
            return found
        found.restores += [entry.at] * (entry.kind == "restored")
        current = period(entry.period, None if entry.kind == "rewind" else entry.day)
        current.head = row.head if entry.state else ""
        for roll in (
            entry.rolls[i] for event in seen_in(entry, history.seats) for i in event.rolls
        ):
            current.rolls += 1
            if roll.seat > 0 and (gauge := game.ruleset.gauge(game.table.options, roll)):
                found.luck.setdefault((roll.seat, gauge.unit), Luck()).add(gauge)
    if not game.ledger.result:
        period(game.ledger.period, game.summary().day)
    return found
