"""The sets of house rules that a server keeps for one game, and who may change them."""

from dataclasses import dataclass

from bot.campaign import Person
from bot.manage import house_rules
from bot.manage.house_rules import Values
from models import rule_sets
from models.database import Database, take_turns
from models.rule_sets import SetRow
from rulesets.kernel import names
from rulesets.kernel.names import DETAIL_SEPARATOR, Choice, fold
from rulesets.kernel.options import AS_WRITTEN
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.text import bold, clean

MAX_KEPT = 20
"""With the presets, they fit in one menu."""
LONGEST_NAME = 40


@dataclass
class Shelf:
    database: Database
    guild_id: int
    ruleset: AnyRuleset
    person: Person

    async def kept(self) -> list[SetRow]:
        async with self.database.read() as db:
            return await rule_sets.of(db, self.guild_id, self.ruleset.id)

    async def sets(self) -> dict[str, Values]:
        """The game's presets, and then the server's own."""
        own = {row.name: row.options for row in await self.kept()}
        return house_rules.presets(self.ruleset) | own

    async def choices(self) -> list[Choice]:
        return [
            Choice(name, name, house_rules.in_brief(self.ruleset, values))
            for name, values in (await self.sets()).items()
            if values or name != AS_WRITTEN
        ]

    async def find(self, typed: str) -> tuple[str, Values]:
        sets = await self.sets()
        known = [Choice(name, name) for name in sets]
        name = str(names.find(typed, known, f"set of rules for {self.ruleset.title}").value)
        return name, sets[name]

    async def keep(self, typed: str, values: Values) -> str:
        """It takes the place of one with the same name. Answers with what was done."""
        name = clean(typed).replace(DETAIL_SEPARATOR, " ")
        if not fold(name) or len(name) > LONGEST_NAME:
            raise Refusal(f"Give the set a name of up to {LONGEST_NAME} letters and digits.")
        if fold(name) in map(fold, house_rules.presets(self.ruleset)):
            raise Refusal(f"{bold(name)} is a preset. Choose another name.")
        async with self.database.write() as db:
            await take_turns(db, self.guild_id)
            rows = await rule_sets.of(db, self.guild_id, self.ruleset.id)
            if former := next((row for row in rows if fold(row.name) == fold(name)), None):
                self._check_owner(former)
                await rule_sets.drop(db, former.id)
            elif len(rows) >= MAX_KEPT:
                raise Refusal(f"A server keeps {MAX_KEPT} sets for a game. Delete one first.")
            await rule_sets.add(
                db,
                guild_id=self.guild_id,
                ruleset=self.ruleset.id,
                name=name,
                owner_id=self.person.id,
                options=values,
            )
        return f"{'Replaced' if former else 'Kept as'} {bold(name)}."

    async def delete(self, name: str) -> None:
        async with self.database.write() as db:
            for row in await rule_sets.of(db, self.guild_id, self.ruleset.id):
                if row.name == name:
                    self._check_owner(row)
                    await rule_sets.drop(db, row.id)

    def may_change(self, row: SetRow) -> bool:
        return self.person.manages_server or row.owner_id == self.person.id

    def _check_owner(self, row: SetRow) -> None:
        if not self.may_change(row):
            raise Refusal(
                f"{bold(row.name)} is somebody else's. Only they can change it, or anyone with the "
                "Manage Server permission."
            )
