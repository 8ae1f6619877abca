"""Telling of a battle, in its own thread if it has one."""

from collections.abc import Iterable
from typing import Any

from rulesets.kernel.context import Context
from rulesets.kernel.events import Button
from rulesets.kernel.prompts import Prompt
from rulesets.kernel.ruleset import Clause
from rulesets.kernel.wording import Phrase
from rulesets.shared.table_battles.battle import AnyBattle

Ctx = Context[Any]


def tell(
    battle: AnyBattle,
    ctx: Ctx,
    phrase: Phrase,
    clause: Clause,
    ping: Iterable[int] = (),
    buttons: Iterable[Prompt | Button] = (),
) -> None:
    places = [battle.place]
    ctx.emit(phrase, clause.id, places=places, ping=ping, buttons=buttons, thread=battle.thread)
