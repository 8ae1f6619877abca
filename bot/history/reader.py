"""A game's journal as one person may read it: the events that reach their seats, and no others."""

from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass, field, replace

import msgspec

from bot.campaign import COMPUTER, COMPUTERS, Campaign
from models import records
from models.database import Database
from models.documents import snapshots
from rulesets.kernel import clauses
from rulesets.kernel.dice import Roll
from rulesets.kernel.engine import amending
from rulesets.kernel.engine.controls import Hand, Rewind
from rulesets.kernel.engine.game import load
from rulesets.kernel.events import Event
from rulesets.kernel.forms import tag_of
from rulesets.kernel.journal import journal
from rulesets.kernel.journal.journal import Entry
from rulesets.kernel.names import Choice
from rulesets.kernel.options import Options
from rulesets.kernel.text import GameRoster, Roster

CHUNK = 200
EARLIER = "an earlier player"
"""The name of somebody who has lost a seat is not kept."""
Spot = tuple[int, int]
"""An entry's `seq`, and a position among those of its events that the reader may see."""


def seen_in(entry: Entry, seats: Collection[int]) -> list[Event]:
    return [event for event in entry.events if any(map(event.reaches, (None, *seats)))]


@dataclass(frozen=True)
class Item:
    entry: Entry
    seen: list[Event]
    index: int
    undone: bool
    roster: Roster
    """With whoever made the move as its seat's player."""

    @property
    def spot(self) -> Spot:
        return self.entry.seq, self.index

    @property
    def event(self) -> Event:
        return self.seen[self.index]

    @property
    def rolls(self) -> list[Roll]:
        return [self.entry.rolls[position] for position in self.event.rolls]

    @property
    def siblings(self) -> list["Item"]:
        """All that the reader sees of its move, itself included."""
        return [replace(self, index=index) for index in range(len(self.seen))]

    @property
    def is_initiative(self) -> bool:
        return {roll.purpose for roll in self.rolls} == {"initiative"} and self.event.quiet

    @property
    def seats(self) -> set[int]:
        """Whom it is about."""
        return self.event.phrase.seats | set(self.event.audience or ())

    def is_about(self, place: Choice) -> bool:
        return place.value in self.event.places or self.event.phrase.mentions(place.label)


@dataclass(frozen=True)
class History:
    database: Database
    campaign: Campaign
    seats: Collection[int]
    _handed: dict[int, int] = field(default_factory=dict, compare=False)

    @property
    def end(self) -> Spot:
        return self.campaign.row.revision + 1, 0

    async def walk(
        self, start: Spot, *, backwards: bool = False, place: Choice | None = None
    ) -> AsyncIterator[Item]:
        """From `start` on, or else back from the one before it."""
        words = [f'"{place.value}"', place.label] if place else []
        first, last = (1, start[0]) if backwards else (start[0], self.campaign.row.revision)
        while True:
            async with self.database.read() as db:
                rows = await records.entries(
                    db,
                    self.campaign.id,
                    first,
                    last,
                    containing=words,
                    most=CHUNK,
                    backwards=backwards,
                )
            for row in rows:
                entry = journal.decode(row.body)
                items = await self._items(entry, row.undone)
                for item in reversed(items) if backwards else items:
                    if (item.spot < start) == backwards and (not place or item.is_about(place)):
                        yield item
                first, last = (1, entry.seq - 1) if backwards else (entry.seq + 1, last)
            if len(rows) < CHUNK:
                return

    async def take(
        self, most: int, start: Spot, *, backwards: bool = False, place: Choice | None = None
    ) -> list[Item]:
        """The nearest few, oldest first."""
        items = []
        async for item in self.walk(start, backwards=backwards, place=place):
            items.append(item)
            if len(items) == most:
                break
        return items[::-1] if backwards else items

    async def start_of(self, day: int) -> Spot | None:
        async with self.database.read() as db:
            rows = await records.entries(db, self.campaign.id, day=day, most=1)
        return (journal.decode(rows[0].body).seq, 0) if rows else None

    async def last_close(self) -> list[Item]:
        """After a rewind, the close that it brought back, and then the rewind."""
        async with self.database.read() as db:
            (row,) = await records.entries(
                db, self.campaign.id, containing=['"dawn":true'], most=1, backwards=True
            )
            entry = last = journal.decode(row.body)
            while entry.kind == tag_of(Rewind):
                (row,) = await records.entries(db, self.campaign.id, entry.action["to"], most=1)
                entry = journal.decode(row.body)
        rewind = [] if last is entry else await self._items(last, undone=False)
        return [*await self._items(entry, row.undone), *rewind]

    async def options_at(self, item: Item) -> Options:
        """The house rules under which it happened: those of the last dawn before its move."""
        game = self.campaign.started()
        options: Options = game.table.options
        if not game.ledger.original:
            return options
        async with self.database.read() as db:
            dawn = await snapshots.before(db, self.campaign.id, max(2, item.entry.seq))
        then, _ = load(game.ruleset, dawn.document)
        return options.with_values(amending.rules_at(game, then))

    async def receipted(self, receipt: str) -> Item | None:
        """One of the reader's own orders, by the first characters of its receipt."""
        words = [f'"actor":{seat},' for seat in self.seats]
        async with self.database.read() as db:
            rows = await records.entries(db, self.campaign.id, containing=words) if words else []
        for row in reversed(rows):
            entry = journal.decode(row.body)
            if entry.actor in self.seats and str(journal.receipt_of(entry)).startswith(receipt):
                return next(iter(await self._items(entry, row.undone)), None)
        return None

    async def _roster_for(self, entry: Entry) -> Roster:
        roster = self.campaign.roster
        if (now := roster.get(entry.actor)) is None:
            return roster
        automatic = now.player in COMPUTERS.values()
        if entry.trigger.startswith("computer:"):
            player = now.player if automatic else COMPUTER
        elif entry.seq < await self._handed_over(entry.actor, computer=automatic):
            player = EARLIER
        else:
            return roster
        then = {**roster, entry.actor: msgspec.structs.replace(now, player=player)}
        return GameRoster(then, self.campaign.options.period_name)

    async def _handed_over(self, seat: int, *, computer: bool) -> int:
        """The entry at which a seat that has had other players passed to its present one."""
        if not computer and all(each["seat"] != seat for each in self.campaign.row.former_players):
            return 0
        if seat not in self._handed:
            async with self.database.read() as db:
                rows = await records.entries(db, self.campaign.id, containing=[f'"{tag_of(Hand)}"'])
            hands = (e for row in rows if (e := journal.decode(row.body)).kind == tag_of(Hand))
            own = (
                e.seq for e in hands if (e.action["seat"], e.action["computer"]) == (seat, computer)
            )
            self._handed[seat] = max(own, default=0)
        return self._handed[seat]

    async def _items(self, entry: Entry, undone: bool) -> list[Item]:
        seen, roster = seen_in(entry, self.seats), await self._roster_for(entry)
        return [
            Item(entry, seen, index, undone, roster)
            for index, event in enumerate(seen)
            if event.clause != clauses.REMINDERS.id or entry.kind != "remind"
        ]
