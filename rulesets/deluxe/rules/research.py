"""Rolling for technologies."""

from rulesets.deluxe.model.units import TECHS, Tech
from rulesets.deluxe.model.war import Ctx, War
from rulesets.deluxe.rules.production import may_spend
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code
from rulesets.kernel.wording import say


def hindrance(war: War, dice: int = 1) -> str | None:
    """Why there can be no research now, if there cannot."""
    turn = war.turn
    if not war.rules.tech:
        return "Research is turned off in this game."
    if not may_spend(war):
        return "You cannot research until a turn begins with your capital in your hands."
    if len(war.power.techs) == len(TECHS):
        return "You have every technology."
    if turn.researched:
        return "You roll all your research dice at once, and have done so this turn."
    if turn.phase != "purchase" or turn.bought:
        return f"Research comes first in a turn. {code('/deluxe undo')} takes orders back."
    if dice * war.rules.research_cost > turn.budget:
        return f"That would cost {dice * war.rules.research_cost} IPC, and you have {turn.budget}."
    return None


def research(war: War, dice: int, ctx: Ctx) -> None:
    if problem := hindrance(war, dice):
        raise Refusal(problem)
    war.turn.researched = True
    war.turn.budget -= dice * war.rules.research_cost
    war.power.cash -= dice * war.rules.research_cost
    rolls = [ctx.roll("research", war.rules.die_sides, war.seat) for _ in range(dice)]
    hits = sum(face >= war.rules.breakthrough for face in rolls)
    due = min(hits, len(TECHS) - len(war.power.techs))
    found = [_discover(war, ctx) for _ in range(due)]
    said = say(
        "deluxe.research",
        seat=war.seat,
        spent=dice * war.rules.research_cost,
        found=found,
        figures={tech: war.rules.tech_figures[tech] for tech in found},
    )
    war.report(said, "A11")
    ctx.emit(say("deluxe.research_dice", result=said, faces=rolls), "A11", quiet=True)


def _discover(war: War, ctx: Ctx) -> Tech:
    while (tech := TECHS[ctx.roll("technology", len(TECHS), war.seat) - 1]) in war.power.techs:
        pass
    war.power.techs += (tech,)
    return tech
