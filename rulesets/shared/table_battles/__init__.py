"""Battles that people fight on a real table, while the bot keeps the books.

A game keeps a `Battles[ItsList, ItsReport]` in its state, shows it through `seen_by`, and makes
one `Desk("its id")`, which has the commands, prompts and choices. It then:

1. calls `open_battle` for each battle, and lists `deadlines` among its own;
2. hands `Desk.actions` to `apply`, and `Done` to `rest`;
3. checks its own muster and report forms, and passes them to `muster` and `report`;
4. after any of these, carries out the `verdict` of each battle in `Battles.take_settled()`.

What a club adds to that is in `nights`, `perks` and `records`.
"""

from rulesets.shared.table_battles.battle import Battle, Battles, Paper, Verdict
from rulesets.shared.table_battles.clauses import CLAUSES
from rulesets.shared.table_battles.desk import Desk
from rulesets.shared.table_battles.forms import BattleNumber, as_offered
from rulesets.shared.table_battles.procedure import apply, enter, muster, open_battle, report, rest
from rulesets.shared.table_battles.waits import deadlines

__all__ = [
    "CLAUSES",
    "Battle",
    "BattleNumber",
    "Battles",
    "Desk",
    "Paper",
    "Verdict",
    "apply",
    "as_offered",
    "deadlines",
    "enter",
    "muster",
    "open_battle",
    "report",
    "rest",
]
