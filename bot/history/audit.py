"""Checking a game's dice for one reader: each period's seed, and each empire's luck."""

import math
from dataclasses import dataclass, field
from datetime import datetime

from bot import slow_lane
from bot.history.export import revealed_seeds
from bot.history.reader import History, seen_in
from bot.slow_lane import Progress, unwatched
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


async def audit(history: History, progress: Progress = unwatched) -> Audit:
    campaign, game, found = history.campaign, history.campaign.started(), Audit()
    chain = Chain(game.campaign, await revealed_seeds(history.database, campaign))
    try:
        async for rows in records.runs(history.database, campaign.id, last=campaign.row.revision):
            await slow_lane.run(_add, found, chain, history, rows)
            await progress(chain.length / campaign.row.revision)
    except Flaw as flaw:
        found.flaw = flaw
    if not found.flaw and not game.ledger.result:
        _period(found, chain, game.ledger.period, game.day())
    return found


def _period(found: Audit, chain: Chain, number: int, day: int | None) -> Period:
    if number == len(found.periods):
        name = journal.period_name(number)
        found.periods.append(Period(day, chain.commitments[name], chain.seeds.get(name)))
    return found.periods[number]


def _add(found: Audit, chain: Chain, history: History, rows: list[EntryRow]) -> None:
    game = history.campaign.started()
    for row in rows:
        entry = journal.decode(row.body)
        chain.add(entry, row.head)
        found.restores += [entry.at] * (entry.kind == "restored")
        current = _period(found, chain, entry.period, None if entry.kind == "rewind" else entry.day)
        current.head = row.head if entry.state else ""
        for roll in (
            entry.rolls[i] for event in seen_in(entry, history.seats) for i in event.rolls
        ):
            current.rolls += 1
            if roll.seat > 0 and (gauge := game.ruleset.gauge(game.table.options, roll)):
                found.luck.setdefault((roll.seat, gauge.unit), Luck()).add(gauge)
