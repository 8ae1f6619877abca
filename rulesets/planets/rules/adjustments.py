"""What a game master can mend by hand."""

from rulesets.kernel.adjustments import Adjustment
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire
from rulesets.kernel.wording import Phrase, say
from rulesets.planets.model.galaxy import Ctx, Galaxy
from rulesets.planets.model.state import State


def _give(state: State, ctx: Ctx, seat: int, place: str) -> Phrase:
    if state.owners.get(place) == seat:
        raise Refusal(f"{empire(seat)} already holds {ctx.board.name(place)}.")
    _check_parting(state, ctx, place)
    state.owners[place] = seat
    return say("kernel.given", place=ctx.board.name(place), seat=seat)


def _free(state: State, ctx: Ctx, place: str) -> Phrase:
    if place not in state.owners:
        raise Refusal(f"Nobody holds {ctx.board.name(place)}.")
    _check_parting(state, ctx, place)
    return say("planets.freed", seat=state.owners.pop(place), place=ctx.board.name(place))


def _check_parting(state: State, ctx: Ctx, place: str) -> None:
    galaxy, name = Galaxy(state, ctx.board, ctx.options), ctx.board.name(place)
    if not galaxy.is_land(place):
        raise Refusal(f"{name} is sea, which nobody can hold.")
    if (owner := galaxy.owner(place)) and galaxy.land(owner) == [place]:
        raise Refusal(f"{name} is all that {empire(owner)} has left. Give it another region first.")


ADJUSTMENTS = (
    Adjustment("give", "Hand a region to an empire", ("empire", "place"), _give),
    Adjustment("free", "Leave a region unclaimed", ("place",), _free),
)
