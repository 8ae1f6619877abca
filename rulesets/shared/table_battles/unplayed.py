"""A battle that brings no result in time: forfeited, held or left to the dice."""

from rulesets.kernel.text import empire
from rulesets.shared.table_battles.battle import AnyBattle, Verdict
from rulesets.shared.table_battles.clauses import UNPLAYED
from rulesets.shared.table_battles.news import Ctx, tell


def forfeit(battle: AnyBattle, seat: int, why: str, ctx: Ctx) -> None:
    battle.verdict = Verdict(winner=battle.other(seat))
    tell(battle, ctx, f"{empire(seat)} {why}, and forfeits at {battle.site}.", UNPLAYED)


def leave(battle: AnyBattle, why: str, ctx: Ctx) -> None:
    by_dice = battle.unplayed == "auto"
    battle.verdict = Verdict(winner=None if by_dice else battle.defender)
    outcome = "the dice will fight" if by_dice else f"{empire(battle.defender)} holds"
    tell(battle, ctx, f"{why}, so {outcome} at {battle.site}.", UNPLAYED)
