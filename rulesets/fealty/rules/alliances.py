"""Alliances: no attacks between the two, shared scouting, and diplomatic territory."""

from rulesets.fealty.model.alignments import PRIMARIES
from rulesets.fealty.model.state import Ctx
from rulesets.fealty.model.view import Outlook
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, empire
from rulesets.kernel.wording import say
from rulesets.shared.pacts import BreakPact, Pact, Propose

CLAUSE = "R15"


def eligible(view: Outlook) -> list[int]:
    """Whom the viewer could ask."""
    world = view.world
    if view.me.colour == "white":
        return []
    coloured = (seat for seat in world.living() if world.empires[seat].colour != "white")
    return world.pacts.strangers(view.seat, coloured)


def propose(view: Outlook, action: Propose, ctx: Ctx) -> None:
    if action.kind != "alliance":
        raise Refusal("Fealty has alliances, and no other pact.")
    for seat in (view.seat, action.empire):
        if view.world.empires[seat].colour == "white":
            raise Refusal(f"{empire(seat)} is White, which makes no alliances.")
    view.world.pacts.propose(
        Pact(view.seat, action.empire, "alliance", view.world.day), CLAUSE, ctx, action
    )


def check_notice(view: Outlook, ally: int) -> None:
    if ally not in view.allies:
        raise Refusal(f"You have no alliance with {empire(ally)}.")
    if view.me.colour in PRIMARIES:
        raise Refusal(
            f"{view.me.colour.title()} leaves an alliance only by changing colour: "
            f"{code('/fealty align')}."
        )
    if {(view.seat, ally), (ally, view.seat)}.intersection(view.world.notices):
        raise Refusal("That alliance ends at the close already.")


def give_notice(view: Outlook, action: BreakPact, ctx: Ctx) -> None:
    check_notice(view, action.empire)
    view.world.notices.append((view.seat, action.empire))
    said = say("fealty.notice", seat=view.seat, other=action.empire, motive=action.motive)
    ctx.emit(said, CLAUSE, ping=[action.empire])
