"""What a game master can mend by hand."""

from rulesets.kernel.adjustments import Adjustment
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire
from rulesets.kernel.wording import Phrase, say
from rulesets.planets.model import superseded
from rulesets.planets.model.galaxy import Ctx, Galaxy
from rulesets.planets.model.state import State
from rulesets.planets.rules import beacons, building


def _give(state: State, ctx: Ctx, seat: int, place: str) -> Phrase:
    if state.owners.get(place) == seat:
        raise Refusal(f"{empire(seat)} already holds {ctx.board.name(place)}.")
    _check_parting(state, ctx, place)
    _hand_over(state, ctx, place, seat)
    return say("kernel.given", place=ctx.board.name(place), seat=seat)


def _free(state: State, ctx: Ctx, place: str) -> Phrase:
    if place not in state.owners:
        raise Refusal(f"Nobody holds {ctx.board.name(place)}.")
    _check_parting(state, ctx, place)
    freed = say("planets.freed", seat=state.owners[place], place=ctx.board.name(place))
    _hand_over(state, ctx, place, None)
    return freed


def _remove_beacon(state: State, ctx: Ctx, seat: int, place: str) -> Phrase:
    kept = [beacon for beacon in state.beacons if (beacon.owner, beacon.place) != (seat, place)]
    if kept == state.beacons:
        raise Refusal(f"{empire(seat)} has no beacon at {ctx.board.name(place)}.")
    state.beacons = kept
    return say("planets.beacon_removed", seat=seat, place=ctx.board.name(place))


def _hand_over(state: State, ctx: Ctx, place: str, seat: int | None) -> None:
    """What stands on a region goes with it, as if it had been captured."""
    galaxy, former = Galaxy(state, ctx.board, ctx.options), state.owners.pop(place, None)
    if seat:
        state.owners[place] = seat
    if superseded.adjusting_leaves_works(ctx.options):
        return
    if seat:
        beacons.seize(galaxy, seat, place)
    else:
        state.beacons = [b for b in state.beacons if (b.owner, b.place) != (former, place)]
    building.drop_orbits(galaxy)


def _check_parting(state: State, ctx: Ctx, place: str) -> None:
    galaxy, name = Galaxy(state, ctx.board, ctx.options), ctx.board.name(place)
    if not galaxy.is_land(place):
        raise Refusal(f"{name} is sea, which nobody can hold.")
    if (owner := galaxy.owner(place)) and galaxy.land(owner) == [place]:
        raise Refusal(f"{name} is all that {empire(owner)} has left. Give it another region first.")


ADJUSTMENTS = (
    Adjustment("give", "Hand a region to an empire", ("empire", "place"), _give),
    Adjustment("free", "Leave a region unclaimed", ("place",), _free),
    Adjustment("unbeacon", "Remove an empire's beacon", ("empire", "place"), _remove_beacon),
)
