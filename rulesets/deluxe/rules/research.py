"""Rolling for technologies."""

from rulesets.deluxe.model.units import TECHS, Tech
from rulesets.deluxe.model.war import War
from rulesets.deluxe.rules.production import may_spend
from rulesets.deluxe.rules.raids import Ctx
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code
from rulesets.kernel.wording import say

DIE_IPC = 5
BREAKTHROUGH = 6


def hindrance(war: War, allowed: bool, dice: int = 1) -> str | None:
    """Why there can be no research now, if there cannot."""
    turn = war.turn
    if not allowed:
        return "Research is turned off in this game."
    if not may_spend(war):
        return "You cannot research until a turn begins with your capital in your hands."
    if len(war.power.techs) == len(TECHS):
        return "You have every technology."
    if turn.researched:
        return "You roll all your research dice at once, and have done so this turn."
    if turn.phase != "purchase" or turn.bought:
        return f"Research comes first in a turn. {code('/deluxe undo')} takes orders back."
    if dice * DIE_IPC > turn.budget:
        return f"That would cost {dice * DIE_IPC} IPC, and you have {turn.budget}."
    return None


def research(war: War, dice: int, ctx: Ctx) -> None:
    if problem := hindrance(war, ctx.options.tech, dice):
        raise Refusal(problem)
    war.turn.researched = True
    war.turn.budget -= dice * DIE_IPC
    war.power.cash -= dice * DIE_IPC
    rolls = [ctx.roll("research", 6, war.seat) for _ in range(dice)]
    due = min(rolls.count(BREAKTHROUGH), len(TECHS) - len(war.power.techs))
    found = [_discover(war, ctx) for _ in range(due)]
    said = say("deluxe.research", seat=war.seat, spent=dice * DIE_IPC, found=found)
    war.report(said, "A11")
    ctx.emit(say("deluxe.research_dice", result=said, faces=rolls), "A11", quiet=True)


def _discover(war: War, ctx: Ctx) -> Tech:
    while (tech := TECHS[ctx.roll("technology", 6, war.seat) - 1]) in war.power.techs:
        pass
    war.power.techs += (tech,)
    return tech
