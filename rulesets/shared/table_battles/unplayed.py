"""A battle that brings no result in time: forfeited, held or left to the dice."""

from rulesets.kernel.wording import say
from rulesets.shared.table_battles.battle import AnyBattle, Verdict
from rulesets.shared.table_battles.clauses import UNPLAYED
from rulesets.shared.table_battles.news import Ctx, tell


def forfeit(battle: AnyBattle, seat: int, kind: str, ctx: Ctx) -> None:
    battle.verdict = Verdict(winner=battle.other(seat))
    tell(battle, ctx, say(kind, seat=seat, site=battle.site), UNPLAYED)


def leave(battle: AnyBattle, kind: str, ctx: Ctx) -> None:
    holder = battle.defender if battle.unplayed == "defender" else None
    battle.verdict = Verdict(winner=holder, carried=battle.unplayed == "carry")
    kind_of_outcome = "shared.unsettled" if battle.verdict.carried else "shared.unplayed"
    outcome = say(kind_of_outcome, seat=holder, site=battle.site)
    tell(battle, ctx, say(kind, outcome=outcome), UNPLAYED)
