"""A server's library of imported maps, and who may change what in it."""

import asyncio
import zlib
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from bot.campaign import Person
from bot.clock import Clock
from bot.manage.board_choice import OwnBoard, needs_of
from bot.pictures.map_workers import MapWorkers
from maps.custom.jobs import Fit, Fitted, Shown
from maps.importers.imported_map import LONGEST_NAME, tidy_name
from models import library
from models.database import Database, take_turns
from models.library import MapRow
from rulesets.kernel import names
from rulesets.kernel.names import DETAIL_SEPARATOR, Choice, fold
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.text import bold, clean, code

MAX_KEPT = 50
BUILT_IN = "Built-in"
"""Stands for a game's usual map, so no other may be called this."""
DRAFT = "My draft"
_CHANGED = f"That map has changed meanwhile. {code('/maps preview')} shows it as it is now."


class _Place(Struct):
    id: str
    name: str


class _Places(Struct):
    places: list[_Place]
    spares: list[_Place] = []


@dataclass
class Library:
    """One server's maps, as one member sees them."""

    database: Database
    clock: Clock
    guild_id: int
    person: Person

    async def maps(self) -> list[MapRow]:
        async with self.database.read() as db:
            return await library.of(db, self.guild_id, self.person.id)

    async def find(self, typed: str | None) -> MapRow:
        """By name. With none, the map that this member last worked on, or the only one."""
        rows = await self.maps()
        if not rows:
            raise Refusal(f"This server has no maps yet. {code('/maps import')} adds one.")
        if typed is None:
            own = [row for row in rows if row.editor_id == self.person.id]
            if own or len(rows) == 1:
                return (own or rows)[0]
            raise Refusal(f"Say which map. {code('/maps list')} shows them.")
        kept = [row for row in rows if row.kept]
        found = names.lookup(typed, choices(kept)) or names.find(typed, choices(rows), "map")
        return next(row for row in rows if f"#{row.id}" == found.value)

    async def numbered(self, map_id: int, revision: int) -> MapRow:
        """The map that a button was made for, if it is still as it was then."""
        for row in await self.maps():
            if (row.id, row.revision) == (map_id, revision):
                return row
        raise Refusal(_CHANGED)

    async def document(self, row: MapRow, *, previous: bool = False) -> bytes:
        async with self.database.read() as db:
            packed = await library.document(db, row, previous=previous)
        if packed is None:
            raise Refusal(_CHANGED)
        return await asyncio.to_thread(zlib.decompress, packed)

    async def places(self, row: MapRow) -> list[Choice]:
        found = msgspec.json.decode(await self.document(row), type=_Places)
        listed = found.places + found.spares
        return [Choice(place.id, place.name, place.id, (place.id,)) for place in listed]

    def require_owner(self, row: MapRow) -> None:
        if row.owner_id != self.person.id and not self.person.manages_server:
            raise Refusal(
                f"Only whoever imported {bold(row.name)} can change it, or anyone with the Manage "
                f"Server permission. For a copy, import what {code('/maps export')} gives you."
            )

    async def draft(self, shown: Shown) -> MapRow:
        """It takes the place of this member's last draft, which can be had back by undoing."""
        values = await self._stored(shown) | {"name": shown.name}
        async with self.database.write() as db:
            await take_turns(db, self.guild_id)
            for row in await library.of(db, self.guild_id, self.person.id):
                if not row.kept and await library.change(db, row, **values):
                    return row
            return await library.add(db, guild_id=self.guild_id, owner_id=self.person.id, **values)

    async def save(self, row: MapRow, shown: Shown) -> None:
        self.require_owner(row)
        values = await self._stored(shown) | {"name": row.name if row.kept else shown.name}
        async with self.database.write() as db:
            if not await library.change(db, row, **values):
                raise Refusal(_CHANGED)

    async def keep(self, row: MapRow, typed: str | None) -> None:
        """Put a draft in the library, or give a kept map another name."""
        self.require_owner(row)
        name = row.name if typed is None else tidy_name(typed)
        if not name or len(clean(typed or "")) > LONGEST_NAME:
            raise Refusal(f"A map's name has 1 to {LONGEST_NAME} characters.")
        async with self.database.write() as db:
            await take_turns(db, self.guild_id)
            rows = await library.of(db, self.guild_id, self.person.id)
            others = [other.name for other in rows if other.kept and other.id != row.id]
            if fold(name) in map(fold, (*others, BUILT_IN, DRAFT)):
                raise Refusal(
                    f"The name {bold(name)} is taken. Give another with {code('/maps keep name:')}."
                )
            if len(others) >= MAX_KEPT:
                raise Refusal(
                    f"The library is full at {MAX_KEPT} maps. {code('/maps delete')} makes room."
                )
            if not await library.change(db, row, name=name, kept=True):
                raise Refusal(_CHANGED)

    async def delete(self, row: MapRow) -> None:
        self.require_owner(row)
        async with self.database.write() as db:
            await library.remove(db, row)

    async def board(self, typed: str, ruleset: AnyRuleset, workers: MapWorkers) -> OwnBoard | None:
        """A map made ready for a game. None for the game's usual one."""
        if fold(typed.split(DETAIL_SEPARATOR)[0]) == fold(BUILT_IN):
            return None
        needs, row = needs_of(ruleset), await self.find(typed)
        async with workers.turn(self.person.id):
            fitted = await workers.do(Fit(await self.document(row), row.name, needs), Fitted)
        return OwnBoard(row.name, fitted.atlas, fitted.territories, fitted.notes)

    async def _stored(self, shown: Shown) -> dict[str, object]:
        return {
            "document": await asyncio.to_thread(zlib.compress, shown.document),
            "summary": shown.summary,
            "editor_id": self.person.id,
            "changed_at": self.clock(),
        }


def choices(rows: list[MapRow]) -> list[Choice]:
    return [
        Choice(f"#{row.id}", row.name, row.summary)
        if row.kept
        else Choice(f"#{row.id}", DRAFT, row.name, (row.name,))
        for row in rows
    ]
